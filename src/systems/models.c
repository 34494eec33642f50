/* The rate that each layout and hash scheme really gives. */
#include "maths/blocks.h"
#include "maths/classic.h"
#include "maths/exact.h"
#include "maths/numeric.h"
#include "systems/rules.h"

#include <math.h>

#define SPAN_32 0x1p32
#define CROWDING_BINS 32
#define VISIBLY_MORE 1.001

static double ideal(const struct built *filter, uint64_t items)
{
    return classic_finite_rate((double)items, (double)filter->bits, filter->hashes);
}

/* No hash scheme beats ideal hashing, so this bounds the fitted models too. */
static double exact(const struct built *filter, uint64_t items)
{
    const bool matters = filter->hashes <= MAX_HASHES &&
                         filter->hashes * filter->hashes > 1e-5 * (double)filter->bits;
    return matters ? exact_rate(items, filter->bits, filter->hashes) : ideal(filter, items);
}

/* An approximate model counts as an estimate once it departs visibly from the known rate. */
static struct modelled beyond(double known, double approximate)
{
    return (struct modelled){ fmin(1, fmax(known, approximate)),
                              fmin(1, approximate) > known * VISIBLY_MORE };
}

/* The exact rate is dear in a small filter, which is just where a floor hides it. */
static struct modelled beyond_exact(const struct built *filter, uint64_t items, double approximate)
{
    const struct modelled above =
        beyond(exact_rate_ceiling(items, filter->bits, filter->hashes), approximate);
    return above.estimated ? above : beyond(exact(filter, items), approximate);
}

static struct modelled with_floor(const struct built *filter, uint64_t items, double added)
{
    return beyond_exact(filter, items, ideal(filter, items) + added);
}

struct modelled rate_ideal(const struct built *filter, uint64_t items)
{
    return (struct modelled){ exact(filter, items), false };
}

/* Double hashing: now and then a key's stride is nearly zero, or retraces another key's. */
static double stride_floor(const struct built *filter, double fitted)
{
    return fitted / (filter->hashes * (double)filter->bits);
}

struct modelled rate_guava(const struct built *filter, uint64_t items)
{
    return with_floor(filter, items, stride_floor(filter, 5));
}

struct modelled rate_redis(const struct built *filter, uint64_t items)
{
    return with_floor(filter, items, stride_floor(filter, 5.5));
}

struct modelled rate_rust_bloomfilter(const struct built *filter, uint64_t items)
{
    return with_floor(filter, items, stride_floor(filter, 2.5));
}

/* The chance that a probe finds its cell set, when `span` hash values are reduced modulo `cells`
 * and so favour some cells. */
static double biased_hit(double span, double cells, double writes)
{
    const double favoured = fmod(span, cells);
    const double light = floor(span / cells) / span;
    const double heavy = light + 1 / span;
    return (favoured > 0 ? favoured * heavy * at_least_once(heavy, writes) : 0) +
           (cells - favoured) * light * at_least_once(light, writes);
}

static double biased_rate(const struct built *filter, uint64_t items, double span)
{
    return pow(biased_hit(span, (double)filter->bits, (double)items * filter->hashes),
               filter->hashes);
}

struct modelled rate_pybloom(const struct built *filter, uint64_t items)
{
    const double slice = (double)filter->bits / filter->hashes;
    const double span = slice < 0x1p15 ? 0x1p16 : slice < 0x1p31 ? SPAN_32 : 0x1p64;
    return beyond(fmax(pow(at_least_once(1 / slice, (double)items), filter->hashes), RATE_FLOOR),
                  pow(biased_hit(span, slice, (double)items), filter->hashes));
}

struct modelled rate_libbloom(const struct built *filter, uint64_t items)
{
    return beyond_exact(filter, items,
                        biased_rate(filter, items, SPAN_32) + stride_floor(filter, 4));
}

struct modelled rate_spark_3_5(const struct built *filter, uint64_t items)
{
    return beyond_exact(filter, items, biased_rate(filter, items, 0x1p31));
}

static double ramp_area(double x)
{
    return x > 0 ? x * x / 2 : 0;
}

