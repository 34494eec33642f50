/* An operator's everyday questions. */
#include "support/driver.h"

static const struct {
    const char *options, *member, *text;
    double number, tolerance;
} answers[] = {
#define TEXT(options, member, text)                                                                \
    {                                                                                              \
        options, member, text, 0, 0                                                                \
    }
#define NUMBER(options, member, number, tolerance)                                                 \
    {                                                                                              \
        options, member, NULL, number, tolerance                                                   \
    }
    TEXT("-m 64MiB -p 0.1% --library redis", "/answer/setting", "BF.RESERVE key 0.00199 37313743"),
    NUMBER("-m 64MiB -p 0.1% --library redis", "/items", 37313743, 0),
    NUMBER("-m 64MiB -p 0.1% --library redis", "/libraries/0/items_that_fit", 37313743, 0),
    NUMBER("-m 1048576B -p 0.01 --library parquet-java", "/answer/rate", 0.0105, 1e-4),
    TEXT("-n 1B -m 1GiB --library redis", "/answer/setting", "BF.RESERVE key 0.0323 1000000000"),
    TEXT("-n 1B -m 1GiB --library redis", "/answer/verdict", ""),
    TEXT("-n 1B -m 1GiB --library redis", "/libraries/0/meets_target", ""),
    TEXT("-n 1.2B -p 1% -m 2GiB --library redis", "/answer/verdict", "refused"),
    TEXT("-n 1.2B -p 1% -m 2GiB --library redis", "/answer/setting", ""),
    TEXT("-n 1.2B -p 1% -m 2GiB --library redis", "/answer/ways_out/0/setting",
         "BF.RESERVE key 0.01 600000000"),
    NUMBER("-n 1M -p 1% --library guava --bits-set 8149539", "/answer/rate", 0.3212, 1e-3),
    TEXT("-n 1M -p 1% --library guava --bits-set 8149539", "/answer/ways_out/0/change", "resize"),
    NUMBER("-n 1M -p 1% --library guava --bits-set 8149539", "/answer/ways_out/0/items", 2600000,
           0),
    TEXT("-n 2B -m 10bpk --library rocksdb-ribbon", "/answer/verdict", ""),
    NUMBER("-n 2B -m 10bpk --library rocksdb-ribbon", "/answer/ways_out/0/files", 3, 0),
    NUMBER("-m 190887435392 -k 4 --bits-set 13530549696", "/answer/rate", 2.524e-5, 1e-3),
    TEXT("-m 190887435392 -k 4 --bits-set 13530549696", "/target_rate", ""),
    NUMBER("-m 4MiB --inserted 25M --fill 0.9492", "/answer/hashes", 4, 0),
    NUMBER("-m 4MiB --inserted 25M --fill 0.9492", "/answer/rate", 0.8118, 1e-3),
    TEXT("-m 4MiB --inserted 2M", "/answer/defaults/0", "hashes"),
    TEXT("-n 223946 -m 279992B --library cassandra", "/answer/setting",
         "ALTER TABLE ks.t WITH bloom_filter_fp_chance = 0.01;"),
    NUMBER("-n 223946 -m 279992B --library cassandra", "/answer/rate", 0.00943, 1e-3),
    TEXT("-m 9544371776 --bits-set 2275813816", "/answer/rate", ""),
    NUMBER("-n 1M -m 10bpk --inserted 3M --fill 0.5", "/hashes", 7, 0),
    TEXT("-m 9544371776 --bits-set 2275813816", "/whatif/rate", ""),
    NUMBER("-m 9544371776 --bits-set 2275813816", "/answer/rates_by_hashes/2/rate", 0.01356, 1e-3),
    TEXT("-n 1M -m 10bpk -p 1% --library cassandra", "/libraries/0/over_budget", "false"),
    TEXT("-n 1M -m 10bpk -p 1% --library rocksdb", "/answer/verdict", "met"),
    NUMBER("-n 900M -p 10% --library cassandra --files 40", "/answer/bytes", 562500160, 0),
    NUMBER("-n 900M -p 10% --library cassandra --files 40", "/answer/wasted_reads_per_lookup",
           3.674, 1e-3),
    NUMBER("-n 900M -p 10% --library cassandra --files 40 --versus=-p1%",
           "/versus/wasted_reads_per_lookup", 0.3772, 1e-3),
    NUMBER("-p 1% -k 7 --files 40 --filters 5 --hit-share 0.5 --lookups 20k/s",
           "/answer/wasted_reads_per_second", 900, 1e-3),
    NUMBER("-n 1M -p 1% --library redis --inserted 3M", "/answer/bytes", 1378472 + 3117616, 0),
    NUMBER("-n 1M -p 1% --library cassandra --inserted 2M", "/answer/bytes", 2500008, 0),
    TEXT("--library redis-nonscaling --inserted 2M", "/answer/verdict", "missed"),
    TEXT("redis 1M 1% --budget 1.25MB", "/answer/verdict", "met"),
    NUMBER("redis 1M 1% --budget 1.25MB", "/rate", 0.008201, 1e-3),
    TEXT("redis 1M 1% --budget 1MB", "/answer/ways_out/0/change", "memory"),
    NUMBER("redis 50M 0.1%", "/bytes", 98876768, 0),
    TEXT("--order size", "/libraries/0/id", "rocksdb-ribbon"),
    TEXT("redisson 734550 0.1%", "/answer/setting",
         "redisson.getBloomFilter(\"name\").tryInit(734551L, 0.00068)"),
    NUMBER("pebble -m 32KiB -k 7 --inserted 26000", "/bits", 511 * 512, 0),
    TEXT("rocksdb -m 32KiB -k 35 --inserted 10274", "/answer/verdict", "refused"),
    TEXT("parquet -m 192 --inserted 36", "/answer/verdict", "refused"),
    NUMBER("10M 1% libraries", "/libraries/33/bytes", 16777216, 0),
    TEXT("cassandra 10000 3.452% --budget 9kB", "/answer/verdict", "met"),
    TEXT("rocksdb 1M 10bpk --budget 500KB", "/answer/verdict", "missed"),
    TEXT("rocksdb 1M 10bpk --budget 500KB", "/answer/reason",
         "It takes 1.19 MiB, which is 732 KiB over the budget of 488 KiB."),
    TEXT("cassandra 1GB 0.001%", "/answer/verdict", "refused"),
    TEXT("cassandra 1GB 0.001%", "/answer/items", ""),
    TEXT("cassandra 10 0.001%", "/answer/verdict", "refused"),
    TEXT("redis 500M 1% --hash-bits 32", "/answer/ways_out/0/change", "files"),
    TEXT("guava 20M 1% --hash-bits 32", "/answer/verdict", "met"),
    TEXT("redis 4B 1.6GB", "/answer/ways_out/0/setting",
         "BF.RESERVE key 0.215 1000000000 NONSCALING"),
    NUMBER("redis 4B 8GB", "/answer/ways_out/0/files", 4, 0),
    NUMBER("parquet-java 1B 2GiB --files 1", "/answer/ways_out/0/bytes", 0x1p31, 0),
    NUMBER("scylla 1M 0.01 -m 1250008B --inserted 5M", "/rate", 0.652, 1e-2),
    NUMBER("scylla 1M 0.01 -m 1250008B --inserted 5M", "/bytes", 1250008, 0),
    NUMBER("redis 1M 1% -m 4496248B --inserted 2M", "/libraries/0/links", 2, 0),
    NUMBER("redis 1M 1% -m 4496248B --inserted 2M", "/bytes", 4496248, 0),
    NUMBER("redis 1M 1% -m 1378472B --inserted 3M", "/rate", 0.38, 0.02),
    NUMBER("parquet-java -m 1MiB --inserted 14", "/bytes", 1048576, 0),
    NUMBER("redis 1M 1% -m 13MB --inserted 6.9M", "/rate", 0.0086, 0.05),
    NUMBER("redis 10M -m 44960824B --inserted 25M", "/libraries/0/links", 2, 0),
    NUMBER("redis 10M -m 44960824B --inserted 25M", "/rate", 0.0054, 0.05),
    NUMBER("guava 10M 1% --inserted 20M --fill 0.52", "/rate", 0.01028, 0.01),
    NUMBER("iceberg 930M 8bpk --files 1", "/answer/ways_out/0/files", 7, 0.15),
    NUMBER("redis 8M 20bpk --budget 17MB", "/answer/ways_out/1/bytes", 17e6, 1e-3),
    TEXT("redis 8M 20bpk --budget 17MB", "/answer/ways_out/1/change", "memory"),
    TEXT("redis 1M 1% --inserted 2M --budget 2MB", "/answer/ways_out/0/setting",
         "BF.RESERVE key 0.01 1000000"),
    NUMBER("parquet-java 20M 1% --files 4", "/answer/default_call/bytes", 4 << 20, 0),
    TEXT("cassandra 1M 1% --budget 1MB", "/libraries/0/over_budget", "true"),

    NUMBER("parquet-java -m 1MiB --inserted 14", "/answer/ways_out/0/bytes", 32, 0),
    NUMBER("25M 4MiB --fill 0.9492", "/hashes", 4, 0),
    NUMBER("25M 4MiB --fill 0.9492", "/answer/rate", 0.8118, 1e-3),
    TEXT("parquet-java 5M 0.1%", "/answer/verdict", "met"),
    NUMBER("parquet-java 5M 0.1%", "/answer/default_call/rate", 0.93, 0.01),
    NUMBER("go-bloom 1M 1e-13 -k 1", "/answer/hashes", 44, 0),
    NUMBER("redis 1% 2MiB --budget 1MiB", "/answer/budget_bytes", 1048576, 0),
    NUMBER("2MiB --budget 1MiB", "/bytes", 1048576, 0),
    NUMBER("redis 1M 1% 20bpk", "/bits_per_item", 20, 1e-3),
    NUMBER("https://hur.st/bloomfilter/?n=1e6&p=0.01&m=&k=7", "/bits", 9592955, 0),
    NUMBER("n=4000&p=1.0E-7&m=&k=", "/bits", 134191, 0),
    NUMBER("hur.st/bloomfilter/?n=10M&p=1000&m=&k=#top", "/target_rate", 0.001, 0),
    NUMBER("?n=&amp;p=1e%2D2&amp;m=16Mb&amp;k=3", "/bits", 16e6, 0),
    NUMBER("n=1e+3&p=&m=2KiB&k=", "/bits_per_item", 16.384, 1e-9),
    NUMBER("n=1k&m=8k", "/bits", 8000, 0),
    NUMBER("valkey 1M 1% --inserted 2.9M", "/bytes", 1198133 + 2756939, 0),
    NUMBER("--library redis --budget 1.25MiB", "/answer/budget_bytes", 1310720, 0),
    TEXT("-n 1 -p 1%", "/answer/setting", "m=11 k=6"),
    NUMBER("-n 1 -p 1%", "/bits", 10, 0),
    TEXT("-p 1/300 --library cassandra", "/answer/setting",
         "ALTER TABLE ks.t WITH bloom_filter_fp_chance = 0.00333;"),
    NUMBER("--chart ladder --library parquet", "/ladder/1/bytes", 2097152, 0),
    NUMBER("postgres-brin 5M 1e-5", "/answer/ways_out/0/rate", 0.95e-4, 0.05),
    NUMBER("spark-3.5 -m 512B -p 0.00014", "/items", 199, 0),
    NUMBER("spark-3.5 -m 514B -p 0.00014", "/items", 199, 0),
    NUMBER("postgres-brin -m 3MB -p 0.000126", "/items", 1250000, 0.02),
    NUMBER("guava -n 100 -m 5456B", "/rate", 8.4e-8, 0.2),
    NUMBER("hbase -m 19MiB -p 3.6e-7", "/items", 3.2e6, 0.2),
    TEXT("rust-bloomfilter -n 15 -p 5.44e-5 --budget 72B", "/answer/verdict", "met"),
    NUMBER("scylladb -m 114B -p 0.00025", "/items", 43, 0),
    NUMBER("pebble -m 341B -p 0.3", "/items", 912, 0),
    TEXT("cassandra -n 17 -p 0.00042", "/answer/verdict", "met"),
    TEXT("hbase -n 3 -p 0.0003", "/answer/verdict", "met"),
    TEXT("rocksdb-ribbon -n 3 -p 9.5e-10", "/answer/verdict", "met"),
    TEXT("hbase 10k 1% --files 200 -m 4000B --inserted 10k", "/answer/verdict", "missed"),
    TEXT("go-bloom 1% -m 1bit --budget 9MB", "/answer/reason",
         "It takes 8 B, which is 8 B over the budget of 0 B."),
    NUMBER("--chart ladder", "/ladder/2/bits", 14377588, 0),
};

