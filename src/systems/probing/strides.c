#include "systems/probing/strides.h"

#include "maths/classic.h"
#include "maths/exact.h"
#include "systems/probing/uneven.h"

#include <float.h>
#include <math.h>

#define SPAN_32 0x1p32
#define LONGEST_CYCLE 4   /* that tells, in multiples of k */
#define SELDOM 1e-3       /* n k^3 / m^2, the shared cycles beside the plain ones */
#define FADED (-7.0)      /* the logarithm of a chance that no longer tells */
#define NEGLIGIBLE 1e-5   /* of the rate */
#define FITTED_ERROR 0.25 /* the most that a fitted term is too low by */

static const struct stride_fit *fit_for(const struct probing *probing, uint64_t bits)
{
    if (probing->power_of_two_fit && __builtin_popcountll(bits) == 1)
        return probing->power_of_two_fit;
    return probing->odd_fit && bits % 2 ? probing->odd_fit : probing->fit;
}

struct strides strides_of(const struct probing *probing, uint64_t bits, unsigned hashes,
                          double items)
{
    /* A wrap moves the probes by a power of two, which does nothing modulo m's own factors of 2. */
    const bool wraps = probing->power_of_two_fit != NULL;
    const uint64_t straight_part = wraps ? bits & -bits : bits;
    const double fill = fmax(classic_finite_fill(items, (double)bits, hashes), DBL_MIN);
    const double spread = exact_rate_spread((uint64_t)items, bits, hashes);
    const double correction = log1p(spread) * (hashes - 1) / (2 * hashes);
    return (struct strides){
        .fit = fit_for(probing, bits),
        .straight_part = straight_part,
        .runs = probing->mirrors ? 2 : 1,
        .bits = (double)bits,
        .hashes = hashes,
        .items = items,
        .fill = fill,
        .ideal = fmax(exp(fmin(hashes * log(fill) + correction, 0)), RATE_FLOOR),
        .floor = classic_collision_rate(items, probing->key_bits),
        .stalled_hit = fill,
        .apart_hit = 1,
        .log_fill = log(fill),
        .log_run = log(fmin((1 + fill) / fmax(1 - fill, DBL_EPSILON), hashes) / 3),
        .log_hashes = log(hashes / 16.0),
        .log_twos = log(1 - 0.5 / (double)(bits & -bits)),
    };
}

double fitted_value(const struct fitted_factor *factor, const struct strides *s)
{
    if (factor->weight == 0)
        return 0;
    return factor->weight *
           exp(factor->run_power * s->log_run + factor->hashes_power * s->log_hashes +
               factor->twos_power * s->log_twos);
}

static unsigned totient(unsigned number)
{
    unsigned result = number;
    for (unsigned prime = 2; prime * prime <= number; prime++) {
        if (number % prime == 0)
            result -= result / prime;
        while (number % prime == 0)
            number /= prime;
    }
    return number > 1 ? result - result / number : result;
}

/* If d divides the straight part of m, a share phi(d) of as many strides keeps a key to a cycle of
 * bits: d of them, times the rest of m, times the runs.  A probe then tests few bits; and a stored
 * key that is on the same cycle has set many of them. */
static double cycle_excess(const struct strides *s, unsigned d, bool shared)
{
    const struct stride_fit *fit = s->fit;
    const double part = (double)s->straight_part;
    const double length = d * s->bits / part * s->runs;
    const double tested = fmin(length, s->hashes);
    const double alone = exp(tested * s->log_fill);
    double excess = fit->cycles * s->apart_hit * (alone - exp(s->hashes * s->log_fill));
    if (shared) {
        const double gaps = 1 / (1 + pow(fit->cycle_reach * s->hashes / length, fit->cycle_edge));
        const double with_key = pow(1 - (1 - s->fill) * gaps, tested);
        const double keys = s->items * d / part * length / s->bits;
        excess += fit->shared_cycles * -expm1(-keys) * (with_key - alone);
    }
    return totient(d) / part * excess;
}

