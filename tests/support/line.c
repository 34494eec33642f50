#include "support/line.h"

#include "support/suite.h"
#include "systems/list.h"
#include "systems/outcome.h"

#include <stdlib.h>

/* Each number is the one after the first occurrence of its mark; a mark of "" reads on. */
static const struct grammar {
    const char *ids, *first, *second;
    char
        names[3]; /* n capacity, p rate, b bits per key, m bits, B bytes, k hashes, s bucket size */
} grammars[] = {
    { " ideal ", "m=", "k=", "mk" },
    { " guava guava-31 ", "UTF_8), ", "L, ", "np" },
    { " boost-bloom ", " f(", "", "np" },
    { " go-bloom npm-bloom-filters rust-bloomfilter spark spark-3.5 ", "(", ", ", "np" },
    { " libbloom libbloom-2 ", "&bloom, ", "", "np" },
    { " pybloom pybloom-scalable ", "capacity=", "error_rate=", "np" },
    { " redisson ", "tryInit(", "L, ", "np" },
    { " rust-fastbloom ", "expected_items(", "with_false_pos(", "np" },
    { " spark-stat ", "(\"col\", ", "", "np" },
    { " redis redis-nonscaling valkey ", "key ", "", "pn" },
    { " redis-cuckoo ", "key ", "BUCKETSIZE ", "ns" },
    { " cassandra scylladb ", "fp_chance = ", NULL, "p" },
    { " clickhouse ", "bloom_filter(", NULL, "p" },
    { " clickhouse-tokenbf ", "tokenbf_v1(", "", "Bk" },
    { " clickhouse-ngrambf ", "ngrambf_v1(4, ", "", "Bk" },
    { " hbase ", "rate' => '", NULL, "p" },
    { " postgres-brin ", "range = ", "rate = ", "np" },
    { " rocksdb rocksdb-ribbon leveldb pebble ", "FilterPolicy(", NULL, "b" },
    { " parquet ", "\"ndv\": ", "\"fpp\": ", "np" },
    { " parquet-java  ", "NDV(\"col\", ", "FPP(\"col\", ", "np" },
    { " duckdb ", "RATIO ", NULL, "p" },
    { " iceberg ", "ndv.column.col' = '", "fpp.column.col' = '", "np" },
    { " orc ", "fpp=", NULL, "p" },
};

static const char *after(const char *line, const char *mark)
{
    assert_contains(line, mark);
    return strstr(line, mark) + strlen(mark);
}

static uint64_t count_after(const char *line, const char *mark)
{
    return strstr(line, mark) ? strtoull(after(line, mark), NULL, 10) : 0;
}

static const char *read_number(const char *text, char name, struct setting *setting)
{
    char *end = NULL;
    if (name == 'p' || name == 'b') {
        *(name == 'p' ? &setting->rate : &setting->bits_per_key) = strtod(text, &end);
        return end;
    }
    const uint64_t count = strtoull(text, &end, 10);
    if (name == 'n')
        setting->capacity = count;
    else if (name == 'k' || name == 's')
        setting->hashes = (unsigned)count;
    else
        setting->bits = name == 'B' ? 8 * count : count;
    return end;
}

/* Redis's own arithmetic, as we choose its buckets ourselves. */
static struct outcome cuckoo_outcome(const struct setting *setting, uint64_t items)
{
    const uint64_t buckets = power_of_two_above(setting->capacity / max_count(1, setting->hashes));
    const uint64_t bytes = buckets * setting->hashes;
    ck_assert(setting->capacity >= UINT64_C(2) * setting->hashes && setting->capacity <= UINT64_C(1)
                                                                                             << 30);
    return outcome_holding(setting,
                           &(struct built_filter){
                               .bits = 8 * bytes, .bytes = bytes, .hashes = 2, .buckets = buckets },
                           items);
}

static uint64_t count_or(const char *line, const char *mark, uint64_t usual)
{
    return strstr(line, mark) ? count_after(line, mark) : usual;
}

