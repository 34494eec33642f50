/* Redisson's rate in a large filter, where it is mostly too low to count. */
#ifndef RATES_MULTIPLES_H
#define RATES_MULTIPLES_H

#include "systems/outcome.h"

struct counted_rate {
    double rate, deviation; /* the second is relative */
};

/* Counts the keys whose multiples are all set, and weights each by the fill that its other probes
 * would meet.  So it leaves out the terms in 1 / m, and holds for any larger m with the same
 * factors of 2. */
struct counted_rate count_by_multiples(const struct loaded_array *array, uint64_t seed);

#endif
