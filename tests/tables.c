/* Whole tables, windows, reads, a rate that was observed, and comparisons. */
#include "support/driver.h"
#include "support/shell.h"
#include "support/tsv.h"

START_TEST(real_tables_come_out_as_planned)
{
    struct tsv table;
    for (tsv_open(&table, "tables"); tsv_next(&table);) {
        const char *group = tsv_text(&table, "group_rows");
        with_options("%s -n %s --rows %s -p %s --entry-size 8 %s %s", tsv_text(&table, "system"),
                     tsv_text(&table, "distinct"), tsv_text(&table, "rows"), tsv_text(&table, "p"),
                     group ? "--group-rows" : "", group ? group : "");
        json_object *answer = json_at(json(), "/answer");
        ck_assert(json_number(answer, "/files") == tsv_number(&table, "groups"));
        assert_close(json_number(answer, "/bytes"), tsv_number(&table, "filter_bytes"), 0.01);
        assert_close(json_number(answer, "/reads_per_hit"),
                     tsv_number(&table, "groups_read_present"), 0.03);
        if (tsv_number(&table, "distinct") > 5)
            assert_close(json_number(answer, "/rate"), tsv_number(&table, "rate"), 0.12);
    }
}
END_TEST

static const struct {
    const char *options, *member;
    double expected, tolerance;
} figures[] = {
    { "clickhouse 2B 1%", "/answer/files", 244141, 0 },
    { "clickhouse 2B 1% --entry-size 4KiB", "/answer/files", 781250, 0 },
    { "clickhouse 1e12 1%", "/answer/bytes", 1.25e12, 0 },
    { "clickhouse 1GB 1%", "/items", 8e8, 0 },
    { "duckdb 1GB 1% --rows 5M", "/items", 5e6, 0 },
    { "duckdb --rows 500k", "/items", 5e5, 0 },
    { "postgres-brin 1M 1%", "/answer/files", 148, 0 },
    { "parquet-java 100M 1% --entry-size 128", "/answer/files", 96, 0 },
    { "parquet-java 1GiB 1%", "/items", 16777216, 0 },
    { "parquet 5M 1% --inserted 6M", "/answer/files", 1, 0 },
    { "duckdb -m 20MiB --files 20 --inserted 100k", "/answer/files", 20, 0 },
    { "tokenbf 33183 1% --rows 1M", "/answer/files", 123, 0 },
    { "tokenbf 33183 1% --rows 1M", "/answer/bits", 318328, 0.001 },
    { "600k 1% --generations 4", "/bytes", 600e3 * 16.6 / 8, 0.004 },
    { "redis 700k 0.1% --generations 8", "/bytes", 1871296, 0.002 },
    { "redis-nonscaling 600k 1% --generations 4", "/answer/rate", 0.01006, 0.01 },
    { "redis -m 1871296B 0.1% --generations 8", "/items", 700000, 0.005 },
    { "guava 700k 0.1% --generations 8", "/answer/lookup_rate", 0.001, 0.01 },
    { "rocksdb 2B 2GiB --files 3000", "/answer/wasted_reads_per_lookup", 0.09, 0.01 },
    { "rocksdb 2B 1% --files 3000 --filters 3000", "/answer/wasted_reads_per_lookup", 30, 0.02 },
    { "pebble 2B 1% --files 3000", "/answer/wasted_reads_per_lookup", 1.04, 0.01 },
    { "cassandra 640M 1% --files 38 --hit-share 90%", "/whatif/wrong_share_of_maybes", 0.28, 0.01 },
    { "redis 200M 1% --lookups 30k --hit-share 95%", "/answer/saved_reads_per_second", 1492,
      0.001 },
    { "redis 21M 0.1% --files 7", "/answer/lookup_rate", 0.0035, 0.01 },
    { "guava 50M 1% --observed 30%", "/diagnosis/items", 126e6, 0.005 },
    { "guava 50M 1% --observed 30%", "/answer/ways_out/0/items", 127e6, 0 },
    { "-m 10Mbit -k 7 --observed 0.78125%", "/answer/items", 990210, 0.001 },
    { "guava 7M 0.1% --generations 8 --observed 1%", "/answer/lookup_rate", 0.01, 0.001 },
    { "400M 0.1% --inserted 100M --observed 2.32%", "/diagnosis/hash_bits", 32, 0 },
    { "hbase -m 45830571B -p 0.15% --observed 0.034%", "/answer/items", 22e6, 0.01 },
    { "-n 3M/day*7days", "/items", 21e6, 0 },
    { "-n 1000/s*2min", "/items", 120000, 0 },
    { "-n 7d*3M/d", "/items", 21e6, 0 },
    { "--lookups 86400/day", "/answer/saved_reads_per_second", 0.99, 0.001 },
};

START_TEST(each_has_its_figure)
{
    with_options("%s", figures[_i].options);
    assert_close(json_number(json(), figures[_i].member), figures[_i].expected,
                 figures[_i].tolerance);
}
END_TEST

