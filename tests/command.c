/* The real program, with no terminal. */
#include "support/shell.h"
#include "support/suite.h"
#include "text/format.h"

static const char *const outputs[][2] = {
    { "bloomscope", "1,198,133 bytes, or 1.20 MB" },
    { "bloomscope --items='1 million' --rate '1 IN 100' --json", "\"bits\": 9585059," },
    { "bloomscope -m 8000000 --json", "\"items\": 833945," },
    { "bloomscope -n 5 -m 100 --json", "\"target_rate\": null" },
    { "bloomscope -m 10bpk --json", "\"bits\": 10000000," },
    { "bloomscope -n 1 -m 2^62 --json", "\"bits\": 4611686018427387904," },
    { "bloomscope -n 1 -m 2^62 --json", "\"rate\": 1e-300," },
    { "bloomscope -n 1e15 --key-size 1MB --json", "\"exact_set_bytes\": 1000000000000000000000" },
    { "bloomscope --view 'What If' --print", "Rate in use" },
    { "bloomscope --chart load --print", "3x: 43.6%" },
    { "bloomscope --practice 1 --seed 5 | sed -n 1p", "Questions, from --seed 5" },
    { "bloomscope --array 0110 | sed -n 2p", "2 of 4 bits set" },
    { "bloomscope --view lab --print", "Predicted fill" },
    { "bloomscope --library parquet --print", "{\"ndv\": 1000000, \"fpp\": 0.01}})\n" },
    { "bloomscope -n 10 --measure --seed 3", "0 false negatives" },
    { "LC_ALL=de_DE.UTF-8 bloomscope --json", "\"target_rate\": 0.01," },
    { "bloomscope 50M 0.1% --setting", "m=718879379 k=10\n" },
    { "bloomscope p=0.001 n=50M k=4 --json", "\"hashes\": 4," },
    { "bloomscope 2B '1 in 100' designs --json", "\"items\": 2000000000," },
    { "bloomscope 1000 10bpk --json", "\"bits\": 10000," },
    { "bloomscope --capacity 5 -e 2% --system guava --setting", "5L, 0.02" },
    { "bloomscope --fpp=3% --versus 'redis 1%' --json", "\"target_rate\": 0.03," },
    { "bloomscope --help | wc -l | xargs test 48 -ge && echo fits", "fits" },
    { "bloomscope --setting", "m=9585059 k=7\n" },
    { "bloomscope --library redis --check --setting", "BF.RESERVE key 0.01 1000000\n" },
    { "bloomscope --versus \"-p '1 in 1000'\" --check", "1.71 MiB              +50.0%" },
    { "bloomscope --help", "--hit-share SHARE" },
    { "bloomscope --version", PACKAGE_STRING },
};

START_TEST(good_input_prints_an_answer)
{
    const struct ran ran = shell(outputs[_i][0]);
    ck_assert_int_eq(ran.status, 0);
    assert_contains(ran.out, outputs[_i][1]);
    ck_assert_str_eq(ran.err, "");
}
END_TEST

static const char *const without_effect[][2] = {
    { "--probes 1M --seed 3", "--probes, --seed have no effect without --measure" },
    { "--hash double --json", "--hash has no effect without --measure" },
    { "--versus '-p 2%' --setting", "--versus has no effect under --setting" },
    { "--measure --lookups 5 --setting", "--lookups, --measure have no effect under --setting" },
    { "--chart load --view designs", "--chart has no effect in the view designs" },
    { "--page 2 --json", "--page has no effect under --json" },
    { "--order size --view plot", "--order has no effect" },
    { "-n 5 -n 6", "-n is given twice" },
    { "redis 7", "7 is taken for the items, not a version" },
    { "-n 5 --inspect " SOURCE_DIR "/tests/data/filters/two-groups.parquet",
      "-n has no effect on --inspect" },
};

START_TEST(an_option_with_no_effect_is_named)
{
    const struct ran ran = shell(sentence_of("bloomscope %s 2>&1", without_effect[_i][0]).s);
    ck_assert_int_eq(ran.status, 0);
    assert_contains(ran.out, without_effect[_i][1]);
}
END_TEST

START_TEST(a_chart_is_printed_only_if_it_is_asked_for)
{
    assert_lacks(shell("bloomscope --print").out, "by target rate");
    assert_contains(shell("bloomscope --view plot --print").out, "by target rate");
    assert_contains(shell("bloomscope --chart memory").out, "by target rate");
}
END_TEST

