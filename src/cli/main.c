#include "cli/json.h"
#include "cli/options.h"
#include "explorer/keys.h"
#include "explorer/report.h"
#include "explorer/screen.h"
#include "model/experiment.h"
#include "term/terminal.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define EXIT_BAD_INPUT 2
#define PROGRESS_MS 100
#define MOST_KEYS_A_FRAME 1024
#define NO_MEMORY "Out of memory."

static int fail(int status, const char *problem)
{
    fprintf(stderr, "bloomscope: %s\n", problem);
    return status;
}

/* Applies every key that is waiting, so that a held arrow cannot run ahead of the screen. */
static bool take_news(struct app *app)
{
    int wait_ms = app->experiment.job ? PROGRESS_MS : -1;
    for (int taken = 0; taken < MOST_KEYS_A_FRAME && !app->done; taken++, wait_ms = 0) {
        struct event event;
        const enum terminal_news news = terminal_read(&event, wait_ms);
        if (news == TERMINAL_GONE)
            return false;
        if (news == TERMINAL_QUIET)
            break;
        if (news == TERMINAL_KEY) {
            explorer_handle(app, event);
        } else {
            const struct dimensions size = terminal_size();
            explorer_resize(app, size.width, size.height);
        }
    }
    experiment_poll(app, 0);
    return true;
}

static int explore(struct app *app, bool measure)
{
    const struct dimensions size = terminal_size();
    explorer_start(app, size.width, size.height);
    if (measure)
        experiment_start(app);

    struct canvas canvas = { .cells = NULL };
    const char *problem = NULL;
    while (!app->done && !problem) {
        if (!screen_draw(&canvas, app) || !terminal_show(&canvas, app->repaint))
            problem = NO_MEMORY;
        app->repaint = false;
        if (!problem && !take_news(app))
            problem = "The terminal has gone.";
    }
    canvas_free(&canvas);
    terminal_close();
    experiment_stop(app);

    if (problem || !report_write(app, false, stdout))
        return fail(EXIT_FAILURE, problem ? problem : NO_MEMORY);
    fputc('\n', stdout);
    options_write_command(app, stdout);
    return EXIT_SUCCESS;
}

static void await_measurement(struct app *app)
{
    const bool watched = isatty(STDERR_FILENO);
    const struct measurement *result = &app->experiment.result;
    int width = 0;
    for (experiment_poll(app, PROGRESS_MS); app->experiment.job;
         experiment_poll(app, PROGRESS_MS)) {
        if (watched)
            width = fprintf(stderr, "\rMeasuring: %3d%%  %-12s", (int)(100 * result->progress),
                            result->tally.probes ? format_estimate(result->rate).s : "inserting");
    }
    if (width > 0)
        fprintf(stderr, "\r%*s\r", width, "");
}

static int run(struct app *app, const struct invocation *invocation)
{
    if (invocation->output == OUTPUT_HELP) {
        options_write_help(stdout);
        return EXIT_SUCCESS;
    }
    if (invocation->output == OUTPUT_VERSION) {
        puts(PACKAGE_STRING);
        return EXIT_SUCCESS;
    }

    const struct glyph_support glyphs = terminal_set_locale();
    app->unicode_possible = glyphs.possible;
    app->ascii = invocation->ascii || !glyphs.advisable;
    if (invocation->output == OUTPUT_EXPLORER && terminal_open())
        return explore(app, invocation->measure);

    if (invocation->measure) {
        if (!experiment_start(app))
            return fail(EXIT_FAILURE, app->message.s);
        await_measurement(app);
    }
    const bool written = invocation->output == OUTPUT_JSON ? json_write(app, stdout)
                                                           : report_write(app, true, stdout);
    return written ? EXIT_SUCCESS : fail(EXIT_FAILURE, NO_MEMORY);
}

int main(int argc, char *argv[])
{
    static struct app app;
    struct invocation invocation;
    struct sentence problem;
    signal(SIGPIPE, SIG_IGN); /* a closed pipe is a failed write like any other */
    if (!options_read(argc, argv, &app, &invocation, &problem))
        return fail(EXIT_BAD_INPUT, problem.s);

    const int status = run(&app, &invocation);
    if (fflush(stdout) != 0 || ferror(stdout))
        return fail(EXIT_FAILURE, sentence_of("Cannot write the output: %s.", strerror(errno)).s);
    return status;
}
