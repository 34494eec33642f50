#include "systems/rate_table.h"

#include "maths/classic.h"
#include "maths/numeric.h"

#include <math.h>

#define MOST_BITS 20U
#define MOST_HASHES 14U

/* Three digits, and one entry of its own. */
static double entry(unsigned bits_per_key, unsigned hashes)
{
    static double table[MOST_BITS + 1][MOST_HASHES + 1] = { [5][3] = 0.092 };
    double *known = &table[bits_per_key][hashes];
    if (*known == 0) {
        const double rate = classic_rate(1, bits_per_key, hashes);
        const int exponent = (int)floor(log10(rate)) - 2;
        *known = decimal_value(round(rate / pow(10, exponent)), exponent);
    }
    return *known;
}

static bool reaches(double rate, double tabled, bool in_decimal)
{
    return rate > tabled || (rate == tabled && !(in_decimal && precise_meant(tabled).low > 0));
}

struct table_choice rate_table_choose(double rate, bool in_decimal)
{
    for (unsigned bits = 2; bits <= MOST_BITS; bits++) {
        if (!reaches(rate, entry(bits, (unsigned)(bits * LN2 + 0.5)), in_decimal))
            continue;
        unsigned hashes = 1;
        while (!reaches(rate, entry(bits, hashes), in_decimal))
            hashes++;
        return (struct table_choice){ bits, hashes };
    }
    return (struct table_choice){ 0, 0 };
}
