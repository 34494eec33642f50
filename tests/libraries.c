/* Each system's size rule and line against what was measured from the real one. */
#include "answer/fit.h"
#include "support/driver.h"
#include "support/tsv.h"
#include "systems/list.h"
#include "systems/outcome.h"

#include <stdlib.h>

static json_object *only_row(void)
{
    return json_at(json(), "/libraries/0");
}

/* What the obvious call builds, which is the answer itself unless its line differs. */
static json_object *default_call(void)
{
    json_object *answer = json_at(json(), "/answer");
    return json_at(answer, "/default_call") ? json_at(answer, "/default_call") : answer;
}

static bool has_cell(const struct tsv *table, const char *column, const char *text)
{
    return tsv_text(table, column) && strcmp(tsv_text(table, column), text) == 0;
}

/* Rows in which the real system was given an option that the default call does not have. */
static bool is_another_call(const struct tsv *table, const char *id)
{
    if (strcmp(id, "duckdb") == 0)
        return has_cell(table, "bits", "0"); /* the trap that every line of ours avoids */
    if (strcmp(id, "redis-cuckoo") == 0)
        return !has_cell(table, "bucket_size", "2");
    return tsv_text(table, "max_bits") || tsv_text(table, "max_items");
}

/* False for a row outside our own input limits. */
static bool ask_as_in_row(const struct tsv *table, const char *id)
{
    struct sentence options = sentence_of("--library %s -n %s", id, tsv_text(table, "n"));
    if (system_named(id)->grouping)
        sentence_add(&options, " --files 1");
    if (tsv_text(table, "bits_per_key"))
        sentence_add(&options, " -m %sbpk", tsv_text(table, "bits_per_key"));
    else if (tsv_text(table, "p"))
        sentence_add(&options, " -p %s", tsv_text(table, "p"));
    if (strcmp(id, "boost-bloom") == 0)
        sentence_add(&options, " -k %s", tsv_text(table, "hashes"));
    if (tsv_text(table, "growth"))
        sentence_add(&options, " --growth %s", tsv_text(table, "growth"));
    if (tsv_number(table, "items") > 0)
        sentence_add(&options, " --inserted %s", tsv_text(table, "items"));
    return try_options("%s", options.s);
}

static void check_sizes(const char *name, const char *id, int most_skipped)
{
    struct tsv table;
    int checked = 0;
    for (tsv_open(&table, text_of("libraries/%s", name).s); tsv_next(&table);) {
        if (is_another_call(&table, id) || !ask_as_in_row(&table, id))
            continue;
        checked++;
        json_object *built = default_call();
        ck_assert_msg(has_cell(&table, "status", json_at(built, "/bits") ? "ok" : "refused"),
                      "%s row %d: status", name, table.rows_read);
        static const char *const columns[] = { "bits", "hashes", "bytes" };
        for (size_t i = 0; i < COUNT_OF(columns); i++) {
            /* A cuckoo filter has doubled by the time that it holds n; the table is of an empty
             * one. */
            const double actual = i == 2 && strstr(id, "cuckoo")
                                      ? json_number(built, "/bits") / 8
                                      : json_number(built, text_of("/%s", columns[i]).s);
            const bool is_chain = i == 2 && tsv_text(&table, "link");
            ck_assert_msg(actual == tsv_number(&table, is_chain ? "total_bytes" : columns[i]),
                          "%s row %d: %s is %.0f", name, table.rows_read, columns[i], actual);
        }
        if (tsv_text(&table, "link") && !json_at(json(), "/answer/default_call"))
            ck_assert(json_number(only_row(), "/links") == tsv_number(&table, "link") + 1 &&
                      json_number(only_row(), "/bytes") == tsv_number(&table, "bytes"));
    }
    ck_assert_int_ge(checked, table.rows_read - most_skipped);
}

START_TEST(every_measured_size_matches)
{
    const struct system *system = systems[_i];
    const char *without_table = " clickhouse-ngrambf hbase iceberg redisson scylladb valkey ";
    const bool has_other_calls =
        system == &duckdb_system || system == &redis_cuckoo_system || system == &spark_stat_system;
    if (system == &ideal_system)
        check_sizes("redis-growth", "redis", 8);
    else if (system != &leveldb_system && !strstr(without_table, text_of(" %s ", system->id).s))
        check_sizes(system == &spark_3_5_system ? "spark" : system->id, system->id,
                    has_other_calls ? 30 : 8);
}
END_TEST

