/* The documents against the program. */
#include "cli/options.h"
#include "explorer/bindings.h"
#include "maths/designs.h"
#include "support/driver.h"
#include "support/shell.h"
#include "systems/list.h"

/* The manual page with its \- escapes undone. */
static const char *manual(void)
{
    static char text[65536];
    char *end = text;
    for (const char *next = source_file("doc/bloomscope.1"); *next; next++) {
        if (next[0] != '\\' || next[1] != '-')
            *end++ = *next;
    }
    return text;
}

static void assert_keys_named(const char *text, const struct binding *bindings)
{
    for (; bindings->name; bindings++)
        assert_contains(text, text_of("\n.B %s\n", bindings->name).s);
}

START_TEST(the_manual_names_every_key)
{
    const char *text = manual();
    assert_keys_named(text, global_bindings);
    assert_keys_named(text, editing_bindings);
    for (int view = 0; view < VIEW_COUNT; view++)
        assert_keys_named(text, views[view]->bindings);
}
END_TEST

START_TEST(the_manual_names_every_option_and_choice)
{
    const char *text = manual();
    for (const struct option_row *row = option_rows; row < option_rows + OPTION_COUNT; row++) {
        for (int i = 0; i < MOST_NAMES && row->names[i]; i++)
            assert_contains(text, text_of("--%s", row->names[i]).s);
        for (int i = 0; row->choice && row->choice(i); i++)
            assert_contains(text, row->choice(i));
    }
}
END_TEST

/* If this fails: bloomscope --completion >src/cli/completion/bloomscope */
START_TEST(the_completion_is_the_one_that_the_program_writes)
{
    ck_assert_str_eq(shell("bloomscope --completion").out,
                     source_file("src/cli/completion/bloomscope"));
}
END_TEST

START_TEST(the_completion_offers_what_fits_the_place)
{
    static const char *const places[][2] = { { "--chart la", "ladder\n" },
                                             { "--view = de", "designs\n" },
                                             { "1M --bud", "--budget\n" },
                                             { "1M cass", "cassandra\n" },
                                             { "-n c", "\n" },
                                             { "--inspect a.bin cass", "\n" } };
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const struct sentence command =
            sentence_of("command -v bash >/dev/null || exit 77; bloomscope --completion | bash -c "
                        "'eval \"$(cat)\"; "
                        "COMP_WORDS=(bloomscope %s); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); "
                        "_bloomscope; echo ${COMPREPLY[*]}'",
                        places[i][0]);
        const struct ran ran = shell(command.s);
        ck_assert_msg(ran.status == 77 || strcmp(ran.out, places[i][1]) == 0, "%s: %s",
                      places[i][0], ran.out);
    }
}
END_TEST

static bool names_whole(const char *text, const char *name)
{
    for (const char *at = text; (at = strstr(at + 1, name));) {
        if (strchr(" \n(", at[-1]) && strchr(" \n,.;:)", at[strlen(name)]))
            return true;
    }
    return false;
}

/* NOLINTNEXTLINE(misc-no-recursion): JSON nests */
static void assert_members_named(const char *text, json_object *value)
{
    if (json_object_is_type(value, json_type_array)) {
        for (size_t i = 0; i < json_object_array_length(value); i++)
            assert_members_named(text, json_object_array_get_idx(value, i));
    } else if (json_object_is_type(value, json_type_object)) {
        json_object_object_foreach(value, name, member)
        {
            ck_assert_msg(names_whole(text, name), "the manual lacks %s", name);
            assert_members_named(text, member);
        }
    }
}

START_TEST(the_manual_names_every_json_member)
{
    static const char *const options[] = { "--view whatif",
                                           "--view libraries -n 5 -m 1kB -p 1%",
                                           "--view designs",
                                           "--measure -n 5",
                                           "--add a --other b --query c --practice 1",
                                           "--chart ladder --versus '-p 2%'",
                                           "-m 1000 --fill 30%",
                                           "--library redis --inserted 5M --budget 1kB",
                                           ("--keys " SOURCE_DIR "/README"),
                                           ("--inspect " SOURCE_DIR
                                            "/tests/data/filters/two-groups.parquet") };
    const char *text = strstr(manual(), ".SH JSON");
    *strstr(text, ".SH FORMULAS") = '\0';
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        with_options("%s", options[i]);
        assert_members_named(text, json());
    }
}
END_TEST

START_TEST(the_examples_of_the_manual_and_the_lecture_run)
{
    const char *lead = _i ? "\n    " : "\n.EX\n";
    int count = 0;
    for (const char *line = _i ? source_file("doc/teaching.md") : strstr(manual(), ".SH EXAMPLES");
         (line = strstr(line, lead)); count++) {
        line += strlen(lead);
        const struct sentence command = sentence_of("%.*s", (int)strcspn(line, "\n"), line);
        const struct ran ran = shell(command.s);
        ck_assert_msg(ran.status == 0 && ran.out[0] && !ran.err[0], "%s: %s", command.s, ran.err);
    }
    ck_assert_int_ge(count, 4);
}
END_TEST

START_TEST(every_system_and_design_is_documented)
{
    for (int i = 0; i < SYSTEM_COUNT; i++)
        assert_contains(source_file("doc/libraries.md"), text_of("`%s`", systems[i]->id).s);
    for (int i = 0; i < DESIGN_COUNT; i++)
        assert_contains(source_file("doc/designs.md"), text_of("`%s`", designs[i].id).s);
}
END_TEST

START_TEST(the_readme_shows_the_real_first_screen)
{
    start("redis 50M 0.1%");
    assert_contains(source_file("README"), screen());
}
END_TEST

void add_manual_tests(TCase *tests)
{
    tcase_add_test(tests, the_manual_names_every_key);
    tcase_add_test(tests, the_manual_names_every_option_and_choice);
    tcase_add_test(tests, the_completion_is_the_one_that_the_program_writes);
    tcase_add_test(tests, the_completion_offers_what_fits_the_place);
    tcase_add_test(tests, the_manual_names_every_json_member);
    tcase_add_loop_test(tests, the_examples_of_the_manual_and_the_lecture_run, 0, 2);
    tcase_add_test(tests, every_system_and_design_is_documented);
    tcase_add_test(tests, the_readme_shows_the_real_first_screen);
}
