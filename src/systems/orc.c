/* ORC files, which have a filter for each stride of rows. */
#include "systems/list.h"
#include "systems/probing/probing.h"
#include "systems/sizing.h"

#define LEAST_STRIDE 1000

static struct built_filter build(const struct setting *setting)
{
    if (setting->capacity < LEAST_STRIDE)
        return built_refused("a stride must have at least 1,000 rows");
    const uint64_t bits = 64 * ((uint64_t)formula_bits(setting->capacity, setting->rate) / 64 + 1);
    if (bits > INT32_MAX || setting->capacity > INT32_MAX)
        return built_refused("rows and bits must each stay below 2^31");
    return built_of(bits, nearest_hashes((double)bits, setting->capacity));
}

const struct system orc_system = {
    .id = "orc",
    .version = "ORC 2.2.2",
    .kind = KIND_FORMAT,
    .counts = "rows",
    .container = "stride",
    .build = build,
    .probing = &folded_probing,
    .least_capacity = LEAST_STRIDE,
    .capacity_sets_layout = true,
    .padding_bytes = 8,
    .line = "orc.bloom.filter.columns=col\norc.bloom.filter.fpp={p}\norc.row.index.stride={n}",
    .trap_applies = APPLIES_ALWAYS,
    .trap = "Every stride gets a filter of the full size, however few values it holds.",
};
