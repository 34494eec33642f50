/* --inspect on text: Redis's and Valkey's replies, nodetool tablestats, and RocksDB's statistics.
 */
#include "support/driver.h"
#include "support/saving.h"
#include "support/shell.h"
#include "systems/list.h"
#include "systems/outcome.h"

#define RAW_FULL                                                                                   \
    "Capacity\n1000\nSize\n1296\nNumber of filters\n1\nNumber of items inserted\n1000\nExpansion " \
    "rate\n"
#define CSV_FULL                                                                                   \
    "\"Capacity\",1000,\"Size\",1296,\"Number of filters\",1,\"Number of items "                   \
    "inserted\",1000,\"Expansion rate\",NULL\n"
#define TTY_FULL                                                                                   \
    " 1) Capacity\n 2) (integer) 1000\n 3) Size\n 4) (integer) 1296\n 5) Number of filters\n 6) "  \
    "(integer) 1\n 7) Number of items inserted\n 8) (integer) 1000\n 9) Expansion rate\n10) "      \
    "(nil)\n"
#define MAP_FULL                                                                                   \
    "Capacity 1000\nSize 1296\nNumber of filters 1\nNumber of items inserted 1000\nExpansion "     \
    "rate \n"
#define JSON_FULL                                                                                  \
    "{\n \"Capacity\": 1000,\n \"Expansion rate\": null,\n \"Number of filters\": 1,\n \"Number "  \
    "of items inserted\": 1000,\n \"Size\": 1296\n}\n"
#define GROWN                                                                                      \
    "Capacity 310,000 Size 604,424 Number of filters 5 Number of items inserted 198,410 "          \
    "Expansion rate 2\n"
#define DUMP(useful, positive, true_positive)                                                      \
    "rocksdb.bloom.filter.useful COUNT : " useful                                                  \
    "\nrocksdb.bloom.filter.full.positive COUNT : " positive                                       \
    "\nrocksdb.bloom.filter.full.true.positive COUNT : " true_positive                             \
    "\nrocksdb.bloom.filter.prefix.useful COUNT : 7\n"

static json_object *read_text(const char *text, const char *options)
{
    save_text("text", text);
    with_options("%s --inspect text", options);
    return json();
}

/* Each has a full NONSCALING filter "a:b", an error for "gone", and another full one, "2026". */
static const char *const loops[] = {
    "gone\nERR not found\n\na:b\n" RAW_FULL "\n2026\n" RAW_FULL "\n",
    "a:b\n" MAP_FULL "2026\n" MAP_FULL "gone\nERR not found\n",
    "a:b: " CSV_FULL "gone: ERROR,\"ERR not found\"\n2026: " CSV_FULL,
    "== a:b ==\n" TTY_FULL "--- gone\n(error) ERR not found\n[2026]\n" TTY_FULL,
    "a:b\n-> Redirected to slot [866] located at 10.0.0.2:7001\n" TTY_FULL
    "gone\nERR not found\n2026\nAUTH failed: no\n" TTY_FULL,
    "Key: a:b\n" JSON_FULL "Key: gone\nerror:\"ERR not found\"\nKey: 2026\n" JSON_FULL,
    "```\n::1:6379> bf.info a:b\n" TTY_FULL
    "::1:6379> BF.INFO gone\n(error) ERR not found\n::1:6379> BF.INFO \"2026\"\n" TTY_FULL
    "::1:6379>\n```",
};

START_TEST(each_reply_of_a_loop_has_its_key)
{
    static const char *const savers[] = { "cat",
                                          "sed 's/$/\\r/'",
                                          "iconv -t UTF-16",
                                          "tr '\\n' '\\r'",
                                          "sed G",
                                          "grep --color=always -e Size -e '$'" };
    save_text("loop", loops[_i]);
    for (size_t i = 0; i < COUNT_OF(savers); i++) {
        const struct ran ran =
            shell(sentence_of("%s <loop | tee text | bloomscope --inspect -", savers[i]).s);
        ck_assert_int_eq(ran.status, 0);
        assert_contains(ran.err, " gone: That is an error from Redis: ERR not found\n");
        with_options("--inspect text");
        json_object *filters = json_at(json(), "/filters");
        ck_assert_uint_eq(json_object_array_length(filters), 2);
        ck_assert_str_eq(json_text(filters, "/0/part"), "a:b");
        ck_assert_str_eq(json_text(filters, "/1/part"), "2026");
        ck_assert_str_eq(json_text(filters, "/0/mark"), "full");
        ck_assert_str_eq(json_text(filters, "/1/mark"), "full");
    }
}
END_TEST

