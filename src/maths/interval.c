#include "maths/interval.h"

#include <math.h>

struct interval interval_wilson(double share, double trials, double z)
{
    if (!(trials > 0))
        return (struct interval){ 0, 1 };
    const double pull = z * z / trials;
    const double centre = (share + pull / 2) / (1 + pull);
    const double reach = sqrt(pull * share * (1 - share) + pull * pull / 4) / (1 + pull);
    return (struct interval){ share > 0 ? fmax(0, centre - reach) : 0,
                              share < 1 ? fmin(1, centre + reach) : 1 };
}

double interval_poisson_low(double count, double z)
{
    return count > 0 ? count * pow(fmax(0, 1 - 1 / (9 * count) - z / (3 * sqrt(count))), 3) : 0;
}

double interval_design_effect(double trials, double groups, double sum, double sum_of_squares)
{
    if (groups < 2 || sum == 0 || sum == trials)
        return 1;
    const double observed = (sum_of_squares - sum * sum / groups) / (groups - 1);
    const double independent = sum / groups * (1 - sum / trials);
    /* The last factor stands in for Student's t, as the variance is itself an estimate. */
    return fmax(1, observed / independent) * (1 + 2.5 / groups);
}
