/* Learn, read as a student with a calculator would read it. */
#include "maths/exact.h"
#include "support/driver.h"
#include "support/shell.h"
#include "views/learn/pages.h"

#include <ctype.h>
#include <limits.h>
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
    const bool percent = *at == '%';
    at += percent;
    return length ? strtod(digits, NULL) / (percent ? 100 : 1) : NAN;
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

static double product(void)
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

static double sum(void)
{
    const double value = product();
    return skip("+ ") ? value + product() : skip("- ") ? value - product() : value;
}
/* NOLINTEND(misc-no-recursion) */

/* A page with every answer shown, and no line wrapped. */
static const char *page_text(lesson_writer *write)
{
    static char text[16384];
    struct canvas canvas = { .ascii = true };
    ck_assert(canvas_reset(&canvas, 400, 30));
    struct pen pen = pen_on(canvas_region(&canvas));
    write(&(struct page){ &pen, textbook_shown(), .printed = true, .reveals = INT_MAX });
    FILE *out = fmemopen(text, sizeof text, "w");
    canvas_write(&canvas, out);
    fclose(out);
    canvas_free(&canvas);
    return text;
}

/* The first number that follows these words. */
static double after(const char *text, const char *words)
{
    assert_contains(text, words);
    at = strstr(text, words) + strlen(words);
    at += strcspn(at, "0123456789");
    return number();
}

