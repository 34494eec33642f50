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
    TEXT("-m 64MiB -p 0.1% --library redis", "/answer/setting", "BF.RESERVE key 0.001 33935608"),
    NUMBER("-m 64MiB -p 0.1% --library redis", "/items", 37340685, 0),
    NUMBER("-m 64MiB -p 0.1% --library redis", "/libraries/0/items_that_fit", 33935608, 0),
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
    TEXT("--library redis --budget 1.25MiB", "/answer/ways_out/0/system", "redis-nonscaling"),
    NUMBER("--library redis --budget 1.25MiB", "/answer/budget_bytes", 1310720, 0),
    TEXT("-n 1 -p 1%", "/answer/setting", "m=11 k=6"),
    NUMBER("-n 1 -p 1%", "/bits", 10, 0),
    TEXT("-p 1/300 --library cassandra", "/answer/setting",
         "ALTER TABLE ks.t WITH bloom_filter_fp_chance = 0.00333;"),
    NUMBER("--chart ladder --library parquet", "/ladder/1/bytes", 2097152, 0),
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
    { "-n 10 -p 0.01% --library guava", "plain call would give ~0." },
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

void add_answer_tests(TCase *tests)
{
    ADD_FOR_EACH(tests, each_has_its_answer, answers);
    ADD_FOR_EACH(tests, what_needs_saying_is_said_everywhere, notes);
    tcase_add_test(tests, a_size_with_a_unit_is_no_slip);
}
