/* The rate models against counts from the real systems.  tests/rates/sweep.c tries other filters.
 */
#include "support/driver.h"
#include "support/tsv.h"
#include "systems/list.h"
#include "systems/outcome.h"
#include "systems/probing/probing.h"
#include "systems/sizing.h"

#define TIGHT 1.023 /* for ordinary large filters, and where the rate is no estimate */

static void assert_counted(const struct tsv *table, double rate, double too_low, double too_high)
{
    const double expected = rate * tsv_number(table, "probes");
    const double counted = tsv_number(table, "false_positives");
    const double noise = 3 * sqrt(fmax(counted, 1));
    ck_assert_msg(counted - noise <= expected * too_low && counted + noise >= expected / too_high,
                  "%s, row %d: counted %.0f, modelled %.0f", table->row.cells[0], table->rows_read,
                  counted, expected);
}

/* `spread` allows for a count from few small filters, which vary with their keys. */
static void assert_honest(const struct tsv *table, struct modelled_rate modelled, double spread)
{
    assert_counted(table, modelled.rate, ESTIMATE_MOST_TOO_LOW * spread, ESTIMATE_MOST_TOO_HIGH);
    assert_counted(table, modelled.at_most, TIGHT * spread, HUGE_VAL);
    if (!modelled.estimated)
        assert_counted(table, modelled.rate, TIGHT * spread, TIGHT * spread);
}

static double extra(const struct tsv *table, const char *name)
{
    const char *found = tsv_text(table, "extra") ? strstr(tsv_text(table, "extra"), name) : NULL;
    return found ? strtod(found + strlen(name) + 1, NULL) : 0;
}

static void check_leveldb_database(const struct tsv *table)
{
    const char *others = strchr(tsv_text(table, "extra"), ';');
    if (others && strcmp(others, ";values=varied") != 0)
        return; /* compression, block sizes and ordered keys are not modelled */
    const struct setting setting = { &leveldb_system, (uint64_t)tsv_number(table, "n"),
                                     .bits_per_key = tsv_number(table, "setting"),
                                     .entry_bytes = 16 + (uint64_t)extra(table, "value_bytes") };
    const struct outcome model = outcome_at(&setting, setting.capacity);
    assert_honest(table, model.modelled, 1);
    assert_close(model.total_bytes, tsv_number(table, "bits") * tsv_number(table, "filters") / 8,
                 0.14);
}

static struct built_filter filter_in_row(const struct tsv *table)
{
    return built_of((uint64_t)tsv_number(table, "bits"), tsv_number(table, "hashes"));
}

/* Where the table's filter came from options that no line of ours has, it is taken as it was. */
static struct outcome model_of(const struct system *system, const struct tsv *table)
{
    const uint64_t items = (uint64_t)tsv_number(table, "n");
    const double asked = tsv_number(table, tsv_text(table, "p") ? "p" : "setting");
    const struct setting setting = { system,
                                     items,
                                     asked,
                                     asked,
                                     .growth = (uint64_t)tsv_number(table, "growth"),
                                     .default_call = true };
    struct built_filter filter = filter_in_row(table);
    if (system == &redis_cuckoo_system)
        filter.buckets =
            power_of_two_above((uint64_t)(extra(table, "capacity") / extra(table, "bucket_size")));
    if (system->takes_hashes || system == &leveldb_system || filter.buckets ||
        extra(table, "max_bits") || extra(table, "max_items"))
        return outcome_holding(&setting, &filter, items);
    return outcome_at(
        &setting, tsv_text(table, "inserted") ? (uint64_t)tsv_number(table, "inserted") : items);
}

static double accuracy_when_large(const struct system *system, const struct tsv *table)
{
    if (system == &pebble_system)
        return 1.1;
    return tsv_number(table, "n") < 18000 ? HUGE_VAL : TIGHT;
}

