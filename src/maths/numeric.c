#include "maths/numeric.h"

#include <math.h>

uint64_t power_of_two_above(uint64_t value)
{
    return value > 1 ? UINT64_C(2) << (63 - __builtin_clzll(value - 1)) : 1;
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
