/* ORC files, which have a filter for each stride of rows. */
#include "systems/list.h"
#include "systems/outcome.h"
#include "systems/probing/probing.h"
#include "systems/sizing.h"

#define LEAST_STRIDE 1000
#define USUAL_STRIDE 10000

static struct group_size stride_size(uint64_t row_bytes)
{
    (void)row_bytes;
    return (struct group_size){ 1, USUAL_STRIDE };
}

static uint64_t stride_of(const struct setting *setting)
{
    return setting->group_rows ? setting->group_rows : setting->capacity;
}

static struct built_filter build(const struct setting *setting)
{
    const uint64_t rows = stride_of(setting);
    if (rows < LEAST_STRIDE)
        return built_refused("a stride must have at least 1,000 rows");
    const uint64_t bits = 64 * ((uint64_t)formula_bits(rows, setting->rate) / 64 + 1);
    if (bits > INT32_MAX || rows > INT32_MAX)
        return built_refused("rows and bits must each stay below 2^31");
    return built_of(bits, nearest_hashes((double)bits, rows));
}

static struct sentence write_line(const struct setting *setting)
{
    struct sentence line =
        setting_fill_in(setting, "orc.bloom.filter.columns=col\norc.bloom.filter.fpp={p}");
    if (stride_of(setting) != USUAL_STRIDE)
        sentence_add(&line, "\norc.row.index.stride=%s", format_digits(stride_of(setting)).s);
    return line;
}

const struct system orc_system = {
    .id = "orc",
    .version = "ORC 2.2.2",
    .kind = KIND_FORMAT,
    .counts = "values",
    .container = "stride",
    .build = build,
    .probing = &folded_probing,
    .least_capacity = LEAST_STRIDE,
    .capacity_sets_layout = true,
    .padding_bytes = 8,
    .write_line = write_line,
    .grouping = GROUPS_BY_ROWS,
    .group_size = stride_size,
    .trap_applies = APPLIES_ALWAYS,
    .trap = "Every stride gets a filter of the full size, however few values it holds.",
};
