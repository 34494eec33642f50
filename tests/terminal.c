/* The real program on a pty.  Tests wait for what they expect, never for a fixed time. */
#include "support/child.h"
#include "support/driver.h"
#include "support/emulator.h"
#include "support/shell.h"

#include <locale.h>
#include <signal.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#define PATIENCE_MS 20000

static struct child child;
static struct child_setup setup;
static char output[1 << 20];
static size_t output_length;
static char shown[EMULATOR_TEXT_BYTES];

static bool read_more(int wait_ms)
{
    char *start = output + output_length;
    const size_t count = child_read(&child, start, sizeof output - output_length - 1, wait_ms);
    for (size_t i = 0; i < count; i++) {
        if (start[i]) /* a vt100 is sent NULs as padding */
            output[output_length++] = start[i];
    }
    output[output_length] = '\0';
    return count > 0;
}

static void expect(const char *part)
{
    for (const double since = now_ms(); now_ms() - since < PATIENCE_MS; read_more(20)) {
        emulate(output, setup.columns, setup.rows, shown);
        if (strstr(shown, part))
            return;
    }
    ck_abort_msg("no \"%s\" in:\n%s", part, shown);
}

static void launch_with(struct child_setup wanted)
{
    setup = wanted;
    setup.columns = 80;
    setup.rows = 24;
    child = child_start(setup);
}

static void launch(const char *environment)
{
    launch_with((struct child_setup){ .command = PROGRAM, .environment = environment });
    expect("q quit");
}

static int await_exit(void)
{
    int status = 0;
    for (const double since = now_ms(); waitpid(child.pid, &status, WNOHANG) == 0; read_more(5))
        ck_assert_msg(now_ms() - since < PATIENCE_MS, "it is still running");
    child.pid = 0;
    while (read_more(50))
        continue;
    return status;
}

static void clean_up(void)
{
    child_stop(&child);
}

static const char *last_of(const char *part)
{
    const char *last = output;
    for (const char *at = output; (at = strstr(at, part)); at++)
        last = at;
    return last;
}

static bool echoes(void)
{
    struct termios modes;
    return tcgetattr(child.slave, &modes) == 0 && (modes.c_lflag & ECHO) &&
           (modes.c_lflag & ICANON);
}

static void assert_restored(void)
{
    ck_assert(echoes());
    ck_assert(last_of("\033[?1049l") > last_of("\033[?1049h"));
    ck_assert(last_of("\033[?2004l") > last_of("\033[?2004h"));
    ck_assert(last_of("\033[?25h") > last_of("\033[?25l"));
}

/* What a server with no terminfo gets. */
static const char built_in_entry[] = "TERM=bloomscope TERMINFO="
#include "term/fallback.inc"
    ;

static const struct {
    const char *environment;
    bool ascii, colourless;
} terminals[] = {
    { "", false, false },
    { "NO_COLOR=1", false, true },
    { "TERM=screen", false, false },
    { "TERM=no-such-terminal", false, false },
    { "TERM=", false, false },
    { built_in_entry, false, false },
    { "TERM=vt100", true, true },
    { "TERM=linux", true, false },
    { "LC_ALL=C", true, false },
    { "LC_ALL=xx_YY.UTF-8", true, false },
    { "LINES=10 COLUMNS=30", false, false },
};

START_TEST(each_terminal_shows_just_what_was_drawn)
{
    static const char *const steps[][2] = {
        { "n1000000000\r", "n1000000000{Enter}" },
        { "\033OC", "{Right}" },
        { "\033[C", "{Right}" },
        { "\033OD", "{Left}" },
        { "v", "v" },
        { "\033OS", "{F4}" },
        { "\033[6~", "{PgDn}" },
        { "?", "?" },
        { "\033[B", "{Down}" },
    };
    launch(terminals[_i].environment);
    /* musl has every locale, even one that does not exist. */
    const bool has_locale =
        strstr(terminals[_i].environment, "xx_YY") && setlocale(LC_CTYPE, "xx_YY.UTF-8");
    start(terminals[_i].ascii && !has_locale ? "--ascii" : "");
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        child_send(&child, steps[i][0]);
        press(steps[i][1]);
        expect(screen());
    }
    ck_assert(terminals[_i].colourless == !strstr(output, "[36m"));
    assert_lacks(output, "\033(0");
}
END_TEST

