/* Holds every system's rate model to a measurement of its own rule, on seeded random filters.
 * Usage: sweep [SEED [FILTERS [PROBES]]], with the filters of each system, and the most probes of
 * each filter. */
#include "rates/simulate.h"
#include "systems/list.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define USUAL_FILTERS 36
#define USUAL_PROBES 8000000
#define WANTED_EVENTS 4000
#define Z_NOISE 4
#define BUDGET_BYTES (UINT64_C(1) << 20) /* larger filters are measured as scale models */
#define LEAST_SCALED_RATE 5e-5           /* below it, so small a model's own flaws would tell */
#define MOST_GROWN 40                    /* times the capacity */

/* Of the real rate over the rate shown, each brought as near to 1 as its noise allows. */
struct ratios {
    double lowest, highest;
    unsigned counted, failed;
};

/* Most are small, where hashing matters most; a tenth are of up to 4 billion items. */
static uint64_t draw_capacity(uint64_t *seed, const struct system *system)
{
    const double kind = draw_share(seed);
    const double items = kind < 0.7   ? draw_scale(seed, 10, 1000)
                         : kind < 0.9 ? draw_scale(seed, 1000, 1e5)
                                      : draw_scale(seed, 3e7, 4e9);
    return max_count((uint64_t)items, system->least_capacity);
}

static struct setting draw_setting(uint64_t *seed, const struct system *system)
{
    struct setting setting = { .system = system, .capacity = draw_capacity(seed, system) };
    const struct range accepted = system->accepted;
    if (system->takes == TAKES_BITS_PER_KEY || system->takes == TAKES_WHOLE_BITS_PER_KEY) {
        setting.bits_per_key = floor(draw_scale(seed, 2, fmin(accepted.most, 60)));
        setting.entry_bytes = system->usual_entry_bytes ? (uint64_t)draw_scale(seed, 10, 2000) : 0;
        return setting;
    }
    const double tightest = draw_share(seed) < 0.9 ? 1e-9 : 1e-15;
    setting.rate = draw_scale(seed, fmax(accepted.least, tightest),
                              fmin(0.3, accepted.most > 0 ? accepted.most : 1));
    if (system->takes == TAKES_SIZE)
        system->choose_size(&setting, setting.rate, false);
    return setting;
}

/* Moves the setting to one that builds about an m with unusual factors, where the system can. */
static void aim_at_factors(uint64_t *seed, struct setting *setting)
{
    const struct system *system = setting->system;
    const uint64_t wanted = draw_factors(seed, fmax(8, (double)system->build(setting).bits));
    if (system->takes == TAKES_SIZE)
        setting->bits = wanted;
    if (system->takes != TAKES_RATE || system->under_load == FOLLOWS_THE_KEYS)
        return;
    struct setting tried = *setting;
    struct range rates = { setting->rate * setting->rate, sqrt(setting->rate) };
    for (int step = 0; step < 60; step++) {
        tried.rate = sqrt(rates.least * rates.most);
        const uint64_t bits = system->build(&tried).bits;
        if (bits == wanted)
            *setting = tried;
        *(bits > wanted ? &rates.least : &rates.most) = tried.rate;
    }
}

static struct outcome draw_outcome(uint64_t *seed, const struct system *system)
{
    struct setting setting = draw_setting(seed, system);
    aim_at_factors(seed, &setting);
    const double kind = draw_share(seed);
    const double most = system->under_load == GROWS && kind > 0.8 ? MOST_GROWN : 3;
    const double load = kind < 0.4 ? 1 : draw_scale(seed, 0.1, most);
    return outcome_at(&setting, (uint64_t)ceil(load * (double)setting.capacity));
}

static void judge(const struct outcome *outcome, const struct measurement *result,
                  struct ratios *ratios)
{
    const struct modelled_rate shown = result->schedule.expected;
    const struct interval real = measurement_interval(result, Z_NOISE);
    const double low = real.low / shown.rate;
    const double high = real.high / shown.rate;
    ratios->lowest = fmin(ratios->lowest, high);
    ratios->highest = fmax(ratios->highest, low);
    ratios->counted += result->totals.false_positives >= 20;

    const double leeway = shown.estimated ? ESTIMATE_MOST_TOO_LOW : 1.02;
    if (low <= leeway && high >= 1 / (shown.estimated ? ESTIMATE_MOST_TOO_HIGH : 1.02) &&
        real.low <= 1.02 * shown.at_most && result->totals.false_negatives == 0)
        return;
    ratios->failed++;
    printf("WRONG %s for %.0f items, holding %.0f: m = %.0f, k = %u; shown %.3g%s, at most %.3g; "
           "counted %.3g\n",
           outcome->setting.system->id, (double)outcome->setting.capacity, (double)outcome->items,
           (double)outcome->filter.bits, outcome->filter.hashes, shown.rate,
           shown.estimated ? " as an estimate" : "", shown.at_most, result->rate);
}

static struct ratios sweep(const struct system *system, uint64_t *seed, uint64_t filters,
                           double most_probes)
{
    static struct specimen specimen;
    struct ratios ratios = { 1, 1, 0, 0 };
    for (uint64_t i = 0; i < filters; i++) {
        const struct outcome outcome = draw_outcome(seed, system);
        if (!specimen_of(&specimen, &outcome, NULL))
            continue;
        const double probes =
            fmin(WANTED_EVENTS / outcome.modelled.rate + 1e5, most_probes / specimen.arrays.count);
        const struct measurement result =
            simulate(&specimen, (uint64_t)probes, *seed, BUDGET_BYTES);
        if (result.schedule.scaling != FULL_SIZE && outcome.modelled.rate < LEAST_SCALED_RATE)
            continue;
        judge(&outcome, &result, &ratios);
    }
    return ratios;
}

int main(int argc, char *argv[])
{
    uint64_t seed = argc > 1 ? strtoull(argv[1], NULL, 10) : 1;
    const uint64_t filters = argc > 2 ? strtoull(argv[2], NULL, 10) : USUAL_FILTERS;
    const double probes = argc > 3 ? strtod(argv[3], NULL) : USUAL_PROBES;
    unsigned failed = 0;
    printf("%-20s %s\n", "", "real / shown   filters with 20 false positives");
    for (int i = 0; i < SYSTEM_COUNT; i++) {
        const struct ratios ratios = sweep(systems[i], &seed, filters, probes);
        printf("%-20s %.2f to %.2f   %u\n", systems[i]->id, ratios.lowest, ratios.highest,
               ratios.counted);
        fflush(stdout);
        failed += ratios.failed;
    }
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
