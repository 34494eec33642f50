/* ClickHouse's skip indexes: bloom_filter, and tokenbf_v1 with ngrambf_v1. */
#include "maths/classic.h"
#include "systems/list.h"
#include "systems/probing/probing.h"
#include "systems/rate_table.h"
#include "systems/sizing.h"

#define GRANULE_ROWS 8192
#define GRANULE_BYTES (UINT64_C(10) << 20)
#define LOOSEST_ENTRY 0.283
#define TOKENBF_MOST_BYTES (UINT64_C(1) << 30)
#define ADD_INDEX "ALTER TABLE t ADD INDEX i col TYPE "
#define MATERIALIZE " GRANULARITY {g};\nALTER TABLE t MATERIALIZE INDEX i;"

#define TOKEN_INDEX                                                                                \
    .kind = KIND_SERVER, .container = "granule", .grouping = GROUPS_OF_TOKENS,                     \
    .group_size = granule_size, .usual_entry_bytes = 8, .family = &clickhouse_system,              \
    .takes = TAKES_SIZE, .takes_hashes = true, .build = build_tokenbf, .probing = &square_probing, \
    .choose_size = choose_tokenbf, .trap_applies = APPLIES_ALWAYS
#define PREFERS_TEXT "For searching text, ClickHouse now prefers its text index."

static struct built_filter build(const struct setting *setting)
{
    struct table_choice choice = rate_table_choose(setting->rate, true);
    if (setting->rate >= LOOSEST_ENTRY)
        choice = (struct table_choice){ 2, 2 };
    else if (choice.hashes <= 1 || choice.bits_per_key > 19)
        choice = (struct table_choice){ 19, 13 };
    return built_of(multiple_above(setting->capacity * choice.bits_per_key, 8), choice.hashes);
}

/* Wide rows shorten a granule. */
static struct group_size granule_size(uint64_t row_bytes)
{
    const uint64_t rows =
        min_count(GRANULE_ROWS, divide_up(GRANULE_BYTES, max_count(1, row_bytes)));
    return (struct group_size){ rows, rows };
}

static struct built_filter build_tokenbf(const struct setting *setting)
{
    if (setting->bits / 8 > TOKENBF_MOST_BYTES)
        return built_refused("the filter may not pass 1 GiB");
    return setting->bits >= 8 ? built_of(setting->bits / 8 * 8, setting->hashes)
                              : built_too_small();
}

static void choose_tokenbf(struct setting *setting, double target, bool surely)
{
    (void)surely;
    if (!setting->hashes)
        setting->hashes = (unsigned)hashes_for_rate(target);
    setting->bits = multiple_above(
        min_count(classic_bits(setting->capacity, target, setting->hashes), MAX_BITS), 8);
}

const struct system clickhouse_system = {
    .id = "clickhouse",
    .version = "ClickHouse 26.7.2",
    .kind = KIND_SERVER,
    .counts = "values",
    .container = "granule",
    .under_load = FOLLOWS_THE_KEYS,
    .build = build,
    .probing = &hash_64_probing,
    .line = ADD_INDEX "bloom_filter({p})" MATERIALIZE,
    .grouping = GROUPS_BY_ROWS,
    .group_size = granule_size,
    .usual_entry_bytes = 8,
    .accepted = { 0.0001, 0 },
    .wasteful = { 0.221, 0.237 },
    .trap = "Nothing below 0.011% can be had, and 22.1% to 23.7% takes 19 bits a value.",
};

const struct system clickhouse_tokenbf_system = {
    TOKEN_INDEX,
    .id = "clickhouse-tokenbf",
    .aliases = "tokenbf tokenbf_v1",
    .version = "ClickHouse 26.7.2, tokenbf",
    .counts = "tokens",
    .line = ADD_INDEX "tokenbf_v1({B}, {k}, 0)" MATERIALIZE,
    .beside_line = PREFERS_TEXT,
    .trap = "Count the distinct tokens in a granule, not its rows.",
};

const struct system clickhouse_ngrambf_system = {
    TOKEN_INDEX,
    .id = "clickhouse-ngrambf",
    .aliases = "ngrambf ngrambf_v1",
    .version = "ClickHouse 26.7.2, ngrambf",
    .counts = "n-grams",
    .line = ADD_INDEX "ngrambf_v1(4, {B}, {k}, 0)" MATERIALIZE,
    .beside_line =
        "The 4 is the assumed length of an n-gram: put the one that n counts. " PREFERS_TEXT,
    .trap = "Count the distinct n-grams in a granule, not its rows.",
};