static const char *const names[][2] = {
    { "$ redis-cli BF.INFO seen | tee out.txt", "seen" },
    { "> BF.INFO  seen # the large one", "seen" },
    { "> BF.INFO \"a \\\"b\" ", "a \"b" },
    { "$ redis-cli bf.info 'a \\x41' >out", "a \\x41" },
    { "\"caf\\xc3\\xa9\"", "café" },
    { "\"a\\\\b\\x00\"", "a\\b\\x00" },
    { "a\\x41", "a\\x41" },
    { "> BF.INFO seen:", "seen:" },
    { "> BF.INFO [k]", "[k]" },
    { "> BF.INFO 'it\\'s'", "it's" },
    { "> BF.INFO \"a\\tb\"", "a\tb" },
};

START_TEST(a_key_is_named_as_redis_knows_it)
{
    json_object *root = read_text(sentence_of("%s\n" MAP_FULL, names[_i][0]).s, "");
    ck_assert_str_eq(json_text(root, "/filters/0/part"), names[_i][1]);
}
END_TEST

START_TEST(a_cut_reply_does_not_hide_the_others)
{
    save_text("text", _i ? "a\n" MAP_FULL "b\nCapacity 1000\nSize 1296\nc\n" MAP_FULL
                         : "b\nCapacity 1000\nSize 1296\na\n" MAP_FULL "c\n" MAP_FULL);
    const struct ran ran = shell("bloomscope --inspect text");
    ck_assert_int_eq(ran.status, 2);
    assert_contains(ran.err, "text b: This reply is cut short");
    assert_contains(ran.out, "2 are full");
}
END_TEST

static const char *const failures[] = { "Could not connect to Redis at x:6379: Connection refused",
                                        "Error: Server closed the connection",
                                        "LOADING Redis is loading the dataset in memory",
                                        "CLUSTERDOWN The cluster is down" };

START_TEST(a_key_that_got_no_reply_is_reported)
{
    save_text("text", sentence_of("a\n%s\nb\n" MAP_FULL, failures[_i]).s);
    assert_contains(shell("bloomscope --inspect text").err, "text a: That is an error from Redis");
}
END_TEST

START_TEST(a_small_redis_filter_has_the_size_that_redis_built)
{
    uint64_t seed = seed_from_environment();
    for (uint64_t capacity = 101; capacity < 400; capacity += 1 + (capacity % 100 == 99)) {
        const struct setting setting = { &redis_system, capacity,
                                         .rate = random_scale(&seed, 1e-6, 0.2) };
        const struct built_filter built = redis_system.build(&setting);
        json_object *root = read_text(sentence_of("Capacity %d Size %d Number of filters 1 Number "
                                                  "of items inserted 99 Expansion rate 2",
                                                  (int)capacity, (int)built.bytes + 96)
                                          .s,
                                      "");
        ck_assert_int_eq(json_number(root, "/filters/0/bits"), built.bits);
        ck_assert_double_le(fabs(json_number(root, "/filters/0/hashes") - built.hashes), 1);
        ck_assert_str_eq(json_text(root, "/filters/0/mark"), "");
    }
}
END_TEST

START_TEST(valkey_is_not_read_as_redis)
{
    json_object *root =
        read_text("[\"Capacity\",1000,\"Size\",1463,\"Number of filters\",1,\"Number of items "
                  "inserted\",1000,\"Error rate\",\"1e-2\",\"Expansion rate\",2,\"Tightening "
                  "ratio\",\"0.5\",\"Max scaled capacity\",32767000]",
                  "");
    ck_assert_str_eq(json_text(root, "/filters/0/format"), "valkey");
    ck_assert_int_eq(json_number(root, "/filters/0/bytes"), 1199);
    assert_close(json_number(root, "/filters/0/rate"), 0.01, 0.05);
}
END_TEST

static json_object *read_cuckoo(int sub_filters, int items, int expansion)
{
    return read_text(
        sentence_of(
            "Size 999999 Number of buckets 1024 Number of filters %d Number of items inserted %d "
            "Number of items deleted 0 Bucket size 2 Expansion rate %d Max iterations 20",
            sub_filters, items, expansion)
            .s,
        "");
}

