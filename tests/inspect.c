/* --inspect: the readers, and the list of filters.  The Parquet files were written by pyarrow 25:
 * two row groups, each with 600 ids in a filter for 100, and 40 names in a filter for 40. */
#include "files/inspect.h"
#include "support/driver.h"
#include "support/saving.h"
#include "support/shell.h"

#include <stdio.h>

#define PARQUET SOURCE_DIR "/tests/data/filters/two-groups.parquet"
#define BE32(low) "\0\0\0" low
#define BE64(low) "\0\0\0\0\0\0\0" low
#define LE64(low) low "\0\0\0\0\0\0\0"
#define ONE_PERCENT "\x7b\x14\xae\x47\xe1\x7a\x84\x3f"
#define QUARTER_FULL "\x11\x11\x11\x11\x11\x11\x11\x11\x88\x88\x88\x88\x88\x88\x88\x88"
#define PYBLOOM ONE_PERCENT LE64("\4") LE64("\x20") LE64("\x0d") LE64("\x09") QUARTER_FULL
#define GROWN_INFO                                                                                 \
    "Capacity\n310000\nSize\n604424\nNumber of filters\n5\nNumber of items inserted\n198410\n"     \
    "Expansion rate\n2\n"

/* The first are 128 bits, of which 32 are set, with 4 hashes. */
static const struct sample {
    const char *format;
    const char *bytes;
    size_t length;
} samples[] = {
    { "guava", BYTES("\1\4" BE32("\2") QUARTER_FULL) },
    { "spark", BYTES(BE32("\1") BE32("\4") BE32("\2") QUARTER_FULL) },
    { "spark", BYTES(BE32("\2") BE32("\4") BE32("\0") BE32("\2") QUARTER_FULL) },
    { "cassandra", BYTES(BE32("\4") BE32("\2") QUARTER_FULL) },
    { "go-bloom", BYTES(BE64("\x80") BE64("\4") BE64("\x80") QUARTER_FULL) },
    { "pybloom", BYTES(PYBLOOM) },
    { "libbloom-2", BYTES("libbloom2\x40\0" LE64("\x0d") LE64("\x80") LE64("\x10") LE64("\4")
                              ONE_PERCENT LE64("\0") LE64("\0") LE64("\0") QUARTER_FULL "tail") },
    { "pybloom-scalable", BYTES("\2\0\0\0" ONE_PERCENT LE64("\x0d") ONE_PERCENT
                                "\2\0\0\0" LE64("\x38") LE64("\x38") PYBLOOM PYBLOOM) },
    { "redis", BYTES(GROWN_INFO) },
    { "redis", BYTES("1) \"size:90\"\r\n2) \"bytes:144 bits:1152 hashes:8 hashwidth:64 "
                     "capacity:100 size:90 ratio:0.005\"\r\n") },
};
#define FLAT_SAMPLES 7

START_TEST(a_header_and_bits_give_the_classic_estimate)
{
    save("filter", samples[_i].bytes, samples[_i].length);
    with_options("--inspect filter");
    json_object *filter = json_at(json(), "/filters/0");
    ck_assert_str_eq(json_text(filter, "/format"), samples[_i].format);
    ck_assert_int_eq(json_number(filter, "/bits"), 128);
    ck_assert_int_eq(json_number(filter, "/hashes"), 4);
    ck_assert_int_eq(json_number(filter, "/bits_set"), 32);
    ck_assert_int_eq(json_number(filter, "/items"), 9);
    /* The fill alone gives 1 in 256, and double hashing in so few bits can add as much again. */
    const double rate = json_number(filter, "/rate");
    ck_assert(rate > 0.999 / 256 && rate < 2.0 / 256);
    assert_contains(shell("cat filter | bloomscope --inspect - --json").out, "\"bits_set\": 32,");
    start("--inspect filter");
    press("{Enter}");
    assert_close(json_number(json(), "/answer/rate"), rate, 0.05);
}
END_TEST

START_TEST(parquet_gives_a_row_for_each_chunk)
{
    with_options("--inspect " PARQUET);
    json_object *filters = json_at(json(), "/filters");
    ck_assert_uint_eq(json_object_array_length(filters), 4);
    ck_assert_str_eq(json_text(filters, "/3/part"), "1:na\033me");
    ck_assert_int_eq(json_number(filters, "/3/bits"), 512);
    ck_assert_int_eq(json_number(filters, "/3/bits_set"), 247);
    assert_close(json_number(filters, "/3/items"), 40, 0.1);
    /* The mean over its two blocks of the product of their words' fills; fill^8 would be 0.293%. */
    assert_close(json_number(filters, "/3/rate"), 0.00495741, 1e-6);
    ck_assert_double_gt(json_number(filters, "/0/rate"), 0.9);
    assert_lacks(json_text(json(), ""), "\"answer\"");
    assert_contains(printed(), " na\\u001bme\n");
    assert_contains(printed(), "1 is overfull");
    with_options("--inspect " SOURCE_DIR "/tests/data/filters/no-filter.parquet");
    assert_contains(printed(), "no filter");
}
END_TEST

