/* The true false-positive rate under ideal hashing: E[(X/m)^k], where X counts the bits that
 * kn uniform throws set.  doc/maths.md derives the method.  Keeps tables, so call it from one
 * thread. */
#ifndef MATHS_EXACT_H
#define MATHS_EXACT_H

#include "maths/search.h"

#include <stdint.h>

/* For 1 <= hashes <= MAX_HASHES.  Good to 11 digits, and no lower than RATE_FLOOR. */
double exact_rate(uint64_t items, uint64_t bits, unsigned hashes);

/* Variance over squared mean of the rate between filters built from different keys; approximate. */
double exact_rate_spread(uint64_t items, uint64_t bits, unsigned hashes);

/* The k with the lowest exact rate. */
unsigned exact_best_hashes(uint64_t items, uint64_t bits);

/* The guaranteed size: the fewest bits whose exact rate is at most the target, over all k if
 * `hashes` is 0. */
struct sizing exact_guarantee(uint64_t items, double target, unsigned hashes);

#endif
