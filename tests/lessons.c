/* Learn, read as a student with a calculator would read it. */
#include "support/driver.h"
#include "text/format.h"
#include "views/learn/pages.h"

#include <ctype.h>
#include <stdio.h>

/* A calculator of its own, which gives NAN at anything but numbers. */
static const char *at;
static double sum(void);

static bool skip(const char *word)
{
    at += strspn(at, " ");
    const bool found = strncmp(at, word, strlen(word)) == 0;
    at += found ? strlen(word) : 0;
    return found;
}

static double number(void)
{
    char digits[64] = "";
    size_t length = 0;
    for (;
         isdigit(*at) || (length && *at && strchr(".,e", *at) && isdigit(at[1 + (at[1] == '-')])) ||
         (length && *at == '-' && at[-1] == 'e');
         at++) {
        if (*at != ',')
            digits[length++] = *at;
    }
    return length ? strtod(digits, NULL) / (*at == '%' ? 100 : 1) : NAN;
}

/* NOLINTBEGIN(misc-no-recursion): brackets nest */
static double factor(void)
{
    double value;
    if (skip("-"))
        return -factor();
    if (skip("ln"))
        return log(factor());
    if (skip("log2"))
        return log2(factor());
    /* A double cannot hold 1 - 1/m. */
    if (skip("(1 - 1/")) {
        value = log1p(-1 / number());
        return skip(")^") ? exp(value * factor()) : NAN;
    }
    if (skip("1 - e^"))
        return -expm1(factor());
    if (skip("(")) {
        value = sum();
        value = skip(")") ? value : NAN;
    } else {
        value = number();
    }
    return skip("^") ? pow(value, factor()) : value;
}

static double sum(void)
{
    double value = factor();
    for (;;) {
        if (skip("x "))
            value *= factor();
        else if (skip("/"))
            value /= factor();
        else
            return value;
    }
}
/* NOLINTEND(misc-no-recursion) */

static const char *page_text(int page)
{
    static char text[16384];
    struct canvas canvas = { .ascii = true };
    ck_assert(canvas_reset(&canvas, 400, 20));
    struct pen pen = pen_on(canvas_region(&canvas));
    lessons[page].write(&pen, textbook_shown());
    FILE *out = fmemopen(text, sizeof text, "w");
    canvas_write(&canvas, out);
    fclose(out);
    canvas_free(&canvas);
    return text;
}

/* A step starts a line, or follows "m =" or "is".  Returns how many the page has. */
static int check_steps(const char *text)
{
    int steps = 0;
    for (const char *start = text + 4; *start; start++) {
        if (strncmp(start - 4, "\n   ", 4) != 0 && strncmp(start - 4, "m = ", 4) != 0 &&
            strncmp(start - 4, " is ", 4) != 0)
            continue;
        at = start;
        const double worked = sum();
        const int bounded = skip("< ") ? -1 : skip(">");
        if (isnan(worked) || !(bounded || skip("= ")))
            continue;
        const double printed = number();
        const bool right = bounded       ? bounded * (worked - printed) >= 0
                           : skip("bit") ? fabs(printed - ceil(worked)) <= 1e-12 * worked
                                         : fabs(printed - worked) <= 1e-3 * worked;
        ck_assert_msg(right, "%.12g from: %.100s", worked, start);
        steps++;
    }
    return steps;
}

static void assert_well_worded(const char *text)
{
    static const char *const slips[] = { " 1 bits", " 1 items", " 1 tests", " 1 bytes", " 1 hashes",
                                         "nan",     "inf",      ":-",       "-0%" };
    for (size_t i = 0; i < COUNT_OF(slips); i++)
        assert_lacks(text, slips[i]);
}

static bool take_random_plan(uint64_t *seed)
{
    const double items = floor(random_scale(seed, 1, random_below(seed, 2) ? 20 : 1e15));
    struct sentence options = sentence_of("-n %.0f", items);
    if (random_below(seed, 3))
        sentence_add(&options, " -p %.2e",
                     random_scale(seed, random_below(seed, 2) ? 1e-30 : 0.01, 0.99));
    if (random_below(seed, 2))
        sentence_add(&options, " -m %.0f", ceil(items * random_scale(seed, 0.05, 3000)));
    if (random_below(seed, 2))
        sentence_add(&options, " -k %.0f", floor(random_scale(seed, 1, 256)));
    return try_options("%s", options.s);
}

START_TEST(every_printed_step_gives_its_printed_result)
{
    static const int steps[LESSON_COUNT] = { 0, 0, 3, 2, 2, 1, 0, 3, 0, 0, 0, 0, 2 };
    static const char *const awkward[] = {
        "",          "-p 50%",       "-n 1",         "-k 1",    "-n 3 -m 16",
        "-n 1 -m 1", "-n 1 -m 2^62", "-n 1e15 -m 1", "-p 99.9%"
    };
    uint64_t seed = seed_from_environment();
    for (size_t round = 0; round < 150; round++) {
        if (!(round < COUNT_OF(awkward) ? try_options("%s", awkward[round])
                                        : take_random_plan(&seed)))
            continue;
        for (int page = 0; page < LESSON_COUNT; page++) {
            const char *text = page_text(page);
            ck_assert_msg(check_steps(text) == steps[page], "%s", text);
            assert_well_worded(text);
        }
    }
}
END_TEST

START_TEST(no_view_says_one_bits)
{
    static const char *const names[] = { "plot", "whatif", "libraries", "designs", "lab" };
    start_sized(text_of("-n 1 -m 1 --view %s", names[_i]).s, 200, 60);
    assert_well_worded(screen());
    assert_well_worded(printed());
}
END_TEST

START_TEST(the_best_k_of_a_tiny_filter_is_the_exact_one)
{
    start_sized("-n 3 -m 16 --page 4", 160, 40);
    assert_shows("best k = 3");
    assert_contains(page_text(BEST_HASHES_LESSON), "lowest at 3.");
}
END_TEST

START_TEST(each_page_fits_a_projected_screen_and_follows_the_arrows)
{
    static char before[16384];
    start(text_of("--page %d -n 123456789 -p 0.3%%", _i + 1).s);
    assert_shows(lessons[_i].title);
    assert_hides("Down: more");
    snprintf(before, sizeof before, "%s", page_text(_i));
    press("{Left}{Left}{Left}");
    ck_assert_str_ne(before, page_text(_i));
    ck_assert(_i == 0 || strstr(command_line(), text_of("--page %d", _i + 1).s));
    with_options("--view learn");
    assert_contains(printed(), lessons[_i].title);
}
END_TEST

START_TEST(a_long_page_scrolls_before_it_turns)
{
    start_sized("--view learn", 40, 12);
    assert_shows("Down: more");
    press("{Down}");
    assert_shows("1/13");
    assert_shows("the filter");
}
END_TEST

void add_lesson_tests(TCase *tests)
{
    tcase_add_test(tests, every_printed_step_gives_its_printed_result);
    tcase_add_loop_test(tests, no_view_says_one_bits, 0, 5);
    tcase_add_test(tests, the_best_k_of_a_tiny_filter_is_the_exact_one);
    tcase_add_loop_test(tests, each_page_fits_a_projected_screen_and_follows_the_arrows, 0,
                        LESSON_COUNT);
    tcase_add_test(tests, a_long_page_scrolls_before_it_turns);
}