START_TEST(quitting_leaves_the_result_and_its_command)
{
    launch("");
    ck_assert(!echoes());
    child_send(&child, "\033OCq");
    ck_assert_int_eq(await_exit(), 0);
    assert_restored();
    assert_contains(last_of("\033[?1049l"), "11,027,754");
    assert_contains(last_of("\033[?1049l"), "bloomscope -n 1000000 -p 0.5%\r\n");
}
END_TEST

START_TEST(keys_come_from_the_terminal_after_a_pipe)
{
    static const char *const commands[] = { "sh -c 'seq 4321 | " PROGRAM " --keys -'",
                                            "sh -c 'seq 4321 | " PROGRAM " --keys - >/dev/tty'",
                                            "sh -c '" PROGRAM " 4321 </dev/tty'" };
    launch_with((struct child_setup){ .command = commands[_i] });
    expect("4,321");
    child_send(&child, "\033OCq");
    ck_assert_int_eq(await_exit(), 0);
    assert_restored();
    assert_contains(last_of("\033[?1049l"), "bloomscope -n 4321 -p 0.5%");
}
END_TEST

static const char *const common_entries[] = { "xterm-256color", "linux",  "vt100",
                                              "vt220",          "screen", "tmux-256color",
                                              "rxvt-unicode" };

START_TEST(keys_are_read_as_the_terminal_entry_spells_them)
{
    static const char *const keys[][2] = { { "kf5", "[Designs]" }, { "kf6", "[Lab]" },
                                           { "kf7", "[Learn]" },   { "kcud1", "query owl" },
                                           { "kf3", "[What if]" }, { "kf2", "[Plot]" },
                                           { "kcuf1", "0.5%" },    { "kcbt", "> n items" } };
    launch(text_of("TERM=%s LC_ALL=C", common_entries[_i]).s);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const struct ran ran = shell(text_of("tput -T %s %s", common_entries[_i], keys[i][0]).s);
        ck_assert_int_le(ran.status, 1);
        child_send(&child, ran.out);
        if (ran.out[0])
            expect(keys[i][1]);
    }
}
END_TEST

static const int fatal_signals[] = { SIGINT,  SIGTERM, SIGHUP,  SIGQUIT,
                                     SIGUSR1, SIGALRM, SIGSEGV, SIGABRT };

START_TEST(a_signal_restores_the_terminal)
{
    launch("");
    if (fatal_signals[_i] == SIGINT)
        child_send(&child, "\003");
    else
        kill(child.pid, fatal_signals[_i]);
    const int status = await_exit();
    ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == fatal_signals[_i]);
    assert_restored();
}
END_TEST

START_TEST(a_dropped_connection_ends_the_program)
{
    launch_with(
        (struct child_setup){ .command = _i & 2 ? PROGRAM " --measure --probes 1e12" : PROGRAM,
                              .no_hangup_signal = _i & 1 });
    expect("q quit");
    close(child.master);
    child.master = -1;
    ck_assert_int_ne(await_exit(), 0);
}
END_TEST

START_TEST(suspending_hands_the_terminal_to_the_shell_and_back)
{
    launch_with((struct child_setup){ .command = "sh -i", .environment = "PS1=ready> ENV=" });
    expect("ready>");
    child_send(&child, PROGRAM "\n");
    expect("q quit");
    child_send(&child, "\032");
    expect("Stopped");
    assert_restored();
    child_send(&child, "fg\n");
    start("");
    expect(screen());
    child_send(&child, "\033[C");
    expect("11,027,754");
    ck_assert(last_of("\033[?2004h") > last_of("\033[?2004l"));
    child_send(&child, "q");
    expect("bloomscope -n 1000000 -p 0.5%");
}
END_TEST

START_TEST(a_resize_lays_the_screen_out_again)
{
    static const int sizes[][2] = { { 132, 43 }, { 20, 5 }, { 40, 12 }, { 80, 24 } };
    launch("LINES=24 COLUMNS=80");
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        setup.columns = sizes[i][0];
        setup.rows = sizes[i][1];
        child_resize(&child, setup.columns, setup.rows);
        start_sized("", setup.columns, setup.rows);
        expect(screen());
    }
}
END_TEST

