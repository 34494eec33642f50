#include "measure/schedule.h"

#include "maths/classic.h"
#include "maths/exact.h"
#include "maths/interval.h"

#include <math.h>

/* Work is counted in bits read or written, which cost 1 to 5 ns each. */
#define FULL_SIZE_WRITES 8e9
#define FULL_SIZE_BITS (UINT64_C(1) << 36) /* merely zeroing 8 GiB takes seconds */
#define MODEL_WRITES 3e8
#define MODEL_BITS (UINT64_C(1) << 31)
#define DEFAULT_READS 5e8
#define MANY_FILTER_WRITES 5e8

#define PRECISION 0.02
#define LEAST_DEFAULT_PROBES 100000
#define LEAST_FILTERS 64 /* fewer would say little about how much filters differ */
#define SMALL_FILTER_BITS (UINT64_C(1) << 20)
#define TOLERATED_VARIANCE 0.25 /* between filters, as a share of that between probes */
#define LEAST_CHECKS 10000
#define DEFAULT_THREADS 4
#define SPARE_BYTES (UINT64_C(8) << 20)

/* Shrinks n and m together, which keeps the rate, for as long as both stay whole numbers. */
static void choose_size(struct schedule *schedule, const struct textbook *textbook,
                        uint64_t budget_bytes)
{
    const uint64_t bits_that_fit = filter_bits_within(budget_bytes);
    const double items = (double)textbook->items;
    schedule->items = textbook->items;
    schedule->shape.bits = textbook->bits;
    if (textbook->bits > bits_that_fit)
        schedule->scaling = SCALED_FOR_MEMORY;
    else if (items * textbook->hashes > FULL_SIZE_WRITES || textbook->bits > FULL_SIZE_BITS)
        schedule->scaling = SCALED_FOR_TIME;
    else
        return;

    /* A power of two, so that a seed repeats although free memory drifts. */
    const double most_bits =
        (double)min_count(MODEL_BITS, power_of_two_above(bits_that_fit + 1) / 2);
    const double model_items =
        fmin(MODEL_WRITES / textbook->hashes, most_bits / textbook->bits_per_item);
    schedule->items = (uint64_t)fmax(1, fmin(model_items, items));
    schedule->shape.bits = (uint64_t)fmax(
        1, fmin(round((double)schedule->items * textbook->bits_per_item), most_bits));
}

static uint64_t default_probes(const struct schedule *schedule)
{
    const double rate = schedule->exact_rate;
    const double precise = pow(Z_95 / PRECISION, 2) * (1 - rate) / rate * (1 + TOLERATED_VARIANCE);
    const double affordable = DEFAULT_READS / schedule->reads_per_probe;
    return (uint64_t)ceil(fmin(fmax(precise, LEAST_DEFAULT_PROBES), affordable));
}

/* Enough filters that their differences add little to the noise of the probes. */
static uint64_t choose_filters(const struct schedule *schedule)
{
    const double probes = (double)schedule->probes;
    const double rate = schedule->exact_rate;
    const double correlation = fmin(1, rate * schedule->spread / fmax(1 - rate, 1e-9));
    const double needed = probes * correlation / TOLERATED_VARIANCE;
    if (needed <= 1 && schedule->shape.bits > SMALL_FILTER_BITS)
        return 1;

    const double cost =
        (double)schedule->items * schedule->shape.hashes + (double)schedule->shape.bits / 512;
    const double affordable = fmax(MANY_FILTER_WRITES, probes) / cost;
    if (affordable < LEAST_FILTERS)
        return 1;
    /* A rate that is too small to see can still hinge on rare filters, so build more of those. */
    const double wanted = fmax(fmax(needed, LEAST_FILTERS), 100 * schedule->spread);
    return (uint64_t)fmax(1, fmin(fmin(ceil(wanted), affordable), probes / 8));
}

struct schedule schedule_measurement(const struct textbook *textbook,
                                     const struct measure_options *options, const struct host *host)
{
    const uint64_t budget_bytes = host->available_bytes / 4;
    struct schedule schedule = {
        .shape = { .hashes = textbook->hashes,
                   .scheme = options->scheme,
                   .seed = hash_remix(options->seed, 1) },
        .seed = options->seed,
    };
    choose_size(&schedule, textbook, budget_bytes);

    const double items = (double)schedule.items;
    const uint64_t bits = schedule.shape.bits;
    /* A model has fewer hash values too, so that its keys collide as often as the real ones. */
    schedule.shape.hash_values = (uint64_t)fmax(1, 0x1p32 * items / (double)textbook->items);
    schedule.standard_rate = classic_rate(items, (double)bits, textbook->hashes);
    schedule.exact_rate = exact_rate(schedule.items, bits, textbook->hashes);
    schedule.spread = exact_rate_spread(schedule.items, bits, textbook->hashes);
    const double clear = 1 - classic_finite_fill(items, (double)bits, textbook->hashes);
    schedule.reads_per_probe = fmin(textbook->hashes, 1 / fmax(clear, 1e-9));

    schedule.probes = options->probes ? options->probes : default_probes(&schedule);
    schedule.filters = choose_filters(&schedule);
    schedule.checks = min_count(max_count(schedule.items / 100, LEAST_CHECKS), schedule.items);

    schedule.threads =
        options->threads ? options->threads : (unsigned)min_count(host->cores, DEFAULT_THREADS);
    const uint64_t footprint = filter_footprint(bits);
    const uint64_t room = min_count(budget_bytes, 2 * divide_up(bits, 8) + SPARE_BYTES + 16);
    schedule.arrays = (unsigned)max_count(1, min_count(schedule.threads, room / footprint));
    return schedule;
}
