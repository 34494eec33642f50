#include "explorer/bindings.h"
#include "support/driver.h"

static const int sizes[][2] = { { 40, 12 }, { 40, 40 }, { 57, 17 },  { 71, 24 },  { 72, 19 },
                                { 80, 12 }, { 80, 24 }, { 132, 43 }, { 200, 60 }, { 500, 200 } };

START_TEST(the_answer_and_the_dot_show_at_every_size)
{
    start_sized("", sizes[_i][0], sizes[_i][1]);
    static const char *const parts[] = { "1,000,000", "9,585,059", "1.14 MiB", "1.004%",
                                         "●",         "q quit",    "100%" };
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        assert_shows(parts[i]);
    press("!");
    assert_shows("1,198,133 bytes");
}
END_TEST

START_TEST(the_first_screen_has_every_result)
{
    static const char *const parts[] = {
        "1,000,000  default", "1.14 MiB   solved", "1,198,133 bytes", "9.59 per item",
        "ideal 6.64",         "1 in 99.6",         "51.8%",           "9,592,957  bits, k = 7"
    };
    start("");
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        assert_shows(parts[i]);
    assert_hides("Exact rate");
    assert_hides("note");
    assert_hides("over target");
}
END_TEST

static const char *const echoes[][2] = {
    { "-n 1e7", "10,000,000  10 million" },
    { "-n 1e8", "100,000,000  100M" },
    { "-n 123456789012", "123,456,789,012  123bn" },
    { "-p 2.5e-9", "1 in 400M" },
    { "-p 1e-6", "1 in 1 million" },
};

START_TEST(a_long_input_keeps_its_echo)
{
    start(echoes[_i][0]);
    assert_shows(echoes[_i][1]);
}
END_TEST

static const char *const notes[][2] = {
    { "-p 70%", "would give 74%" },
    { "-n 1M -p 1% -m 1MiB", "Misses the 1% target" },
    { "-n 1M -p 1% -m 1MiB", "MISSES" },
    { "-n 300M", "2^31 bits" },
    { "-n 1B", "2^32 bits" },
    { "-n 1 -m 2 -k 2", "62.5%" },
    { "-n 1 -m 2 -k 2", "optimistic" },
    { "-n 1000 -m 1e6", "capped" },
    { "-n 1e9 -m 2147483647", "k = 2 would give" },
    { "-n 1 -m 1e9", "< 1e-300" },
};

START_TEST(notes_appear_when_they_matter)
{
    start(notes[_i][0]);
    assert_shows(notes[_i][1]);
}
END_TEST

START_TEST(a_miss_too_small_to_show_is_not_mentioned)
{
    start("-p 0.1%");
    assert_hides("over target");
    assert_shows("14,377,642");
}
END_TEST

START_TEST(every_note_can_be_reached_on_the_smallest_screen)
{
    start_sized("-n 1e10 -p 80%", 40, 12);
    assert_shows("! 3 notes");
    press("!{PgDn}{PgDn}{PgDn}");
    assert_shows("32-bit hash");
}
END_TEST

START_TEST(end_and_home_go_to_the_ends_of_the_help)
{
    start("");
    press("?{End}");
    assert_shows("What is solved");
    assert_hides("Down: more");
    press("{Home}");
    assert_shows("Down: more");
    ck_assert_int_eq(app.overlay_scroll, 0);
}
END_TEST

START_TEST(too_small_a_screen_keeps_the_state)
{
    start("");
    press("n25");
    explorer_resize(&app, 39, 12);
    assert_shows("needs 40x12");
    explorer_resize(&app, 80, 24);
    press("k");
    assert_shows("239,627");
}
END_TEST

/* The column of the dot in the plot, which comes after the slider's. */
static int dot_column(void)
{
    const char *text = screen();
    const char *dot = strrchr(text, '@');
    ck_assert(dot && dot != strchr(text, '@'));
    return (int)(dot - (const char *)memrchr(text, '\n', (size_t)(dot - text)));
}

START_TEST(the_axes_hold_still_until_the_dot_would_leave)
{
    start("--ascii");
    for (int step = 0, column = dot_column(); step < 10; step++) {
        press("{PgUp}");
        ck_assert_int_gt(dot_column(), column);
        column = dot_column();
        assert_shows("1e-10      1e-12");
        assert_shows("6 MiB +");
    }
    press("{PgUp}");
    assert_shows("1e-15");
    ck_assert_int_gt(dot_column(), 0);
}
END_TEST

START_TEST(ascii_is_pure_in_every_view)
{
    static const char *const stops[] = { "",          "v",       "v",    "v",    "v",
                                         "?",         "{Esc}!",  "{F3}", "{F4}", "{F5}",
                                         "{F6}fwé漢", "{Enter}", "{F7}" };
    start_sized("--ascii", sizes[_i][0], sizes[_i][1]);
    for (size_t i = 0; i < COUNT_OF(stops); i++) {
        press(stops[i]);
        const char *text = screen();
        while (*text == '\n' || (*text >= ' ' && *text <= '~'))
            text++;
        ck_assert_msg(!*text, "after %s: %.20s", stops[i], text);
    }
}
END_TEST

void add_screen_tests(TCase *tests)
{
    ADD_FOR_EACH(tests, the_answer_and_the_dot_show_at_every_size, sizes);
    tcase_add_test(tests, the_first_screen_has_every_result);
    ADD_FOR_EACH(tests, a_long_input_keeps_its_echo, echoes);
    ADD_FOR_EACH(tests, notes_appear_when_they_matter, notes);
    tcase_add_test(tests, a_miss_too_small_to_show_is_not_mentioned);
    tcase_add_test(tests, every_note_can_be_reached_on_the_smallest_screen);
    tcase_add_test(tests, end_and_home_go_to_the_ends_of_the_help);
    tcase_add_test(tests, too_small_a_screen_keeps_the_state);
    tcase_add_test(tests, the_axes_hold_still_until_the_dot_would_leave);
    ADD_FOR_EACH(tests, ascii_is_pure_in_every_view, sizes);
}
