/* Confidence intervals for a measured share. */
#ifndef MATHS_INTERVAL_H
#define MATHS_INTERVAL_H

#define Z_95 1.959963984540054

struct interval {
    double low, high;
};

/* Wilson's score interval, `z` standard deviations wide on each side.  Unlike share +- z errors,
 * it gives an honest upper bound when nothing was seen. */
struct interval interval_wilson(double share, double trials, double z);

/* The least Poisson mean that could give `count` within `z` standard deviations, after Wilson and
 * Hilferty.  For a handful of events it lies well below the score interval. */
double interval_poisson_low(double count, double z);

/* The factor by which trials grouped in `groups` are worth fewer than independent ones, from the
 * sum and the sum of squares of the groups' counts.  At least 1. */
double interval_design_effect(double trials, double groups, double sum, double sum_of_squares);

#endif
