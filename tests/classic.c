#include "maths/classic.h"
#include "maths/exact.h"
#include "support/driver.h"
#include "support/tsv.h"

static void assert_count(const struct tsv *table, const char *column, double actual)
{
    const double expected = tsv_number(table, column);
    ck_assert_msg(expected < 1e12 ? actual == expected : fabs(actual / expected - 1) < 1e-12,
                  "row %d: %s is %.0f, not %.0f", table->rows_read, column, actual, expected);
}

START_TEST(every_reference_row_matches)
{
    struct tsv table;
    for (tsv_open(&table, "classic"); tsv_next(&table);) {
        struct sentence options = { "" };
        for (const char *letter = "npmk"; *letter; letter++) {
            const char *given = tsv_text(&table, text_of("%c", *letter).s);
            if (given)
                sentence_add(&options, " -%c %s", *letter, given);
        }
        with_options("%s", options.s);
        json_object *root = json();
        assert_count(&table, "items", json_number(root, "/items"));
        assert_count(&table, "bits", json_number(root, "/bits"));
        assert_count(&table, "hashes", json_number(root, "/hashes"));
        assert_close(json_number(root, "/rate"), tsv_number(&table, "rate"), 1e-10);
        assert_close(json_number(root, "/exact_rate"), tsv_number(&table, "exact_rate"), 1e-10);
        if (tsv_text(&table, "guaranteed_bits"))
            assert_count(&table, "guaranteed_bits", json_number(root, "/guaranteed/bits"));
    }
}
END_TEST

/* The law of the number of set bits, built one throw at a time. */
static double rate_by_throwing(unsigned items, unsigned bits, unsigned hashes)
{
    double law[301] = { 1 };
    for (unsigned thrown = 0; thrown < items * hashes; thrown++) {
        for (unsigned set = bits; set > 0; set--)
            law[set] = (law[set] * set + law[set - 1] * (bits - set + 1)) / bits;
        law[0] = 0;
    }
    double rate = 0;
    for (unsigned set = 1; set <= bits; set++)
        rate += law[set] * pow((double)set / bits, hashes);
    return rate;
}

START_TEST(the_exact_rate_equals_a_direct_count)
{
    uint64_t seed = 1;
    for (int i = 0; i < 600; i++) {
        const unsigned items = (unsigned)random_scale(&seed, 1, 30);
        const unsigned bits = (unsigned)random_scale(&seed, 1, 300);
        const unsigned hashes = (unsigned)random_scale(&seed, 1, 257);
        assert_close(exact_rate(items, bits, hashes), rate_by_throwing(items, bits, hashes), 1e-11);
    }
    assert_close(exact_rate(1, 2, 20), rate_by_throwing(1, 2, 20), 1e-13);
}
END_TEST

/* Goel and Gupta's upper bound. */
static double exact_rate_ceiling(uint64_t items, uint64_t bits, unsigned hashes)
{
    return bits > 1 ? classic_rate((double)items + 0.5, (double)(bits - 1), hashes) : 1;
}

START_TEST(the_exact_rate_stays_under_its_ceiling)
{
    uint64_t seed = 7;
    for (int i = 0; i < 3000; i++) {
        const uint64_t items = (uint64_t)random_scale(&seed, 1, 1e5);
        const uint64_t bits = (uint64_t)ceil((double)items * random_scale(&seed, 0.1, 3000));
        const unsigned hashes = (unsigned)random_scale(&seed, 1, 257);
        ck_assert_double_le(exact_rate(items, bits, hashes),
                            exact_rate_ceiling(items, bits, hashes) * (1 + 1e-10));
    }
}
END_TEST

static double rate_at_load(uint64_t items, const double *bits)
{
    return classic_rate((double)items, *bits, 7);
}

struct crossing {
    double bits, level;
};

static bool is_over_level(uint64_t items, const void *context)
{
    const struct crossing *crossing = context;
    return rate_at_load(items, &crossing->bits) > crossing->level;
}

