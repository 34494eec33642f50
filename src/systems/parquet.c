/* The writers of Parquet's split-block filters. */
#include "maths/blocks.h"
#include "systems/list.h"
#include "systems/outcome.h"
#include "systems/probing/probing.h"
#include "systems/quoting.h"
#include "systems/sizing.h"

#include <math.h>
#include <string.h>

#define MOST_BYTES (UINT64_C(1) << 27)
#define JAVA_USUAL_CAP (UINT64_C(1) << 20)
#define PYARROW_MOST_ROWS (UINT64_C(1) << 26)
#define PYARROW_GROUP_ROWS (UINT64_C(1) << 20)
#define DUCKDB_VECTOR_ROWS 2048
#define DUCKDB_GROUP_ROWS 122880
#define JAVA_GROUP_BYTES (UINT64_C(1) << 27)
#define USUAL_ROW_BYTES 8

#define PARQUET                                                                                    \
    .kind = KIND_FORMAT, .counts = "values", .container = "row group",                             \
    .probing = &split_block_probing, .fixed_hashes = SPLIT_BLOCK_HASHES

#define JAVA_WRITER                                                                                \
    .build = build_java, .grouping = GROUPS_BY_BYTES, .group_size = java_group_size,               \
    .usual_entry_bytes = USUAL_ROW_BYTES,                                                          \
    .entry_assumed = "A row is taken to be 8 bytes as stored, with all its columns. That decides " \
                     "where groups end: give --entry-size."

static struct group_size arrow_group_size(uint64_t row_bytes)
{
    (void)row_bytes;
    return (struct group_size){ 1, PYARROW_GROUP_ROWS };
}

static struct group_size duckdb_group_size(uint64_t row_bytes)
{
    (void)row_bytes;
    return (struct group_size){ DUCKDB_VECTOR_ROWS, DUCKDB_GROUP_ROWS };
}

static struct group_size java_group_size(uint64_t row_bytes)
{
    return (struct group_size){ 1, divide_up(JAVA_GROUP_BYTES,
                                             row_bytes ? row_bytes : USUAL_ROW_BYTES) };
}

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
    if (setting_most_values(setting) > PYARROW_MOST_ROWS && !setting->default_call)
        return built_refused("a row group has at most 67,108,864 rows");
    const uint64_t bits = wanted_bits(setting, 8 * MOST_BYTES);
    struct built_filter filter = in_bytes(divide_up(bits, 8), MOST_BYTES);
    /* It halves a filter by the bits it finds set, so just past a doubling chance decides.  The
     * margin is three standard deviations, and 0.3% for the bias seen at 128 KiB. */
    const double half = (double)filter.bits / 2;
    filter.unsteady = filter.bytes > 32 && (double)bits < half * (1.003 + 3 / sqrt(half));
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

static void add_column(struct sentence *line, struct column_filter column)
{
    sentence_add(line, "\"%s\": {\"ndv\": %s, \"fpp\": %s}",
                 setting_column(&(struct setting){ .name = column.name }, '"').s,
                 format_digits(column.values).s, format_shortest(column.rate).s);
}

/* The writer folds each filter down to its own values, so ndv need only be no less than those. */
static struct sentence write_pyarrow(const struct setting *setting)
{
    struct sentence line = sentence_of("pq.write_table(t, f, ");
    if (setting_unusual_group(setting))
        sentence_add(&line, "row_group_size=%s, ", format_digits(setting_unusual_group(setting)).s);
    sentence_add(&line, "bloom_filter_options={");
    add_column(&line, (struct column_filter){ setting->name, setting_most_values(setting),
                                              setting->rate });
    for (const struct column_filter *other = setting->kept.columns;
         setting->name && other && other->name; other++) {
        if (strcmp(other->name, setting->name) != 0) {
            sentence_add(&line, ", ");
            add_column(&line, *other);
        }
    }
    sentence_add(&line, "})");
    return line;
}

/* The bytes that the line has to ask for, to get its group of rows; or 0. */
static uint64_t java_group_bytes(const struct setting *setting)
{
    const wide_count bytes = (wide_count)setting_unusual_group(setting) *
                             (setting->entry_bytes ? setting->entry_bytes : USUAL_ROW_BYTES);
    return bytes < MAX_BITS ? (uint64_t)bytes : MAX_BITS;
}

