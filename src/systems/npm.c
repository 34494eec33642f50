/* The npm package bloom-filters. */
#include "systems/hashing.h"
#include "systems/list.h"
#include "systems/sizing.h"

#include <math.h>

static struct built_filter build(const struct setting *setting)
{
    const double bits = ceil(formula_bits(setting->capacity, setting->rate));
    if (bits > 0x1p35)
        return built_refused("Node.js 20 allows no array above 4 GiB");
    return built_of((uint64_t)bits, ceil(bits / (double)setting->capacity * LN2));
}

static struct modelled_rate rate(const struct built_filter *filter, uint64_t items)
{
    return rate_with_term(filter, items, crowded_rate(filter, items),
                          bent_stride_term(filter, items), DOUBLE_HASHING_ERROR);
}

const struct system npm_bloom_filters_system = {
    .id = "npm-bloom-filters",
    .aliases = "npm node javascript bloom-filters",
    .version = "bloom-filters 3.0.4",
    .kind = KIND_LIBRARY,
    .counts = "items",
    .container = "filter",
    .build = build,
    .rate = rate,
    .line = "BloomFilter.create({n}, {p})",
    .trap_applies = APPLIES_TO_ESTIMATES,
    .trap = "Its 32-bit double hashing hurts small filters, and those past 2^32 bits.",
};
