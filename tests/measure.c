#include "support/driver.h"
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
    assert_close(result->rate, textbook_shown()->exact_rate, 0.04);
    ck_assert_int_ne(result->agreement, DISAGREES);
    ck_assert(result->interval.high - result->interval.low < 0.05 * result->rate);
    ck_assert(result->tally.checked > 0 && result->tally.false_negatives == 0);
    ck_assert(result->tally.probes == result->schedule.probes);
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
        ck_assert_uint_eq(result->tally.false_positives, first.tally.false_positives);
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
    ck_assert_int_eq(app.experiment.result.agreement, HASHING_IS_WORSE);
    with_options("-n 1M -p 1e-7 --measure --probes 4M --seed 1 --hash 32bit");
    assert_close(app.experiment.result.rate, 1e6 / 0x1p32, 0.1);
}
END_TEST

START_TEST(positions_reach_beyond_32_bits)
{
    struct filter filter;
    const struct filter_shape shape = { .bits = (UINT64_C(1) << 32) + (UINT64_C(1) << 28),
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

START_TEST(a_schedule_stays_within_memory_and_time)
{
    uint64_t seed = 11;
    for (int i = 0; i < 500; i++) {
        with_options("-n %.0f -p %.2g", random_scale(&seed, 1, 1e15),
                     random_scale(&seed, 1e-30, 0.9));
        const struct textbook *textbook = textbook_shown();
        const struct host host = { (uint64_t)random_scale(&seed, 1e6, 1e12), 8 };
        const struct schedule schedule =
            schedule_measurement(textbook, &(struct measure_options){ 0 }, &host);
        const uint64_t taken = schedule.arrays * filter_footprint(schedule.shape.bits);
        ck_assert_uint_le(taken, host.available_bytes / 4);
        ck_assert_uint_le(taken, 2 * textbook->bytes + (10U << 20));
        ck_assert((double)schedule.items * (double)schedule.filters * textbook->hashes <= 8e9);
        ck_assert((schedule.scaling == FULL_SIZE) == (schedule.items == textbook->items));
        assert_close((double)schedule.shape.bits / (double)schedule.items, textbook->bits_per_item,
                     0.001);
    }
    with_options("-n 1e8");
    ck_assert_uint_eq(schedule_measurement(textbook_shown(), &(struct measure_options){ 0 },
                                           &(struct host){ UINT64_C(8) << 30, 2 })
                          .arrays,
                      2);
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
    assert_shows("worse: the hashing");
    assert_hides("chance");
}
END_TEST

START_TEST(the_interval_covers_where_false_positives_are_few)
{
    const double mean = 0.02 * pow(1.3, _i);
    const struct schedule schedule = { .filters = 1, .probes = 1000000, .exact_rate = mean / 1e6 };
    double covered = 0;
    for (uint64_t count = 0; count < 30; count++) {
        const struct tally tally = { .probes = 1000000, .false_positives = count, .filters = 1 };
        if (tally_conclude(&schedule, &tally, true).agreement == AGREES)
            covered += exp((double)count * log(mean) - mean - lgamma((double)count + 1));
    }
    ck_assert_double_ge(covered, 0.95);
}
END_TEST

START_TEST(one_lucky_false_positive_is_not_a_disagreement)
{
    const struct schedule schedule = { .filters = 1, .probes = 1000000, .exact_rate = 1e-8 };
    struct tally tally = { .probes = 1000000, .false_positives = 1, .filters = 1 };
    ck_assert_int_eq(tally_conclude(&schedule, &tally, true).agreement, NEARLY_AGREES);
    tally.false_positives = 4;
    ck_assert_int_eq(tally_conclude(&schedule, &tally, true).agreement, DISAGREES);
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
    tcase_add_test(tests, cgroup_limits_count_as_they_nest);
    tcase_add_test(tests, keys_work_during_a_measurement_and_escape_cancels_it);
}
