/* Numbers of about 31 digits, each the sum of two doubles.  A double cannot round a size of 1e14
 * bits to the right whole number, and long double is no wider on every processor. */
#ifndef MATHS_PRECISE_H
#define MATHS_PRECISE_H

#include <stdint.h>

struct precise {
    double high; /* the nearest double */
    double low;  /* what that leaves over */
};

static inline struct precise precise_of(double value)
{
    return (struct precise){ value, 0 };
}

struct precise precise_of_count(uint64_t count);

/* The decimal of up to 15 digits that `value` stands for, or else `value` itself.  The double
 * nearest 0.01 is off by 2e-19, enough to move a size of 1e12 bits across a whole number. */
struct precise precise_meant(double value);

/* Operands and results must stay well within the range of a double. */
struct precise precise_plus(struct precise a, struct precise b);
struct precise precise_minus(struct precise a, struct precise b);
struct precise precise_times(struct precise a, struct precise b);
struct precise precise_over(struct precise a, struct precise b);
struct precise precise_power(struct precise base, int exponent);
struct precise precise_scaled(struct precise value, int tens); /* value * 10^tens */
struct precise precise_expm1(struct precise x);
struct precise precise_exp(struct precise x);
struct precise precise_log1p(struct precise x);
struct precise precise_log(struct precise x);

/* These take a value within rounding error of a whole number as that number. */
struct precise precise_floor(struct precise value);
struct precise precise_ceil(struct precise value);

/* A whole number as a count: 0 if it is negative, and UINT64_MAX if it is more than that. */
uint64_t precise_count(struct precise whole);

/* digits * 10^exponent, as the double that typing it would give. */
double decimal_value(double digits, int exponent);

#endif
