/* Keys change the inputs; the command line that is left on quitting shows what they now are. */
#include "support/driver.h"

static const struct {
    const char *options, *keys, *command;
} stories[] = {
    { "", "{Right}", "-n 1000000 -p 0.5%" },
    { "", "{Left}{Left}{PgUp}", "-n 1000000 -p 0.5%" },
    { "", "{S-Right}{S-Right}{S-Left}", "-n 1000000 -p 0.1%" },
    { "", "0.3%{Enter}{Right}{Right}{Left}{Left}", "-n 1000000 -p 0.3%" },
    { "", "n5M{Enter}{Right}", "-n 5000000 -p 0.5%" },
    { "", "n1 million{Tab}1 in 1k{Down}", "-n 1000000 -p 0.1%" },
    { "", "k{Right}", "-n 1000000 -p 1% -m 9585059 -k 8" },
    { "", "k{Right}a", "-n 1000000 -p 1% -m 9585059" },
    { "", "k3{Enter}p{Right}", "-n 1000000 -p 0.5% -k 3" },
    { "", "m64MiB{Enter}", "-n 1000000 -p 1% -m 64MiB" },
    { "", "m64MiB{Esc}", "-n 1000000 -p 1%" },
    { "", "m64MiB{Enter}s", "-p 1% -m 64MiB" },
    { "", "m{Enter}{Enter}", "-n 1000000 -p 1%" },
    { "", "m10bpk{Enter}n{Right}", "-n 2000000 -p 1% -m 10bpk" },
    { "-k 3", "k{Enter}\025{Enter}", "-n 1000000 -p 1%" },
    { "-m 1MiB", "n5{Enter}", "-n 5 -p 1%" },
    { "-m 1MiB", "m{Right}", "-p 1% -m 1.5MiB" },
    { "-n 5 -m 100", "{Right}", "-n 5 -p 0.5%" },
    { "-n 1e15", "n{Right}{PgUp}", "-n 1000000000000000 -p 1%" },
    { "", "n{Enter}{Home}{Del}25{End}{BS}{BS}{BS}{BS}{Enter}", "-n 25000 -p 1%" },
    { "", "n12 abc\027k\001{Right}.\005{Enter}", "-n 1200 -p 1%" },
    { "", "{F4}{Down}{Down}{Right}", "-n 1000000 -p 0.5% --view libraries --library redis" },
    { "", "{F3}{Right}{F2}v", "-n 1000000 -p 1% --inserted 1200000 --view plot --chart hashes" },
    { "", "{Tab}{Tab}{Tab}{Right}<", "-n 2000000 -p 1% --view learn" },
};

START_TEST(keys_lead_to_these_inputs)
{
    start(stories[_i].options);
    press(stories[_i].keys);
    const struct sentence command = sentence_of("%s", command_line());
    ck_assert_str_eq(command.s + strlen("bloomscope "), stories[_i].command);

    const struct textbook before = app.inputs.textbook;
    start(stories[_i].command);
    ck_assert_str_eq(command_line(), command.s);
    ck_assert(app.inputs.textbook.items == before.items &&
              app.inputs.textbook.bits == before.bits &&
              app.inputs.textbook.hashes == before.hashes);
}
END_TEST

static const char *const cycle_starts[] = {
    "", "-k 3", "-m 64MiB", "-n 500 -m 10bpk", "-n 7 -m 99 -p 2%", "-n 1e6 -m 3"
};

START_TEST(a_full_cycle_of_s_changes_nothing)
{
    start(cycle_starts[_i]);
    const struct sentence before = sentence_of("%s", command_line());
    const enum solved solved = app.inputs.solved;
    do
        press("s");
    while (app.inputs.solved != solved);
    ck_assert_str_eq(command_line(), before.s);
}
END_TEST

START_TEST(results_follow_each_keystroke)
{
    start("");
    press("n2");
    assert_shows(" 20 ");
    press("5");
    assert_shows(" 240 ");
    press("k");
    assert_shows("239,627");
}
END_TEST

START_TEST(bad_text_keeps_the_last_results_and_says_why)
{
    start("");
    press("n5x");
    assert_shows("stale");
    assert_shows("\"x\" is not a suffix");
    assert_shows(" 48 ");
    press("{Enter}{Down}");
    ck_assert(app.edit.active);
    press("{Esc}");
    assert_hides("stale");
    assert_shows("9,585,059");
}
END_TEST

START_TEST(an_answer_past_a_limit_names_it)
{
    start("-p 1e-30 -k 2 -n 1");
    press("n1e9");
    assert_shows("limit of 2^62 bits");
}
END_TEST

START_TEST(a_change_of_what_is_solved_is_announced)
{
    start("");
    press("m64MiB");
    assert_shows("Now solving the rate");
    assert_shows("55,965,125");
}
END_TEST

void add_input_tests(TCase *tests)
{
    ADD_FOR_EACH(tests, keys_lead_to_these_inputs, stories);
    ADD_FOR_EACH(tests, a_full_cycle_of_s_changes_nothing, cycle_starts);
    tcase_add_test(tests, results_follow_each_keystroke);
    tcase_add_test(tests, bad_text_keeps_the_last_results_and_says_why);
    tcase_add_test(tests, an_answer_past_a_limit_names_it);
    tcase_add_test(tests, a_change_of_what_is_solved_is_announced);
}