START_TEST(each_has_its_answer)
{
    with_options("%s", answers[_i].options);
    if (answers[_i].text)
        ck_assert_str_eq(json_text(json(), answers[_i].member), answers[_i].text);
    else
        assert_close(json_number(json(), answers[_i].member), answers[_i].number,
                     answers[_i].tolerance);
}
END_TEST

static const char *const notes[][2] = {
    { "-n 2678161 -m 4017349", "type 4017349B" },
    { "-p 99.9%", "p is 0.1%" },
    { "-k 3 --library redis", "k = 3 is not used" },
    { "--growth 4 --library guava", "growth factor is not used" },
    { "--entry-size 1KiB --library rocksdb", "entry size is not used" },
    { "--fill 50% --library leveldb", "fill is not used" },
    { "-n 2B -m 10bpk --library rocksdb-ribbon", "falls back to a Bloom" },
    { "-n 223946 -m 279992B --library cassandra", "0.0082 gives 0.8193%" },
    { "-m 4MiB -k 2 --inserted 25M --fill 0.9492", "disagree" },
    { "-n 10 -p 0.01% --library guava", "default call would give ~0." },
    { "redis 64MiB 0.1%", "keeps to 0.1% only until the filter grows" },
    { "postgres 5000 1e-5 --files 1", "must fit one page" },
    { "parquet-java 550M 0.5% 5bpk --files 1", "builds no filter over 128 MiB" },
    { "redis 5M 1% --budget 20000000", "A bare size is bits" },
    { "redis 5M --files 10M", "more files than items" },
    { "redis 500M 1% --hash-bits 32", "Use a wider hash" },
    { "parquet-java -m 1MiB --inserted 14", "far too large for its load: 32 bytes would do" },
    { "redis 1M 1% --budget 1.25MB", "default call would take 1.31 MiB" },
    { "redis 1M 1% 8MiB --inserted 5", "would have another size" },
    { "parquet-java 1B 2GiB --files 1", "uses only 128 MiB" },
};