START_TEST(a_crossing_is_the_first_number_over_the_level)
{
    uint64_t seed = 8;
    for (int i = 0; i < 2000; i++) {
        const double bits = random_scale(&seed, 1, 1e13);
        const double level = random_scale(&seed, 1e-30, 0.99);
        const uint64_t high = (uint64_t)random_scale(&seed, 1, 1e15);
        const struct crossing crossing = { bits, level };
        const uint64_t found = search_least(is_over_level, &crossing, 1, high / 2, high);
        ck_assert(found == high + 1 || rate_at_load(found, &bits) > level);
        ck_assert(found == 1 || rate_at_load(found - 1, &bits) <= level);
    }
}
END_TEST

START_TEST(the_guaranteed_size_is_the_least_over_every_k)
{
    uint64_t seed = 2;
    for (int i = 0; i < 60; i++) {
        const uint64_t items = (uint64_t)random_scale(&seed, 1, i % 2 ? 20 : 1e9);
        const double target = random_scale(&seed, i % 3 ? 1e-6 : 1e-30, 0.99);
        const struct sizing sure = exact_guarantee(items, target, 0);
        ck_assert(exact_rate(items, sure.size, sure.hashes) <= target);
        for (unsigned hashes = 1; hashes <= 120; hashes++)
            ck_assert(exact_rate(items, sure.size - 1, hashes) > target);
    }
}
END_TEST

START_TEST(a_rate_equal_to_its_target_meets_it)
{
    ck_assert_uint_eq(exact_guarantee(1, 0.01, 1).size, 100);
    ck_assert_uint_eq(exact_guarantee(1, 0.625, 2).size, 2);
    ck_assert_uint_eq(exact_guarantee(3, 0.271, 1).size, 10);
}
END_TEST

START_TEST(solving_memory_then_items_gives_the_items_back)
{
    uint64_t seed = 3;
    for (int i = 0; i < 300; i++) {
        const uint64_t items = (uint64_t)random_scale(&seed, 1, 1e12);
        const double target = random_scale(&seed, 1e-12, 0.5);
        const unsigned hashes = 3 + (unsigned)random_below(&seed, 40);
        const uint64_t bits = classic_bits(items, target, hashes);
        ck_assert(classic_rate((double)items, (double)bits, hashes) <= target * (1 + 1e-12));
        ck_assert_uint_eq(classic_capacity(bits, target, hashes), items);
    }
}
END_TEST

START_TEST(the_rate_rises_with_items_and_falls_with_bits)
{
    uint64_t seed = 4;
    for (int i = 0; i < 1000; i++) {
        const uint64_t items = (uint64_t)random_scale(&seed, 1, 1e9);
        const uint64_t bits = 1 + (uint64_t)((double)items * random_scale(&seed, 0.5, 200));
        const unsigned hashes = (unsigned)random_scale(&seed, 1, 100);
        const double rate = exact_rate(items, bits, hashes);
        ck_assert(rate * (1 + 1e-12) >= classic_rate((double)items, (double)bits, hashes));
        ck_assert(exact_rate(items + 1, bits, hashes) * (1 + 1e-12) >= rate);
        ck_assert(exact_rate(items, bits + 1, hashes) <= rate * (1 + 1e-12));
    }
}
END_TEST

START_TEST(a_miss_is_graded_by_how_much_it_shows)
{
    ck_assert_int_eq(verdict_of(0.0100004, 0.01), VERDICT_MET);
    ck_assert_int_eq(verdict_of(0.01001, 0.01), VERDICT_NEAR);
    ck_assert_int_eq(verdict_of(0.01049, 0.01), VERDICT_NEAR);
    ck_assert_int_eq(verdict_of(0.01051, 0.01), VERDICT_MISSED);
    ck_assert_int_eq(verdict_of(0.9, 0), VERDICT_NONE);
}
END_TEST

void add_classic_tests(TCase *tests)
{
    tcase_add_test(tests, every_reference_row_matches);
    tcase_add_test(tests, the_exact_rate_equals_a_direct_count);
    tcase_add_test(tests, the_exact_rate_stays_under_its_ceiling);
    tcase_add_test(tests, a_crossing_is_the_first_number_over_the_level);
    tcase_add_test(tests, the_guaranteed_size_is_the_least_over_every_k);
    tcase_add_test(tests, a_rate_equal_to_its_target_meets_it);
    tcase_add_test(tests, solving_memory_then_items_gives_the_items_back);
    tcase_add_test(tests, the_rate_rises_with_items_and_falls_with_bits);
    tcase_add_test(tests, a_miss_is_graded_by_how_much_it_shows);
}