START_TEST(a_cuckoo_filter_has_a_rate_by_its_load)
{
    json_object *root = read_cuckoo(2, 3000, 2);
    ck_assert_str_eq(json_text(root, "/filters/0/format"), "redis-cuckoo");
    ck_assert_int_eq(json_number(root, "/filters/0/bytes"), 2048 + 4096);
    assert_close(json_number(root, "/filters/0/rate"),
                 -expm1(-2.0 / 255 * (1740.0 / 1024 + 1260.0 / 2048)), 1e-9);
    ck_assert_str_eq(json_text(root, "/filters/0/mark"), "grown");
    ck_assert_str_eq(json_text(read_cuckoo(1, 500, 0), "/filters/0/mark"), "");
    ck_assert_str_eq(json_text(read_cuckoo(1, 1900, 0), "/filters/0/mark"), "full");
    assert_contains(json_text(json(), "/groups/0/setting"), " EXPANSION 0");
    read_cuckoo(6, 500, 2);
    assert_contains(printed(), "CF.ADDNX");

    /* One that grew by repeats keeps its room. */
    read_cuckoo(6, 5, 2);
    const struct ran ran = shell("bloomscope --inspect text --setting");
    assert_contains(ran.out, "CF.RESERVE key:new 3072 BUCKETSIZE 3");
    assert_contains(ran.err, "CF.ADDNX");
}
END_TEST

START_TEST(tablestats_gives_a_size_and_no_rate)
{
    static const char text[] =
        "Keyspace : shop\n\tRead Count: 5\n\t\tTable (index): t.it.i\n\t\tSSTable count: "
        "3\n\t\tOld SSTable count: 0\n"
        "\t\tNumber of partitions (estimate): 2000000\n\t\tBloom filter false ratio: 0,74\n"
        "\t\tBloom filter space used: 1,5 MiB\n\t\tBloom filter off heap memory used: 1,5 MiB\n"
        "Keyspace: Old\nTable: u\nNumber of keys (estimate): 800\nBloom filter space used, bytes: "
        "0\n"
        "Bloom filter off heap memory used, bytes: 1000\n"
        "Table: loose\nNumber of keys (estimate): 8000\nBloom filter space used: 1 KB\n"
        "Table: new\nSSTable count: 0\nBloom filter space used: 0 bytes\n";
    json_object *root = read_text(text, "");
    ck_assert_str_eq(json_text(root, "/filters/0/part"), "shop.t.i");
    ck_assert_int_eq(json_number(root, "/filters/0/bytes"), 3 << 19);
    ck_assert_int_eq(json_number(root, "/filters/0/items"), 2000000);
    ck_assert_str_eq(json_text(root, "/filters/0/rate"), "");
    ck_assert_str_eq(json_text(root, "/filters/0/hashes"), "");
    ck_assert_str_eq(json_text(root, "/filters/0/mark"), "");
    ck_assert_int_eq(json_number(root, "/filters/1/bytes"), 1000);
    ck_assert_int_eq(json_number(root, "/filters/2/bytes"), 1024);
    assert_contains(printed(), "no data   Old.new");

    /* Six bits a key cannot give 1%, whatever k is; ten can. */
    root = read_text(text, "-p 1%");
    ck_assert_str_eq(json_text(root, "/filters/0/mark"), "misses");
    ck_assert_str_eq(json_text(root, "/filters/1/mark"), "");
    assert_contains(json_text(root, "/groups/0/setting"), "ALTER TABLE ks.t WITH");
    assert_contains(json_text(root, "/groups/1/setting"), "ALTER TABLE \"Old\".\"loose\" WITH");

    /* The user's p tells nothing of how the old filter was made. */
    start("--inspect text");
    press("{Enter}");
    const double best_case = app.inputs.answer.rate;
    start("--inspect text -p 1%");
    press("{Enter}");
    ck_assert_double_eq(app.pinned.answer.rate, best_case);
    assert_shows("bloom_filter_fp_chance = 0.01;");
    assert_hides("the plan");
}
END_TEST