START_TEST(modelled_rates_match_counted_ones)
{
    static const char *const names[] = { "embedded", "engines", "more" };
    struct tsv table;
    for (tsv_open(&table, text_of("libraries/measured-rates-%s", names[_i]).s); tsv_next(&table);) {
        const struct system *system = system_named(tsv_text(&table, "library"));
        if (!system)
            check_leveldb_database(&table);
        /* No block of a database has a million keys, as three rows of `leveldb` do. */
        if (!system || extra(&table, "expansion") > 1 ||
            (system == &leveldb_system && tsv_number(&table, "n") >= 1e6))
            continue;
        const struct outcome model = model_of(system, &table);
        const bool is_lone = tsv_number(&table, "filters") == 1 && tsv_number(&table, "n") <= 1000;
        assert_honest(&table, model.modelled, is_lone && model.filter.hashes ? 1.05 : 1);
        const double accuracy = accuracy_when_large(system, &table);
        assert_counted(&table, model.modelled.rate, accuracy, accuracy);
        ck_assert(model.total_bits == (uint64_t)tsv_number(&table, "bits"));
    }
}
END_TEST

START_TEST(double_hashing_follows_the_load_and_the_factors_of_m)
{
    struct tsv table;
    for (tsv_open(&table, "libraries/measured-rates-guava-loads"); tsv_next(&table);)
        assert_honest(&table, model_of(&guava_31_system, &table).modelled, 1);
}
END_TEST

static struct outcome array_in_row(const struct tsv *table)
{
    const struct setting setting = { .system = system_named(tsv_text(table, "system")) };
    const struct built_filter filter = filter_in_row(table);
    return outcome_holding(&setting, &filter, (uint64_t)tsv_number(table, "inserted"));
}

START_TEST(every_way_of_placing_bits_has_an_honest_rate)
{
    struct tsv table;
    for (tsv_open(&table, "libraries/measured-rates-probes"); tsv_next(&table);)
        assert_honest(&table, array_in_row(&table).modelled, 1);
}
END_TEST

/* The same rows test the rules themselves, on which the fitting and the sweep rest. */
START_TEST(each_rule_gives_what_the_real_code_gave)
{
    static struct specimen specimen;
    struct tsv table;
    int checked = 0;
    for (tsv_open(&table, "libraries/measured-rates-probes"); tsv_next(&table);) {
        const struct outcome outcome = array_in_row(&table);
        if (tsv_number(&table, "rate") < 5e-4 || (outcome.items > 1000 && table.rows_read % 4))
            continue;
        ck_assert(specimen_of(&specimen, &outcome, NULL));
        const struct measure_options options = { (uint64_t)(1500 / outcome.modelled.rate), 1, 2 };
        const struct schedule schedule =
            schedule_measurement(&specimen, &options, &(struct host){ 1U << 30, 2 });
        struct measure_job *job = measure_start(&specimen, &schedule);
        struct measurement result;
        while (!measure_poll(job, 1000, &result))
            continue;
        measure_end(job);
        assert_counted(&table, result.rate, 1.12, 1.12);
        checked++;
    }
    ck_assert_int_ge(checked, 25);
}
END_TEST

START_TEST(only_fingerprints_have_no_rule)
{
    ck_assert((systems[_i]->probing->loops == NULL) == (systems[_i] == &redis_cuckoo_system));
    ck_assert(systems[_i]->probing->rate != NULL && systems[_i]->probing->name != NULL);
}
END_TEST

START_TEST(a_large_filter_at_an_ordinary_rate_is_no_estimate)
{
    const struct system *system = systems[_i];
    const bool always =
        system == &redisson_system || system == &leveldb_system || system == &pebble_system;
    with_options("--library %s -n %d -p 1%%", system->id,
                 system == &postgres_brin_system ? 5000 : 1000000);
    ck_assert(app.inputs.answer.now.modelled.estimated ==
              (always || system == &postgres_brin_system));
}
END_TEST

