/* The writers of Parquet's split-block filters. */
#include "maths/blocks.h"
#include "systems/list.h"
#include "systems/outcome.h"
#include "systems/probing/probing.h"
#include "systems/sizing.h"

#include <math.h>

#define MOST_BYTES (UINT64_C(1) << 27)
#define JAVA_USUAL_CAP (UINT64_C(1) << 20)
#define PYARROW_MOST_ROWS (UINT64_C(1) << 26)
#define DUCKDB_VECTOR_ROWS 2048

#define PARQUET                                                                                    \
    .kind = KIND_FORMAT, .counts = "values", .container = "row group",                             \
    .probing = &split_block_probing, .fixed_hashes = SPLIT_BLOCK_HASHES

static uint64_t wanted_bits(const struct setting *setting, uint64_t most)
{
    const double bits = -8 * (double)setting->capacity / log(1 - pow(setting->rate, 1.0 / 8));
    return bits >= 0 && bits < (double)most ? (uint64_t)bits : most;
}

static struct built_filter in_bytes(uint64_t bytes, uint64_t cap)
{
    return built_of(8 * min_count(cap, power_of_two_above(max_count(32, bytes))),
                    SPLIT_BLOCK_HASHES);
}

static struct built_filter build_arrow(const struct setting *setting)
{
    if (setting->capacity > INT32_MAX && !setting->default_call)
        return built_refused("ndv must stay below 2^31");
    const uint64_t bits = wanted_bits(setting, 8 * MOST_BYTES);
    struct built_filter filter = in_bytes(divide_up(bits, 8), MOST_BYTES);
    /* It halves a filter by the bits it finds set, so just past a doubling chance decides.  The
     * margin is three standard deviations, and 0.3% for the bias seen at 128 KiB. */
    const double half = (double)filter.bits / 2;
    filter.unsteady = filter.bytes > 32 && (double)bits < half * (1.003 + 3 / sqrt(half));
    if (setting->capacity > PYARROW_MOST_ROWS)
        filter.fallback = "pyarrow starts a new row group, and filter, every 67,108,864 rows.";
    return filter;
}

/* Our lines raise the cap, which is only a default. */
static struct built_filter build_java(const struct setting *setting)
{
    /* Upstream masks with ~256 where ~255 would round to whole blocks. */
    return in_bytes(((wanted_bits(setting, 8 * MOST_BYTES) + 255) & ~UINT64_C(256)) / 8,
                    setting->default_call ? JAVA_USUAL_CAP : MOST_BYTES);
}

static struct built_filter build_duckdb(const struct setting *setting)
{
    return in_bytes(wanted_bits(setting, 2 * MAX_BITS) / 8, MAX_BITS / 4);
}

/* Only Arrow's C++ takes an ndv from 2^31. */
static struct sentence write_pyarrow(const struct setting *setting)
{
    return setting_fill_in(setting,
                           setting->capacity > INT32_MAX
                               ? ""
                               : "pq.write_table(t, f, row_group_size={n}, "
                                 "bloom_filter_options={\"col\": {\"ndv\": {n}, \"fpp\": {p}}})");
}

static struct sentence write_java(const struct setting *setting)
{
    struct sentence line = setting_fill_in(
        setting, ".withBloomFilterNDV(\"col\", {n}L).withBloomFilterFPP(\"col\", {p}) ");
    const uint64_t bytes = build_java(setting).bytes;
    if (bytes > JAVA_USUAL_CAP)
        sentence_add(&line, ".withMaxBloomFilterBytes(%s) ", format_digits(bytes).s);
    sentence_add(&line, ".withDictionaryEncoding(\"col\", false)");
    return line;
}

static struct sentence write_duckdb(const struct setting *setting)
{
    const struct text rows = format_digits(multiple_above(setting->capacity, DUCKDB_VECTOR_ROWS));
    return sentence_of("COPY t TO 'f.parquet' (FORMAT parquet, ROW_GROUP_SIZE %s, "
                       "DICTIONARY_SIZE_LIMIT %s, BLOOM_FILTER_FALSE_POSITIVE_RATIO %s);",
                       rows.s, rows.s, format_shortest(setting->rate).s);
}

const struct system parquet_system = {
    PARQUET,
    .id = "parquet",
    .aliases = "pyarrow arrow",
    .version = "pyarrow 25.0.0",
    .build = build_arrow,
    .under_load = OVERFILLS_OR_SHRINKS,
    .capacity_sets_layout = true,
    .write_line = write_pyarrow,
    .trap_applies = APPLIES_ALWAYS,
    .trap = "Sizes are powers of two, to 128 MiB. Only a lower fpp helps, not more ndv.",
};

const struct system parquet_java_system = {
    PARQUET,
    .id = "parquet-java",
    .aliases = "parquet-mr parquet-java-128m",
    .version = "parquet-java 1.16.0",
    .family = &parquet_system,
    .build = build_java,
    .write_line = write_java,
    .trap = "By default it is capped at 1 MiB, and a dictionary column gets no filter.",
};

const struct system duckdb_system = {
    PARQUET,
    .id = "duckdb",
    .version = "DuckDB 1.5.1",
    .under_load = FOLLOWS_THE_KEYS,
    .build = build_duckdb,
    .write_line = write_duckdb,
    .trap = "By default a column of unique keys gets no filter: it needs a dictionary.",
};

/* The cap is the size itself, which releases that lack the ndv property give every filter. */
const struct system iceberg_system = {
    PARQUET,
    .id = "iceberg",
    .version = "Iceberg 1.11.0",
    .build = build_java,
    .line = "ALTER TABLE t SET TBLPROPERTIES (\n"
            "  'write.parquet.bloom-filter-enabled.column.col' = 'true',\n"
            "  'write.parquet.bloom-filter-fpp.column.col' = '{p}',\n"
            "  'write.parquet.bloom-filter-ndv.column.col' = '{n}',\n"
            "  'write.parquet.bloom-filter-max-bytes' = '{B}',\n"
            "  'parquet.enable.dictionary' = 'false');",
    .beside_line = "The last two apply to all columns. Old files need, in Spark: CALL "
                   "catalog.system.rewrite_data_files(table => 'db.t', options => "
                   "map('rewrite-all', 'true'));",
    .trap = "By default it is capped at 1 MiB, and repeated values get no filter.",
};
