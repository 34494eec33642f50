#include "cli/command.h"
#include "cli/help.h"
#include "cli/json_report.h"
#include "cli/prepare.h"
#include "cli/session.h"
#include "cli/unused_options.h"
#include "explorer/report.h"
#include "state/editing.h"
#include "systems/outcome.h"
#include "term/terminal.h"
#include "views/inspect/inspect_view.h"
#include "views/lab/experiment.h"
#include "views/view.h"
#include "wording/notes.h"
#include "wording/reason.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int fail(int status, const char *problem)
{
    if (*problem)
        fprintf(stderr, "bloomscope: %s\n", problem);
    return status;
}

static int explore(struct app *app, bool measure)
{
    app_say(app, app->remark);
    app->remark.s[0] = '\0';
    const enum session_end end = session_run(app, measure);
    terminal_close();
    experiment_stop(app);
    if (end == SESSION_HUNG_UP)
        return fail(EXIT_FAILURE, "The terminal has gone.");
    if (end == SESSION_NO_MEMORY || !report_write(app, false, stdout))
        return fail(EXIT_FAILURE, NO_MEMORY);
    fputc('\n', stdout);
    write_command(app, stdout);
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
                            result->totals.probes ? format_estimate(result->rate).s : "inserting");
    }
    if (width > 0)
        fprintf(stderr, "\r%*s\r", width, "");
}

/* Only the line goes to standard output.  What the user should know of it goes beside. */
static int write_setting(const struct app *app)
{
    const struct inputs *inputs = &app->inputs;
    struct notes notes;
    notes_for(inputs, app->remark.s, &notes);
    for (int i = 0; i < notes.count; i++) {
        if (notes.list[i].severity <= NOTE_BESIDE_LINE)
            fail(EXIT_SUCCESS, notes.list[i].text.s);
    }
    if (answer_has_line(&inputs->answer)) {
        puts(setting_line(&inputs->answer.now.setting).s);
        return EXIT_SUCCESS;
    }
    for (int i = 0; i < inputs->alternatives.count; i++)
        fprintf(stderr, "%s\n%s\n",
                alternative_summary(&inputs->alternatives.list[i], &inputs->answer).s,
                setting_line(&inputs->alternatives.list[i].setting).s);
    return fail(EXIT_MISSED, "No line meets the question as it was asked.");
}

static int answer(struct app *app, const struct invocation *invocation)
{
    const struct glyph_support glyphs = terminal_set_locale();
    app->unicode_possible = glyphs.possible;
    app->ascii = invocation->given[OPTION_ASCII] || !glyphs.advisable;
    if (invocation->output == OUTPUT_EXPLORER && invocation->reads_input)
        terminal_reclaim_input();
    if (invocation->output == OUTPUT_EXPLORER && terminal_open()) {
        /* A load implies What if, but only the Lab shows its measurement. */
        if (invocation->given[OPTION_MEASURE] && app->view == VIEW_WHATIF &&
            !invocation->given[OPTION_VIEW])
            app->view = VIEW_LAB;
        return explore(app, invocation->given[OPTION_MEASURE]);
    }

    remark_on_unused_options(app, invocation);
    if (app->view == VIEW_INSPECT) /* which has no notes to carry it */
        fail(EXIT_SUCCESS, app->remark.s);
    const bool missed =
        app->inspection ? inspect_fails_check(app) : app->inputs.answer.verdict >= VERDICT_MISSED;
    const int status = invocation->given[OPTION_CHECK] && missed ? EXIT_MISSED : EXIT_SUCCESS;
    if (invocation->output == OUTPUT_SETTING && app->inspection) {
        inspect_write_settings(app, stdout, stderr);
        return status;
    }
    if (invocation->output == OUTPUT_SETTING)
        return write_setting(app);
    if (invocation->given[OPTION_MEASURE] && app->view != VIEW_INSPECT) {
        if (!experiment_start(app))
            return fail(EXIT_FAILURE, app->message.s);
        await_measurement(app);
    }
    const bool written = invocation->output == OUTPUT_JSON
                             ? json_write(app, stdout)
                             : report_write(app, options_ask_for_view(app, invocation), stdout);
    return written ? status : fail(EXIT_FAILURE, NO_MEMORY);
}

static int run(int argc, char *argv[], struct app *app, struct invocation *invocation)
{
    struct sentence problem;
    if (!views_create(app))
        return fail(EXIT_FAILURE, NO_MEMORY);
    if (!options_read(argc, argv, app, invocation, &problem))
        return fail(EXIT_BAD_INPUT, problem.s);
    if (invocation->given[OPTION_HELP] || invocation->given[OPTION_COMPLETION]) {
        (invocation->given[OPTION_HELP] ? write_help : write_completion)(stdout);
        return EXIT_SUCCESS;
    }
    if (invocation->given[OPTION_VERSION]) {
        puts(PACKAGE_STRING);
        return EXIT_SUCCESS;
    }
    int status = prepare(app, invocation, &problem);
    if (status != EXIT_SUCCESS)
        return fail(status, problem.s);
    status = answer(app, invocation);
    return app->inspection && app->inspection->failures && status != EXIT_FAILURE ? EXIT_BAD_INPUT
                                                                                  : status;
}

int main(int argc, char *argv[])
{
    static struct app app;
    struct invocation invocation = { .versus = NULL };
    signal(SIGPIPE, SIG_IGN); /* a closed pipe is a failed write like any other */
    int status = run(argc, argv, &app, &invocation);
    if (fflush(stdout) != 0 || ferror(stdout))
        status = fail(EXIT_FAILURE, sentence_of("Cannot write the output: %s.", strerror(errno)).s);
    release(&app, &invocation);
    return status;
}