static struct sentence write_java(const struct setting *setting)
{
    const struct sentence column = setting_column(setting, '"');
    struct sentence line = { "" };
    if (java_group_bytes(setting) && setting->group_rows <= INT32_MAX)
        sentence_add(&line, ".withRowGroupRowCountLimit(%s) ",
                     format_digits(setting->group_rows).s);
    if (java_group_bytes(setting) > JAVA_GROUP_BYTES)
        sentence_add(&line, ".withRowGroupSize(%sL) ", format_digits(java_group_bytes(setting)).s);
    sentence_add(&line, ".withBloomFilterNDV(\"%s\", %sL).withBloomFilterFPP(\"%s\", %s) ",
                 column.s, format_digits(setting->capacity).s, column.s,
                 format_shortest(setting->rate).s);
    const uint64_t bytes = build_java(setting).bytes;
    if (bytes > JAVA_USUAL_CAP)
        sentence_add(&line, ".withMaxBloomFilterBytes(%s) ", format_digits(bytes).s);
    sentence_add(&line, ".withDictionaryEncoding(\"%s\", false)", column.s);
    return line;
}

static void add_property(struct sentence *line, const char *name, const char *column,
                         struct text value)
{
    sentence_add(line, "'write.parquet.%s%s' = '%s',\n  ", name, column, value.s);
}

/* Iceberg has no limit on a group's rows, only on its bytes. */
static struct sentence write_iceberg(const struct setting *setting)
{
    struct sentence line = sentence_of("ALTER TABLE t SET TBLPROPERTIES (\n  ");
    const uint64_t bytes = build_java(setting).bytes;
    const struct sentence column = setting_column(setting, '\'');
    const uint64_t group_bytes = java_group_bytes(setting);
    add_property(&line, "bloom-filter-enabled.column.", column.s, text_of("true"));
    add_property(&line, "bloom-filter-fpp.column.", column.s, format_shortest(setting->rate));
    add_property(&line, "bloom-filter-ndv.column.", column.s, format_digits(setting->capacity));
    if (bytes > JAVA_USUAL_CAP)
        add_property(&line, "bloom-filter-max-bytes", "", format_digits(bytes));
    if (group_bytes > (setting->rows > setting->group_rows ? 0 : JAVA_GROUP_BYTES))
        add_property(&line, "row-group-size-bytes", "", format_digits(group_bytes));
    sentence_add(&line, "'parquet.enable.dictionary' = 'false');");
    return line;
}

/* A group that outgrows the dictionary gets no filter, and one can end up to a vector late. */
static struct sentence write_duckdb(const struct setting *setting)
{
    const uint64_t rows = setting_unusual_group(setting);
    struct sentence line = sentence_of("COPY t TO 'f.parquet' (FORMAT parquet, ");
    if (rows)
        sentence_add(&line, "ROW_GROUP_SIZE %s, ", format_digits(rows).s);
    const uint64_t any =
        max_count(rows ? rows : DUCKDB_GROUP_ROWS, setting->capacity) + DUCKDB_VECTOR_ROWS;
    const bool keeps = setting->capacity <= setting->kept.dictionary;
    if (!keeps || !setting->kept.has_usual_dictionary)
        sentence_add(&line, "DICTIONARY_SIZE_LIMIT %s, ",
                     format_digits(keeps ? min_count(setting->kept.dictionary, any) : any).s);
    sentence_add(&line, "BLOOM_FILTER_FALSE_POSITIVE_RATIO %s);", format_shortest(setting->rate).s);
    return line;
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
    .grouping = GROUPS_BY_ROWS,
    .group_size = arrow_group_size,
    .trap_applies = APPLIES_ALWAYS,
    .trap = "Sizes are powers of two, and each is folded down to its group's values.",
};

const struct system parquet_java_system = {
    PARQUET,
    .id = "parquet-java",
    .aliases = "parquet-mr parquet-java-128m",
    .version = "parquet-java 1.16.0",
    .family = &parquet_system,
    JAVA_WRITER,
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
    .grouping = GROUPS_BY_ROWS,
    .group_size = duckdb_group_size,
    .trap = "By default a column of unique keys gets no filter: it needs a dictionary.",
};

const struct system iceberg_system = {
    PARQUET,
    .id = "iceberg",
    .version = "Iceberg 1.11.0",
    JAVA_WRITER,
    .write_line = write_iceberg,
    .beside_line = "A property that names no column applies to all. Old files need, in Spark: CALL "
                   "catalog.system.rewrite_data_files(table => 'db.t', options => "
                   "map('rewrite-all', 'true'));",
    .trap = "By default it is capped at 1 MiB, and repeated values get no filter.",
};
