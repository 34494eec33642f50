#include "maths/designs.h"
#include "maths/blocks.h"
#include "support/driver.h"
#include "support/tsv.h"

static json_object *design_row(const char *id)
{
    size_t index = 0;
    while (index < DESIGN_COUNT && strcmp(designs[index].id, id) != 0)
        index++;
    return json_at(json(), text_of("/designs/%zu", index).s);
}

START_TEST(every_reference_row_matches)
{
    struct tsv table;
    for (tsv_open(&table, "designs"); tsv_next(&table);) {
        with_options("--view designs -n %s -p %s", tsv_text(&table, "n"), tsv_text(&table, "p"));
        json_object *row = design_row(tsv_text(&table, "design"));
        ck_assert_msg(json_number(row, "/bits") == tsv_number(&table, "bits") &&
                          json_number(row, "/parameter") == tsv_number(&table, "parameter"),
                      "row %d: %s", table.rows_read, json_object_to_json_string(row));
        assert_close(json_number(row, "/rate"), tsv_number(&table, "rate"), 1e-9);
    }
}
END_TEST

START_TEST(each_meets_the_target_and_none_beats_the_bound)
{
    uint64_t seed = 9;
    for (int i = 0; i < 60; i++) {
        const double target = random_scale(&seed, 1e-12, 0.5);
        with_options("-n %.0f -p %.17g", random_scale(&seed, 1, 1e13), target);
        struct design_size sizes[DESIGN_COUNT];
        designs_size(textbook_shown(), sizes);
        for (int design = 0; design < DESIGN_COUNT; design++) {
            ck_assert_ptr_null(sizes[design].out_of_range);
            ck_assert(sizes[design].rate <= target * (1 + 1e-12));
            ck_assert(sizes[design].bits >= sizes[DESIGN_COUNT - 1].bits);
        }
    }
}
END_TEST

START_TEST(no_k_makes_a_blocked_filter_smaller)
{
    uint64_t seed = 10;
    for (int i = 0; i < 40; i++) {
        with_options("--view designs -n %.0f -p %.3g", random_scale(&seed, 500, 1e9),
                     random_scale(&seed, 1e-12, 0.5));
        const uint64_t blocks =
            (uint64_t)json_number(design_row("blocked512"), "/bits") / CACHE_LINE_BITS;
        for (unsigned hashes = 1; hashes <= CACHE_LINE_MAX_HASHES && blocks > 1; hashes++)
            ck_assert(blocks_cache_line_rate(textbook_shown()->items, blocks - 1, hashes) >
                      textbook_shown()->target);
    }
}
END_TEST

START_TEST(outside_a_model_there_is_no_number)
{
    with_options("--view designs -p 1e-13");
    assert_contains(printed(), "Too few designs are modelled here");
    ck_assert_str_eq(json_object_get_string(json_at(design_row("xor"), "/status")), "out_of_range");
    ck_assert_ptr_null(json_at(design_row("xor"), "/bits"));
    ck_assert(json_number(design_row("classic"), "/bits") ==
              json_number(json(), "/guaranteed/bits"));
    assert_contains(printed(), "modelled only from 50% to 1e-12");
}
END_TEST

void add_design_tests(TCase *tests)
{
    tcase_add_test(tests, every_reference_row_matches);
    tcase_add_test(tests, each_meets_the_target_and_none_beats_the_bound);
    tcase_add_test(tests, no_k_makes_a_blocked_filter_smaller);
    tcase_add_test(tests, outside_a_model_there_is_no_number);
}