START_TEST(what_needs_saying_is_said_everywhere)
{
    start_sized(notes[_i][0], 200, 60);
    assert_shows(notes[_i][1]);
    assert_contains(json_text(json(), "/notes"), notes[_i][1]);
}
END_TEST

START_TEST(a_size_with_a_unit_is_no_slip)
{
    with_options("-n 2678161 -m 4017349bits");
    assert_lacks(printed(), "If you meant");
}
END_TEST

START_TEST(a_tiny_filter_in_bits_has_the_size_of_its_plan)
{
    with_options("npm 12 10%%");
    with_options("npm 12 10%% -m %.0f --inserted 12", json_number(json(), "/bits"));
    assert_lacks(printed(), "another size");
}
END_TEST

START_TEST(a_better_k_is_judged_by_the_exact_rate)
{
    with_options("-m 20 -k 2 --inserted 1");
    assert_contains(printed(), "At the best k     0.01998%");
    assert_contains(printed(), "k = 11");
}
END_TEST

START_TEST(a_size_that_is_offered_can_be_typed_back)
{
    with_options("cassandra 293M 1%% --budget 175800kB");
    assert_contains(printed(), "in 350 MiB");
    with_options("--budget 82.8MiB");
    assert_contains(printed(), "82.8 MiB");
}
END_TEST