/* A step starts a line, or follows "m =" or "rate =".  Returns how many the page has. */
static int check_steps(const char *text)
{
    int steps = 0;
    for (const char *start = text + 4; *start; start++) {
        if ((strncmp(start - 4, "\n   ", 4) != 0 || *start == ' ') &&
            strncmp(start - 4, "m = ", 4) != 0 && strncmp(start - 4, "e = ", 4) != 0)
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

static void check_rate(const char *text, const struct textbook *filter)
{
    ck_assert_int_eq(check_steps(text), 3);
    ck_assert(
        after(text, "The exact rate is") >=
        after(strstr(text, "))^"), filter->rate > 1e-300 && filter->rate < 0.9999 ? "= " : " "));
}

static void check_best_hashes(const char *text, const struct textbook *filter)
{
    ck_assert_int_eq(check_steps(text), 1);
    const unsigned best = (unsigned)after(text, "lowest at");
    const double least = exact_rate(filter->items, filter->bits, best);
    for (unsigned k = best - (best > 1); k <= best + (best < MAX_HASHES); k++)
        ck_assert(exact_rate(filter->items, filter->bits, k) >= least * (1 - 1e-9));
}

static double rate_at(const char *text, double q)
{
    const char *row = strstr(text, text_of("q = %.2f", q).s);
    assert_close(after(row, "product"), log(q) * log(1 - q), 0.02);
    return after(row, "rate");
}

static void check_half(const char *text, const struct textbook *filter)
{
    assert_close(rate_at(text, 0.1), rate_at(text, 0.9), 1e-3);
    assert_close(rate_at(text, 0.25), rate_at(text, 0.75), 1e-3);
    ck_assert(rate_at(text, 0.1) >= rate_at(text, 0.25) &&
              rate_at(text, 0.25) >= rate_at(text, 0.5));
    assert_close(rate_at(text, 0.5), fmax(pow(0.5, filter->ideal_hashes), 1e-300), 1e-3);
}

static void check_size(const char *text, const struct textbook *filter)
{
    ck_assert_int_eq(check_steps(text), 2);
    const double p = after(text, "p =");
    assert_contains(text, filter->target > 0 ? "Your target is" : "Say the target is");
    const double each = after(text, "> That is");
    assert_close(after(text, "Only"), each + after(text, "the same"), 0.01);
    assert_close(each, after(text, "this one takes") * log2(1 / p), 0.01);

    const uint64_t fewest = (uint64_t)after(text, "meet the target are");
    const unsigned hashes = (unsigned)after(strstr(text, "The fewest"), "k =");
    const uint64_t fewer = fewest - 1 - fewest / 1000000000;
    ck_assert(exact_rate(filter->items, fewest, hashes) <= p * (1 + 1e-9));
    ck_assert(fewer == 0 || exact_rate(filter->items, fewer,
                                       exact_best_hashes(filter->items, fewer)) > p * (1 - 1e-9));
    const double formula = after(strstr(text, "\n   -"), "^2 =");
    if (!strstr(text, "No: it rests on shortcuts"))
        ck_assert((double)fewest <= formula);
    else if (!strstr(text, "a shade more"))
        ck_assert_msg((double)fewest > formula && after(text, "gives") > p, "%s", text);
}

static void check_hash_width(const char *text, const struct textbook *filter)
{
    ck_assert_int_eq(check_steps(text), 3);
    const double p = after(strstr(text, "in all:"), ") x");
    const double width = after(strstr(text, "   log2("), ") =");
    ck_assert(-expm1(-(double)filter->items / pow(2, width + 0.05)) <= p / 100);
}

static const struct {
    lesson_writer *write;
    void (*check)(const char *text, const struct textbook *filter);
} claims[] = { { write_rate, check_rate },
               { write_best_hashes, check_best_hashes },
               { write_half, check_half },
               { write_size, check_size },
               { write_hash_width, check_hash_width } };

START_TEST(what_a_page_says_of_its_numbers_is_true)
{
    static const char *const awkward[] = { "",
                                           "-p 50%",
                                           "-n 1",
                                           "-k 1",
                                           "-n 3 -m 16",
                                           "-n 1 -m 1",
                                           "-n 1 -m 2^62",
                                           "-n 1e15 -m 1",
                                           "-p 99.9%",
                                           "10M 0.1%",
                                           "-n 1B -m 8e9 -k 1" };
    uint64_t seed = seed_from_environment();
    for (size_t round = 0; round < 150; round++) {
        if (!(round < COUNT_OF(awkward) ? try_options("%s", awkward[round])
                                        : take_random_plan(&seed)))
            continue;
        const char *text = page_text(claims[_i].write);
        claims[_i].check(text, textbook_shown());
        assert_well_worded(text);
    }
}
END_TEST

START_TEST(the_fixed_pages_have_the_right_figures_whatever_the_inputs)
{
    with_options("-n 1B -m 8e9 -k 1");
    ck_assert_int_eq(check_steps(page_text(write_examples)), 4);
    assert_contains(page_text(write_examples), "66,314,451");
    assert_contains(page_text(write_problem),
                    "76.3 MiB, at 80 bytes each. A Bloom filter takes 1.14 MiB");
    const char *text = page_text(write_myths);
    assert_close(after(text, "in place of 7, the rate is"), pow(1 - exp(-28 / 9.585059), 28), 0.03);
    assert_close(after(text, "half the bits: a rate of"), pow(1 - exp(-14 / 9.585059), 7), 0.03);
    assert_close(after(text, "for an added key,"), 9.99 / 10.99, 0.01);
    assert_contains(text, "For a given k only n/m");
    assert_contains(text, "3.058% against 3.519%");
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

/* What shows after that many answers on a page, and not before the last of them. */
static const struct {
    const char *page;
    int reveals;
    const char *shown;
} answers[] = {
    { "idea", 1, "no, for certain" },
    { "idea", 2, "false positive\n" },
    { "by-hand", 1, "29 mod 11 = 7" },
    { "by-hand", 2, "81 mod 11 = 4" },
    { "by-hand", 5, "no, for certain" },
    { "by-hand", 8, "false positive\n" },
    { "best-k -n 3 -m 16", 1, "lowest at 3" },
    { "rate", 2, "Bits set" },
    { "best-k", 1, "ideal 6.64" },
    { "half", 1, "half" },
    { "size", 2, "Guaranteed" },
    { "deleting", 1, "false negative" },
    { "deleting", 2, "really was added" },
    { "deleting", 3, "Now \"7\" is a false" },
    { "two-filters", 1, "So no: the filter of 9" },
    { "poor-hashing", 1, "false positive\n query owl" },
    { "myths", 1, "False  Past" },
};

START_TEST(an_answer_waits_for_its_key)
{
    start(text_of("--page %s", answers[_i].page).s);
    for (int i = 1; i < answers[_i].reveals; i++)
        press(" ");
    assert_hides(answers[_i].shown);
    press("{Down}");
    assert_shows(answers[_i].shown);
    press("{Up}");
    assert_hides(answers[_i].shown);
}
END_TEST

START_TEST(the_measurements_bear_out_their_lesson)
{
    with_options("--page measuring");
    assert_contains(printed(), "worse than predicted");
    assert_contains(printed(), "double, seed 1");
    const struct measurement *results = app.lesson.by_scheme;
    ck_assert(results[HASH_IDEAL].agreement == AGREES && results[HASH_DOUBLE].agreement == AGREES);
    assert_close(results[HASH_32BIT].rate, 1e-4 + 1e6 / 0x1p32, 0.1);
    assert_lacks(command_line(), "--measure");
}
END_TEST

START_TEST(the_lesson_leaves_the_labs_measurement_alone)
{
    start("--page measuring --view lab -n 1000 --measure --seed 5");
    press("{F7}{F6}");
    assert_shows("seed 5");
}
END_TEST

START_TEST(a_page_says_when_its_filter_is_not_the_one_above)
{
    start(_i ? "learn redis --page rate" : "learn --page rate");
    ck_assert_int_eq(strstr(screen(), "not the one above") != NULL, _i);
    assert_shows("Ideal filter: n");
}
END_TEST

START_TEST(down_leads_through_pages_that_fit_a_projected_screen)
{
    start(_i ? "learn -n 123456789 -p 0.3%" : "learn --ascii");
    for (int page = 0; page < LESSON_COUNT - 1; page++) {
        assert_shows(lessons[page].title);
        for (int presses = 0; strstr(screen(), lessons[page].title); presses++) {
            ck_assert_int_lt(presses, 10);
            assert_hides("Down: more");
            assert_hides("earlier steps");
            ck_assert(lessons[page].follows_inputs == (strstr(screen(), "Results") != NULL));
            press("{Down}");
        }
        assert_contains(command_line(), lessons[page + 1].name);
    }
    press("{Enter}");
    assert_shows("Question 1 of");
}
END_TEST

START_TEST(the_first_page_takes_keys_at_once)
{
    start("learn");
    press("wzebra{Enter}{Esc}czebra{Enter}");
    assert_shows("really was added");
    press("{Down}7{Right}{Esc}{Down}");
    assert_hides("zebra");
    assert_shows("query owl");
    ck_assert(app.inputs.answer.question.target_by_default);
}
END_TEST

START_TEST(a_long_page_scrolls_before_it_turns)
{
    start_sized("--view learn", 40, 12);
    assert_shows("Down: more");
    press("{Down}{Down}");
    assert_shows("1/15");
    assert_shows("owl");
}
END_TEST

/* What the command's own JSON says, in the form of that question's answer. */
static struct text answer_by(const char *question, const char *command)
{
    with_options("%s", command + strlen("bloomscope "));
    json_object *root = json();
    if (strstr(question, "Then query")) {
        const double a = json_number(root, "/lab/steps/3/positions/0");
        const double b = json_number(root, "/lab/steps/3/positions/1");
        ck_assert(a != b);
        for (int i = 0; i < 3; i++) {
            const double c = json_number(root, text_of("/lab/steps/%d/positions/0", i).s);
            const double d = json_number(root, text_of("/lab/steps/%d/positions/1", i).s);
            ck_assert(fmin(a, b) != fmin(c, d) || fmax(a, b) != fmax(c, d));
        }
        return text_of("%s", json_text(root, "/lab/steps/3/answer"));
    }
    if (strstr(question, "Write out")) {
        struct text cells = { "" };
        for (size_t i = 0; i < json_object_array_length(json_at(root, "/lab/cells")); i++)
            cells.s[i] = json_text(root, text_of("/lab/cells/%zu", i).s)[0];
        return cells;
    }
    if (strstr(question, "are enough"))
        return text_of(strcmp(json_text(root, "/answer/verdict"), "missed") ? "true" : "false");
    if (strstr(question, "is lower with"))
        return text_of(json_number(root, "/answer/rate") < json_number(root, "/versus/rate")
                           ? "true"
                           : "false");
    if (strstr(question, "what is its"))
        return format_rate(json_number(root, "/rate"));
    if (strstr(question, "How many bits"))
        return text_of("%s", json_text(root, "/bits"));
    ck_assert_int_eq(json_number(root, "/hashes"),
                     exact_best_hashes(textbook_shown()->items, textbook_shown()->bits));
    return text_of("%s", json_text(root, "/hashes"));
}

START_TEST(a_question_is_answered_by_its_command)
{
    const uint64_t first = 1000 * seed_from_environment();
    int trues = 0;
    int maybes = 0;
    for (uint64_t seed = first; seed < first + 100; seed++) {
        start(text_of("--practice 6 --seed %s", format_digits(seed).s).s);
        json_object *list = json_object_get(json_at(json(), "/practice"));
        for (size_t i = 0; i < 6; i++) {
            press(text_of("%s{Enter}", json_text(json_object_array_get_idx(list, i), "/answer")).s);
            assert_shows("Right.");
            press("{PgDn}");
        }
        for (size_t i = 0; i < 6; i++) {
            json_object *item = json_object_array_get_idx(list, i);
            const struct text worked =
                answer_by(json_text(item, "/question"), json_text(item, "/command"));
            ck_assert_msg(strcmp(worked.s, json_text(item, "/answer")) == 0, "%s from %s", worked.s,
                          json_text(item, ""));
            trues += strcmp(worked.s, "true") == 0;
            maybes += strcmp(worked.s, "maybe") == 0;
        }
        json_object_put(list);
    }
    ck_assert(trues > 20 && trues < 80 && maybes > 20 && maybes < 80);
}
END_TEST

START_TEST(answers_are_marked_as_a_teacher_would)
{
    start("--practice 6 --seed 3");
    assert_hides("The answer is");
    press("0101{Enter}");
    assert_shows("Type all");
    press("\025{PgDn}");
    const double bits = json_number(json(), "/practice/1/answer");
    press(text_of("%.3g MB{Down}", bits / 8e6).s);
    assert_shows("Right.");

    press("{Down}{Down}");
    assert_shows("The answer is");
    press("{PgDn}99{Enter}");
    assert_shows("Not quite");
    press("{End}");
    press(text_of("%.2g{Enter}", strtod(json_text(json(), "/practice/5/answer"), NULL)).s);
    assert_shows("2 right out of 4");
    assert_shows("you got 2 of 6");
    press("{Enter}");
    assert_shows("Question 7 of 12");
}
END_TEST

START_TEST(answers_are_taken_as_students_write_them)
{
    start("--practice 6 --seed 7");
    press("{PgDn}67M{Enter}");
    assert_shows("Right.");
    const bool maybe = strcmp(json_text(json(), "/practice/2/answer"), "maybe") == 0;
    press("{PgDn}false positive{Enter}");
    assert_shows(maybe ? "Right." : "Not quite.");
    press("{PgDn}13.86{Enter}");
    assert_shows("round to the nearest");
    press("\025k=14{Enter}");
    assert_shows("Right.");
}
END_TEST

START_TEST(a_sheet_has_its_solutions_last_and_can_be_made_again)
{
    with_options("--practice 12");
    const char *sheet = printed();
    ck_assert_int_ge(check_steps(sheet), 8);
    ck_assert(strstr(sheet, "Q12") < strstr(sheet, "Solutions") &&
              strstr(sheet, "Solutions") < strstr(sheet, "bloomscope"));
    const char *again = shell(sentence_of("LC_ALL=C.UTF-8 %s", command_line()).s).out;
    ck_assert_str_eq(strstr(again, "Questions"), strstr(sheet, "Questions"));
}
END_TEST

START_TEST(a_page_that_hides_the_fields_lets_no_key_change_them)
{
    start("-n 1M -p 1% -k 3 --page idea");
    press("k{F7}");
    const unsigned revision = app.inputs.revision;
    press((const char *[]){ "{Left}", "5", "{Del}", "a", "s" }[_i]);
    assert_shows("This page has no fields.");
    ck_assert_uint_eq(app.inputs.revision, revision);
}
END_TEST

START_TEST(an_example_replaces_the_question_and_nothing_else)
{
    start("redis 5M --page examples --seed 7 --probes 1000");
    press("e");
    assert_contains(command_line(), "--seed 7");
    assert_contains(command_line(), "--probes 1");
    assert_lacks(command_line(), "redis");
}
END_TEST

void add_lesson_tests(TCase *tests)
{
    ADD_FOR_EACH(tests, what_a_page_says_of_its_numbers_is_true, claims);
    tcase_add_test(tests, the_fixed_pages_have_the_right_figures_whatever_the_inputs);
    tcase_add_loop_test(tests, no_view_says_one_bits, 0, 5);
    ADD_FOR_EACH(tests, an_answer_waits_for_its_key, answers);
    tcase_add_test(tests, the_measurements_bear_out_their_lesson);
    tcase_add_loop_test(tests, down_leads_through_pages_that_fit_a_projected_screen, 0, 2);
    tcase_add_test(tests, the_lesson_leaves_the_labs_measurement_alone);
    tcase_add_loop_test(tests, a_page_says_when_its_filter_is_not_the_one_above, 0, 2);
    tcase_add_test(tests, answers_are_taken_as_students_write_them);
    tcase_add_test(tests, the_first_page_takes_keys_at_once);
    tcase_add_loop_test(tests, a_page_that_hides_the_fields_lets_no_key_change_them, 0, 5);
    tcase_add_test(tests, an_example_replaces_the_question_and_nothing_else);
    tcase_add_test(tests, a_long_page_scrolls_before_it_turns);
    tcase_add_test(tests, a_question_is_answered_by_its_command);
    tcase_add_test(tests, answers_are_marked_as_a_teacher_would);
    tcase_add_test(tests, a_sheet_has_its_solutions_last_and_can_be_made_again);
}
