#include "systems/probing/probing.h"

#include "maths/classic.h"
#include "maths/exact.h"

#include <math.h>

#define VISIBLY_MORE 1.001

struct modelled_rate rate_beyond(double known, double approximate)
{
    const double rate = fmin(1, approximate);
    return rate > known * VISIBLY_MORE ? (struct modelled_rate){ rate, rate, true }
                                       : rate_known(fmin(1, known));
}

double ideal_rate(const struct built_filter *filter, uint64_t items)
{
    const bool varies = filter->hashes <= MAX_HASHES &&
                        filter->hashes * filter->hashes > 1e-5 * (double)filter->bits;
    return varies ? exact_rate(items, filter->bits, filter->hashes)
                  : classic_finite_rate((double)items, (double)filter->bits, filter->hashes);
}
