/* Hash values that are not much wider than the array fill it unevenly. */
#ifndef SYSTEMS_PROBING_UNEVEN_H
#define SYSTEMS_PROBING_UNEVEN_H

#include "systems/system.h"

/* `span` hash values, reduced modulo `cells`, favour some cells and leave any past `span` unused.
 * This is the chance that a probe finds its cell set. */
double biased_hit(double span, double cells, double writes);

/* The rate of strides through such values; 0 if the array is too small for that to tell. */
double biased_stride_rate(double span, const struct built_filter *filter, uint64_t items);

/* Likewise for the unwrapped sums a + i b of two 32-bit values, which favour the array's low end.
 * It keeps a table, so call it from one thread. */
double low_end_rate(const struct built_filter *filter, uint64_t items);

#endif
