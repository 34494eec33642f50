/* PostgreSQL's BRIN indexes with a bloom operator class. */
#include "systems/list.h"
#include "systems/probing/probing.h"
#include "systems/sizing.h"

#include <math.h>

#define LEAST_VALUES 16
#define MOST_BYTES 8128 /* up to 8,144 is accepted, but fails once the filter holds data */
#define TIGHTEST_RATE 0.0001
#define LOOSEST_RATE 0.25

static struct built_filter build(const struct setting *setting)
{
    if (setting->rate < TIGHTEST_RATE || setting->rate > LOOSEST_RATE)
        return built_refused("the rate must be from 0.01% to 25%");
    const uint64_t values = max_count(LEAST_VALUES, setting->capacity);
    const uint64_t bits = multiple_above((uint64_t)ceil(formula_bits(values, setting->rate)), 8);
    if (bits / 8 > MOST_BYTES)
        return built_refused("the filter must fit one page, in 8,128 bytes");
    return built_of(bits, round(LN2 * (double)bits / (double)values));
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
    .line = "/* int8 is for bigint: put the column's type, as int4, text or uuid */\n"
            "CREATE INDEX ON t USING brin (c int8_bloom_ops(n_distinct_per_range = {n}, "
            "false_positive_rate = {p}));",
    .trap_applies = APPLIES_TO_ESTIMATES,
    .trap = "It must fit one page, and its fixed stride sets a floor under the rate.",
};
