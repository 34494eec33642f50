/* What the sweep and the fitting share: seeded choices, and measuring on one thread. */
#ifndef RATES_SIMULATE_H
#define RATES_SIMULATE_H

#include "measure/measure.h"

/* Each moves the seed on.  The second is uniform in its logarithm. */
double draw_share(uint64_t *seed);
double draw_scale(uint64_t *seed, double least, double most);

/* An m near `bits`, in turn of any kind, odd, a power of two, a small odd multiple of one, and rich
 * in small factors. */
uint64_t draw_factors(uint64_t *seed, double bits);

/* A filter that needs more than `budget_bytes` is measured as a scale model. */
struct measurement simulate(const struct specimen *specimen, uint64_t probes, uint64_t seed,
                            uint64_t budget_bytes);

#endif
