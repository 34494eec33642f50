#include "maths/numeric.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

static long double scale_by_ten(long double value, int exponent)
{
    long double power = 1;
    long double square = 10;
    for (int left = abs(exponent); left > 0; left /= 2) {
        if (left % 2)
            power *= square;
        square *= square;
    }
    return exponent < 0 ? value / power : value * power;
}

long double decimal_meant(double value)
{
    if (!(value > 0))
        return value;
    const int shift = 14 - (int)floor(log10(value));
    const long double decimal = scale_by_ten(roundl(scale_by_ten(value, shift)), -shift);
    return (double)decimal == value ? decimal : value;
}

double decimal_value(long double digits, int exponent)
{
    return (double)scale_by_ten(digits, exponent);
}

static long double rounding_error(long double value)
{
    const long double error = value * 16 * LDBL_EPSILON;
    return error < 1e-3L ? error : 1e-3L;
}

long double whole_above(long double value)
{
    return ceill(value - rounding_error(value));
}

long double whole_below(long double value)
{
    return floorl(value + rounding_error(value));
}

uint64_t divide_up(uint64_t value, uint64_t divisor)
{
    return value / divisor + (value % divisor != 0);
}

uint64_t multiple_above(uint64_t value, uint64_t step)
{
    return divide_up(value, step) * step;
}

uint64_t power_of_two_above(uint64_t value)
{
    uint64_t power = 1;
    while (power < value)
        power *= 2;
    return power;
}

double at_least_once(double chance, double trials)
{
    if (trials == 0 || chance == 0)
        return 0;
    return trials == 1 ? chance : -expm1(trials * log1p(-chance));
}

double either_chance(double first, double second)
{
    return first + second * (1 - first);
}
