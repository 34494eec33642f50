/* The Lab's small filter, by options and by keys. */
#include "explorer/bindings.h"
#include "support/driver.h"
#include "support/shell.h"
#include "views/lab/exercise.h"

#define BOARD "-m 11 --hash-fn '(3x+2) mod 11' --hash-fn 'x^2 mod 11' "

static const char *list_at(const char *path)
{
    return json_object_to_json_string_ext(json_at(json(), path), JSON_C_TO_STRING_PLAIN);
}

static const struct small_filter *filter(void)
{
    return &exercise_of(&app)->filter;
}

START_TEST(the_exercise_on_the_board_works_by_options_and_by_keys)
{
    start(_i ? "--view lab -n 3 -m 11" : BOARD "--add 4,7,9 --query 2,1");
    if (_i)
        press(
            "g(3x+2) mod 11{Enter}x^2 mod 11{Enter}{Esc}w4 7{Enter}9{Enter}{Esc}c2, 1{Enter}{Esc}");
    ck_assert_str_eq(list_at("/lab/cells"), "[0,1,0,1,1,1,0,1,0,0,0]");
    ck_assert_str_eq(list_at("/lab/steps/2/positions"), "[7,4]");
    ck_assert_str_eq(json_text(json(), "/lab/steps/3/answer"), "no");
    ck_assert_str_eq(json_text(json(), "/lab/steps/4/outcome"), "false_positive");
    assert_shows("│ 0 │ 1 │ 0 │ 1 │ 1 │ 1 │");
    assert_shows("(3*1+2) mod 11 = 5 mod 11 = 5");
    assert_contains(printed(), "bit 5 was set by \"4\", 1 by \"7\"");
    assert_contains(printed(), "9^2 mod 11 = 81 mod 11 = 4");
    assert_lacks(printed(), "Press");
    assert_contains(command_line(), "--hash-fn 'x^2 mod 11' --add 4,7,9 --query 2,1");
}
END_TEST

static const struct {
    const char *function, *key;
    int position; /* among 13 */
} hashed[] = {
    { "h2(x) = x^2 % m", "5", 12 },
    { "floor(x/10)", "57", 5 },
    { "h₁(k) = (k·13) mod m", "4", 0 },
    { "⌊x / 3⌋", "-7", 10 },
    { "2x + 3 mod 7", "9", 0 },
    { "x mod 5 + 1", "9", 5 },
    { "2*x + 3 % 2", "4", 9 },
    { "3x² (mod 7)", "3", 6 },
    { "2(x+1)x", "2", 12 },
    { "x", "a", 97 % 13 },
    { "-x^2", "2", 9 },
    { "2^x^2", "2", 3 },
    { "key >> 2", "21", 5 },
    { "len(x)", "héron", 5 },
    { "first(x)", "cat", 99 % 13 },
    { "(x mod 11 + x mod 7) mod 13", "20", 2 },
    { "1 + x mod 4 + x mod 3", "7", 5 },
    { "7 - x mod 7", "14", 7 },
    { "9 - x mod 7", "14", 2 },
    { "3x + 2 mod 11 mod 5", "6", 4 },
    { "x mod 4 + x mod 3 (mod 2)", "7", 0 },
    { "(x mod 4) + x mod 3", "7", 1 },
    { "(3 \\cdot x^{2} + 1) \\bmod 11", "2", 2 },
    { "x xor x >> 2", "21", 16 % 13 },
    { "x xor 12 mod 5", "5", 4 },
    { "2^x mod 11", "97", 7 },
    { "x^x mod m + 1", "99", 6 },
    { "ascii(x)", "cat", (99 + 97 + 116) % 13 },
    { "digitsum(x) + digitsum(x^2)", "19", (10 + 10) % 13 },
    { "h(i) = 2i + 1", "4", 9 },
    { "(2654435761 x) mod 2^32", "3", 3668339987U % 13 },
};

START_TEST(functions_read_as_exercises_print_them)
{
    with_options("-m 13 --hash-fn '%s' --add %s", hashed[_i].function, hashed[_i].key);
    ck_assert_int_eq(json_number(json(), "/lab/steps/0/positions/0"), hashed[_i].position);
}
END_TEST

