#include "explorer/keys.h"
#include "support/driver.h"
#include "views/demo.h"

START_TEST(a_filter_for_exercises_is_shown_bit_for_bit)
{
    start("--view lab -n 3 -m 10 -k 2");
    assert_shows("Full size: m = 10, k = 2");
    assert_shows("0  1  2  3  4  5  6  7  8  9");
    press("ccat{Enter}");
    assert_shows("definitely not. Bit");
    press("wcat{Enter}ccat {Enter}");
    assert_shows("really was added");
    press("wcat{Enter}");
    assert_shows("0 new");
    assert_shows("1 of 3");
    ck_assert_uint_eq(demo_of(&app)->filter.answers[TRUE_NEGATIVE], 1);
    ck_assert_uint_eq(demo_of(&app)->filter.answers[TRUE_POSITIVE], 1);
}
END_TEST

START_TEST(a_scale_model_keeps_the_bits_per_item)
{
    start("--view lab");
    assert_shows("scale model");
    const struct small_filter *filter = &demo_of(&app)->filter;
    assert_close((double)filter->shape.bits / filter->shape.capacity, 9.585, 0.01);
    press("f");
    ck_assert_uint_eq(filter->items, filter->shape.capacity);
    assert_close((double)small_filter_bits_set(filter) / filter->shape.bits, 0.518, 0.1);
    press("x");
    assert_shows("A false positive");
    assert_shows("set by \"");
    press("t");
    ck_assert_uint_eq(filter->answers[FALSE_NEGATIVE], 0);
    press("fr");
    ck_assert_uint_eq(small_filter_bits_set(filter), 0);
}
END_TEST

START_TEST(clearing_bits_loses_members_where_counters_do_not)
{
    start("--view lab");
    press("ffd{Enter}");
    const struct small_filter_damage damage = small_filter_damage(&demo_of(&app)->filter);
    ck_assert_uint_gt(damage.lost, 0);
    ck_assert_uint_eq(damage.lost_with_counters, 0);
    press("t");
    ck_assert_uint_eq(demo_of(&app)->filter.answers[FALSE_NEGATIVE], damage.lost);
}
END_TEST

START_TEST(words_survive_a_change_of_shape)
{
    start("--view lab");
    press("wkept{Enter}{Right}");
    explorer_resize(&app, 132, 43);
    press("ckept{Enter}");
    assert_shows("really was added");
}
END_TEST

START_TEST(words_are_only_ever_text)
{
    start("--view lab");
    press("wq%s%n漢é");
    explorer_handle(&app, (struct event){ EV_PASTE, "\033[2J\1" });
    assert_hides("\033");
    press("{Enter}");
    ck_assert(!app.done);
    assert_shows("\"q%s%n漢é\\u001b[2J\\u0001\"");
}
END_TEST

void add_lab_tests(TCase *tests)
{
    tcase_add_test(tests, a_filter_for_exercises_is_shown_bit_for_bit);
    tcase_add_test(tests, a_scale_model_keeps_the_bits_per_item);
    tcase_add_test(tests, clearing_bits_loses_members_where_counters_do_not);
    tcase_add_test(tests, words_survive_a_change_of_shape);
    tcase_add_test(tests, words_are_only_ever_text);
}