static const char *const texts[][3] = {
    { "clickhouse 2B 1%", "/answer/setting", "GRANULARITY 1;" },
    { "duckdb 500M 1%", "/answer/setting", "parquet, DICTIONARY_SIZE_LIMIT 124928," },
    { "postgres-brin 1M 1%", "/answer/setting",
      "= 6780, false_positive_rate = 0.01)) WITH (pages_per_range = 30);" },
    { "parquet 4.4M 0.1%", "/answer/setting",
      "f, bloom_filter_options={\"col\": {\"ndv\": 1048576, \"fpp\": 0.00056}" },
    { "parquet-java 300k --rows 3M --group-rows 1M", "/answer/setting",
      "CountLimit(1000000) .withBloomFilterNDV(\"col\", 294798L)" },
    { "iceberg 2M --group-rows 150k", "/answer/defaults", "entry_size" },
    { "orc 0.1% -n 10001 --budget 32KiB", "/answer/verdict", "missed" },
    { "duckdb 491521 1% --group-rows 50000 --budget 1MiB", "/answer/verdict", "missed" },
    { "iceberg -m 48MiB -p 0.5%", "/notes", "twice as many. Refused for iceberg: it cuts a table" },
    { "valkey -m 1GiB -p 1%", "/notes", "twice as many. Refused by valkey: it would pass" },
    { "guava 100 1e-7", "/notes", "so this declares more items" },
    { "iceberg 20M", "/answer/reason", "--entry-size" },
    { "parquet-java 1M --rows 2M", "/answer/verdict", "refused" },
    { "redis 3M/day*7days 0.1% --generations 8", "/answer/setting", " 3000000" },
    { "1M 1% --generations 2", "/notes", "8 generations would take" },
    { "redis 4B", "/answer/ways_out/0/change", "files" },
    { "orc 2B 1% --group-rows 1M", "/notes", "larger than the usual 10,000" },
    { "duckdb -n 5 --rows 1B", "/notes", "only in a search for a value that is absent" },
    { "duckdb 1B", "/notes", "minimum and maximum" },
    { "redis 200M --hit-share 99.9%", "/notes", "can hardly pay" },
    { "redis --rows 5M", "/notes", "rows are not used" },
    { "guava 50M 1% --observed 30%", "/diagnosis/cause", "overfull" },
    { "guava 50M 1% --observed 1.2%", "/diagnosis/cause", "as_expected" },
    { "guava 50M 1% --observed 3/100", "/diagnosis/cause", "as_expected" },
    { "guava 50M 1% --observed 3/100", "/answer/verdict", "near" },
    { "rocksdb 800M 1% --files 1200 --observed 4.9%", "/diagnosis/cause", "unexplained" },
    { "parquet 200M --files 2", "/answer/reason", "at most 67,108,864 rows" },
    { "clickhouse 1M --files 100", "/notes", "there are 62 of 16,384" },
    { "clickhouse 100M --rows 100M --fill 70%", "/notes", "more values than a group has rows" },
    { "redis 21M 0.1% --generations 2 --budget 60MiB", "/answer/ways_out/1/files", "8" },
    { "guava 50M 1% --observed 3000/100000", "/diagnosis/cause", "overfull" },
    { "400M 0.1% --inserted 100M --observed 2.32%", "/diagnosis/cause", "narrow_hash" },
    { "400M 0.1% --inserted 100M --observed 2.32%", "/answer/verdict", "missed" },
    { "cassandra 1M 1% --observed 9%", "/diagnosis/cause", "unexplained" },
    { "cassandra 10M 1% --files 10 --observed 9%", "/notes", "matches a whole lookup" },
};

START_TEST(each_has_its_words)
{
    with_options("%s", texts[_i][0]);
    assert_contains(json_text(json(), texts[_i][1]), texts[_i][2]);
}
END_TEST

START_TEST(counted_lines_are_the_rows)
{
    const char *keys = "seq 300000 | cut -c1-4 | bloomscope --keys - clickhouse --print";
    assert_contains(shell(keys).out, "values in 300k rows");
    assert_lacks(shell(sentence_of("%s --versus '-p 2%%'", keys).s).out, "-  ");
}
END_TEST

START_TEST(a_comparison_has_two_columns_and_both_lines)
{
    const char *out = shell("bloomscope redis 50M 0.1% --versus '-p 0.01%' --print").out;
    assert_contains(out, "94.3 MiB              123 MiB               +30.3%");
    assert_contains(out, "\nBF.RESERVE key 0.001 50000000\n");
    assert_contains(out, "\nBF.RESERVE key 0.0001 50000000\n");
}
END_TEST

START_TEST(what_if_has_only_the_fields_of_the_system)
{
    start_sized("clickhouse --view whatif", 100, 40);
    assert_shows("Rows in a group");
    assert_hides("Generations");
    start_sized("redis --view whatif", 100, 40);
    assert_shows("Generations");
    assert_hides("Rows in a group");
    start("redis --chart load");
    assert_shows("grows to 4.29 MiB");
}
END_TEST

START_TEST(what_follows_from_an_estimate_is_marked_as_one)
{
    with_options("postgres-brin 1M --hit-share 50%%");
    assert_contains(printed(), "~77%            pass any of 148");
    assert_contains(printed(), "False maybes      ~");
    assert_contains(printed(), "Lookup reads      ~");
    assert_contains(printed(), "Wasted            ~");
}
END_TEST

void add_table_tests(TCase *tests)
{
    tcase_add_test(tests, what_follows_from_an_estimate_is_marked_as_one);
    tcase_add_test(tests, real_tables_come_out_as_planned);
    ADD_FOR_EACH(tests, each_has_its_figure, figures);
    ADD_FOR_EACH(tests, each_has_its_words, texts);
    tcase_add_test(tests, counted_lines_are_the_rows);
    tcase_add_test(tests, a_comparison_has_two_columns_and_both_lines);
    tcase_add_test(tests, what_if_has_only_the_fields_of_the_system);
}
