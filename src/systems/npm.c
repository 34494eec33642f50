/* The npm package bloom-filters. */
#include "systems/list.h"
#include "systems/probing/probing.h"
#include "systems/sizing.h"

#include <math.h>

static struct built_filter build(const struct setting *setting)
{
    const double bits = ceil(formula_bits(setting->capacity, setting->rate));
    if (bits > 0x1p35)
        return built_refused("Node.js 20 allows no array above 4 GiB");
    return built_of((uint64_t)bits, ceil(bits / (double)setting->capacity * LN2));
}

const struct system npm_bloom_filters_system = {
    .id = "npm-bloom-filters",
    .aliases = "npm node javascript bloom-filters",
    .version = "bloom-filters 3.0.4",
    .kind = KIND_LIBRARY,
    .counts = "items",
    .build = build,
    .probing = &cube_probing,
    .line = "BloomFilter.create({n}, {p})",
    .trap_applies = APPLIES_TO_ESTIMATES,
    .trap = "Its 32-bit double hashing hurts small filters, and those past 2^32 bits.",
};
