/* ORC files, which have a filter for each stride of rows. */
#include "systems/hashing.h"
#include "systems/list.h"
#include "systems/sizing.h"

#define LEAST_STRIDE 1000

/* Fitted to eight counts, with strides from 1,000 rows. */
#define SHARE_OF_STRIDE_TERM 0.55

static struct built_filter build(const struct setting *setting)
{
    if (setting->capacity < LEAST_STRIDE)
        return built_refused("a stride must have at least 1,000 rows");
    const uint64_t bits = 64 * ((uint64_t)formula_bits(setting->capacity, setting->rate) / 64 + 1);
    if (bits > INT32_MAX || setting->capacity > INT32_MAX)
        return built_refused("rows and bits must each stay below 2^31");
    return built_of(bits, nearest_hashes((double)bits, setting->capacity));
}

static struct modelled_rate rate(const struct built_filter *filter, uint64_t items)
{
    return rate_with_term(filter, items, finite_rate(filter, items),
                          SHARE_OF_STRIDE_TERM * wrapping_stride_term(filter, items),
                          DOUBLE_HASHING_ERROR);
}

const struct system orc_system = {
    .id = "orc",
    .version = "ORC 2.2.2",
    .kind = KIND_FORMAT,
    .counts = "rows",
    .container = "stride",
    .build = build,
    .rate = rate,
    .least_capacity = LEAST_STRIDE,
    .capacity_sets_layout = true,
    .padding_bytes = 8,
    .line = "orc.bloom.filter.columns=col\norc.bloom.filter.fpp={p}\norc.row.index.stride={n}",
    .trap_applies = APPLIES_ALWAYS,
    .trap = "Every stride gets a filter of the full size, however few values it holds.",
};