START_TEST(a_trait_that_does_not_shape_the_answer_is_no_note)
{
    static const char *const questions[] = { "guava", "guava -m 1MB --fill 50%", "clickhouse",
                                             "postgres 2000 1%" };
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        with_options("%s", questions[i]);
        assert_lacks(json_text(json(), "/notes"), inputs_system(&app.inputs)->trap);
    }
    with_options("guava 10 1e-4");
    assert_contains(json_text(json(), "/notes"), "sets a floor");
}
END_TEST

START_TEST(there_is_no_chart_of_hashes_where_k_is_fixed)
{
    start_sized("parquet 2M 1% --chart hashes", 200, 60);
    assert_shows("no hashes chart");
    assert_hides("best k");
    press("vvvv");
    assert_hides("number of hashes");
}
END_TEST

void add_answer_tests(TCase *tests)
{
    tcase_add_test(tests, a_better_k_is_judged_by_the_exact_rate);
    tcase_add_test(tests, a_size_that_is_offered_can_be_typed_back);
    tcase_add_test(tests, a_trait_that_does_not_shape_the_answer_is_no_note);
    tcase_add_test(tests, there_is_no_chart_of_hashes_where_k_is_fixed);
    ADD_FOR_EACH(tests, each_has_its_answer, answers);
    ADD_FOR_EACH(tests, what_needs_saying_is_said_everywhere, notes);
    tcase_add_test(tests, a_size_with_a_unit_is_no_slip);
    tcase_add_test(tests, a_tiny_filter_in_bits_has_the_size_of_its_plan);
}
