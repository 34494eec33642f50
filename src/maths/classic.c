#include "maths/classic.h"

#include "maths/numeric.h"

#include <math.h>

#define LN2_SQUARED 0.480453013918201424667102526326664972L

double classic_clear(double items, double bits, double hashes)
{
    return fmax(exp(-hashes * items / bits), RATE_FLOOR);
}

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

unsigned classic_best_hashes(double items, double bits)
{
    const double below = fmax(1, fmin(floor(classic_ideal_hashes(items, bits)), MAX_HASHES - 1));
    return (unsigned)below +
           (classic_rate(items, bits, below + 1) <= classic_rate(items, bits, below) &&
            classic_ideal_hashes(items, bits) > 1);
}

unsigned classic_hashes_for_rate(double rate)
{
    /* The best real k is log2(1/p), so the best whole k is one of its neighbours. */
    const unsigned below = (unsigned)fmax(1, fmin(floor(-log2(rate)), MAX_HASHES - 1));
    return classic_bits_per_item_at(rate, below + 1) < classic_bits_per_item_at(rate, below)
               ? below + 1
               : below;
}

long double classic_bits_per_item(double rate)
{
    return -logl(decimal_meant(rate)) / LN2_SQUARED;
}

long double classic_bits_per_item_at(double rate, unsigned hashes)
{
    /* ln(1 - fill) needs one form for a fill near 0 and another for a fill near 1. */
    const long double meant = decimal_meant(rate);
    const long double fill = powl(meant, 1.0L / hashes);
    const long double log_clear = fill < 0.5L ? log1pl(-fill) : logl(-expm1l(logl(meant) / hashes));
    return hashes / -log_clear;
}

double classic_items_from_fill(double fill, double bits, double hashes)
{
    return fill > 0 ? -bits / hashes * log1p(-fill) : 0;
}

double classic_slipped_bits(double items, double rate)
{
    return round(items * 1.44 * round(-1000 * log(rate)) / 1000);
}

double classic_delete_harm(double items, double bits, double hashes)
{
    return at_least_once(at_least_once(1 / bits, hashes), hashes * (items - 1));
}
