#include "maths/precise.h"

#include <math.h>
#include <stdlib.h>

#define ROUNDING_ERROR 1e-27
#define SERIES_REACH 0x1p-9 /* the series for e^x - 1 needs SERIES_TERMS up to here */
#define SERIES_TERMS 10
#define EXACT_TENS 22 /* the last power of ten that a double holds */

static const struct precise one = { 1, 0 };
static const double exact_tens[EXACT_TENS + 1] = { 1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                   1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                   1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22 };

static struct precise exact_sum(double a, double b)
{
    const double sum = a + b;
    const double from_b = sum - a;
    return (struct precise){ sum, (a - (sum - from_b)) + (b - from_b) };
}

static struct precise negated(struct precise value)
{
    return (struct precise){ -value.high, -value.low };
}

static struct precise shifted(struct precise value, int twos)
{
    return (struct precise){ ldexp(value.high, twos), ldexp(value.low, twos) };
}

struct precise precise_of_count(uint64_t count)
{
    return exact_sum((double)(count >> 32) * 0x1p32, (double)(uint32_t)count);
}

struct precise precise_plus(struct precise a, struct precise b)
{
    const struct precise highs = exact_sum(a.high, b.high);
    const struct precise lows = exact_sum(a.low, b.low);
    const struct precise partial = exact_sum(highs.high, highs.low + lows.high);
    return exact_sum(partial.high, partial.low + lows.low);
}

struct precise precise_minus(struct precise a, struct precise b)
{
    return precise_plus(a, negated(b));
}

struct precise precise_times(struct precise a, struct precise b)
{
    const double product = a.high * b.high;
    return exact_sum(product, fma(a.high, b.high, -product) + (a.high * b.low + a.low * b.high));
}

struct precise precise_over(struct precise a, struct precise b)
{
    const double quotient = a.high / b.high;
    return exact_sum(quotient,
                     precise_minus(a, precise_times(b, precise_of(quotient))).high / b.high);
}

struct precise precise_power(struct precise base, int exponent)
{
    struct precise power = one;
    for (int left = abs(exponent); left > 0; left /= 2) {
        if (left % 2)
            power = precise_times(power, base);
        if (left > 1)
            base = precise_times(base, base);
    }
    return exponent < 0 ? precise_over(one, power) : power;
}

struct precise precise_scaled(struct precise value, int tens)
{
    struct precise power = precise_of(exact_tens[abs(tens) % EXACT_TENS]);
    for (int left = abs(tens); left >= EXACT_TENS; left -= EXACT_TENS)
        power = precise_times(power, precise_of(exact_tens[EXACT_TENS]));
    return tens < 0 ? precise_over(value, power) : precise_times(value, power);
}

struct precise precise_expm1(struct precise x)
{
    int halvings = 0;
    while (fabs(ldexp(x.high, -halvings)) > SERIES_REACH)
        halvings++;
    x = shifted(x, -halvings);

    /* Horner's rule on the series times SERIES_TERMS!, whose coefficients are whole. */
    struct precise sum = x;
    double coefficient = 1;
    for (int term = SERIES_TERMS; term > 1; term--) {
        coefficient *= term;
        sum = precise_times(precise_plus(sum, precise_of(coefficient)), x);
    }
    sum = precise_over(sum, precise_of(coefficient));
    for (; halvings > 0; halvings--)
        sum = precise_times(sum, precise_plus(sum, precise_of(2)));
    return sum;
}

struct precise precise_exp(struct precise x)
{
    const struct precise grown = precise_plus(precise_expm1(x.high < 0 ? negated(x) : x), one);
    return x.high < 0 ? precise_over(one, grown) : grown;
}

/* Both logarithms take one step of Newton's method from the double's. */
struct precise precise_log(struct precise x)
{
    const struct precise guess = precise_of(log(x.high));
    const struct precise reached = precise_exp(guess);
    return precise_plus(guess, precise_over(precise_minus(x, reached), reached));
}

struct precise precise_log1p(struct precise x)
{
    if (x.high < -0.5)
        return precise_log(precise_plus(one, x));
    const struct precise guess = precise_of(log1p(x.high));
    const struct precise reached = precise_expm1(guess);
    return precise_plus(guess, precise_over(precise_minus(x, reached), precise_plus(reached, one)));
}

struct precise precise_floor(struct precise value)
{
    value = precise_plus(value, precise_of(fmin(fabs(value.high) * ROUNDING_ERROR, 1e-6)));
    const double high = floor(value.high);
    return exact_sum(high, high == value.high ? floor(value.low) : 0);
}

struct precise precise_ceil(struct precise value)
{
    return negated(precise_floor(negated(value)));
}

uint64_t precise_count(struct precise whole)
{
    if (whole.high <= 0)
        return 0;
    if (whole.high >= 0x1p64)
        return whole.high == 0x1p64 && whole.low < 0 ? -(uint64_t)-whole.low : UINT64_MAX;
    return (uint64_t)whole.high + (uint64_t)(int64_t)whole.low;
}

struct precise precise_meant(double value)
{
    if (!(value > 1e-250))
        return precise_of(value);
    const int shift = 14 - (int)floor(log10(value));
    const double digits = round(precise_scaled(precise_of(value), shift).high);
    const struct precise decimal = precise_scaled(precise_of(digits), -shift);
    return decimal.high == value ? decimal : precise_of(value);
}

double decimal_value(double digits, int exponent)
{
    if (abs(exponent) > EXACT_TENS)
        return precise_scaled(precise_of(digits), exponent).high;
    return exponent < 0 ? digits / exact_tens[-exponent] : digits * exact_tens[exponent];
}
