/* Redisson's RBloomFilter, which lives in one Redis string. */
#include "systems/list.h"
#include "systems/probing/probing.h"
#include "systems/sizing.h"

#include <math.h>

static struct built_filter build(const struct setting *setting)
{
    const double bits = floor(formula_bits(setting->capacity, setting->rate));
    if (bits > 0x1p32 - 2)
        return built_refused("the filter must fit one Redis string, 512 MiB");
    return bits > 0 ? built_of((uint64_t)bits, nearest_hashes(bits, setting->capacity))
                    : built_too_small();
}

const struct system redisson_system = {
    .id = "redisson",
    .version = "Redisson 4.7.1-SNAPSHOT",
    .kind = KIND_LIBRARY,
    .counts = "items",
    .build = build,
    .probing = &alternating_probing,
    .odd_below_bits = MAX_BITS,
    .line = "redisson.getBloomFilter(\"name\").tryInit({n}L, {p})",
    .trap_applies = APPLIES_TO_ESTIMATES,
    .trap = "Its hashing misses the rate asked at every size, and most if m is even.",
};