/* The table is of single filters, which is what a database makes of one block's keys. */
START_TEST(a_leveldb_block_gets_the_measured_filter)
{
    struct tsv table;
    int checked = 0;
    for (tsv_open(&table, "libraries/leveldb"); tsv_next(&table);) {
        const struct setting setting = { &leveldb_system, (uint64_t)tsv_number(&table, "n"),
                                         .bits_per_key = tsv_number(&table, "bits_per_key"),
                                         .entry_bytes = 1 };
        if (setting.capacity == 0 || setting.capacity > 4096 / 9)
            continue;
        const struct built_filter filter = leveldb_system.build(&setting);
        ck_assert((double)filter.bits == tsv_number(&table, "bits") &&
                  filter.hashes == tsv_number(&table, "hashes"));
        checked++;
    }
    ck_assert_int_ge(checked, 15);
}
END_TEST

static const struct {
    const char *options;
    double bytes, hashes;
} read_from_source[] = {
    { "hbase -n 1M -p 1%", 1212416, 7 },        { "valkey -n 1M -p 1%", 1198133, 7 },
    { "redisson -n 734521 -p 10%", 440027, 3 }, { "scylladb -n 1M -p 1%", 1250008, 5 },
    { "iceberg -n 10M -p 1%", 16777216, 8 },    { "valkey -n 113M -p 1%", 0, 0 },
    { "redisson -n 455M -p 1%", 0, 0 },
};

START_TEST(rules_with_no_table_give_these_sizes)
{
    with_options("--library %s", read_from_source[_i].options);
    json_object *row = only_row();
    ck_assert(json_number(row, "/bytes") == read_from_source[_i].bytes);
    ck_assert(json_number(row, "/hashes") == read_from_source[_i].hashes);
    const char *doubt = inputs_system(&app.inputs)->unmeasured;
    ck_assert(json_object_get_boolean(json_at(row, "/measured")) == !doubt);
    assert_contains(printed(), doubt ? doubt : inputs_system(&app.inputs)->version);
}
END_TEST

static const struct {
    const char *options, *member, *part;
} traps[] = {
    { "parquet-java -n 1000", "/answer/setting", ".withDictionaryEncoding(\"col\", false)" },
    { "parquet-java -n 5M -p 0.1%", "/answer/setting", "withMaxBloomFilterBytes(16777216)" },
    { "parquet-java-128m", "/answer/system", "parquet-java" },
    { "parquet -n 5M --files 1", "/answer/setting", "row_group_size=5000000," },
    { "parquet -n 866000", "/answer/setting", "\"ndv\": 866000, \"fpp\": 0.0097}" },
    { "parquet -n 867000", "/answer/setting", "\"fpp\": 0.0098}" },
    { "parquet -n 2^31 --files 1", "/answer/reason", "67,108,864 rows" },
    { "rocksdb-ribbon -m 10bpk", "/answer/setting", "NewRibbonFilterPolicy(10, -1)" },
    { "libbloom -n 4300000000", "/answer/ways_out/0/change", "files" },
    { "libbloom -n 100", "/answer/setting", "(&bloom, 1000, 0.01)" },
    { "cassandra -p 0.0000671", "/answer/setting", "= 0.0000672;" },
    { "clickhouse -n 73451 -p 23%", "/answer/setting", "bloom_filter(0.22)" },
    { "valkey -n 200M", "/answer/ways_out/0/setting",
      "CONFIG SET bf.bloom-memory-usage-limit 268435456\nBF.RESERVE key 0.01 200000000" },
    { "cassandra -p 0.5", "/answer/setting", "fp_chance = 0.39;" },
    { "postgres -n 100", "/answer/setting", "the column's type" },
    { "postgres -n 6900 --files 1", "/answer/reason", "8,128" },
    { "clickhouse -n 8192", "/answer/setting",
      "GRANULARITY 1;\nALTER TABLE t MATERIALIZE INDEX i;" },
    { "clickhouse -n 8193 --files 1", "/answer/setting", "GRANULARITY 2;" },
    { "tokenbf -n 8192 -m 256B -k 2", "/answer/setting", "tokenbf_v1(256, 2, 0)" },
    { "ngrambf -n 8192 -m 256B -k 2", "/answer/setting", "ngrambf_v1(4, 256, 2, 0)" },
    { "ngrambf", "/notes", "prefers its text index" },
    { "cassandra", "/notes", "nodetool upgradesstables -a" },
    { "scylla", "/notes", "a fifth of a shard" },
    { "hbase", "/notes", "major_compact" },
    { "pebble", "/notes", "last level" },
    { "iceberg", "/notes", "rewrite_data_files" },
    { "iceberg", "/answer/setting", "'parquet.enable.dictionary' = 'false'" },
    { "duckdb -n 100000 --files 1", "/answer/setting",
      "ROW_GROUP_SIZE 100352, DICTIONARY_SIZE_LIMIT 102400" },
    { "spark-stat -n 10M", "/answer/setting", "maxNumItems\", 10000000L)\n" },
    { "spark-stat -n 10M", "/answer/setting", "maxNumBits\", 95850624L)\ndf.stat" },
    { "spark-3.5 -n 300M -p 0.1%", "/answer/ways_out/0/system", "spark" },
    { "pebble -p 0.1%", "/answer/reason", "below the floor of pebble" },
    { "leveldb -n 1G", "/answer/setting", "NewBloomFilterPolicy(10)" },
    { "leveldb -n 1G -p 1e-7", "/answer/verdict", "refused" },
    { "redis-cuckoo -p 2%", "/answer/setting", "CF.RESERVE key 1572864 BUCKETSIZE 3" },
    { "boost -k 2", "/answer/setting", "<std::string, 2> f(1000000, 0.01)" },
    { "iceberg -n 10M", "/answer/setting", "max-bytes' = '16777216'" },
    { "orc -n 20000 --files 1", "/answer/setting", "fpp=0.01\norc.row.index.stride=20000" },
};

