#include "maths/numeric.h"
#include "systems/rules.h"

#include <math.h>

struct built built_refused(const char *why)
{
    return (struct built){ .refusal = why };
}

struct built built_of(uint64_t bits, double hashes)
{
    return (struct built){ .bits = bits, .bytes = divide_up(bits, 8), .hashes = (unsigned)hashes };
}

struct built built_in_words(uint64_t bits, double hashes)
{
    return built_of(multiple_above(bits, 64), hashes);
}

struct built built_in_java_words(uint64_t bits, double hashes)
{
    if (bits == 0)
        return built_refused("the size rounds down to 0 bits");
    if (divide_up(bits, 64) > INT32_MAX)
        return built_refused("the filter would pass 16 GiB");
    return built_in_words(bits, hashes);
}

double textbook_bits(uint64_t items, double rate)
{
    return ((double)items * -log(rate)) / (LN2 * LN2);
}

double nearest_hashes(double bits, uint64_t items)
{
    return fmax(1, round(bits / (double)items * LN2));
}
