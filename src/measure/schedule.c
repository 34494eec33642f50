#include "measure/schedule.h"

#include "maths/classic.h"
#include "maths/exact.h"
#include "maths/interval.h"
#include "maths/random.h"

#include <math.h>

/* Work is counted in bits read or written, which cost 1 to 5 ns each. */
#define FULL_SIZE_WRITES 8e9
#define FULL_SIZE_BITS (UINT64_C(1) << 36) /* merely zeroing 8 GiB takes seconds */
#define MODEL_WRITES 3e8
#define MODEL_BITS (UINT64_C(1) << 31)
#define KEPT_MODULUS 1024U /* a scale model's m has the real one's remainder by this */
#define DEFAULT_READS 5e8
#define MANY_FILTER_WRITES 5e8

#define PRECISION 0.02
#define LEAST_DEFAULT_PROBES 100000
#define SMALL_FILTER_BITS (UINT64_C(1) << 20)
#define TOLERATED_VARIANCE 0.25 /* between filters, as a share of that between probes */
#define LEAST_CHECKS 10000
#define DEFAULT_THREADS 4
#define SPARE_BYTES (UINT64_C(8) << 20)

bool specimen_of(struct specimen *specimen, const struct outcome *outcome,
                 const struct probing *swapped)
{
    const struct probing *own = outcome->setting.system->probing;
    specimen->probing = swapped ? swapped : own;
    specimen->hashing_swapped = specimen->probing != own;
    specimen->expected = outcome->modelled;
    outcome_arrays(outcome, &specimen->arrays);
    return specimen->arrays.count > 0;
}

static double writes_of(const struct filter_arrays *arrays)
{
    double writes = 0;
    for (unsigned i = 0; i < arrays->count; i++)
        writes += (double)arrays->of[i].items * arrays->of[i].hashes;
    return writes;
}

/* Halves n, m and the number of hash values together.  That keeps the load, and what narrow hashes
 * do to a large array; the remainder keeps m's blocks and factors of 2. */
static void scale_down(struct stage *stage, uint64_t budget_bytes, double most_writes)
{
    struct filter_shape *shape = &stage->shape;
    const uint64_t bits = shape->bits;
    const double items = (double)stage->items;
    while (shape->bits / 2 >= KEPT_MODULUS &&
           (shape->bits > MODEL_BITS || filter_footprint(shape) > budget_bytes ||
            (double)stage->items * shape->hashes > most_writes)) {
        shape->narrowing++;
        shape->bits =
            (bits >> shape->narrowing) / KEPT_MODULUS * KEPT_MODULUS + bits % KEPT_MODULUS;
        stage->items = (uint64_t)fmax(1, round(items * (double)shape->bits / (double)bits));
    }
    /* What is still too many has long since set every bit. */
    stage->items = (uint64_t)fmin((double)stage->items, ceil(most_writes / shape->hashes));
}

static double rate_of(const struct probing *probing, uint64_t bits, unsigned hashes, uint64_t items)
{
    return probing->rate(probing, &(struct built_filter){ .bits = bits, .hashes = hashes }, items)
        .rate;
}

/* A scale model has fewer strides to choose from: its bits, or its hash values if those are fewer.
 */
static double rate_for_being_small(const struct stage *stage)
{
    const struct filter_shape *shape = &stage->shape;
    const double values = ldexp(1, (int)shape->probing->word_bits - (int)shape->narrowing);
    const double share =
        shape->probing->fit ? fmin(1, fmax(values, KEPT_MODULUS) / (double)shape->bits) : 1;
    return rate_of(shape->probing, (uint64_t)(share * (double)shape->bits), shape->hashes,
                   (uint64_t)ceil(share * (double)stage->items));
}

static double spread_of(const struct stage *stage)
{
    const struct filter_shape *shape = &stage->shape;
    const double flat = exact_rate_spread(stage->items, shape->bits, shape->hashes);
    if (!shape->probing->block_bits)
        return flat;
    /* A block's rate goes as about the 0.7 k-th power of its keys.  The keys' total is fixed, which
     * cancels the first order of that. */
    const double blocks = ceil((double)shape->bits / shape->probing->block_bits);
    const double swing = fmin(pow(LN2 * shape->hashes, 2) * blocks / (double)stage->items, 10);
    return flat + (expm1(swing) - swing) / blocks;
}

/* All of a stage that does not depend on the number of probes. */
static struct stage sized_stage(const struct schedule *schedule, const struct specimen *specimen,
                                unsigned index)
{
    const struct loaded_array *array = &specimen->arrays.of[index];
    struct stage stage = {
        .shape = { .probing = specimen->probing,
                   .bits = array->bits,
                   .hashes = array->hashes,
                   .seed = hash_remix(schedule->seed, index + 1) },
        .items = array->items,
    };
    if (filter_footprint(&stage.shape) > schedule->budget_bytes)
        stage.scaling = SCALED_FOR_MEMORY;
    else if (writes_of(&specimen->arrays) > FULL_SIZE_WRITES || array->bits > FULL_SIZE_BITS)
        stage.scaling = SCALED_FOR_TIME;
    if (stage.scaling != FULL_SIZE)
        scale_down(&stage, schedule->budget_bytes, MODEL_WRITES / schedule->stages);

    const uint64_t bits = stage.shape.bits;
    stage.rate = rate_of(specimen->probing, array->bits, array->hashes, array->items);
    if (stage.scaling != FULL_SIZE)
        stage.rate = fmax(stage.rate, rate_for_being_small(&stage));
    stage.spread = spread_of(&stage);
    const double clear = 1 - classic_finite_fill((double)stage.items, (double)bits, array->hashes);
    stage.reads_per_probe =
        fmin(array->hashes, fmax(1 / fmax(clear, 1e-9), stage.rate * array->hashes));
    return stage;
}

