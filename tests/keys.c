/* --keys: counting the distinct lines of files and pipes. */
#include "files/distinct.h"
#include "support/child.h"
#include "support/driver.h"
#include "support/shell.h"

#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

static const struct {
    const char *maker;
    int lines, distinct;
} clean_counts[] = {
    { "printf 'a\\nb\\na\\n'", 3, 2 },
    { "printf 'a\\r\\nb\\r\\na'", 3, 2 },
    { "printf '\\357\\273\\277a\\n\\n\\r\\nb\\na\\r'", 3, 2 },
    { "printf 'a\\na \\nA\\n\\377\\376\\n'", 4, 4 },
    { "seq 250000; seq 1000", 251000, 250000 },
    /* Longer than a buffer, and than the part of a file that one thread takes. */
    { "for end in '\\n' '\\r\\n' 'y\\n'; do head -c 5000000 /dev/zero | tr '\\0' x; "
      "printf $end; done",
      3, 2 },
    { "for i in 1 2 3; do seq -f 'https://example.org/a/rather/long/path/%g' 100000; done", 300000,
      100000 },
};

START_TEST(small_counts_are_exact_however_the_file_was_saved)
{
    ck_assert_int_eq(shell(sentence_of("(%s) >keys", clean_counts[_i].maker).s).status, 0);
    with_options("--keys keys --keys keys");
    json_object *root = json();
    ck_assert_int_eq(json_number(root, "/keys/lines"), 2L * clean_counts[_i].lines);
    ck_assert_int_eq(json_number(root, "/keys/distinct"), clean_counts[_i].distinct);
    ck_assert_int_eq(json_number(root, "/items"), clean_counts[_i].distinct);
    ck_assert_str_eq(json_text(root, "/keys/exact"), "true");
    assert_contains(shell("cat keys | bloomscope --keys - --json").out,
                    text_of("\"distinct\": %d,", clean_counts[_i].distinct).s);
}
END_TEST

START_TEST(a_large_count_is_an_estimate_within_a_percent)
{
    ck_assert_int_eq(shell("(seq 1234567; seq 500000) >keys").status, 0);
    start("--keys keys");
    assert_close(json_number(json(), "/keys/distinct"), 1234567, 0.01);
    ck_assert_str_eq(json_text(json(), "/keys/exact"), "false");
    assert_shows("~1,2");
    assert_contains(printed(), "1,734,567");
}
END_TEST

START_TEST(merged_counts_equal_one_count)
{
    struct distinct whole;
    struct distinct halves[2];
    ck_assert(distinct_create(&whole) && distinct_create(&halves[0]) &&
              distinct_create(&halves[1]));
    uint64_t seed = seed_from_environment();
    for (int i = 0; i < 900000; i++) {
        const uint64_t hash = hash_remix(7, random_below(&seed, 2000000));
        distinct_add(&whole, &hash, 1);
        distinct_add(&halves[i % 5 == 0], &hash, 1);
    }
    distinct_merge(&halves[1], &halves[0]);
    ck_assert_double_eq(distinct_count(&halves[1]), distinct_count(&whole));
    assert_close(distinct_count(&whole), -2e6 * expm1(-0.45), 0.01);
    distinct_destroy(&whole);
    distinct_destroy(&halves[0]);
    distinct_destroy(&halves[1]);
}
END_TEST

static const char *const refusals[][2] = {
    { "seq 99 | gzip >keys", "zcat" },
    { "printf '\\377\\376a\\0\\n\\0b\\0\\n\\0' >keys", "iconv" },
    { "printf 'a\\0b\\0\\n\\0c\\0d\\0\\n\\0' >keys", "iconv" },
    { "printf 'PAR1\\025\\0a\\0\\n\\0b\\0\\n\\0' >keys", "Parquet" },
    { "printf '\\1\\0\\2\\0\\3\\0\\4\\0' >keys", "binary" },
    { ": >keys", "empty" },
    { "printf '\\r\\n\\n' >keys", "empty" },
    { "mkdir keys", "folder" },
    { ":", "No such file" },
    { "echo \"[$(seq -s, 2000)]\" >keys", "jq -r '.[]' FILE | bloomscope --keys -" },
    { "seq -s';' 2000 >keys", "tr ';' '\\n' <FILE" },
    { "seq 2000 | tr '\\n' '\\t' >keys", "tr '\\t' '\\n' <FILE" },
    { "(seq 2000000; printf 'a\\0b\\n'; seq 9) >keys", "NUL byte" },
};

