#include "support/driver.h"
#include "support/tsv.h"

#include <stdlib.h>

static const char *text_at(json_object *root, const char *path)
{
    return json_object_get_string(json_at(root, path));
}

static json_object *only_row(void)
{
    return json_at(json(), "/libraries/0");
}

/* False for a row outside our own input limits. */
static bool ask_as_in_row(const struct tsv *table, const char *id)
{
    const char *bits_per_key = tsv_text(table, "bits_per_key");
    struct sentence options = sentence_of("--library %s -n %s", id, tsv_text(table, "n"));
    sentence_add(&options, bits_per_key ? " -m %sbpk" : " -p %s",
                 bits_per_key ? bits_per_key : tsv_text(table, "p"));
    if (tsv_text(table, "growth"))
        sentence_add(&options, " --growth %s", tsv_text(table, "growth"));
    if (tsv_number(table, "items") > 0)
        sentence_add(&options, " --inserted %s", tsv_text(table, "items"));
    return try_options("%s", options.s);
}

static void check_sizes(const char *name, const char *id)
{
    struct tsv table;
    int checked = 0;
    for (tsv_open(&table, text_of("libraries/%s", name).s); tsv_next(&table);) {
        if (!ask_as_in_row(&table, id))
            continue;
        checked++;
        json_object *row = only_row();
        ck_assert_msg(strcmp(text_at(row, "/status"), tsv_text(&table, "status")) == 0,
                      "%s row %d: status", name, table.rows_read);
        static const char *const columns[] = { "bits", "hashes", "bytes", "total_bytes" };
        for (size_t i = 0; i < COUNT_OF(columns) - !tsv_text(&table, "link"); i++) {
            const double actual = json_number(row, text_of("/%s", columns[i]).s);
            ck_assert_msg(actual == tsv_number(&table, columns[i]), "%s row %d: %s is %.0f", name,
                          table.rows_read, columns[i], actual);
        }
        if (tsv_text(&table, "link"))
            ck_assert(json_number(row, "/links") == tsv_number(&table, "link") + 1);
    }
    ck_assert_int_ge(checked, table.rows_read - 8);
}

START_TEST(every_measured_size_matches)
{
    const struct system *system = &systems[_i];
    if (!system->unmeasured)
        check_sizes(strcmp(system->id, "spark-3.5") ? system->id : "spark", system->id);
    else
        check_sizes("redis-growth", "redis");
}
END_TEST

/* The factor within which each model is said to hold, beyond the noise of the count. */
static double stated_accuracy(const char *id, const struct tsv *table, bool estimated)
{
    if (strcmp(id, "leveldb") == 0)
        return 1.8;
    if (strcmp(id, "postgres-brin") == 0)
        return 1.055;
    if (strncmp(id, "guava", 5) == 0 && tsv_number(table, "n") == 1)
        return 3.2;
    if (strcmp(id, "spark") == 0 && tsv_number(table, "n") == 1000)
        return 1.08; /* one small filter, which varies with its keys */
    if (!estimated || tsv_number(table, "n") >= 18000)
        return 1.022;
    return strcmp(id, "libbloom") == 0 ? 2 : 1.25;
}

START_TEST(modelled_rates_match_counted_ones)
{
    struct tsv table;
    tsv_open(&table, _i ? "libraries/measured-rates-engines" : "libraries/measured-rates-embedded");
    while (tsv_next(&table)) {
        const char *id = tsv_text(&table, "library");
        const uint64_t items = (uint64_t)tsv_number(&table, "n");
        const struct setting setting = { system_find(id), items,
                                         tsv_number(&table, _i ? "setting" : "p"),
                                         (uint64_t)tsv_number(&table, "growth") };
        const struct deployment model =
            deploy(&setting, _i ? items : (uint64_t)tsv_number(&table, "inserted"));
        const double expected = model.rate * tsv_number(&table, "probes");
        const double counted = tsv_number(&table, "false_positives");
        const double factor = stated_accuracy(id, &table, model.estimated);
        const double noise = 3 * sqrt(fmax(counted, 1));
        ck_assert_msg(counted - noise <= expected * factor && counted + noise >= expected / factor,
                      "%s row %d: counted %.0f, modelled %.0f", id, table.rows_read, counted,
                      expected);
        ck_assert(model.total_bits == (uint64_t)tsv_number(&table, "bits"));
    }
}
END_TEST

START_TEST(the_known_traps_are_told_with_their_fixes)
{
    with_options("-n 10M -p 1%% --library parquet-java");
    json_object *row = only_row();
    assert_close(json_number(row, "/rate"), 0.9994, 1e-3);
    assert_contains(text_at(row, "/fix/setting"), "withMaxBloomFilterBytes");
    with_options("-p 0.5 --library cassandra");
    row = only_row();
    assert_close(json_number(row, "/rate"), 0.7476, 1e-3);
    assert_contains(text_at(row, "/fix/setting"), "fp_chance = 0.39;");
    with_options("-n 100 -p 1e-7 --library guava");
    assert_contains(printed(), "~0.0064%");
    with_options("-n 100 --library libbloom");
    assert_contains(text_at(only_row(), "/fix/setting"), "(&bloom, 1000, 0.01)");
    with_options("-n 300M -p 0.1%% --library spark-3.5");
    assert_contains(printed(), "No setting meets 0.1%");
    with_options("-m 64MiB -p 0.1%% --library redis");
    assert_close(json_number(only_row(), "/items_that_fit"), 33.9e6, 2e-3);
}
END_TEST

