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

/* A filter has a rate of its own, a little off the mean of all filters.  The schedule keeps that
 * small; where it could not, and built too few to show it, theory supplies it. */
static double widening_of(const struct stage *stage, const struct tally *tally)
{
    const double probes = (double)tally->probes;
    if (stage->filters < LEAST_FILTERS) {
        const double each = probes / (double)max_count(1, stage->filters);
        const double widening =
            1 + each * stage->rate * stage->spread / fmax(1 - stage->rate, 1e-9);
        return widening > 1.25 ? widening : 1;
    }
    return interval_design_effect(probes, (double)tally->filters, (double)tally->false_positives,
                                  (double)tally->sum_of_squares);
}

void totals_add(struct totals *totals, const struct schedule *schedule, const struct stage *stage,
                const struct tally *tally)
{
    totals->probes = schedule->chained ? max_count(totals->probes, tally->probes)
                                       : totals->probes + tally->probes;
    totals->false_positives += tally->false_positives;
    totals->checked += tally->checked;
    totals->false_negatives += tally->false_negatives;
    totals->work += (double)tally->inserted * stage->shape.hashes +
                    (double)tally->probes * stage->reads_per_probe;
    const double weight = totals->false_positives
                              ? (double)tally->false_positives / (double)totals->false_positives
                              : 1;
    totals->widening += weight * (widening_of(stage, tally) - totals->widening);
}

/* With a handful of events, Wilson's lower end is too high. */
struct interval measurement_interval(const struct measurement *result, double z)
{
    const double rate = result->rate;
    const double trials = (double)result->totals.probes / fmax(1, result->totals.widening);
    struct interval interval = interval_wilson(rate, trials, z);
    if (rate > 0 && (rate * trials <= FEW_EVENTS || z > Z_95))
        interval.low = fmin(interval.low, interval_poisson_low(rate * trials, z) / trials);
    return interval;
}

static bool meets(struct interval interval, double least, double most)
{
    return most >= interval.low && least <= interval.high * (1 + 1e-12);
}

static enum agreement agreement_of(const struct measurement *result)
{
    const struct schedule *schedule = &result->schedule;
    const struct modelled_rate expected = schedule->expected;
    const double most = schedule_judged_rate(schedule);
    if (meets(result->interval, expected.rate, most))
        return AGREES;

    const bool by_chance =
        meets(measurement_interval(result, Z_BEYOND_CHANCE), expected.rate, most);
    const bool as_the_rule_predicts =
        fabs(result->rate - schedule->rule_rate) < fabs(result->rate - expected.rate) / 2;
    if (schedule->hashing_swapped && (!by_chance || as_the_rule_predicts))
        return HASHING_DIFFERS;
    if (expected.estimated && meets(result->interval, expected.rate / ESTIMATE_MOST_TOO_HIGH,
                                    expected.rate * ESTIMATE_MOST_TOO_LOW))
        return WITHIN_ESTIMATE;
    return by_chance ? NEARLY_AGREES : DISAGREES;
}

struct measurement totals_conclude(const struct schedule *schedule, const struct totals *totals,
                                   bool finished)
{
    struct measurement result = { .schedule = *schedule, .totals = *totals, .finished = finished };
    result.progress = finished ? 1 : totals->work / schedule->work;
    /* Some of the arrays say nothing of the whole. */
    if (!finished && schedule->stages > 1)
        result.totals.probes = result.totals.false_positives = 0;

    const double probes = (double)result.totals.probes;
    result.rate = probes > 0 ? (double)totals->false_positives / probes : 0;
    result.interval = measurement_interval(&result, Z_95);
    result.agreement = agreement_of(&result);
    return result;
}
