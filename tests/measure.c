#include "maths/classic.h"
#include "support/driver.h"
#include "systems/list.h"
#include "views/lab/experiment.h"

static const char *const filters[] = {
    "-n 1",         "-n 1 -m 2 -k 2",  "-n 2 -m 16 -k 3", "-n 1 -p 0.01%",
    "-n 10 -p 50%", "-n 1000 -p 0.1%", "-n 200k",         "-n 2M -p 2%",
    "-n 100 -m 10", "-n 3 -m 49 -k 50"
};

START_TEST(a_measurement_agrees_with_the_exact_rate)
{
    with_options("%s --measure --seed 1", filters[_i]);
    const struct measurement *result = &app.experiment.result;
    assert_close(result->rate, app.inputs.answer.now.modelled.at_most, 0.04);
    ck_assert_int_ne(result->agreement, DISAGREES);
    ck_assert(result->interval.high - result->interval.low < 0.05 * result->rate);
    ck_assert(result->totals.checked > 0 && result->totals.false_negatives == 0);
    ck_assert(result->totals.probes == result->schedule.probes);
}
END_TEST

START_TEST(the_interval_holds_the_exact_rate_about_19_times_in_20)
{
    int held = 0;
    for (int seed = 0; seed < 200; seed++) {
        with_options("-n %d -p 5%% --measure --probes 20000 --seed %d --threads 1", _i ? 50 : 1,
                     seed);
        held += app.experiment.result.agreement == AGREES;
    }
    ck_assert_int_ge(held, 180);
    ck_assert_int_le(held, 199);
}
END_TEST

START_TEST(a_seed_repeats_whatever_the_threads)
{
    struct measurement first = { .rate = 0 };
    for (int threads = 1; threads <= 4; threads++) {
        with_options("-n %s --measure --probes 300k --seed 9 --threads %d", _i ? "2M" : "5",
                     threads);
        const struct measurement *result = &app.experiment.result;
        first = threads == 1 ? *result : first;
        ck_assert_uint_eq(result->totals.false_positives, first.totals.false_positives);
        ck_assert(result->interval.high == first.interval.high);
    }
}
END_TEST

START_TEST(a_rate_too_small_to_see_gives_a_bound)
{
    with_options("-n 1000 -p 1e-20 --measure --probes 1e6 --seed 1");
    ck_assert(json_number(json(), "/measurement/low") == 0);
    assert_close(json_number(json(), "/measurement/high"), 3.84e-6, 0.01);
    assert_contains(printed(), "below 0.00038%");
}
END_TEST

START_TEST(real_hashing_departs_from_the_formula)
{
    with_options("-n 100 -p 1e-7 --measure --probes 2M --seed 1 --hash double");
    ck_assert(app.experiment.result.interval.low > 1e-5);
    ck_assert_int_eq(app.experiment.result.agreement, HASHING_DIFFERS);
    with_options("-n 1M -p 1e-7 --measure --probes 4M --seed 1 --hash 32bit");
    assert_close(app.experiment.result.rate, 1e6 / 0x1p32, 0.1);
}
END_TEST

START_TEST(positions_reach_beyond_32_bits)
{
    struct filter filter;
    const struct filter_shape shape = { .probing = &ideal_probing,
                                        .bits = (UINT64_C(1) << 32) + (UINT64_C(1) << 28),
                                        .hashes = 2 };
    ck_assert(filter_create(&filter, &shape));
    filter_insert(&filter, 0, 100);
    ck_assert_uint_eq(filter_count_maybes(&filter, 0, 1, 100), 100);
    int beyond = 0;
    for (uint64_t word = UINT64_C(1) << 26; word < filter_word_count(&filter); word++)
        beyond += filter.words[word] != 0;
    ck_assert(beyond >= 4 && beyond <= 25); /* 200 / 17 expected */
    filter_destroy(&filter);
}
END_TEST

static struct schedule schedule_within(uint64_t available_bytes)
{
    static struct specimen specimen;
    ck_assert(specimen_of(&specimen, &app.inputs.answer.now, NULL));
    return schedule_measurement(&specimen, &(struct measure_options){ .seed = 1 },
                                &(struct host){ available_bytes, 8 });
}