START_TEST(a_redis_reply_reads_the_same_in_each_form)
{
    static const char *const forms[] = {
        GROWN_INFO,
        "127.0.0.1:6379> BF.INFO k\r\n 1) Capacity\r\n 2) (integer) 310000\r\n 3) Size\r\n"
        " 4) (integer) 604424\r\n 5) Number of filters\r\n 6) (integer) 5\r\n"
        " 7) Number of items inserted\r\n 8) (integer) 198410\r\n 9) Expansion rate\r\n"
        "10) (integer) 2\r\n",
        ("{\"Capacity\":310000,\"Size\":604424,\"Number of filters\":5,"
         "\"Number of items inserted\":198410,\"Expansion rate\":2}"),
    };
    save("reply", forms[_i], strlen(forms[_i]));
    with_options("--inspect reply");
    ck_assert_int_eq(json_number(json(), "/filters/0/bits"), 8L * (604424 - 32 - 5 * 64));
    assert_close(json_number(json(), "/filters/0/items"), 200000, 0.002);
    assert_close(json_number(json(), "/filters/0/rate"), 0.0094, 0.05);
}
END_TEST

START_TEST(a_scalable_filter_is_all_of_its_sub_filters)
{
    save("chain", samples[FLAT_SAMPLES].bytes, samples[FLAT_SAMPLES].length);
    with_options("--inspect chain");
    json_object *filter = json_at(json(), "/filters/0");
    ck_assert_int_eq(json_number(filter, "/bits"), 256);
    ck_assert_int_eq(json_number(filter, "/bits_set"), 64);
    ck_assert_int_eq(json_number(filter, "/items"), 18);
    assert_close(json_number(filter, "/rate"), 1 - pow(255.0 / 256, 2), 1e-9);
}
END_TEST

/* Both give 0.39%.  They were made for 0.37% and for 0.29%. */
START_TEST(overfull_starts_a_quarter_above_the_recorded_target)
{
    save("full", BYTES("\0\0\0\0\0\0\x6e\x3f" LE64("\4") LE64("\x20") LE64("\x0d") LE64("\x09")
                           QUARTER_FULL));
    save("over", BYTES("\0\0\0\0\0\0\x68\x3f" LE64("\4") LE64("\x20") LE64("\x0d") LE64("\x09")
                           QUARTER_FULL));
    assert_contains(shell("bloomscope --inspect full").out, "No fault was found.");
    assert_contains(shell("bloomscope --inspect over").out, ". It is overfull.");
}
END_TEST

START_TEST(a_tiny_filter_that_fits_two_formats_goes_by_its_name)
{
    static const char both[] = BE32("\2") BE32("\3") BE32("\0") BE32("\2") QUARTER_FULL;
    save("filter", BYTES(both));
    save("nb-1-big-Filter.db", BYTES(both));
    with_options("--inspect filter nb-1-big-Filter.db");
    ck_assert_str_eq(json_text(json(), "/filters/0/format"), "spark");
    ck_assert_str_eq(json_text(json(), "/filters/1/format"), "cassandra");
}
END_TEST

START_TEST(unusual_but_valid_files_are_read)
{
    save("go", BYTES(BE64("\x64") BE64("\4") BE64("\x80") QUARTER_FULL));
    save("empty", BYTES("\2\0\0\0" ONE_PERCENT LE64("\x0d") ONE_PERCENT "\0\0\0\0"));
    save("refusing",
         BYTES(ONE_PERCENT LE64("\4") LE64("\x20") LE64("\x08") LE64("\x09") QUARTER_FULL));
    with_options("--inspect go empty refusing");
    ck_assert_int_eq(json_number(json(), "/filters/0/bits"), 100);
    ck_assert_int_eq(json_number(json(), "/filters/0/bytes"), 16);
    ck_assert_str_eq(json_text(json(), "/filters/1/items"), "0");
    ck_assert_str_eq(json_text(json(), "/filters/2/mark"), "full");
}
END_TEST

START_TEST(a_saturated_filter_has_no_count)
{
    save("full", BYTES("\1\4" BE32("\1") "\xff\xff\xff\xff\xff\xff\xff\xff"));
    with_options("--inspect full");
    ck_assert_str_eq(json_text(json(), "/filters/0/items"), "");
    assert_contains(printed(), "unknown");
    ck_assert_str_eq(json_text(json(), "/groups/0/mark"), "saturated");
    ck_assert_str_eq(json_text(json(), "/groups/0/setting"), "");
    ck_assert_int_eq(shell("bloomscope --inspect full --check").status, 3);
}
END_TEST

