/* PostgreSQL's BRIN indexes with a bloom operator class. */
#include "systems/list.h"
#include "systems/outcome.h"
#include "systems/probing/probing.h"
#include "systems/sizing.h"

#include <math.h>

#define LEAST_VALUES 16
#define MOST_BYTES 8128 /* up to 8,144 is accepted, but fails once the filter holds data */
#define TIGHTEST_RATE 0.0001
#define LOOSEST_RATE 0.25

#define USUAL_PAGES 128
#define MOST_PAGES 131072
#define PAGE_BYTES 8168 /* that rows can use */
#define ROW_OVERHEAD 24
#define ROW_POINTER 4
#define MOST_ROWS_A_PAGE 291
#define USUAL_ROW_BYTES 8

static struct group_size range_size(uint64_t row_bytes)
{
    const uint64_t stored =
        multiple_above(ROW_OVERHEAD + (row_bytes ? row_bytes : USUAL_ROW_BYTES), 8);
    const uint64_t rows = max_count(1, PAGE_BYTES / (stored + ROW_POINTER));
    return (struct group_size){ rows, USUAL_PAGES * rows };
}

static struct built_filter build(const struct setting *setting)
{
    if (setting->rate < TIGHTEST_RATE || setting->rate > LOOSEST_RATE)
        return built_refused("the rate must be from 0.01% to 25%");
    const uint64_t pages = setting->group_rows
                               ? setting->group_rows / range_size(setting->entry_bytes).step
                               : USUAL_PAGES;
    if (pages > MOST_PAGES)
        return built_refused("a range may not pass 131,072 pages");
    const uint64_t values = max_count(LEAST_VALUES, setting->capacity);
    /* PostgreSQL would silently take fewer. */
    if (values > MOST_ROWS_A_PAGE * pages)
        return built_refused("a filter is sized for at most 291 values to a page");
    const uint64_t bits = multiple_above((uint64_t)ceil(formula_bits(values, setting->rate)), 8);
    if (bits / 8 > MOST_BYTES)
        return built_refused("the filter must fit one page, in 8,128 bytes");
    return built_of(bits, round(LN2 * (double)bits / (double)values));
}

static struct sentence write_line(const struct setting *setting)
{
    struct setting least = *setting;
    least.capacity = max_count(LEAST_VALUES, setting->capacity);
    struct sentence line = setting_fill_in(
        &least, "/* int8 is for bigint: put the column's type, as int4, text or uuid */\n"
                "CREATE INDEX ON t USING brin (c int8_bloom_ops(n_distinct_per_range = {n}, "
                "false_positive_rate = {p}))");
    sentence_add(&line, "%s;",
                 setting_unusual_group(setting)
                     ? setting_fill_in(setting, " WITH (pages_per_range = {g})").s
                     : "");
    return line;
}

const struct system postgres_brin_system = {
    .id = "postgres-brin",
    .aliases = "postgres postgresql pg brin",
    .version = "PostgreSQL 15.18",
    .kind = KIND_SERVER,
    .counts = "values",
    .container = "page range",
    .build = build,
    .probing = &one_word_stride_probing,
    .accepted = { TIGHTEST_RATE, LOOSEST_RATE },
    .write_line = write_line,
    .grouping = GROUPS_CUT_TO_FIT,
    .group_size = range_size,
    .usual_entry_bytes = USUAL_ROW_BYTES,
    .entry_assumed = "A row is taken to be 8 bytes, or 226 to a page. That is safe for wider rows, "
                     "but give their --entry-size for a smaller index.",
    .beside_line = "New ranges are always read until the next VACUUM. On disk, a filter of over 4 "
                   "KiB takes a whole 8 KiB page.",
    .trap_applies = APPLIES_TO_ESTIMATES,
    .trap = "It must fit one page, and its fixed stride sets a floor under the rate.",
};
