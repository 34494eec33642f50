/* RANDOM_KEYS=N sets how many keys the random test presses, and RANDOM_SEED its seed. */
#include "explorer/bindings.h"
#include "support/driver.h"
#include "systems/list.h"
#include "views/lab/experiment.h"
#include "views/learn/pages.h"
#include "views/plot/charts.h"
#include "views/view.h"

#include <ctype.h>
#include <stdlib.h>

/* A grouped number that has lost digits, such as 9,585,0. */
static bool has_cut_number(const char *text)
{
    /* A practice question ends in a command, whose lists of keys are no numbers. */
    const char *command = strstr(text, "bloomscope -");
    for (const char *comma = text; (comma = strchr(comma, ',')) && (!command || comma < command);
         comma++) {
        const size_t digits = strspn(comma + 1, "0123456789");
        if (comma > text && isdigit((unsigned char)comma[-1]) && digits != 0 && digits != 3)
            return true;
    }
    return false;
}

static bool has_infinity(const char *text)
{
    while ((text = strstr(text, " inf")) && text[4] == 'e') /* inferred */
        text++;
    return text != NULL;
}

static void assert_sane(const char *text)
{
    if (strstr(text, "nan") || has_infinity(text) || strstr(text, "(null)") || has_cut_number(text))
        ck_abort_msg("%s:\n%.7000s", command_line(), text);
}

static uint64_t from_environment(const char *name, uint64_t otherwise)
{
    const char *text = getenv(name);
    return text ? strtoull(text, NULL, 10) : otherwise;
}

static void press_something(uint64_t *seed)
{
    static const char letters[] =
        "0123456789.,e%MBk^-/ npmkasv<>?!uoigwcbfxdrtyz=\001\005\025\027\f";
    static const char *const pastes[] = { "1e15",    "1e-30",  "2^62",   "256",   "99.9999%",
                                          "漢\033é́", "1bpk",   "1",      "redis", "parquet",
                                          "leveldb", "cuckoo", "ribbon", "hbase", "tokenbf" };
    const uint64_t choice = random_below(seed, 100);
    if (choice < 45)
        explorer_handle(
            &app, (struct event){ .key = EV_UP + (uint32_t)random_below(seed, EV_PASTE - EV_UP) });
    else if (choice < 88)
        explorer_handle(
            &app,
            (struct event){ .key = (uint32_t)letters[random_below(seed, sizeof letters - 1)] });
    else if (choice < 93)
        explorer_handle(&app,
                        (struct event){ EV_PASTE, pastes[random_below(seed, COUNT_OF(pastes))] });
    else if (choice < 97)
        press(app.edit.invalid ? "{Esc}" : "{Enter}");
    else if (choice < 99)
        explorer_resize(&app, 38 + (int)random_below(seed, 100), 11 + (int)random_below(seed, 35));
    else
        explorer_resize(&app, (int)random_scale(seed, 1, 501), (int)random_scale(seed, 1, 201));
}

START_TEST(random_keys_break_nothing)
{
    uint64_t seed = seed_from_environment() << 32;
    const uint64_t keys = from_environment("RANDOM_KEYS", 10000);
    unsigned visited = 0;
    start("--probes 1000");
    for (uint64_t i = 0; i < keys; i++) {
        press_something(&seed);
        experiment_stop(&app);
        visited |= 1U << app.view;
        const char *text = screen();
        if (!app.edit.active && app.view != VIEW_LAB &&
            !view_stands_alone(&app)) /* the user's own text may be anything */
            assert_sane(text);
    }
    ck_assert_uint_eq(visited, (1U << VIEW_INSPECT) - 1);
}
END_TEST

START_TEST(random_keys_break_nothing_in_an_inspection)
{
    uint64_t seed = seed_from_environment() << 32;
    start("--probes 1000 --inspect " SOURCE_DIR "/tests/data/filters");
    for (uint64_t i = from_environment("RANDOM_KEYS", 10000) / 4; i > 0; i--) {
        if (i % 8 == 0)
            press("{Esc}{F8}");
        press_something(&seed);
        experiment_stop(&app);
        const char *text = screen();
        if (!app.edit.active && app.view != VIEW_LAB)
            assert_sane(text);
    }
}
END_TEST

static void show_in_every_form(const char *options)
{
    static const int sizes[][2] = { { 40, 12 }, { 80, 24 }, { 200, 60 } };
    for (int view = 0; view < VIEW_INSPECT; view++) {
        const struct sentence line = sentence_of("%s --view %s", options, views[view]->name);
        const int pages = view == VIEW_PLOT ? CHART_COUNT : view == VIEW_LEARN ? LESSON_COUNT : 2;
        for (size_t size = 0; size < COUNT_OF(sizes); size++) {
            start_sized(line.s, sizes[size][0], sizes[size][1]);
            for (int page = 0; page < (size == 1 ? pages : 1); page++) {
                assert_sane(screen());
                press(view == VIEW_PLOT ? "v" : view == VIEW_LAB ? "fx" : "{PgDn}");
            }
        }
        with_options("%s", line.s);
        json();
        assert_sane(printed());
    }
}

static const char *const corner_items[] = { "", "-n 1", "-n 1000", "-n 1e15" };

START_TEST(the_corners_of_every_input_show_in_every_form)
{
    static const char *const rates[] = { "", "-p 1e-30", "-p 0.9999999999999999" };
    static const char *const memories[] = { "", "-m 1", "-m 2^62", "-m 1e-15bpk" };
    static const char *const hashes[] = { "", "-k 1", "-k 256" };
    static const char *const uses[] = { "",
                                        "--inserted 1e15 --growth 1 --filters 1e15 --key-size 1TiB",
                                        "--fill 0.9999999999999999 --hash-bits 1 --hit-share 1",
                                        "--inserted 1e15 --growth 32768 --hash-bits 512",
                                        "--bits-set 0 --hit-share 0 --key-size 1",
                                        "--files 1e15 --lookups 1e15 --budget 1",
                                        "--inserted 1 --fill 0.99 --files 7 --entry-size 1TiB" };
    int shown = 0;
    for (size_t i = 0; i < COUNT_OF(rates) * COUNT_OF(memories) * COUNT_OF(hashes); i++) {
        const struct sentence options = sentence_of(
            "--library %s %s %s %s %s %s",
            systems[i % 2 ? 0 : (i / 2 + 18 * (size_t)_i) % SYSTEM_COUNT]->id, corner_items[_i],
            rates[i % 3], hashes[i / 3 % 3], memories[i / 9], uses[i % COUNT_OF(uses)]);
        if (try_options("%s", options.s)) {
            show_in_every_form(options.s);
            shown++;
        }
    }
    ck_assert_int_ge(shown, 15);
}
END_TEST

void add_abuse_tests(TCase *tests)
{
    tcase_add_test(tests, random_keys_break_nothing);
    tcase_add_test(tests, random_keys_break_nothing_in_an_inspection);
    ADD_FOR_EACH(tests, the_corners_of_every_input_show_in_every_form, corner_items);
}
