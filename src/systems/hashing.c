#include "systems/hashing.h"

#include "maths/classic.h"
#include "maths/exact.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define SPAN_32 0x1p32
#define CROWDING_BINS 16
#define VISIBLY_MORE 1.001

double finite_rate(const struct built_filter *filter, uint64_t items)
{
    return classic_finite_rate((double)items, (double)filter->bits, filter->hashes);
}

static double ideal_rate(const struct built_filter *filter, uint64_t items)
{
    const bool varies = filter->hashes <= MAX_HASHES &&
                        filter->hashes * filter->hashes > 1e-5 * (double)filter->bits;
    return varies ? exact_rate_nearly(items, filter->bits, filter->hashes)
                  : finite_rate(filter, items);
}

struct modelled_rate rate_with_ideal_hashing(const struct built_filter *filter, uint64_t items)
{
    return rate_known(ideal_rate(filter, items));
}

struct modelled_rate rate_beyond(double known, double approximate)
{
    const double rate = fmin(1, fmax(known, approximate));
    return (struct modelled_rate){ rate, rate, rate > known * VISIBLY_MORE };
}

struct modelled_rate rate_with_term(const struct built_filter *filter, uint64_t items, double base,
                                    double term, double error)
{
    /* The exact rate is dear in a small filter, which is just where the term hides it. */
    struct modelled_rate modelled =
        rate_beyond(exact_rate_ceiling(items, filter->bits, filter->hashes), base + term);
    if (!modelled.estimated)
        modelled = rate_beyond(ideal_rate(filter, items), base + term);
    if (modelled.estimated)
        modelled.at_most = fmin(1, modelled.rate + (error - 1) * term);
    return modelled;
}

static double totient(uint64_t number)
{
    uint64_t result = number;
    for (uint64_t prime = 2; number > 1; prime++) {
        if (number % prime == 0)
            result -= result / prime;
        while (number % prime == 0)
            number /= prime;
    }
    return (double)result;
}

struct strides {
    double bits, hashes, items, fill;
    double overlaps; /* 1 + 2f + 2f^2 + ...: a stored key's run, met some steps along, either way */
    double failing;  /* the share of probes that ideal hashing turns away, on which alone a term
                        tells */
};

static struct strides strides_of(const struct built_filter *filter, uint64_t items)
{
    const double bits = (double)filter->bits;
    const double fill = classic_finite_fill((double)items, bits, filter->hashes);
    return (struct strides){ bits,
                             filter->hashes,
                             (double)items,
                             fill,
                             fmin((1 + fill) / fmax(1 - fill, DBL_EPSILON), filter->hashes),
                             1 - pow(fill, filter->hashes) };
}

/* Strides that come back to their start after d steps, for each d that divides m and is a multiple
 * of `step`.  Such a probe tests only d bits, and such a key sets all that others of its cycle
 * test. */
static double short_cycles(const struct built_filter *filter, const struct strides *s,
                           uint64_t step, double key_share)
{
    double sum = 0;
    for (uint64_t d = step; d < 2 * (uint64_t)filter->hashes; d += step) {
        const double length = (double)d;
        /* Dividing doubles is several times as quick. */
        if (s->bits < 0x1p53 ? (uint64_t)(int64_t)(s->bits / length) * d != filter->bits
                             : filter->bits % d != 0)
            continue;
        const double covered = length <= s->hashes ? 1 : pow(s->hashes / length, s->hashes / 2.6);
        sum +=
            totient(d) * ((length < s->hashes ? pow(s->fill, length) : 0) +
                          key_share * s->items * covered * length * length / (s->bits * s->bits));
    }
    return sum / s->bits;
}

double straight_stride_term(const struct built_filter *filter, uint64_t items)
{
    if (filter->hashes == 1)
        return 0;
    const struct strides s = strides_of(filter, items);
    /* Fitted: keys with short cycles tell in a sparse filter, or where all cycles nest. */
    const double key_share =
        __builtin_popcountll(filter->bits) == 1 ? 1 : fmax(0, 1 - 4 * s.fill * s.fill);
    return s.failing *
           (2 * s.items / (s.bits * s.bits) * s.overlaps + short_cycles(filter, &s, 1, key_share));
}