START_TEST(a_schedule_stays_within_memory_and_time)
{
    uint64_t seed = 11;
    for (int i = 0; i < 500; i++) {
        with_options("-n %.0f -p %.2g", random_scale(&seed, 1, 1e15),
                     random_scale(&seed, 1e-30, 0.9));
        const struct outcome *full = &app.inputs.answer.now;
        const uint64_t available = (uint64_t)random_scale(&seed, 1e6, 1e12);
        const struct stage stage = schedule_within(available).largest;
        const uint64_t taken = stage.copies * filter_footprint(&stage.shape);
        ck_assert_uint_le(taken, available / 4);
        ck_assert_uint_le(taken, 2 * full->total_bytes + (10U << 20));
        ck_assert((double)stage.items * (double)stage.filters * stage.shape.hashes <= 8e9);
        ck_assert((stage.scaling == FULL_SIZE) == (stage.items == full->items));
        assert_close((double)stage.shape.bits / (double)stage.items,
                     (double)full->total_bits / (double)full->items, 0.001);
    }
    with_options("-n 1e8");
    ck_assert_uint_eq(schedule_within(UINT64_C(8) << 30).largest.copies, 2);
}
END_TEST

/* Each has a flaw that comes with its size or its factors, and is many times the ideal rate. */
static const char *const flawed[] = {
    "spark-3.5 -m 4313276288 -k 10 --inserted 300M",
    "libbloom-2 -m 4GiB -k 10 --inserted 2400M",
    "redisson -m 400000064 -k 10 --inserted 27M",
    "pebble -m 2000000512 -k 13 --inserted 100M",
};

START_TEST(a_scale_model_keeps_the_flaws_of_the_full_size)
{
    static struct specimen specimen;
    with_options("--library %s", flawed[_i]);
    const struct schedule schedule = schedule_within(UINT64_C(2) << 20);
    ck_assert(schedule.scaling == SCALED_FOR_MEMORY && !schedule.scale_raises_rate);
    specimen_of(&specimen, &app.inputs.answer.now, NULL);
    struct measure_job *job = measure_start(&specimen, &schedule);
    struct measurement result;
    while (!measure_poll(job, PROGRESS_MS, &result))
        continue;
    measure_end(job);
    assert_close(result.rate, app.inputs.answer.rate, 0.15);
    const struct stage *stage = &schedule.largest;
    ck_assert(result.rate > 1.9 * classic_rate((double)stage->items, (double)stage->shape.bits,
                                               stage->shape.hashes));
}
END_TEST

START_TEST(pebble_is_worse_where_m_is_near_a_multiple_of_2_to_the_26)
{
    with_options("--library pebble -n 2^22 -m 16bpk --measure --probes 500k --seed 1");
    ck_assert(app.experiment.result.interval.low > 0.03);
    assert_close(app.experiment.result.rate, app.inputs.answer.rate, 0.2);
}
END_TEST

START_TEST(a_scale_model_owns_up_to_a_flaw_of_its_own)
{
    with_options("--library guava -n 100M -p 1e-7");
    const struct schedule schedule = schedule_within(UINT64_C(1) << 20);
    ck_assert(schedule.scale_raises_rate && schedule.expected.rate > 1.5e-7);
}
END_TEST

START_TEST(each_system_is_measured_with_its_own_rule)
{
    const struct system *system = systems[_i];
    with_options("--library %s -n 3000 -p 2%% --measure --probes 200k --seed 1", system->id);
    if (system == &redis_cuckoo_system || system == &rocksdb_ribbon_system) {
        assert_contains(json_text(json(), "/notes"), "it stores fingerprints");
        assert_contains(printed(), "Nothing is measured");
        ck_assert(!json_object_object_get_ex(json(), "measurement", NULL));
        return;
    }
    const struct measurement *result = &app.experiment.result;
    ck_assert_str_eq(json_text(json(), "/measurement/system"), system->id);
    ck_assert_ptr_eq(result->schedule.largest.shape.probing, system->probing);
    ck_assert_int_ne(result->agreement, DISAGREES);
    ck_assert(result->totals.probes == 200000 && result->totals.false_negatives == 0);
}
END_TEST

START_TEST(a_chain_is_measured_sub_filter_by_sub_filter)
{
    start("--view lab --library redis -n 10000 -p 5% --inserted 153000 --measure --seed 1");
    assert_shows("4 sub-filters");
    ck_assert(json_number(json(), "/measurement/bits") == (double)app.inputs.answer.now.total_bits);
    assert_close(json_number(json(), "/measurement/rate"), app.inputs.answer.rate, 0.04);
}
END_TEST

START_TEST(another_hashing_goes_into_the_same_filter)
{
    start("--library parquet -n 100k -p 1% --measure --seed 1");
    const double bits = json_number(json(), "/measurement/bits");
    ck_assert_str_eq(json_text(json(), "/measurement/hash"), "own");
    press("h");
    while (app.experiment.job)
        experiment_poll(&app, PROGRESS_MS);
    ck_assert_str_eq(json_text(json(), "/measurement/hash"), "ideal");
    ck_assert(json_number(json(), "/measurement/bits") == bits);
    assert_shows("better than predicted");
    assert_contains(command_line(), "--hash ideal");
}
END_TEST