START_TEST(each_line_avoids_its_trap)
{
    with_options("--library %s", traps[_i].options);
    assert_contains(json_text(json(), traps[_i].member), traps[_i].part);
}
END_TEST

START_TEST(the_default_call_is_given_beside_the_answer)
{
    with_options("-n 10M --library spark-stat");
    assert_close(json_number(default_call(), "/rate"), 0.111, 0.01);
    assert_close(json_number(only_row(), "/rate"), 0.01, 0.01);
    with_options("--library redis-cuckoo");
    ck_assert(json_number(default_call(), "/bytes") == 2097152);
    with_options("--library redis");
    ck_assert_ptr_null(json_at(json(), "/answer/default_call"));
    with_options("-n 100 -p 1e-7 --inserted 10 --library guava");
    assert_close(json_number(default_call(), "/rate"), 1.4e-6, 0.25);
    with_options("-n 1G --library leveldb");
    assert_close(json_number(only_row(), "/rate"), 0.0101, 0.03); /* counted: 0.98% to 1.04% */
}
END_TEST

/* At the cap, more bits per key only add hashes, and the rate gets worse again. */
START_TEST(rocksdb_is_followed_up_to_its_cap_of_4_gib)
{
    with_options("-n 1M -p 1%% --library rocksdb");
    const double bits_each = json_number(only_row(), "/bits") / 1e6;
    with_options("-m 1TB -p 1%% --library rocksdb");
    assert_close(json_number(only_row(), "/items_that_fit"), 0x1p35 / bits_each, 0.02);
    with_options("-n %.0f -p 1%% --library rocksdb", 0.999 * 0x1p35 / bits_each);
    ck_assert_double_le(json_number(only_row(), "/rate"), 0.01);
    with_options("-n %.0f -p 1%% --library rocksdb", 1.01 * 0x1p35 / bits_each);
    assert_close(json_number(only_row(), "/rate"), 0.0105, 0.01);
}
END_TEST

START_TEST(other_names_find_their_system)
{
    static const char *const names[][2] = { { "pyarrow", "parquet" },
                                            { "Scylla", "scylladb" },
                                            { "postgres", "postgres-brin" },
                                            { "RedisBloom", "redis" },
                                            { "ngrambf", "clickhouse-ngrambf" },
                                            { "redis_nonscaling", "redis-nonscaling" } };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        ck_assert_str_eq(system_named(names[i][0])->id, names[i][1]);
    for (int i = 0; i < SYSTEM_COUNT; i++) {
        ck_assert_ptr_eq(system_named(systems[i]->id), systems[i]);
        ck_assert_ptr_eq(system_partly_named(systems[i]->id), systems[i]);
        ck_assert_uint_le(strlen(systems[i]->trap), 76);
    }
    ck_assert_str_eq(system_nearly_named("casandra")->id, "cassandra");
    ck_assert_str_eq(system_nearly_named("rdeis")->id, "redis");
    ck_assert_ptr_null(system_nearly_named("mysql"));
}
END_TEST

void add_library_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_measured_size_matches, 0, SYSTEM_COUNT);
    tcase_add_test(tests, a_leveldb_block_gets_the_measured_filter);
    ADD_FOR_EACH(tests, rules_with_no_table_give_these_sizes, read_from_source);
    ADD_FOR_EACH(tests, each_line_avoids_its_trap, traps);
    tcase_add_test(tests, the_default_call_is_given_beside_the_answer);
    tcase_add_test(tests, rocksdb_is_followed_up_to_its_cap_of_4_gib);
    tcase_add_test(tests, other_names_find_their_system);
}
