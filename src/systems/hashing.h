/* What each way of hashing does to the rate of a flat array of bits. */
#ifndef SYSTEMS_HASHING_H
#define SYSTEMS_HASHING_H

#include "systems/system.h"

rate_model rate_with_ideal_hashing;
rate_model rate_with_double_hashing; /* in wrapping strides, as below */

/* (1 - (1 - 1/m)^(kn))^k, on which the other models build. */
double finite_rate(const struct built_filter *filter, uint64_t items);

/* `base` plus a fitted term that may be `error` times too low, and never below ideal hashing. */
struct modelled_rate rate_with_term(const struct built_filter *filter, uint64_t items, double base,
                                    double term, double error);

/* Double hashing puts probe i at a + i b.  These give the rate that this adds: where the sum is
 * taken modulo m alone, where it first wraps at a power of two, and where a term in i^2 or i^3
 * bends it.  Each may be DOUBLE_HASHING_ERROR times too low. */
double straight_stride_term(const struct built_filter *filter, uint64_t items);
double wrapping_stride_term(const struct built_filter *filter, uint64_t items);
double bent_stride_term(const struct built_filter *filter, uint64_t items);
#define DOUBLE_HASHING_ERROR 2

/* The chance that a probe finds its cell set, when `span` hash values are reduced modulo `cells`
 * and so favour some cells; and the rate that gives in one array. */
double biased_hit(double span, double cells, double writes);
double biased_rate(const struct built_filter *filter, uint64_t items, double span);

/* The rate when a and b have only 32 bits, so that probes crowd the low end of a large array. */
double crowded_rate(const struct built_filter *filter, uint64_t items);

/* An approximate rate counts as an estimate once it departs visibly from the known one. */
struct modelled_rate rate_beyond(double known, double approximate);

static inline struct modelled_rate rate_known(double rate)
{
    return (struct modelled_rate){ rate, rate, false };
}

#endif
