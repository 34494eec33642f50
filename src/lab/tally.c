#include "lab/tally.h"

#include <math.h>

#define Z_BEYOND_CHANCE 3.9 /* one run in 10,000 */

void tally_add(struct tally *total, const struct tally *part)
{
    total->inserted += part->inserted;
    total->probes += part->probes;
    total->false_positives += part->false_positives;
    total->checked += part->checked;
    total->false_negatives += part->false_negatives;
    total->filters += part->filters;
    total->sum_of_squares += part->sum_of_squares;
}

static bool holds(struct interval interval, double rate)
{
    return rate >= interval.low && rate <= interval.high * (1 + 1e-12);
}

struct measurement tally_conclude(const struct schedule *schedule, const struct tally *tally,
                                  bool finished)
{
    struct measurement result = { .schedule = *schedule, .tally = *tally, .finished = finished };
    const double probes = (double)tally->probes;
    const double writes = (double)schedule->items * (double)schedule->filters;
    result.progress =
        ((double)tally->inserted * schedule->shape.hashes + probes * schedule->reads_per_probe) /
        (writes * schedule->shape.hashes + (double)schedule->probes * schedule->reads_per_probe);
    result.rate = probes > 0 ? (double)tally->false_positives / probes : 0;

    /* A lone filter has a rate of its own, a little off the mean of all filters.  The schedule
     * keeps that small; where it could not, theory supplies what the counts cannot show. */
    const double expected = schedule->exact_rate;
    const double lone_effect = 1 + probes * expected * schedule->spread / fmax(1 - expected, 1e-9);
    double effect =
        interval_design_effect(probes, (double)tally->filters, (double)tally->false_positives,
                               (double)tally->sum_of_squares);
    if (schedule->filters == 1 && lone_effect > 1.25)
        effect = lone_effect;

    const double trials = probes / effect;
    result.interval = interval_wilson(result.rate, trials, Z_95);
    if (!holds(result.interval, expected)) {
        struct interval wide = interval_wilson(result.rate, trials, Z_BEYOND_CHANCE);
        wide.low =
            fmin(wide.low, interval_poisson_low(result.rate * trials, Z_BEYOND_CHANCE) / trials);
        result.agreement = holds(wide, expected) ? NEARLY_AGREES : DISAGREES;
    }
    return result;
}