static uint64_t rows_in_a_group(const struct system *system, const char *line, uint64_t entry_bytes)
{
    const uint64_t row_bytes = entry_bytes ? entry_bytes : 8;
    if (system == &parquet_system)
        return count_or(line, "row_group_size=", 1048576);
    if (system == &duckdb_system)
        return multiple_above(count_or(line, "GROUP_SIZE ", 122880), 2048);
    if (system == &orc_system)
        return count_or(line, "stride=", 10000);
    if (system == &iceberg_system)
        return divide_up(count_or(line, "size-bytes' = '", 1 << 27), row_bytes);
    if (system == &parquet_java_system)
        return min_count(count_or(line, "CountLimit(", UINT64_MAX),
                         divide_up(count_or(line, "GroupSize(", 1 << 27), row_bytes));
    if (system == &postgres_brin_system)
        return count_or(line, "pages_per_range = ", 128) *
               max_count(1, 8168 / (multiple_above(24 + row_bytes, 8) + 4));
    return count_after(line, "GRANULARITY ") * min_count(8192, divide_up(10 << 20, row_bytes));
}

struct outcome line_outcome(const struct system *system, const char *line, uint64_t items,
                            uint64_t entry_bytes)
{
    const struct grammar *grammar = grammars;
    while (!strstr(grammar->ids, text_of(" %s ", system->id).s))
        ck_assert_msg(++grammar < grammars + COUNT_OF(grammars), "no grammar for %s", system->id);

    struct setting setting = { system, items, .entry_bytes = entry_bytes,
                               .growth =
                                   count_after(line, "EXPANSION ") + count_after(line, "mode="),
                               .hashes = (unsigned)count_after(line, "std::string, ") };
    const char *end = read_number(after(line, grammar->first), grammar->names[0], &setting);
    if (grammar->second)
        read_number(*grammar->second ? after(line, grammar->second) : end + strspn(end, "L, "),
                    grammar->names[1], &setting);
    if (system == &orc_system)
        setting.capacity = rows_in_a_group(system, line, 0);
    if (system == &postgres_brin_system)
        setting.group_rows = rows_in_a_group(system, line, entry_bytes);
    if (system == &redis_cuckoo_system)
        return cuckoo_outcome(&setting, items);

    setting.default_call =
        (system == &spark_stat_system && !strstr(line, "maxNumBits")) ||
        (system == &parquet_java_system && !strstr(line, "withMaxBloomFilterBytes"));
    setting.limit_raised = strstr(line, "CONFIG SET");
    const struct outcome outcome = outcome_at(&setting, items);
    if (system == &spark_stat_system && !setting.default_call)
        ck_assert(count_after(line, "maxNumBits\", ") >= outcome.filter.bits &&
                  count_after(line, "maxNumItems\", ") >= setting.capacity);
    if (system == &parquet_java_system && !setting.default_call)
        ck_assert_uint_ge(count_after(line, "FilterBytes("), outcome.filter.bytes);
    if (setting.limit_raised)
        ck_assert_uint_gt(count_after(line, "usage-limit "), outcome.total_bytes);
    if (system == &redis_system || system == &redis_nonscaling_system)
        ck_assert((system == &redis_nonscaling_system) == (strstr(line, " NONSCALING") != NULL));
    if (system == &rocksdb_system || system == &rocksdb_ribbon_system)
        assert_contains(line, "table_factory.reset(");
    if (system == &iceberg_system)
        ck_assert_uint_ge(count_or(line, "max-bytes' = '", 1 << 20), outcome.filter.bytes);
    if (system == &duckdb_system)
        ck_assert_uint_eq(count_after(line, "LIMIT "), rows_in_a_group(system, line, 0) + 2048);
    return outcome;
}

static uint64_t values_among(uint64_t part, uint64_t rows, uint64_t values)
{
    if (values == rows || part == rows)
        return min_count(part, values);
    const double left_out =
        exp((double)rows / (double)values * log1p(-(double)part / (double)rows));
    return min_count(part, (uint64_t)ceil((double)values * (1 - left_out)));
}

struct line_table line_table(const struct question *question, const char *line, uint64_t values)
{
    const struct system *system = question->system;
    const uint64_t rows = max_count(question->rows, values);
    const uint64_t group = min_count(rows, rows_in_a_group(system, line, question->entry_bytes));
    const uint64_t groups = divide_up(rows, max_count(1, group));
    const struct outcome full =
        line_outcome(system, line, values_among(group, rows, values), question->entry_bytes);
    const struct outcome last =
        line_outcome(system, line, values_among(rows - (groups - 1) * group, rows, values),
                     question->entry_bytes);
    ck_assert_msg(!full.filter.refusal, "%s: %s", line, full.filter.refusal);
    return (struct line_table){ groups,
                                (double)((groups - 1) * full.total_bytes + last.total_bytes),
                                ((double)(groups - 1) * full.modelled.rate + last.modelled.rate) /
                                    (double)groups,
                                full.modelled.rate };
}