/* RocksDB's was counted: 17 false positives in 6 billion. */
static const struct {
    const struct system *system;
    uint64_t items, bits;
    unsigned hashes;
    double floor, tolerance;
} floors[] = {
    { &rust_fastbloom_system, 500000000, UINT64_C(1) << 36, 40, 5e8 / 0x1p64, 0.01 },
    { &boost_bloom_system, 500000000, UINT64_C(1) << 36, 40, 5e8 / 0x1p63, 0.01 },
    { &clickhouse_system, 500000000, UINT64_C(1) << 36, 40, 5e8 / 0x1p64, 0.01 },
    { &parquet_system, 100, UINT64_C(1) << 30, 8, 100 / 0x1p22 / 0x1p32, 0.02 },
    { &rocksdb_system, 1000000, 100000256, 24, 17 / 6e9, 0.25 },
    { &postgres_brin_system, 100000, UINT64_C(1) << 34, 7, 1e5 / 0x1p32, 0.01 },
};

START_TEST(the_width_of_the_hash_sets_a_floor)
{
    const struct built_filter filter = built_of(floors[_i].bits, floors[_i].hashes);
    const struct outcome outcome = outcome_holding(&(struct setting){ .system = floors[_i].system },
                                                   &filter, floors[_i].items);
    assert_close(outcome.modelled.rate, floors[_i].floor, floors[_i].tolerance);
}
END_TEST

START_TEST(any_array_has_a_rate_between_the_ideal_one_and_1)
{
    uint64_t seed = seed_from_environment();
    for (int i = 0; i < 20000; i++) {
        const struct system *system = systems[random_below(&seed, SYSTEM_COUNT)];
        const struct built_filter filter =
            built_of((uint64_t)random_scale(&seed, 1, 1e18), random_scale(&seed, 1, 1000));
        const uint64_t items = (uint64_t)random_scale(&seed, 1, 1e18);
        if (!system->probing->loops || system->probing->block_bits)
            continue;
        const struct modelled_rate modelled =
            system->probing->rate(system->probing, &filter, items);
        const double standard = pow(
            -expm1(-(double)items * filter.hashes / (double)max_count(filter.bits, filter.hashes)),
            filter.hashes);
        ck_assert_msg(modelled.rate >= 0.999 * standard && modelled.rate <= modelled.at_most &&
                          modelled.at_most <= 1,
                      "%s, m = %.0f, k = %u, n = %.0f: %g", system->id, (double)filter.bits,
                      filter.hashes, (double)items, modelled.rate);
    }
}
END_TEST

START_TEST(a_key_that_tests_positive_takes_no_room)
{
    with_options("--library redis -n 10000 -p 5%% --inserted 153000");
    ck_assert_uint_eq(app.inputs.answer.now.sub_filters, 4);
    assert_close(app.inputs.answer.now.total_bytes, 201 * 1024, 0.005);
    with_options("--library redis -n 10000 -p 5%% --inserted 150001");
    ck_assert_uint_eq(app.inputs.answer.now.sub_filters, 5);
    with_options("--library redis -n 10000 -p 5%% --inserted 158000");
    ck_assert_uint_eq(app.inputs.answer.now.sub_filters, 5);
}
END_TEST

void add_rate_model_tests(TCase *tests)
{
    tcase_add_loop_test(tests, modelled_rates_match_counted_ones, 0, 3);
    tcase_add_test(tests, double_hashing_follows_the_load_and_the_factors_of_m);
    tcase_add_test(tests, every_way_of_placing_bits_has_an_honest_rate);
    tcase_add_test(tests, each_rule_gives_what_the_real_code_gave);
    tcase_add_loop_test(tests, only_fingerprints_have_no_rule, 0, SYSTEM_COUNT);
    tcase_add_loop_test(tests, a_large_filter_at_an_ordinary_rate_is_no_estimate, 0, SYSTEM_COUNT);
    ADD_FOR_EACH(tests, the_width_of_the_hash_sets_a_floor, floors);
    tcase_add_test(tests, any_array_has_a_rate_between_the_ideal_one_and_1);
    tcase_add_test(tests, a_key_that_tests_positive_takes_no_room);
}