START_TEST(the_working_shows_the_brackets_that_mod_took)
{
    with_options("-m 13 --hash-fn '(x mod 11 + x mod 7) mod 13' --hash-fn '2x + 3 mod 7' --hash-fn "
                 "'7 - x mod 7' --add 20");
    assert_contains(printed(), "((20 mod 11) + (20 mod 7)) mod 13");
    assert_contains(printed(), "(2x + 3) mod 7 = (2*20 + 3) mod 7 = 43 mod 7 = 1");
    assert_contains(printed(), "7 - (x mod 7) = 7 - (20 mod 7) = 1");
}
END_TEST

static const char *const refusals[][2] = {
    { "-m 11 --hash-fn x+1 --add cat", "whole number or one letter" },
    { "-m 11 --hash-fn '5/(x-4)' --query 4", "divides by zero" },
    { "-m 11 --hash-fn x^x --add 99", "overflows" },
    { "-m 11 --hash-fn x --add 99999999999999999999", "overflows" },
    { "-m 11 --hash-fn 'ax + b'", "\"ax + b\"" },
    { "-m 11 --hash-fn 'x + y'", "two variables" },
    { "-m 11 --hash-fn '(x'", "bracket" },
    { "-m 11 -k 3 --hash-fn x", "number of hash functions" },
    { "--hash-fn x --add 1", "needs m" },
    { "--add \"$(seq -s '' 50)\"", "64 characters" },
    { "--add \"$(seq -s , 2001)\"", "2,000 steps" },
    { "--add ,", "no key" },
    { "--add '{4, 7'", "lacks its }" },
    { "--add '4, 7]'", "lacks its [" },
    { "--add '\"cat, dog'", "quote is left open" },
    { "--add '\"a b\" \"c d\"'", "a comma is missing" },
    { "--add a..e", "whole numbers" },
    { "--add 1.5..3", "whole numbers" },
    { "-m 11 --hash-fn '(h1(x)+1) mod m'", "h1 is not known" },
    { "-m 11 --hash-fn 'h(x) + 1'", "h is not known" },
    { "--add 1..2001", "range is too long" },
    { "--add 1..99999999999999999999", "range is too long" },
    { "--add 1..1500 --query 1..1500", "2,000 steps" },
    { "--add 9..1", "upwards" },
    { "--add '{1, 2, ..., 9}'", "1..100" },
    { "--array 01x1", "Cells are digits" },
    { "--array 1,-1", "Cells are digits" },
    { "--array 1,,0", "Cells are digits" },
    { "--array 1,16", "stops at 15" },
    { "--array 0101 -m 5", "number of cells" },
    { "--array 0101 --positions a=1,4", "outside the array" },
    { "-m 8 --positions a=99999999999999999999", "outside" },
    { "-m 8 --positions a", "cat=3,5" },
    { "-m 8 --positions a=1 --positions a=2", "already" },
    { "-m 8 --positions a=1 --add a,b", "No positions are given for the key \"b\"" },
    { "--positions a=1", "give -m" },
    { "-m 8 --hash-fn 'x + i'", "needs -k" },
    { "-m 8 -k 2 --hash-fn 'x + i' --hash-fn x", "no other" },
    { "--page 16", "1 to 15" },
    { "--page mths", "myths" },
    { "--practice 0", "1 to 100" },
};

START_TEST(a_bad_exercise_is_refused_with_its_cause)
{
    const struct ran ran = shell(sentence_of("bloomscope %s", refusals[_i][0]).s);
    ck_assert_int_eq(ran.status, 2);
    assert_contains(ran.err, refusals[_i][1]);
}
END_TEST