START_TEST(what_would_count_wrongly_is_refused_with_its_cause)
{
    const struct ran ran = shell(sentence_of("%s; bloomscope --keys keys", refusals[_i][0]).s);
    ck_assert_int_eq(ran.status, 2);
    ck_assert_str_eq(ran.out, "");
    assert_contains(ran.err, "keys: ");
    assert_contains(ran.err, refusals[_i][1]);
}
END_TEST

START_TEST(an_empty_file_among_several_is_no_error)
{
    ck_assert_int_eq(shell(": >empty; echo >blank; seq 7 >keys").status, 0);
    with_options("--keys empty --keys keys --keys blank");
    ck_assert_int_eq(json_number(json(), "/keys/lines"), 7);
    ck_assert_int_eq(shell("bloomscope --keys empty --keys blank").status, 2);
    ck_assert_int_eq(shell("bloomscope --keys absent --keys keys").status, 2);
}
END_TEST

START_TEST(a_table_is_counted_by_whole_lines_and_says_so)
{
    ck_assert_int_eq(shell("seq 7 | tee keys >keys.CSV").status, 0);
    with_options("--keys keys.CSV");
    assert_contains(json_text(json(), "/notes"), "Whole lines");
    assert_contains(json_text(json(), "/notes"), "cut -d, -f1");
    with_options("--keys keys");
    assert_lacks(json_text(json(), "/notes"), "Whole lines");
}
END_TEST

START_TEST(a_file_that_shrinks_is_not_taken_for_complete)
{
    static char bytes[30000];
    ck_assert_int_eq(shell("seq 9000 >keys").status, 0);
    struct progress progress = { 0 };
    struct source source = { .progress = &progress };
    ck_assert(source_open(&source, "keys", 0) && truncate("keys", 20000) == 0);
    ck_assert_uint_eq(source_read(&source, 0, bytes, sizeof bytes), 20000);
    ck_assert(source.shrank && !source_refuse(&source, "Another cause."));
    assert_contains(source.problem.s, "ended early");
    source_close(&source);
}
END_TEST

START_TEST(q_stops_a_reading_and_leaves_the_terminal_as_it_was)
{
    ck_assert_int_eq(mkfifo("endless", 0600), 0);
    signal(SIGINT, SIG_DFL);
    struct child child = child_start((struct child_setup){
        .command = _i ? PROGRAM " --inspect endless" : PROGRAM " --keys endless",
        .environment = "",
        .columns = 80,
        .rows = 24 });
    FILE *endless = fopen("endless", "w");
    ck_assert(fputs("a\n", endless) >= 0 && fflush(endless) == 0);
    for (char shown[256] = ""; !strstr(shown, "Press q");)
        shown[child_read(&child, shown, sizeof shown - 1, 100)] = '\0';
    child_send(&child, "q");
    int status = 0;
    struct termios modes;
    ck_assert(waitpid(child.pid, &status, 0) > 0 && WIFSIGNALED(status));
    ck_assert_int_eq(WTERMSIG(status), SIGINT);
    ck_assert(tcgetattr(child.slave, &modes) == 0 && modes.c_lflag & ICANON &&
              modes.c_lflag & ECHO);
    fclose(endless);
}
END_TEST

void add_key_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, enter_scratch_folder, leave_scratch_folder);
    ADD_FOR_EACH(tests, small_counts_are_exact_however_the_file_was_saved, clean_counts);
    tcase_add_test(tests, a_large_count_is_an_estimate_within_a_percent);
    tcase_add_test(tests, merged_counts_equal_one_count);
    tcase_add_loop_test(tests, q_stops_a_reading_and_leaves_the_terminal_as_it_was, 0, 2);
    tcase_add_test(tests, an_empty_file_among_several_is_no_error);
    tcase_add_test(tests, a_table_is_counted_by_whole_lines_and_says_so);
    tcase_add_test(tests, a_file_that_shrinks_is_not_taken_for_complete);
    ADD_FOR_EACH(tests, what_would_count_wrongly_is_refused_with_its_cause, refusals);
}
