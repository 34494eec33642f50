/* Spark's own BloomFilter.  Its Parquet files are parquet-java's. */
#include "systems/list.h"
#include "systems/outcome.h"
#include "systems/probing/probing.h"
#include "systems/sizing.h"

#include <math.h>

#define SPARK .kind = KIND_LIBRARY, .padding_bytes = 7
#define CREATE "BloomFilter.create({n}L, {p})"

/* The optimiser's defaults, which also bind df.stat.bloomFilter. */
#define STAT_MOST_ITEMS 4000000
#define STAT_MOST_BITS 0x1p26
#define STAT_LIMIT "spark.conf.set(\"spark.sql.optimizer.runtime.bloomFilter."

static struct built_filter build_stat(const struct setting *setting)
{
    if (!setting->default_call)
        return build_with_k_from_bits(setting);
    const double bits = fmin(floor(formula_bits(setting->capacity, setting->rate)), STAT_MOST_BITS);
    return built_in_java_words((uint64_t)bits,
                               nearest_hashes(bits, min_count(setting->capacity, STAT_MOST_ITEMS)));
}

static struct sentence write_stat(const struct setting *setting)
{
    const bool limited = setting->capacity > STAT_MOST_ITEMS ||
                         floor(formula_bits(setting->capacity, setting->rate)) > STAT_MOST_BITS;
    struct sentence line = { "" };
    if (limited && !setting->default_call)
        line = setting_fill_in(setting, STAT_LIMIT "maxNumItems\", {n}L)\n" STAT_LIMIT
                                                   "maxNumBits\", {m}L)\n");
    sentence_add(&line, "%s",
                 setting_fill_in(setting, "df.stat.bloomFilter(\"col\", {n}L, {p})").s);
    return line;
}

const struct system spark_system = {
    SPARK,
    .id = "spark",
    .version = "Spark 4.1.2",
    .counts = "items",
    .build = build_with_k_from_bits,
    .probing = &widened_probing,
    .line = CREATE,
    .trap_applies = APPLIES_ALWAYS,
    .trap = "This is BloomFilter.create. df.stat.bloomFilter has limits: see spark-stat.",
};

const struct system spark_3_5_system = {
    SPARK,
    .id = "spark-3.5",
    .aliases = "spark3",
    .version = "Spark 3.5.5",
    .counts = "items",
    .build = build_with_k_from_bits,
    .probing = &folded_probing,
    .line = CREATE,
    .variant = &spark_system,
    .family = &spark_system,
    .trap_applies = APPLIES_TO_ESTIMATES,
    .trap = "Positions have 31 bits: large filters fill unevenly, and only to 2^31.",
};

const struct system spark_stat_system = {
    SPARK,
    .id = "spark-stat",
    .aliases = "df.stat",
    .version = "Spark 4.1.2, df.stat",
    .counts = "values",
    .container = "DataFrame",
    .build = build_stat,
    .probing = &widened_probing,
    .write_line = write_stat,
    .family = &spark_system,
    .trap = "Two optimiser settings silently cap it at 4 million items and 8 MiB.",
};