START_TEST(clickhouse_follows_its_source_and_says_so)
{
    static const double cases[][3] = {
        { 0.025, 8, 4 }, { 0.01, 10, 5 }, { 0.5, 19, 13 }, { 1e-6, 19, 13 }
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        with_options("-n 1000 -p %g --library clickhouse", cases[i][0]);
        json_object *row = only_row();
        ck_assert(json_number(row, "/bytes") == 125 * cases[i][1]);
        ck_assert(json_number(row, "/hashes") == cases[i][2]);
    }
    assert_contains(printed(), "read from source, not measured");
}
END_TEST

START_TEST(fixes_meet_the_target_and_bits_per_key_are_least)
{
    uint64_t seed = 7;
    for (int i = 0; i < 40; i++) {
        with_options("-n %.0f -p %.2g", random_scale(&seed, 1, 1e10),
                     random_scale(&seed, 1e-9, 0.9));
        const struct usage usage = inputs_usage(&app.inputs);
        const double target = usage.textbook->request.target;
        for (const struct system *system = systems; system < systems + SYSTEM_COUNT; system++) {
            struct deployment mended;
            if (!advice_mend(system, &usage, &mended))
                continue;
            ck_assert(deploy(&mended.setting, usage.textbook->items).rate <= target);
            mended.setting.knob -= system->whole_bits_per_key ? 1 : 0.1;
            if (system->sized_by == BY_BITS_PER_KEY && mended.setting.knob >= 1)
                ck_assert_msg(deploy(&mended.setting, 0).rate > target, "%s: %s", system->id,
                              command_line());
        }
    }
}
END_TEST

/* At the cap, more bits per key only add hashes, and the rate gets worse again. */
START_TEST(rocksdb_is_followed_up_to_its_cap_of_4_gib)
{
    with_options("-n 1M -p 1%% --library rocksdb");
    const double bits_each = json_number(only_row(), "/bits") / 1e6;
    with_options("-m 1TB -p 1%% --library rocksdb");
    assert_close(json_number(only_row(), "/items_that_fit"), 0x1p35 / bits_each, 1e-3);
    with_options("-n %.0f -p 1%% --library rocksdb", 0.999 * 0x1p35 / bits_each);
    ck_assert_double_le(json_number(only_row(), "/rate"), 0.01);
    with_options("-n %.0f -p 1%% --library rocksdb", 1.01 * 0x1p35 / bits_each);
    assert_close(json_number(only_row(), "/rate"), 0.0105, 0.01);
    with_options("-m 1TB -p 1%% --library rocksdb");
    assert_contains(printed(), " 1/233 ");
    assert_contains(printed(), "4 GiB");
    with_options("-n 1e15 --library parquet-java");
    assert_contains(printed(), "1,048,576 1/1.14bn ");
    with_options("-n 1M -m 100000 --library rocksdb");
    assert_contains(printed(), " -100% ");
}
END_TEST

START_TEST(what_fits_a_budget_is_the_most_that_does)
{
    static const char *const ids[] = {
        "guava", "redis", "pybloom", "go-bloom", "cassandra", "spark"
    };
    uint64_t seed = 8;
    for (int i = 0; i < 60; i++) {
        const struct system *system = system_find(ids[i % COUNT_OF(ids)]);
        with_options("-m %.0fB -p %.2g", random_scale(&seed, 1e6, 1e8),
                     random_scale(&seed, 1e-4, 0.01));
        const struct textbook *textbook = &app.inputs.textbook;
        const uint64_t fit = advice_items_that_fit(system, textbook);
        ck_assert_uint_le(system->size(fit, textbook->request.target).bytes, textbook->bytes);
        ck_assert_uint_gt(system->size(fit + 1, textbook->request.target).bytes, textbook->bytes);
    }
    /* A capped filter takes any n, but not at that rate. */
    with_options("-m 64MiB -p 1%% --library parquet-java");
    assert_close(json_number(only_row(), "/items_that_fit"), 0x1p23 / 10.53, 1e-3);
}
END_TEST

void add_library_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_measured_size_matches, 0, SYSTEM_COUNT);
    tcase_add_loop_test(tests, modelled_rates_match_counted_ones, 0, 2);
    tcase_add_test(tests, the_known_traps_are_told_with_their_fixes);
    tcase_add_test(tests, clickhouse_follows_its_source_and_says_so);
    tcase_add_test(tests, fixes_meet_the_target_and_bits_per_key_are_least);
    tcase_add_test(tests, rocksdb_is_followed_up_to_its_cap_of_4_gib);
    tcase_add_test(tests, what_fits_a_budget_is_the_most_that_does);
}