static const char *const exercises[][3] = {
    { "--array 000101 --hash-fn x --add 7", "/lab/cells", "[0,1,0,1,0,1]" },
    { "--array '0001 01'", "/lab/cells", "[0,0,0,1,0,1]" },
    { "--array '[2, 0, 12]' --hash-fn x --delete 3,1", "/lab/cells", "[1,0,12]" },
    { "--array '2 0 12'", "/lab/cells", "[2,0,12]" },
    { "--array 1,0,1 --counting --hash-fn x --add 0", "/lab/cells", "[2,0,1]" },
    { "--add 'a b' -m 5 --positions 'a b={0, 4}' --positions c=1,2", "/lab/cells", "[1,0,0,0,1]" },
    { "-m 7 --hash-fn x --add '{2..4, 6}'", "/lab/cells", "[0,0,1,1,1,0,1]" },
    { "-m 7 --hash-fn x --add -2..-1", "/lab/cells", "[0,0,0,0,0,1,1]" },
    { "-m 4 --hash-fn 'len(x)' --add '{a},{bc}'", "/lab/cells", "[1,0,0,1]" },
    { "-m 11 -k 3 --hash-fn 'h_i(x) = x + ix^2' --add 2", "/lab/steps/0/positions", "[6,10,3]" },
    { "-m 4 --hash-fn 'len(x)' --add '{\"cat\", “ox”}'", "/lab/cells", "[0,0,1,1]" },
    { "-m 4 --hash-fn 'len(x)' --add '[cat,ox]'", "/lab/cells", "[0,0,1,1]" },
    { "-m 5 --hash-fn 'len(x)' --add '\"a..e\",\"\"a\"\",\":)\"'", "/lab/cells", "[0,0,1,1,1]" },
    { "-m 9 --hash-fn 'len(x)' --add '[“Smith, J”, \"a,b\", c]'", "/lab/cells",
      "[0,1,0,1,0,0,0,0,1]" },
    { "-m 9 --hash-fn 'len(x)' --add '“a\",b”'", "/lab/cells", "[0,0,0,0,1,0,0,0,0]" },
    { "--add 04 " BOARD "--query 4", "/lab/steps/1/outcome", "\"true_positive\"" },
    { BOARD "--add 4 --query +04", "/lab/steps/1/outcome", "\"true_positive\"" },
    { "-m 64 -k 2 --add 04 --query 4", "/lab/steps/1/outcome", "\"true_negative\"" },
    { "-m 2n --hash-fn x --add 1..3", "/lab/cells", "[0,1,1,1,0,0]" },
    { "-m 3 --counting --hash-fn x --add 1,2 --other 4", "/lab/union", "[0,2,1]" },
};

START_TEST(an_exercise_is_taken_as_printed_and_comes_back)
{
    with_options("%s", exercises[_i][0]);
    ck_assert_str_eq(list_at(exercises[_i][1]), exercises[_i][2]);
    json_object *again = json_tokener_parse(shell(sentence_of("%s --json", command_line()).s).out);
    ck_assert(json_object_equal(json_at(again, "/lab"), json_at(json(), "/lab")));
    json_object_put(again);
}
END_TEST

START_TEST(long_keys_do_not_cut_the_account_of_an_intersection)
{
    const struct ran ran = shell(
        "k() { for i in 0 1 2 3 4 5 6 7; do printf \"$1%.0s\" $(seq 60); printf $i,; done; }; "
        "bloomscope -m 32 -k 3 --counting --add $(k é) --other $(k ü) --print | tr '\\n' ' '");
    assert_contains(ran.out, "in B), and so on.");
}
END_TEST

START_TEST(an_array_too_small_for_the_usual_rate_opens)
{
    start("lab -m 16 -k 2");
    assert_shows("m = 16, k = 2");
}
END_TEST

START_TEST(a_given_array_does_not_know_its_keys)
{
    with_options("--array 0110 --positions a=1,2 --positions b=0,1 --positions c=0,2 --query a,b "
                 "--add b --query c");
    ck_assert_str_eq(json_text(json(), "/lab/steps/0/answer"), "maybe");
    ck_assert_str_eq(json_text(json(), "/lab/steps/0/outcome"), "");
    ck_assert_str_eq(json_text(json(), "/lab/steps/1/outcome"), "true_negative");
    ck_assert_str_eq(json_text(json(), "/lab/steps/3/outcome"), "false_positive");
}
END_TEST

START_TEST(a_filter_by_hand_leads_with_its_own_tally)
{
    start(BOARD "--add 4,7,9 --query 0..21");
    assert_shows("5 of 11 bits set (45.5%). False positives: 5 of 19 absent-key queries");
    assert_shows("fill^k, which is 20.7%");
    assert_shows("earlier steps");
    assert_hides("Exact rate");
    assert_hides("e measure");
    press("!");
    assert_shows("5 of 11 bits set");
    assert_hides("Exact rate");
    press("{Esc}e");
    assert_shows("Nothing is measured for this exercise");
    assert_hides("e again");
}
END_TEST

