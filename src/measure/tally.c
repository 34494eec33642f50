#include "measure/tally.h"

#include <math.h>

#define FEW_EVENTS 20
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

/* With a handful of events, Wilson's lower end is too high. */
static struct interval interval_of(double rate, double trials, double z)
{
    struct interval interval = interval_wilson(rate, trials, z);
    if (rate > 0 && (rate * trials <= FEW_EVENTS || z > Z_95))
        interval.low = fmin(interval.low, interval_poisson_low(rate * trials, z) / trials);
    return interval;
}

/* Roughly what the hashing adds to the rate.  A stranger may share a member's whole hash; with
 * double hashing it may share its start and step, or have a step of 0 and so test one bit. */
static double hashing_excess(const struct schedule *schedule)
{
    const double items = (double)schedule->items;
    const double bits = (double)schedule->shape.bits;
    return schedule->shape.scheme == HASH_32BIT    ? items / (double)schedule->shape.hash_values
           : schedule->shape.scheme == HASH_DOUBLE ? 2 * items / (bits * bits) + 1 / bits
                                                   : 0;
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
    result.interval = interval_of(result.rate, trials, Z_95);
    if (holds(result.interval, expected))
        return result;
    const bool by_chance = holds(interval_of(result.rate, trials, Z_BEYOND_CHANCE), expected);
    const double gap = result.interval.low - expected;
    const bool by_hashing = schedule->shape.scheme != HASH_IDEAL && gap > 0 &&
                            (!by_chance || hashing_excess(schedule) > gap);
    result.agreement = by_hashing ? HASHING_IS_WORSE : by_chance ? NEARLY_AGREES : DISAGREES;
    return result;
}
