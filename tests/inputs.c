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
    { "", "m64MiB{Enter}", "-p 1% -m 64MiB" },
    { "", "m{Right}", "-n 1000000 -p 1% -m 1.5MiB" },
    { "", "m8{Enter}", "-n 1 -p 1% -m 8" },
    { "", "m8{Enter}n3{Enter}", "-n 3 -m 8" },
    { "", "k3{Enter}", "-n 1000000 -p 1% -k 3" },
    { "cassandra", "n640M{Enter}m1GiB{Enter}", "-n 640000000 -m 1GiB --library cassandra" },
    { "redis 1M 1% 2MiB", "{F3}2M{Enter}",
      "-n 1000000 -p 1% --budget 2MiB --library redis --inserted 2000000 --view whatif" },
    { "redis 1M 1% 2MiB --budget 1MiB", "{F3}2M{Enter}",
      "-n 1000000 -p 1% --budget 1MiB --library redis --inserted 2000000 --view whatif" },
    { "--budget 2MiB", "m3MiB{Enter}{Right}", "-n 1000000 -p 1% --budget 4MiB" },
    { "", "m64MiB{Esc}", "-n 1000000 -p 1%" },
    { "", "m{Right}s", "-p 1% -m 1.5MiB" },
    { "", "m{Enter}{Enter}", "-n 1000000 -p 1%" },
    { "", "m10bpk{Enter}n{Right}", "-n 2000000 -m 10bpk" },
    { "-k 3", "k{Enter}\025{Enter}", "-n 1000000 -p 1%" },
    { "-m 1MiB", "n5{Enter}", "-n 5 -m 1MiB" },
    { "-m 1MiB", "n{Left}", "-n 500000 -p 1% --budget 1MiB" },
    { "-m 1MiB", "m{Right}", "-p 1% -m 1.5MiB" },
    { "-n 5 -m 100", "{Right}", "-n 5 -p 0.5% --budget 100" },
    { "-n 1e15", "n{Right}{PgUp}", "-n 1000000000000000 -p 1%" },
    { "", "n{Enter}{Home}{Del}25{End}{BS}{BS}{BS}{BS}{Enter}", "-n 25000 -p 1%" },
    { "", "n12 abc\027k\001{Right}.\005{Enter}", "-n 1200 -p 1%" },
    { "", "{F4}{Down}{Down}{Enter}{Right}", "-n 1000000 -p 0.5% --library boost-bloom" },
    { "", "{F4}/cuck{Enter}{Enter}", "-n 1000000 -p 1% --library redis-cuckoo" },
    { "", "{F4}{End}{Enter}", "-n 1000000 -p 1% --library orc" },
    { "", "{F4}{Down} {Down}{Enter}", "-n 1000000 -p 1% --library guava-31" },
    { "", "{F4}o", "-n 1000000 -p 1% --view libraries --order size" },
    { "", "yrock{Enter}{Right}", "-n 1000000 -p 0.5% --library rocksdb" },
    { "", "y{Right}{Right}{Left}", "-n 1000000 -p 1% --library guava" },
    { "", "yredis{Esc}", "-n 1000000 -p 1%" },
    { "--library redis", "y{Enter}{Up}{Up}{Del}", "-n 1000000 -p 1%" },
    { "", "n1M{Enter}m64MiB{Enter}p{Right}", "-n 1000000 -p 0.5% --budget 64MiB" },
    { "", "n1M{Enter}m64MiB{Enter}p{Right}m{Del}", "-n 1000000 -p 0.5%" },
    { "--library redis --budget 2MiB", "s", "-n 1000000 -m 2MiB --library redis" },
    { "--library redis --budget 2MiB", "ss", "-p 1% -m 2MiB --library redis" },
    { "--library redis", "k3{Enter}", "-n 1000000 -p 1% -k 3 --library redis" },
    { "-m 4MiB -k 4 --fill 50%", "", "-m 4MiB -k 4 --fill 50% --view whatif" },
    { "--generations 300", "{F3}{Down}{Down}{Down}{Down}{Down}{Right}",
      "-n 1000000 -p 1% --generations 301 --view whatif" },
    { "-m 1MiB", "{F3}2M{Enter}", "-m 1MiB --inserted 2000000 --view whatif" },
    { "", "={Right}", "-n 1000000 -p 0.5% --versus '-p 1%'" },
    { "", "=m2MiB{Enter}yguava{Enter}",
      "-p 1% -m 2MiB --library guava --versus '-n 1000000 -m none --library ideal'" },
    { "", "={Right}=", "-n 1000000 -p 0.5%" },
    { "", "{F3}{Right}{F2}v", "-n 1000000 -p 1% --inserted 1200000 --view plot --chart hashes" },
    { "", "{Tab}{Tab}{Tab}{Tab}{Right}<", "-n 2000000 -p 1% --view learn" },
};

START_TEST(keys_lead_to_these_inputs)
{
    start(stories[_i].options);
    press(stories[_i].keys);
    const struct sentence command = sentence_of("%s", command_line());
    ck_assert_str_eq(command.s + strlen("bloomscope "), stories[_i].command);

    const struct answer before = app.inputs.answer;
    start(stories[_i].command);
    ck_assert_str_eq(command_line(), command.s);
    ck_assert(app.inputs.answer.items == before.items && app.inputs.answer.bytes == before.bytes &&
              app.inputs.answer.rate == before.rate);
}
END_TEST

static const char *const cycle_starts[] = { "",
                                            "-k 3",
                                            "-m 64MiB",
                                            "-n 500 -m 10bpk",
                                            "-n 7 -m 99 -p 2%",
                                            "-n 1e6 -m 3",
                                            "--library redis",
                                            "--budget 3MiB",
                                            "--library guava -m 1MiB",
                                            "--library rocksdb -m 10bpk" };

START_TEST(a_full_cycle_of_s_changes_nothing)
{
    start(cycle_starts[_i]);
    const struct sentence before = sentence_of("%s", command_line());
    const enum solved solved = app.inputs.answer.solved;
    do
        press("s");
    while (app.inputs.answer.solved != solved);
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
    assert_shows("A number should come last");
    assert_shows("n items   5x");
    ck_assert_uint_eq(app.inputs.answer.items, 5);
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
    assert_shows("Now solving items");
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
