/* Redisson's rule: a, a + b, 2a + b, 2a + 2b, ...  With s = a + b, every other probe is a
 * plain multiple of s, with no random start.  That raises the rate at every size. */
#include "systems/probing/loops.h"
#include "systems/probing/strides.h"

#include <math.h>

#define MOST_TWOS 8 /* more tell only past k = 1,000 */

SPECIALISED uint64_t alternating(const struct array_layout *array, struct key_hash *key, uint64_t i)
{
    return modulo(((i / 2 + 1) * key->a + (i + 1) / 2 * key->b) & array->word_mask, array->bits);
}
COMPILE_LOOPS(alternating, READS_A_AND_B);

/* If m is even, then 2s, 4s, 6s, ... fall on even bits only, so bits are sorted by their factors of
 * 2.  The last sort has all with `twos` or more. */
struct sorts {
    unsigned twos;
    unsigned multiples[MOST_TWOS + 1]; /* how many of 1 to k / 2 are of each sort */
    double log_fill[MOST_TWOS + 1];
};

static struct sorts sorts_of(const struct strides *s, unsigned multiples)
{
    struct sorts sorts = { 0 };
    while (sorts.twos < MOST_TWOS && s->straight_part >> (sorts.twos + 1) &&
           multiples >> (sorts.twos + 1))
        sorts.twos++;
    double probes = s->hashes - multiples;
    for (unsigned t = 0; t <= sorts.twos; t++) {
        sorts.multiples[t] = (multiples >> t) - (t < sorts.twos ? multiples >> (t + 1) : 0);
        probes += sorts.multiples[t] << t;
        sorts.log_fill[t] = log(at_least_once(1 / s->bits, s->items * probes));
    }
    return sorts;
}

/* The chance that a number of sort `least` or above is of sort t. */
static double sort_share(const struct sorts *sorts, unsigned least, unsigned t)
{
    return 1.0 / (1U << (t - least + (t < sorts->twos)));
}

/* That the probes a + j s find their bits set, where s is of sort u.  They keep a's sort if that is
 * lower, and otherwise spread over the rest. */
static double started_hit(const struct sorts *sorts, unsigned u, double probes)
{
    double lower = 0;
    for (unsigned t = 0; t < u; t++)
        lower += sort_share(sorts, 0, t) * exp(probes * sorts->log_fill[t]);
    double log_fill = 0;
    for (unsigned t = u; t <= sorts->twos; t++)
        log_fill += sort_share(sorts, u, t) * sorts->log_fill[t];
    return lower + exp(probes * log_fill) / (1U << u);
}

static double multiples_log_hit(const struct sorts *sorts, unsigned u)
{
    double sum = 0;
    for (unsigned t = 0; t <= sorts->twos; t++)
        sum += sorts->multiples[t] * sorts->log_fill[min_count(u + t, sorts->twos)];
    return sum;
}

/* Of the multiples 1 to h, about (h / q)^2 pairs of a probe's and a key's are in a ratio with q. */
static double pairs_in_ratio(unsigned multiples)
{
    unsigned pairs = 0;
    for (unsigned q = 2; q <= multiples; q++)
        pairs += (multiples / q) * (multiples / q);
    return pairs;
}

/* For one probe in m / n, a stored key has the same s and so sets the multiples, as far as their
 * wraps agree.  One with twice or two thirds of that s sets some of them. */
static struct modelled_rate rate(const struct probing *probing, const struct built_filter *filter,
                                 uint64_t items)
{
    struct strides s = strides_of(probing, filter->bits, filter->hashes, (double)items);
    s.runs = 2;
    s.stalled_hit *= s.fill;
    const unsigned multiples = filter->hashes / 2;
    if (multiples < 2)
        return strides_rate(&s, s.ideal, strides_excess(&s));
    const struct sorts sorts = sorts_of(&s, multiples);
    const double keys = -expm1(-s.items / s.bits);
    const double all = keys * fitted_value(&s.fit->all_multiples, &s);
    const double some = keys * fitted_value(&s.fit->some_multiples, &s);
    const double two =
        keys * fitted_value(&s.fit->two_multiples, &s) * pairs_in_ratio(multiples) / multiples;
    double by_sorts = 0;
    double by_keys = 0;
    for (unsigned u = 0; u <= sorts.twos; u++) {
        const double started =
            sort_share(&sorts, 0, u) * started_hit(&sorts, u, s.hashes - multiples);
        const double log_hit = multiples_log_hit(&sorts, u);
        const double fill = exp(log_hit / multiples);
        const double two_clear = (1 - fill) * (1 - fill);
        by_sorts += started * exp(log_hit);
        by_keys += started * (pow(fill * fill + two * two_clear, multiples / 2.0) +
                              two_clear * (all + some * exp(s.fit->multiples_left * log_hit)));
    }
    /* Those are for the mean fill, and a filter of few keys errs more, as its fill varies. */
    const double spread = s.ideal / fmax(pow(s.fill, s.hashes), RATE_FLOOR);
    const double derived = fmax(s.ideal, by_sorts * spread);
    return strides_rate(&s, derived, by_keys - by_sorts + strides_excess(&s));
}

const struct probing alternating_probing = {
    .name = "two strides in turn",
    .loops = &alternating_loops,
    .rate = rate,
    .word_bits = 63,
    .fit = &alternating_fit,
    .power_of_two_fit = &alternating_2_fit,
    .odd_fit = &alternating_odd_fit,
};