START_TEST(rocksdb_gives_the_rate_of_its_last_whole_dump)
{
    static const char log[] =
        "file size: 12\n" DUMP("0", "0", "0") DUMP("5", "9", "1") "[ERR ] x\n ERR disk\n" DUMP(
            "9900", "600", "500") "rocksdb.bloom.filter.useful COUNT : 99999\n";
    json_object *root = read_text(log, "");
    assert_close(json_number(root, "/filters/0/rate"), 0.01, 1e-12);
    ck_assert_str_eq(json_text(root, "/filters/0/bytes"), "");
    const struct ran ran =
        shell("(seq 3000000; cat text) | bloomscope --inspect - -p 0.1% --check");
    ck_assert(ran.status == 3 && !ran.err[0]);
    start("--inspect text");
    press("{Enter}");
    assert_contains(command_line(), "--observed 100/10000");
    start("--inspect text -p 0.1%");
    press("{Enter}");
    assert_shows("NewBloomFilterPolicy(");
    save_text("text", DUMP("9000", "1500", "500"));
    start("--inspect text");
    press("{Enter}");
    ck_assert_double_le(app.inputs.answer.rate, 0.01);
    assert_shows("The old one gives ~10%");

    /* One in 21 proves nothing. */
    ck_assert_str_eq(json_text(read_text(DUMP("20", "6", "5"), "-p 1%"), "/groups/0/mark"), "");
    ck_assert_str_eq(json_text(read_text(DUMP("200", "15", "5"), "-p 1%"), "/groups/0/mark"),
                     "misses");
    ck_assert_str_eq(json_text(read_text(DUMP("0", "50", "50"), ""), "/filters/0/rate"), "");
    ck_assert_int_eq(shell("bloomscope --inspect text --check").status, 3);
    root = read_text("rocksdb.bloom.filter.full.positive COUNT : 5\n", "");
    ck_assert_str_eq(json_text(root, "/filters/0/rate"), "");
}
END_TEST

START_TEST(a_grown_filter_is_cured_past_its_estimate)
{
    json_object *root = read_text("seen:ips\n" GROWN, "");
    const double rate = json_number(root, "/filters/0/rate");
    ck_assert_str_eq(json_text(root, "/groups/0/setting"), "BF.RESERVE seen:ips:new 0.01 203000");
    ck_assert_int_eq(shell("bloomscope --inspect text --check").status, 0);
    start("--inspect text");
    press("{Enter}");
    assert_close(json_number(json(), "/answer/rate"), rate, 0.01);
    assert_shows("BF.RESERVE seen:ips:new 0.01 203000");
    assert_shows("RENAME");
    assert_hides(" 10000\n");
    start("--inspect text -p 0.1%");
    press("{Enter}");
    assert_shows("BF.RESERVE seen:ips:new 0.001 203000");
    assert_contains(command_line(), "-p 0.1%");
}
END_TEST

START_TEST(a_full_filter_gets_twice_its_capacity_under_a_quoted_name)
{
    save_text("text", "my \"$(key)\"\033\n" MAP_FULL);
    const struct ran ran = shell("bloomscope --inspect text --setting");
    ck_assert_int_eq(ran.status, 0);
    ck_assert_str_eq(ran.out, "my \"$(key)\"\\u001b\nBF.RESERVE \"my "
                              "\\x22\\x24(key)\\x22\\x1b:new\" 0.01 2000 NONSCALING\n");
    assert_contains(ran.err, "twice its capacity");
    assert_contains(ran.err, "RENAME");
    for (int columns = 50; columns <= 80; columns += 30) {
        start_sized("--inspect text", columns, 24);
        press("{Enter}");
        assert_shows("NONSCALING\n");
    }
    assert_shows("twice its capacity");
    ck_assert(app.inputs.answer.items_estimated);
    assert_shows("FULL");
    ck_assert_int_eq(shell("bloomscope --inspect text --check").status, 3);
}
END_TEST

void add_report_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, enter_scratch_folder, leave_scratch_folder);
    ADD_FOR_EACH(tests, each_reply_of_a_loop_has_its_key, loops);
    ADD_FOR_EACH(tests, a_key_that_got_no_reply_is_reported, failures);
    ADD_FOR_EACH(tests, a_key_is_named_as_redis_knows_it, names);
    tcase_add_loop_test(tests, a_cut_reply_does_not_hide_the_others, 0, 2);
    tcase_add_test(tests, a_small_redis_filter_has_the_size_that_redis_built);
    tcase_add_test(tests, valkey_is_not_read_as_redis);
    tcase_add_test(tests, a_cuckoo_filter_has_a_rate_by_its_load);
    tcase_add_test(tests, tablestats_gives_a_size_and_no_rate);
    tcase_add_test(tests, rocksdb_gives_the_rate_of_its_last_whole_dump);
    tcase_add_test(tests, a_grown_filter_is_cured_past_its_estimate);
    tcase_add_test(tests, a_full_filter_gets_twice_its_capacity_under_a_quoted_name);
}