static const char *const refusals[][2] = {
    { "-n ''", "empty" },
    { "-n -5", "1 to 1e15" },
    { "-n", "needs a value" },
    { "-n 1 million", "Quote" },
    { "--frobnicate", "--frobnicate is not" },
    { "50M 60M", "both give -n" },
    { "0.1% -p 1%", "both give -p" },
    { "-m 64 million", "Quote" },
    { "4096B", "count or a size" },
    { "512Mb", "bits or bytes" },
    { "1.5", "whole" },
    { "casandra 1M", "Did you mean cassandra?" },
    { "libaries", "Did you mean libraries?" },
    { "--view desings", "Did you mean designs?" },
    { "--incerted 5", "Did you mean --inserted?" },
    { "--json=1", "takes no value" },
    { "--view 漢漢漢漢漢漢漢漢漢漢漢漢漢漢漢漢漢漢漢漢", "漢...\"" },
    { "-z", "-z is not" },
    { "1M '7 hashes'", "-n or -k" },
    { "redis '50 Mkeys' 1% --setting", "\"Mkeys\" does not fit" },
    { "redis 1B 1% '64MB per host'", "\"host\" does not fit" },
    { "guava 31", "Type guava-31, or n=31" },
    { "spark 3.5 1M", "Type spark-3.5" },
    { "--versus '-p 2%' --versus '-p 3%'", "only once" },
    { "'https://example.org/?n=5'", "only links" },
    { "'n=5&q=7'", "not \"q=7\"" },
    { "'n=5&n=7'", "twice" },
    { "'n=5&p=0.1' 7M", "both give -n" },
    { "--view nope", "plot, whatif" },
    { "--library nope", "--view libraries" },
    { "--library casandra", "Did you mean cassandra?" },
    { "--library red", "Did you mean redis?" },
    { "--versus --json", "no part of a question" },
    { "--versus \"-p '1\"", "open quote" },
    { "--versus '-p 5'", "--versus: -p" },
    { "duckdb 5M --rows 1M", "fewer rows than distinct values" },
    { "duckdb --group-rows 0", "1 to 1e15 rows in a group" },
    { "duckdb --group-rows 100k --files 5", "give only one" },
    { "redis --generations 8 --files 5", "give only one" },
    { "cassandra --generations 8", "that you make yourself" },
    { "redis --generations 1", "2 to 1,000" },
    { "redis 3M/day", "a speed times a time" },
    { "-n '7 days'", "a speed times a time" },
    { "-n '3M/day + 5M'", "its unit" },
    { "--lookups '5 min'", "no speed" },
    { "--setting --json", "one of" },
    { "--print --json", "not both" },
    { "-n 1e15 -p 1e-30 -k 1", "2^62" },
    { "-m 1 -p 1e-9", "1 item" },
    { "-m 2^62", "1e15" },
    { "-p \"$(printf '\\033[2J')\"", "\\u001b[2J" },
};

START_TEST(bad_input_exits_2_with_the_cause)
{
    const struct ran ran = shell(text_of("bloomscope %s", refusals[_i][0]).s);
    ck_assert_int_eq(ran.status, 2);
    ck_assert_str_eq(ran.out, "");
    assert_contains(ran.err, refusals[_i][1]);
}
END_TEST

START_TEST(a_miss_exits_3_when_that_is_asked_for)
{
    ck_assert_int_eq(shell("bloomscope --library redis --budget 1MiB --json").status, 0);
    struct ran ran = shell("bloomscope --library redis --budget 1MiB --json --check");
    ck_assert_int_eq(ran.status, 3);
    assert_contains(ran.out, "\"verdict\": \"missed\"");
    ran = shell("bloomscope --library redis -n 2B --setting");
    ck_assert_int_eq(ran.status, 3);
    ck_assert_str_eq(ran.out, "");
    assert_contains(ran.err, "2^30");
    ran = shell("bloomscope redis 64MiB 1e-3 --setting");
    ck_assert_int_eq(ran.status, 0);
    ck_assert_str_eq(ran.out, "BF.RESERVE key 0.00199 37313743\n");
    ck_assert_str_eq(
        ran.err,
        "bloomscope: The line asks for 0.199%, and keeps to 0.1% only until the filter grows.\n");
    ran = shell("bloomscope --library redis -k 3 --setting");
    ck_assert_str_eq(ran.out, "BF.RESERVE key 0.01 1000000\n");
    assert_contains(ran.err, "k = 3 is not used");
}
END_TEST

START_TEST(a_failed_write_exits_1)
{
    const struct ran ran =
        shell(_i ? "bloomscope --json >/dev/full" : "bloomscope --view learn >/dev/full");
    ck_assert_int_eq(ran.status, 1);
    assert_contains(ran.err, "Cannot write");
}
END_TEST

void add_command_tests(TCase *tests)
{
    ADD_FOR_EACH(tests, an_option_with_no_effect_is_named, without_effect);
    tcase_add_test(tests, a_chart_is_printed_only_if_it_is_asked_for);
    ADD_FOR_EACH(tests, good_input_prints_an_answer, outputs);
    ADD_FOR_EACH(tests, bad_input_exits_2_with_the_cause, refusals);
    tcase_add_test(tests, a_miss_exits_3_when_that_is_asked_for);
    tcase_add_loop_test(tests, a_failed_write_exits_1, 0, 2);
}