/* P(a + probe * b < x) for a and b uniform in 0..1. */
static double probe_below(unsigned probe, double x)
{
    if (x >= probe + 1)
        return 1;
    if (probe == 0)
        return x;
    return (ramp_area(x) - ramp_area(x - 1) - ramp_area(x - probe)) / probe;
}

/* Probe i lands at a + i b, from two 32-bit hashes, so the first probes crowd the low end of a
 * large filter.  Works out the load of each part of the array, taking probes as independent. */
static double crowded_rate(const struct built *filter, uint64_t items)
{
    const double length = fmin((double)filter->bits / SPAN_32, filter->hashes);
    if (length < 0.125 || filter->hashes > MAX_HASHES)
        return ideal(filter, items);

    /* A probe that wraps round the array several times is as good as uniform. */
    const unsigned uneven = (unsigned)fmin(filter->hashes, ceil(4 * length));
    double share[MAX_HASHES][CROWDING_BINS];
    double fill[CROWDING_BINS];
    double mean_fill = 0;
    for (unsigned bin = 0; bin < CROWDING_BINS; bin++) {
        double probes = (double)(filter->hashes - uneven) / CROWDING_BINS;
        for (unsigned probe = 0; probe < uneven; probe++) {
            share[probe][bin] = 0;
            for (unsigned wrap = 0; wrap * length < probe + 1; wrap++) {
                const double start = (wrap + (double)bin / CROWDING_BINS) * length;
                share[probe][bin] +=
                    probe_below(probe, start + length / CROWDING_BINS) - probe_below(probe, start);
            }
            probes += share[probe][bin];
        }
        fill[bin] = classic_fill((double)items, length * SPAN_32 / CROWDING_BINS, probes);
        mean_fill += fill[bin] / CROWDING_BINS;
    }

    double rate = pow(mean_fill, filter->hashes - uneven);
    for (unsigned probe = 0; probe < uneven; probe++) {
        double hit = 0;
        for (unsigned bin = 0; bin < CROWDING_BINS; bin++)
            hit += share[probe][bin] * fill[bin];
        rate *= hit;
    }
    return rate;
}

static unsigned totient(unsigned number)
{
    unsigned result = number;
    for (unsigned prime = 2; number > 1; prime++) {
        if (number % prime == 0)
            result -= result / prime;
        while (number % prime == 0)
            number /= prime;
    }
    return result;
}

struct modelled rate_libbloom_2(const struct built *filter, uint64_t items)
{
    const double bits = (double)filter->bits;
    const double fill = classic_fill((double)items, bits, filter->hashes);
    /* A probe retraces a stored key, or its stride comes back to its start after d steps. */
    double added = fill < 1 ? 2 * (double)items / (bits * bits) * (1 + fill) / (1 - fill) : 1;
    for (unsigned d = 1; d < filter->hashes; d++) {
        if (filter->bits % d == 0)
            added += totient(d) * pow(fill, d) / bits;
    }
    return beyond_exact(filter, items, crowded_rate(filter, items) + added);
}

struct modelled rate_npm_bloom_filters(const struct built *filter, uint64_t items)
{
    const double bits = (double)filter->bits;
    return beyond_exact(filter, items, crowded_rate(filter, items) + (double)items / (bits * bits));
}

struct modelled rate_rocksdb(const struct built *filter, uint64_t items)
{
    if (filter->hashes == 0)
        return (struct modelled){ filter->bits ? filter->ribbon_rate : 1, false };
    const uint64_t blocks = filter->bits / CACHE_LINE_BITS;
    return (struct modelled){ blocks_cache_line_rate(items, blocks, filter->hashes), false };
}

struct modelled rate_parquet(const struct built *filter, uint64_t items)
{
    const uint64_t blocks = filter->bits / SPLIT_BLOCK_BITS;
    return (struct modelled){ blocks_split_rate(items, blocks, filter->hashes), false };
}

struct modelled rate_leveldb(const struct built *filter, uint64_t items)
{
    const double added = (double)items / SPAN_32 + 0.6 / (double)filter->bits;
    return (struct modelled){ with_floor(filter, items, added).rate, true };
}

struct modelled rate_postgres_brin(const struct built *filter, uint64_t items)
{
    return (struct modelled){ with_floor(filter, items, 1.7 / (double)filter->bits).rate, true };
}