/* Options, what their solution says, and what it must not. */
static const char *const stories[][3] = {
    { BOARD "--add 4,7,9 --delete 4,9", "bits 7 and 4: cleared. This loses no",
      "7 and 4: cleared. Now" },
    { BOARD "--counting --add 4,7 --delete 1,7", "except where it is 0",
      "1 and 5: each goes down by 1." },
    { BOARD "--add 4,7 --delete 4 --other 9", "every key that A or B", "just what adding" },
    { BOARD "--add 4,7,9 --query 1,1,1,2", "3 of 4 absent-key queries", "absent keys" },
    { BOARD "--add 4,9,10 --other 7,9", "bit 5 (\"4\"", "and so on" },
};

START_TEST(a_solution_says_only_what_happened)
{
    with_options("%s", stories[_i][0]);
    assert_contains(printed(), stories[_i][1]);
    assert_lacks(printed(), stories[_i][2]);
}
END_TEST

START_TEST(a_table_of_positions_has_no_samples_to_try)
{
    start_sized("--array 010110 --positions cat=1,4 --positions dog=0,3 --query cat,dog", 200, 24);
    assert_hides("t test");
    press(text_of("%c", "bftxe"[_i]).s);
    assert_shows("only the keys of --positions");
    assert_hides("press t");
}
END_TEST

START_TEST(the_footer_offers_no_measurement_that_cannot_be_made)
{
    start_sized(_i ? "--view lab --library rocksdb-ribbon" : "--view lab", 200, 24);
    ck_assert_int_eq(strstr(screen(), "e measure") == NULL, _i);
    ck_assert_int_eq(strstr(screen(), "h hashing") == NULL, _i);
}
END_TEST

START_TEST(a_test_meets_false_positives_and_counts_one_load)
{
    start("--view lab");
    press("ft");
    const unsigned *tested = exercise_of(&app)->tested;
    ck_assert_uint_gt(tested[FALSE_POSITIVE], 10);
    press("f");
    assert_shows("False positives  0");
    press("tt");
    ck_assert_uint_eq(tested[FALSE_POSITIVE] + tested[TRUE_NEGATIVE], 5000);
}
END_TEST

START_TEST(counters_delete_safely_unless_misused)
{
    with_options(BOARD "--add 4,7 --delete 4 --query 7");
    ck_assert_str_eq(json_text(json(), "/lab/steps/3/outcome"), "false_negative");
    with_options(BOARD "--counting --add 4,7 --delete 4,2 --query 7,4");
    ck_assert_str_eq(list_at("/lab/cells"), "[0,1,0,0,0,1,0,0,0,0,0]");
    ck_assert_str_eq(json_text(json(), "/lab/steps/4/outcome"), "true_positive");
    with_options(BOARD "--counting --add 4,7,9 --delete 1 --query 7");
    ck_assert_str_eq(json_text(json(), "/lab/steps/4/outcome"), "false_negative");
    assert_contains(printed(), "belonged to other keys");
    with_options("-m 3 --counting --hash-fn x --hash-fn x --add 1,1");
    ck_assert_str_eq(list_at("/lab/cells"), "[0,4,0]");
    with_options("-m 3 --counting --hash-fn x --hash-fn x --add 1,1,1,1,1,1,1,1,4 --delete "
                 "1,1,1,1,1,1,1,1 --query 4");
    assert_contains(printed(), "overflowed");
    ck_assert_str_eq(json_text(json(), "/lab/steps/17/outcome"), "false_negative");
}
END_TEST

START_TEST(an_intersection_can_hold_bits_of_no_common_key)
{
    start(BOARD "--add 4,9 --other 7,9");
    ck_assert_str_eq(list_at("/lab/union"), "[0,1,0,1,1,1,0,1,0,0,0]");
    ck_assert_str_eq(list_at("/lab/intersection"), "[0,0,0,0,1,1,0,1,0,0,0]");
    assert_contains(printed(), "(\"4\" in A");
    assert_lacks(printed(), "errs more");
    start_sized(BOARD "--add 4,9,10 --other 7,9 --query 10", 200, 40);
    assert_contains(printed(), "errs more");
    assert_shows("Query \"10\" in A");
    assert_shows("B says no, the union maybe");
}
END_TEST

START_TEST(a_scale_model_keeps_the_bits_per_item)
{
    start("--view lab");
    assert_shows("scale model");
    assert_close((double)filter()->shape.bits / filter()->shape.capacity, 9.585, 0.01);
    press("f");
    ck_assert_uint_eq(filter()->items, filter()->shape.capacity);
    assert_close((double)small_filter_cells_set(filter()) / filter()->shape.bits, 0.518, 0.1);
    press("x");
    assert_shows("false positive");
    assert_shows("set by \"");
    press("t");
    assert_shows("0 got a false no");
    press("--");
    ck_assert_uint_eq(small_filter_cells_set(filter()), 0);
}
END_TEST

