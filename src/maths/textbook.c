#include "maths/textbook.h"

#include "maths/classic.h"
#include "maths/exact.h"
#include "maths/numeric.h"

#include <math.h>

#define LOOSEST_AIM 0.999999

struct textbook textbook_of(uint64_t items, uint64_t bits, unsigned hashes, double target)
{
    const double n = (double)items;
    const double m = (double)bits;
    const unsigned k = hashes ? hashes : classic_auto_hashes(n, m);
    const double rate = classic_rate(n, m, k);
    return (struct textbook){
        .items = items,
        .bits = bits,
        .bytes = divide_up(bits, 8),
        .hashes = k,
        .target = target,
        .bits_per_item = m / n,
        .ideal_hashes = classic_ideal_hashes(n, m),
        .fill = classic_fill(n, m, k),
        .rate = rate,
        .exact_rate = fmax(rate, exact_rate(items, bits, k)),
    };
}

double textbook_aim(const struct textbook *textbook)
{
    if (textbook->target > 0)
        return textbook->target;
    return fmax(MIN_TARGET, fmin(textbook->rate, LOOSEST_AIM));
}
