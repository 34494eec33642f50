#include "systems/sizing.h"

#include "systems/probing/probing.h"

#include <math.h>

struct built_filter built_refused(const char *why)
{
    return (struct built_filter){ .refusal = why };
}

struct built_filter built_too_small(void)
{
    return (struct built_filter){ .refusal = "the size rounds down to 0 bits", .too_small = true };
}

struct built_filter built_of(uint64_t bits, double hashes)
{
    if (bits > MAX_BITS)
        return built_refused("the filter would pass 2^62 bits");
    return (struct built_filter){ .bits = bits,
                                  .bytes = divide_up(bits, 8),
                                  .hashes = (unsigned)hashes };
}

struct built_filter built_as_described(const struct setting *setting)
{
    const struct system *system = setting->system;
    const uint64_t block = max_count(1, system->probing->block_bits);
    if (system->takes == TAKES_SIZE)
        return system->build(setting);
    if (setting->bits < block)
        return setting->bits ? built_refused("that size is less than one of its blocks")
                             : built_too_small();
    if (system->most_hashes && setting->hashes > system->most_hashes)
        return built_refused("it never has so many hashes");
    const uint64_t blocks = setting->bits / block;
    return built_of(block * (blocks - (system->has_odd_blocks && blocks % 2 == 0)),
                    setting->hashes);
}

struct built_filter built_in_java_words(uint64_t bits, double hashes)
{
    if (bits == 0)
        return built_too_small();
    if (divide_up(bits, 64) > INT32_MAX)
        return built_refused("the filter would pass 16 GiB");
    return built_of(multiple_above(bits, 64), hashes);
}

struct built_filter build_with_k_from_bits(const struct setting *setting)
{
    const double bits = floor(formula_bits(setting->capacity, setting->rate));
    return built_in_java_words((uint64_t)bits, nearest_hashes(bits, setting->capacity));
}

double formula_bits(uint64_t items, double rate)
{
    return ((double)items * -log(rate)) / (LN2 * LN2);
}

double nearest_hashes(double bits, uint64_t items)
{
    return fmax(1, round(bits / (double)items * LN2));
}

double hashes_for_rate(double rate)
{
    return fmax(1, round(-log(rate) / LN2));
}