START_TEST(a_weak_hash_shows_in_the_count_and_can_be_dropped)
{
    start("--view lab");
    press("flt");
    ck_assert_uint_lt(small_filter_cells_set(filter()), 10);
    ck_assert_uint_gt(exercise_of(&app)->tested[FALSE_POSITIVE], 1000);
    press("ll");
    assert_shows("k = 7");
}
END_TEST

START_TEST(arrows_keep_a_hand_set_m_and_the_keys)
{
    start(_i ? "--view lab -m 40 -p 5%" : "--view lab -n 3 -m 40");
    press("wkept{Enter}quail{Enter}{Esc}{Right}{Left}n{Right}k{Right}");
    explorer_resize(&app, 132, 43);
    ck_assert(!app.done);
    assert_shows("m = 40");
    press("ckept{Enter}");
    assert_shows("really was added");
}
END_TEST

START_TEST(the_grid_marks_as_new_just_the_bits_that_were_clear)
{
    /* Too many cells for the board.  Bit 0 is set by the array, or else cleared by 50. */
    start(sentence_of("--array 1%0149d --hash-fn x%%50 --hash-fn x%%50+1 --add 0", 0).s);
    assert_shows("0 = + · ·");
    start("-m 150 --hash-fn x%50 --hash-fn x%50+1 --add 0 --delete 50 --add 100");
    assert_shows("0 + + · ·");
}
END_TEST

START_TEST(a_window_that_is_too_small_still_has_a_filter)
{
    start_sized("--view lab -m 20 -n 3", 20, 5);
    press("f");
    explorer_resize(&app, 80, 24);
    assert_shows("Added 3 sample keys");
}
END_TEST

START_TEST(keys_are_only_ever_text)
{
    start("--view lab -n 3 -m 20");
    press("wq%s%n漢é'$(x)");
    explorer_handle(&app, (struct event){ EV_PASTE, "\033[2J\1" });
    assert_hides("\033");
    press("{Enter}");
    assert_shows("\"q%s%n漢é'$(x)\\u001b[2J\\u0001\"");
    const char *command = command_line();
    assert_lacks(command, "\033");
    assert_contains(shell(sentence_of("%s --json", command).s).out,
                    "\"q%s%n漢é'$(x)\\u001b[2J\\u0001\"");
}
END_TEST

void add_lab_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_exercise_on_the_board_works_by_options_and_by_keys, 0, 2);
    ADD_FOR_EACH(tests, functions_read_as_exercises_print_them, hashed);
    tcase_add_test(tests, the_working_shows_the_brackets_that_mod_took);
    ADD_FOR_EACH(tests, a_bad_exercise_is_refused_with_its_cause, refusals);
    ADD_FOR_EACH(tests, an_exercise_is_taken_as_printed_and_comes_back, exercises);
    ADD_FOR_EACH(tests, a_solution_says_only_what_happened, stories);
    tcase_add_loop_test(tests, a_table_of_positions_has_no_samples_to_try, 0, 5);
    tcase_add_test(tests, long_keys_do_not_cut_the_account_of_an_intersection);
    tcase_add_test(tests, an_array_too_small_for_the_usual_rate_opens);
    tcase_add_test(tests, a_given_array_does_not_know_its_keys);
    tcase_add_test(tests, a_filter_by_hand_leads_with_its_own_tally);
    tcase_add_loop_test(tests, the_footer_offers_no_measurement_that_cannot_be_made, 0, 2);
    tcase_add_test(tests, a_test_meets_false_positives_and_counts_one_load);
    tcase_add_test(tests, counters_delete_safely_unless_misused);
    tcase_add_test(tests, an_intersection_can_hold_bits_of_no_common_key);
    tcase_add_test(tests, a_scale_model_keeps_the_bits_per_item);
    tcase_add_test(tests, a_weak_hash_shows_in_the_count_and_can_be_dropped);
    tcase_add_loop_test(tests, arrows_keep_a_hand_set_m_and_the_keys, 0, 2);
    tcase_add_test(tests, the_grid_marks_as_new_just_the_bits_that_were_clear);
    tcase_add_test(tests, a_window_that_is_too_small_still_has_a_filter);
    tcase_add_test(tests, keys_are_only_ever_text);
}