static double cycles_excess(const struct strides *s)
{
    /* A large filter seldom has a key on a cycle, and then only the shortest cycles tell. */
    const bool shared = s->items * s->hashes * s->hashes * s->hashes > SELDOM * s->bits * s->bits;
    const double longest = shared ? LONGEST_CYCLE * s->hashes
                                  : fmin(s->hashes, 2 + FADED / fmin(s->log_fill, -DBL_EPSILON));
    const double shortest = s->bits / (double)s->straight_part * s->runs;
    const unsigned most = (unsigned)(fmin(longest, s->bits / 2) / shortest);
    const bool doubles = __builtin_popcountll(s->straight_part) == 1;
    double sum = 0;
    for (unsigned d = 1; d <= most; d += doubles ? d : 1) {
        if (s->straight_part % d == 0)
            sum += cycle_excess(s, d, shared);
    }
    return sum;
}

double strides_repeats(const struct strides *s)
{
    if (s->hashes <= 1 || s->fit->repeats.weight == 0)
        return 0;
    /* Each repeat saves a probe, and in a tiny filter several come together. */
    const double one = fitted_value(&s->fit->repeats, s) * (1 - s->fill) / (s->fill * s->bits);
    const double most = fmax(1, s->fit->most_repeats * s->hashes);
    const double log_all_set = s->hashes * s->log_fill;
    return exp(fmin(log_all_set + most * log1p(one / most), 0)) - exp(log_all_set);
}

double strides_excess(const struct strides *s)
{
    const struct stride_fit *fit = s->fit;
    const double all_set = exp(s->hashes * s->log_fill);
    /* Any two probes are independent; and no term is much over k / m. */
    if (s->hashes <= 2 || s->hashes / s->bits < NEGLIGIBLE * all_set)
        return 0;
    const double stalls = fitted_value(&fit->stalls, s) * s->stalled_hit;
    const double retraces = fitted_value(&fit->retraces, s) * s->items / s->bits;
    const double overlaps = fitted_value(&fit->overlaps, s) *
                            (exp(fit->overlap_left * s->hashes * s->log_fill) - all_set);
    const double tiny = 1 + fitted_value(&fit->tiny, s) * s->hashes / s->bits;
    return (1 - all_set) * ((stalls + retraces + overlaps) * tiny / s->bits + cycles_excess(s)) +
           strides_repeats(s);
}

/* A stride of 0 or 2^31, or a stored key's in either direction. */
double strides_excess_32(const struct strides *s)
{
    if (s->hashes <= 2)
        return 0;
    return (s->fill * (1 + s->fill) + 6 * exp(s->log_run) * s->items / SPAN_32) / SPAN_32;
}

struct modelled_rate strides_rate(const struct strides *s, double derived, double fitted)
{
    struct modelled_rate modelled =
        rate_beyond(s->ideal, either_chance(fmin(derived + fitted, 1), s->floor));
    if (modelled.estimated)
        modelled.at_most = fmin(fmin(1, modelled.rate * ESTIMATE_MOST_TOO_LOW),
                                modelled.rate + FITTED_ERROR * fitted);
    return modelled;
}

struct modelled_rate wide_stride_rate(const struct probing *probing,
                                      const struct built_filter *filter, uint64_t items)
{
    const struct strides s = strides_of(probing, filter->bits, filter->hashes, (double)items);
    return strides_rate(&s, s.ideal, strides_excess(&s));
}

struct modelled_rate wrapped_32_rate(const struct probing *probing,
                                     const struct built_filter *filter, uint64_t items)
{
    const struct strides s = strides_of(probing, filter->bits, filter->hashes, (double)items);
    const double uneven = biased_stride_rate(SPAN_32 / s.runs, filter, items);
    return strides_rate(
        &s, s.ideal, fmax(0, uneven - s.ideal) + hypot(strides_excess(&s), strides_excess_32(&s)));
}