static const char *const refusals[][2] = {
    { "head -c 900 " PARQUET, "cut" },
    { "gzip <" PARQUET, "zcat" },
    { "printf 'PARE12345678PARE'", "encrypted" },
    { "printf 'PAR1....\\377\\377\\377\\177PAR1'", "footer" },
    { "printf 'Size\\n1080\\nNumber of buckets\\n512\\nNumber of filters\\n1\\n'", "cut short" },
    { "printf 'ORC\\1\\2ORC\\3'", "ORC file" },
    { "printf '\\0\\7\\0\\0\\1\\0\\367\\317\\364\\205\\267A\\342\\210'", "RocksDB table" },
    { "printf '\\0\\7\\0\\0\\0\\1W\\373\\200\\213$uG\\333'", "LevelDB table" },
    { "printf 'Capacity: 300\\nSize: 12\\nERR no seats\\n'", "no filter that we know" },
    { "echo PARENTS", "no filter that we know" },
    { "echo '(error) ERR not found'", "error from Redis: ERR not found" },
    { "echo hello", "no filter that we know" },
};

START_TEST(a_bad_file_is_named_and_the_others_are_reported)
{
    save("good", samples[0].bytes, samples[0].length);
    const struct ran ran =
        shell(sentence_of("%s >'b\033d'; bloomscope --inspect b?d good", refusals[_i][0]).s);
    ck_assert_int_eq(ran.status, 2);
    assert_contains(ran.out, "guava");
    assert_contains(ran.err, "b\\u001bd: ");
    assert_contains(ran.err, refusals[_i][1]);
}
END_TEST

START_TEST(check_judges_each_filter_against_p)
{
    save("good", samples[0].bytes, samples[0].length);
    ck_assert_int_eq(shell("bloomscope --inspect good -p 1% --check").status, 0);
    ck_assert_int_eq(shell("bloomscope --inspect good -p 0.1% --check").status, 3);
}
END_TEST

START_TEST(the_list_sorts_and_a_row_becomes_the_question)
{
    save("good", samples[0].bytes, samples[0].length);
    start("--inspect good " PARQUET " -p 1%");
    press("oo{Home}{Enter}{Enter}");
    ck_assert_str_eq(json_text(json(), "/answer/system"), "parquet");
    ck_assert_str_eq(json_text(json(), "/answer/verdict"), "missed");
    assert_shows("{\"id\": {\"ndv\":");
    start("--inspect " PARQUET " good");
    press("/good{Enter}{Enter}");
    ck_assert_str_eq(json_text(json(), "/answer/system"), "guava");
    ck_assert_int_eq(json_number(json(), "/answer/bits"), 128);
}
END_TEST

START_TEST(cut_and_altered_files_are_refused_or_make_sense)
{
    static char bytes[2048];
    uint64_t seed = seed_from_environment() * 1000000 + (uint64_t)_i * 10000;
    for (int round = 0; round < 300; round++) {
        size_t length = 0;
        if (_i < (int)COUNT_OF(samples)) {
            memcpy(bytes, samples[_i].bytes, length = samples[_i].length);
        } else {
            FILE *file = fopen(PARQUET, "rb");
            length = fread(bytes, 1, sizeof bytes, file);
            fclose(file);
        }
        for (int change = 0; change < round % 4; change++)
            bytes[random_below(&seed, length)] = (char)random_below(&seed, 256);
        save("altered", bytes, round % 4 ? length : random_below(&seed, length));

        struct progress progress = { 0 };
        struct source source = { .progress = &progress };
        struct findings *findings = findings_create("", "altered");
        if (!source_open(&source, "altered", 0) ||
            inspect_source(&source, findings) != FILTERS_READ)
            ck_assert(source.problem.s[0] && findings->count == 0);
        for (size_t i = 0; i < findings->count; i++) {
            const struct found_filter *filter = &findings->filters[i];
            ck_assert(filter->bits_set <= filter->bits && !(found_items(filter) < 0));
            ck_assert(!(filter->rate < 0 || filter->rate > 1));
        }
        source_close(&source);
        findings_free(findings);
    }
}
END_TEST

void add_inspect_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, enter_scratch_folder, leave_scratch_folder);
    tcase_add_loop_test(tests, a_header_and_bits_give_the_classic_estimate, 0, FLAT_SAMPLES);
    tcase_add_test(tests, parquet_gives_a_row_for_each_chunk);
    tcase_add_loop_test(tests, a_redis_reply_reads_the_same_in_each_form, 0, 3);
    tcase_add_test(tests, a_scalable_filter_is_all_of_its_sub_filters);
    tcase_add_test(tests, overfull_starts_a_quarter_above_the_recorded_target);
    tcase_add_test(tests, a_tiny_filter_that_fits_two_formats_goes_by_its_name);
    tcase_add_test(tests, unusual_but_valid_files_are_read);
    tcase_add_test(tests, a_saturated_filter_has_no_count);
    ADD_FOR_EACH(tests, a_bad_file_is_named_and_the_others_are_reported, refusals);
    tcase_add_test(tests, check_judges_each_filter_against_p);
    tcase_add_test(tests, the_list_sorts_and_a_row_becomes_the_question);
    tcase_add_loop_test(tests, cut_and_altered_files_are_refused_or_make_sense, 0,
                        COUNT_OF(samples) + 3);
}