START_TEST(a_dumb_terminal_gets_the_plain_report)
{
    launch_with((struct child_setup){ .command = PROGRAM, .environment = "TERM=dumb" });
    ck_assert_int_eq(await_exit(), 0);
    assert_contains(output, "9,585,059");
    assert_lacks(output, "\033");
}
END_TEST

START_TEST(a_split_sequence_does_not_run_as_commands)
{
    launch("");
    child_send(&child, "n5");
    expect("Esc restore");
    child_send(&child, "\033");
    expect("q quit");
    child_send(&child, "[1;2Sq"); /* as commands, this would type 1 into the field */
    ck_assert_int_eq(await_exit(), 0);
    assert_contains(output, "bloomscope -n 1000000 -p 1%\r\n");
}
END_TEST

START_TEST(a_paste_is_text_of_bounded_length)
{
    launch("");
    child_send(&child, "\033[200~1 in 1,000\n\033[201~");
    expect("14,377,588");
    child_send(&child, "\033[200~");
    for (int i = 0; i < 500; i++)
        child_send(&child, "q\rq\033q");
    child_send(&child, "\033[201~");
    expect("stale");
    child_send(&child, "\0252%\r");
    expect("8,142,364");
}
END_TEST

START_TEST(stray_bytes_and_odd_keys_do_no_harm)
{
    launch("LC_ALL=C");
    child_send(&child, "\xc2\xb5\xff\xe2\033[1;7An\033Oq\033Or34\b\177\033[7~5\033[4~0\033OM");
    expect("5,120");
}
END_TEST

START_TEST(waiting_keys_are_applied_before_drawing)
{
    launch("");
    child_send(&child, "\033OC");
    expect("11,027,754");
    child_send(&child, "\033OC\033OC\033OC\033OC\033OC");
    expect("19,170,117");
    assert_lacks(output, "934,893"); /* the first step of the five */
}
END_TEST

START_TEST(it_is_silent_and_asleep_while_idle)
{
    launch("");
    while (read_more(200))
        continue;
    const long switches = child_status_field(&child, "voluntary_ctxt_switches:");
    ck_assert(!read_more(500));
    ck_assert_int_le(child_status_field(&child, "voluntary_ctxt_switches:") - switches, 1);
}
END_TEST

START_TEST(a_measurement_shows_progress_on_a_terminal)
{
    launch_with((struct child_setup){ .command = _i ? PROGRAM " --measure --probes 1e12 --json"
                                                    : PROGRAM " --measure --probes 1e12" });
    expect(_i ? "Measuring:" : "95% interval");
}
END_TEST

void add_terminal_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, clean_up);
    ADD_FOR_EACH(tests, each_terminal_shows_just_what_was_drawn, terminals);
    tcase_add_test(tests, quitting_leaves_the_result_and_its_command);
    ADD_FOR_EACH(tests, a_signal_restores_the_terminal, fatal_signals);
    tcase_add_loop_test(tests, a_dropped_connection_ends_the_program, 0, 4);
    tcase_add_test(tests, suspending_hands_the_terminal_to_the_shell_and_back);
    tcase_add_loop_test(tests, keys_come_from_the_terminal_after_a_pipe, 0, 3);
    ADD_FOR_EACH(tests, keys_are_read_as_the_terminal_entry_spells_them, common_entries);
    tcase_add_test(tests, a_resize_lays_the_screen_out_again);
    tcase_add_test(tests, a_dumb_terminal_gets_the_plain_report);
    tcase_add_test(tests, a_split_sequence_does_not_run_as_commands);
    tcase_add_test(tests, a_paste_is_text_of_bounded_length);
    tcase_add_test(tests, stray_bytes_and_odd_keys_do_no_harm);
    tcase_add_test(tests, waiting_keys_are_applied_before_drawing);
    tcase_add_test(tests, it_is_silent_and_asleep_while_idle);
    tcase_add_loop_test(tests, a_measurement_shows_progress_on_a_terminal, 0, 2);
}
