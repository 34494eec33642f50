#include "maths/verdict.h"

#include <math.h>

bool rates_differ(double first, double second)
{
    const double unit = pow(10, floor(log10(fmin(first, second))) - 3);
    /* The second test passes over equal rates that sit on a rounding edge. */
    return round(first / unit) != round(second / unit) && fabs(first - second) > unit / 100;
}

enum verdict verdict_of(double rate, double target)
{
    if (target == 0)
        return VERDICT_NONE;
    if (rate <= target || !rates_differ(rate, target))
        return VERDICT_MET;
    return rate <= target * NEAR_MISS ? VERDICT_NEAR : VERDICT_MISSED;
}