/* Enough filters that their differences add little to the noise of the probes. */
static uint64_t choose_filters(const struct schedule *schedule, const struct stage *stage)
{
    const double probes = (double)stage->probes;
    const double correlation = fmin(1, stage->rate * stage->spread / fmax(1 - stage->rate, 1e-9));
    const double cost =
        (double)stage->items * stage->shape.hashes + (double)stage->shape.bits / 512;
    const double affordable = fmax(MANY_FILTER_WRITES / schedule->stages, probes) / cost;
    /* Large filters are dear, so there the differences may add as much as the noise. */
    if (stage->shape.bits >= SMALL_FILTER_BITS)
        return (uint64_t)fmax(1, fmin(ceil(probes * correlation), affordable));

    const double needed = probes * correlation / TOLERATED_VARIANCE;
    /* A rate can hinge on rare filters, as on those that hold a key with an unlucky stride. */
    const double for_rare =
        fmax(100 * stage->spread, stage->shape.probing->fit ? probes / cost / 4 : 0);
    const double wanted = fmax(fmax(needed, LEAST_FILTERS), for_rare);
    return (uint64_t)fmax(1, fmin(fmin(ceil(wanted), affordable), probes / 8));
}

/* Rounded so that the parts of a filter have all the probes between them. */
static uint64_t probes_for(const struct schedule *schedule, const struct filter_arrays *arrays,
                           unsigned index)
{
    const uint64_t first = (uint64_t)round((double)schedule->probes * arrays->of[0].share);
    return index == 0 || arrays->chained ? first : schedule->probes - first;
}

struct stage schedule_stage(const struct schedule *schedule, const struct specimen *specimen,
                            unsigned index)
{
    struct stage stage = sized_stage(schedule, specimen, index);
    stage.probes = probes_for(schedule, &specimen->arrays, index);
    stage.filters = choose_filters(schedule, &stage);
    stage.checks = min_count(max_count(stage.items / 100, LEAST_CHECKS), stage.items);
    const uint64_t room =
        min_count(schedule->budget_bytes, 2 * divide_up(stage.shape.bits, 8) + SPARE_BYTES + 128);
    stage.copies =
        (unsigned)max_count(1, min_count(schedule->threads, room / filter_footprint(&stage.shape)));
    return stage;
}

static uint64_t default_probes(double rate, double reads_per_probe)
{
    const double precise = pow(Z_95 / PRECISION, 2) * (1 - rate) / rate * (1 + TOLERATED_VARIANCE);
    return (uint64_t)ceil(
        fmin(fmax(precise, LEAST_DEFAULT_PROBES), DEFAULT_READS / reads_per_probe));
}

/* Sets what is expected, and returns the bits that one probe reads. */
static double predict(struct schedule *schedule, const struct specimen *specimen)
{
    double reads_per_probe = 0;
    double full_size_rate = 0;
    for (unsigned i = 0; i < schedule->stages; i++) {
        const struct loaded_array *array = &specimen->arrays.of[i];
        const struct stage stage = sized_stage(schedule, specimen, i);
        const double rate = rate_of(specimen->probing, array->bits, array->hashes, array->items);
        full_size_rate = arrays_add_rate(&specimen->arrays, i, full_size_rate, rate);
        schedule->rule_rate =
            arrays_add_rate(&specimen->arrays, i, schedule->rule_rate, stage.rate);
        reads_per_probe += array->share * stage.reads_per_probe;
    }
    schedule->scale_raises_rate = schedule->rule_rate > full_size_rate * (1 + PRECISION / 4);
    if (schedule->scale_raises_rate)
        schedule->expected = (struct modelled_rate){ schedule->rule_rate, schedule->rule_rate,
                                                     specimen->probing != &ideal_probing };
    return reads_per_probe;
}

struct schedule schedule_measurement(const struct specimen *specimen,
                                     const struct measure_options *options, const struct host *host)
{
    struct schedule schedule = {
        .stages = specimen->arrays.count,
        .chained = specimen->arrays.chained,
        .hashing_swapped = specimen->hashing_swapped,
        .expected = specimen->expected,
        .seed = options->seed,
        .threads =
            options->threads ? options->threads : (unsigned)min_count(host->cores, DEFAULT_THREADS),
        .budget_bytes = host->available_bytes / 4,
    };
    const double reads_per_probe = predict(&schedule, specimen);
    schedule.probes =
        options->probes ? options->probes : default_probes(schedule.rule_rate, reads_per_probe);

    for (unsigned i = 0; i < schedule.stages; i++) {
        const struct stage stage = schedule_stage(&schedule, specimen, i);
        if (stage.shape.bits > schedule.largest.shape.bits)
            schedule.largest = stage;
        if (stage.scaling != FULL_SIZE)
            schedule.scaling = stage.scaling;
        schedule.items += stage.items;
        schedule.bits += stage.shape.bits;
        schedule.work += (double)stage.items * (double)stage.filters * stage.shape.hashes +
                         (double)stage.probes * stage.reads_per_probe;
    }
    return schedule;
}
