#include "maths/classic.h"

#include "maths/numeric.h"

#include <math.h>
#include <stdbool.h>

/* Twice what a few library calls in doubles can be off by, at the worst rate and k. */
#define DOUBLE_ERROR 1e-13

static const struct precise ln2 = { LN2, 2.3190468138462996e-17 };

double classic_finite_clear(double items, double bits, double hashes)
{
    return bits > 1 ? fmax(exp(hashes * items * log1p(-1 / bits)), RATE_FLOOR) : 0;
}

double classic_fill(double items, double bits, double hashes)
{
    return -expm1(-hashes * items / bits);
}

double classic_rate(double items, double bits, double hashes)
{
    return fmax(pow(classic_fill(items, bits, hashes), hashes), RATE_FLOOR);
}

double classic_finite_fill(double items, double bits, double hashes)
{
    return at_least_once(1 / bits, hashes * items);
}

double classic_finite_rate(double items, double bits, double hashes)
{
    return fmax(pow(classic_finite_fill(items, bits, hashes), hashes), RATE_FLOOR);
}

double classic_ideal_hashes(double items, double bits)
{
    return bits / items * LN2;
}

double classic_ideal_rate(double items, double bits)
{
    return fmax(exp2(-classic_ideal_hashes(items, bits)), RATE_FLOOR);
}

unsigned classic_auto_hashes(double items, double bits)
{
    return (unsigned)fmax(1, fmin(round(classic_ideal_hashes(items, bits)), MAX_HASHES));
}

unsigned classic_hashes_for_rate(double rate)
{
    /* The best real k is log2(1/p), so the best whole k is one of its neighbours. */
    const unsigned below = (unsigned)fmax(1, fmin(floor(-log2(rate)), MAX_HASHES - 1));
    return classic_bits_per_item_at(rate, below + 1) < classic_bits_per_item_at(rate, below)
               ? below + 1
               : below;
}

double classic_bits_per_item(double rate)
{
    return -log(rate) / (LN2 * LN2);
}

double classic_bits_per_item_at(double rate, unsigned hashes)
{
    /* ln(1 - fill) needs one form for a fill near 0 and another for a fill near 1. */
    const double log_fill = log(rate) / hashes;
    return hashes / -(log_fill < -LN2 ? log1p(-exp(log_fill)) : log(-expm1(log_fill)));
}

static double rough_bits_per_item(double rate, unsigned hashes)
{
    return hashes ? classic_bits_per_item_at(rate, hashes) : classic_bits_per_item(rate);
}

static struct precise precise_bits_per_item(double rate, unsigned hashes)
{
    const struct precise log_rate = precise_log(precise_meant(rate));
    const struct precise zero = precise_of(0);
    if (hashes == 0)
        return precise_over(precise_minus(zero, log_rate), precise_times(ln2, ln2));
    const struct precise fill = precise_exp(precise_over(log_rate, precise_of(hashes)));
    return precise_over(precise_of(-(double)hashes), precise_log1p(precise_minus(zero, fill)));
}

/* Whether a result in doubles is too near a whole number to be rounded.  A rate near 100% has
 * already lost digits of its logarithm in becoming a double. */
static bool is_doubtful(double result, double rate)
{
    return fabs(result - round(result)) <= result * DOUBLE_ERROR / (1 - rate);
}

uint64_t classic_bits(uint64_t items, double rate, unsigned hashes)
{
    const double rough = (double)items * rough_bits_per_item(rate, hashes);
    if (!is_doubtful(rough, rate))
        return (uint64_t)ceil(rough);
    return precise_count(
        precise_ceil(precise_times(precise_of_count(items), precise_bits_per_item(rate, hashes))));
}

uint64_t classic_capacity(uint64_t bits, double rate, unsigned hashes)
{
    const double rough = (double)bits / rough_bits_per_item(rate, hashes);
    if (!is_doubtful(rough, rate))
        return (uint64_t)rough;
    return precise_count(
        precise_floor(precise_over(precise_of_count(bits), precise_bits_per_item(rate, hashes))));
}

uint64_t classic_least_bits(uint64_t items, double rate)
{
    const struct precise twos = precise_over(precise_log(precise_meant(rate)), ln2);
    return precise_count(precise_ceil(precise_times(precise_of(-(double)items), twos)));
}

double classic_items_from_fill(double fill, double bits, double hashes)
{
    return fill > 0 ? -bits / hashes * log1p(-fill) : 0;
}

double classic_rate_from_fill(double fill, double hashes)
{
    return fill > 0 ? fmax(pow(fill, hashes), RATE_FLOOR) : 0;
}

double classic_collision_rate(double items, unsigned hash_bits)
{
    return hash_bits ? -expm1(-ldexp(items, -(int)hash_bits)) : 0;
}