/* Each wrap shifts the probes by an amount that repeats with the odd part of m, and so does nothing
 * where m is a power of two.  The constants are fitted to Guava's counts and to 400 simulated
 * filters of up to 600 keys, k from 4 to 66 and loads from 5% to 130%: see doc/libraries.md. */
double wrapping_stride_term(const struct built_filter *filter, uint64_t items)
{
    const uint64_t odd_part = filter->bits >> __builtin_ctzll(filter->bits);
    if (odd_part == 1 || filter->hashes == 1)
        return straight_stride_term(filter, items);
    const struct strides s = strides_of(filter, items);
    const double squared = s.overlaps * s.overlaps;
    const double retraces_itself = 0.97 * s.fill * squared / (s.hashes * s.bits);
    const double retraces_a_key = s.items / (s.bits * s.bits) * squared * sqrt(s.overlaps) *
                                  (16 / pow(s.hashes, 2.8) + 1.3 / (double)odd_part);
    return s.failing *
           (retraces_itself + retraces_a_key + 0.4 * short_cycles(filter, &s, odd_part, 1));
}

/* Only a probe with a stored key's very a and b retraces it.  The 7 is fitted to ClickHouse's
 * counts for 30 and 100 keys. */
double bent_stride_term(const struct built_filter *filter, uint64_t items)
{
    const double bits = (double)filter->bits;
    return (__builtin_popcountll(filter->bits) == 1 ? 7 : 1) * (double)items / (bits * bits);
}

struct modelled_rate rate_with_double_hashing(const struct built_filter *filter, uint64_t items)
{
    return rate_with_term(filter, items, finite_rate(filter, items),
                          wrapping_stride_term(filter, items), DOUBLE_HASHING_ERROR);
}

double biased_hit(double span, double cells, double writes)
{
    const double favoured = fmod(span, cells);
    const double light = floor(span / cells) / span;
    const double heavy = light + 1 / span;
    return (favoured > 0 ? favoured * heavy * at_least_once(heavy, writes) : 0) +
           (cells - favoured) * light * at_least_once(light, writes);
}

double biased_rate(const struct built_filter *filter, uint64_t items, double span)
{
    return pow(biased_hit(span, (double)filter->bits, (double)items * filter->hashes),
               filter->hashes);
}

static double ramp_area(double x)
{
    return x > 0 ? x * x / 2 : 0;
}

/* The share of the probe's positions that fall in each part of an array `length` spans long. */
static void find_shares(unsigned probe, double length, double share[CROWDING_BINS])
{
    memset(share, 0, CROWDING_BINS * sizeof *share);
    const double height = probe ? 1.0 / probe : 0;
    double before = 0;
    for (unsigned part = 0; before < 1; part++) {
        /* P(a + probe * b < x), for a and b uniform in 0..1. */
        const double x = (part + 1) * (length / CROWDING_BINS);
        const double below =
            x >= probe + 1 ? 1
            : probe == 0   ? x
                           : (ramp_area(x) - ramp_area(x - 1) - ramp_area(x - probe)) * height;
        share[part % CROWDING_BINS] += below - before;
        before = below;
    }
}

/* Works out the load of each part of the array, taking probes as independent. */
double crowded_rate(const struct built_filter *filter, uint64_t items)
{
    const double length = fmin((double)filter->bits / SPAN_32, filter->hashes);
    if (length < 0.125 || filter->hashes > MAX_HASHES)
        return finite_rate(filter, items);

    /* A probe that wraps round the array several times is as good as uniform. */
    const unsigned uneven = (unsigned)fmin(filter->hashes, ceil(4 * length));
    double share[MAX_HASHES][CROWDING_BINS];
    double fill[CROWDING_BINS];
    for (unsigned probe = 0; probe < uneven; probe++)
        find_shares(probe, length, share[probe]);
    double mean_fill = 0;
    for (unsigned bin = 0; bin < CROWDING_BINS; bin++) {
        double probes = (double)(filter->hashes - uneven) / CROWDING_BINS;
        for (unsigned probe = 0; probe < uneven; probe++)
            probes += share[probe][bin];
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