START_TEST(cgroup_limits_count_as_they_nest)
{
    ck_assert_uint_eq(host_reported_memory(SOURCE_DIR "/tests/data/hosts/v2"), 3000000);
    ck_assert_uint_eq(host_reported_memory(SOURCE_DIR "/tests/data/hosts/v1"), 1500000);
    ck_assert_uint_eq(host_reported_memory(SOURCE_DIR "/tests/data/hosts/high"), 4000000);
    ck_assert_uint_eq(host_reported_cores(SOURCE_DIR "/tests/data/hosts/v2"), 2);
}
END_TEST

START_TEST(keys_work_during_a_measurement_and_escape_cancels_it)
{
    start("--view lab -n 1000 --probes 1e12");
    press("e?");
    assert_shows("undo a step");
    press("{Esc}");
    ck_assert_ptr_nonnull(app.experiment.job);
    press("{Esc}");
    ck_assert_ptr_null(app.experiment.job);
    assert_shows("Cancelled");
    press("e{Right}");
    ck_assert(!app.experiment.job && !app.experiment.shown);
}
END_TEST

START_TEST(a_load_is_measured_and_the_hashings_are_compared)
{
    start("-n 300 --inserted 900 --measure --probes 1e5 --seed 1");
    ck_assert_int_eq(json_number(json(), "/measurement/items"), 900);
    assert_close(json_number(json(), "/measurement/rate"), 0.436, 0.03);
    start("-n 100 -p 1e-6 --measure --probes 3e5 --seed 1");
    press("h");
    while (app.experiment.job)
        experiment_poll(&app, PROGRESS_MS);
    assert_shows("agrees");
    assert_shows("worse than predicted");
    assert_hides("chance");
}
END_TEST

static enum agreement verdict_on(uint64_t false_positives, double expected)
{
    const struct schedule schedule = { .stages = 1, .expected = rate_known(expected / 1e6) };
    const struct totals totals = { .probes = 1000000, .false_positives = false_positives };
    return totals_conclude(&schedule, &totals, true).agreement;
}

START_TEST(the_interval_covers_where_false_positives_are_few)
{
    const double mean = 0.02 * pow(1.3, _i);
    double covered = 0;
    for (uint64_t count = 0; count < 30; count++) {
        if (verdict_on(count, mean) == AGREES)
            covered += exp((double)count * log(mean) - mean - lgamma((double)count + 1));
    }
    ck_assert_double_ge(covered, 0.95);
}
END_TEST

START_TEST(one_lucky_false_positive_is_not_a_disagreement)
{
    ck_assert_int_eq(verdict_on(1, 0.01), NEARLY_AGREES);
    ck_assert_int_eq(verdict_on(4, 0.01), DISAGREES);
}
END_TEST

void add_measure_tests(TCase *tests)
{
    tcase_add_test(tests, one_lucky_false_positive_is_not_a_disagreement);
    ADD_FOR_EACH(tests, a_measurement_agrees_with_the_exact_rate, filters);
    tcase_add_loop_test(tests, the_interval_holds_the_exact_rate_about_19_times_in_20, 0, 2);
    tcase_add_loop_test(tests, a_seed_repeats_whatever_the_threads, 0, 2);
    tcase_add_test(tests, a_rate_too_small_to_see_gives_a_bound);
    tcase_add_test(tests, real_hashing_departs_from_the_formula);
    tcase_add_test(tests, positions_reach_beyond_32_bits);
    tcase_add_test(tests, a_schedule_stays_within_memory_and_time);
    tcase_add_test(tests, a_load_is_measured_and_the_hashings_are_compared);
    tcase_add_loop_test(tests, the_interval_covers_where_false_positives_are_few, 0, 22);
    ADD_FOR_EACH(tests, a_scale_model_keeps_the_flaws_of_the_full_size, flawed);
    tcase_add_test(tests, pebble_is_worse_where_m_is_near_a_multiple_of_2_to_the_26);
    tcase_add_test(tests, a_scale_model_owns_up_to_a_flaw_of_its_own);
    tcase_add_loop_test(tests, each_system_is_measured_with_its_own_rule, 0, SYSTEM_COUNT);
    tcase_add_test(tests, a_chain_is_measured_sub_filter_by_sub_filter);
    tcase_add_test(tests, another_hashing_goes_into_the_same_filter);
    tcase_add_test(tests, cgroup_limits_count_as_they_nest);
    tcase_add_test(tests, keys_work_during_a_measurement_and_escape_cancels_it);
}
