#include "cli/prepare.h"

#include "views/inspect/inspect_view.h"
#include "views/inspect/listing.h"
#include "views/lab/experiment.h"
#include "views/view.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

static bool shows_progress;

static void clear_progress(void)
{
    if (shows_progress)
        fputs("\r\033[K", stderr);
}

static void complain(const struct problem *problem)
{
    const char *path = strcmp(problem->path, "-") == 0 ? "standard input" : problem->path;
    clear_progress();
    fprintf(stderr, "bloomscope: %s: %s\n",
            name_shown(path, problem->name ? problem->name : "", false).s,
            name_shown("", problem->cause, false).s);
}

/* Waits a moment for the job, while q on the terminal acts as Ctrl-C.  Signals wait too, so that
 * none can leave the terminal's modes changed. */
static bool await_job_or_q(struct job *job)
{
    struct termios usual;
    const pid_t foreground = tcgetpgrp(STDERR_FILENO);
    if ((foreground > 0 && foreground != getpgrp()) || tcgetattr(STDERR_FILENO, &usual) != 0)
        return job_await(job, PROGRESS_MS);
    struct termios listening = usual;
    listening.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    listening.c_cc[VMIN] = listening.c_cc[VTIME] = 0;
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    tcsetattr(STDERR_FILENO, TCSANOW, &listening);

    const bool ended = job_await(job, PROGRESS_MS);
    for (char key; !ended && read(STDERR_FILENO, &key, 1) == 1;) {
        if (key == 'q' || key == 'Q')
            raise(SIGINT);
    }
    tcsetattr(STDERR_FILENO, TCSANOW, &usual);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return ended;
}

/* The keys may be another's: the user's input, the password of a command that has sent nothing yet,
 * or a pager's. */
static bool may_take_keys(const struct progress *progress)
{
    return shows_progress && progress->bytes > 0 && !progress->from_terminal &&
           (isatty(STDOUT_FILENO) || lseek(STDOUT_FILENO, 0, SEEK_CUR) >= 0);
}

static bool await_reading(job_task *task, void *context, const struct progress *progress)
{
    shows_progress = isatty(STDERR_FILENO);
    struct job *job = job_start(task, context);
    bool shown = false;
    while (job && !(may_take_keys(progress) ? await_job_or_q(job) : job_await(job, PROGRESS_MS))) {
        if (!shows_progress || progress->bytes == 0 || progress->from_terminal)
            continue;
        fprintf(stderr, "\rReading: %s", format_size((double)progress->bytes).s);
        if (progress->files > 0)
            fprintf(stderr, ", file %s", format_count(progress->files + 1).s);
        fputs(may_take_keys(progress) ? ". Press q to stop.\033[K" : "\033[K", stderr);
        shown = true;
    }
    if (shown)
        clear_progress();
    job_end(job);
    return job != NULL;
}

static int take_keys(struct app *app, const struct paths *paths)
{
    struct counting counting = { paths->list, paths->count, .failed_path = NULL };
    if (!await_reading(count_keys, &counting, &counting.progress))
        return EXIT_FAILURE;
    if (counting.failed_path) {
        complain(&(struct problem){ .path = counting.failed_path, .cause = counting.problem.s });
        return EXIT_BAD_INPUT;
    }
    const char *cut = NULL;
    for (int i = 0; i < paths->count && !cut; i++)
        cut = path_ends_with(paths->list[i], ".csv")   ? "cut -d, -f1"
              : path_ends_with(paths->list[i], ".tsv") ? "cut -f1"
                                                       : NULL;
    if (cut)
        sentence_add(&app->remark,
                     "%sWhole lines were counted, a heading too. For one column, pipe it from %s.",
                     app->remark.s[0] ? " " : "", cut);
    app->inputs.counted = counting.count;
    app->inputs.values[FIELD_ITEMS] = value_of_count(counting.count.distinct);
    return EXIT_SUCCESS;
}

static int take_filters(struct app *app, const struct paths *paths)
{
    struct inspection *inspection = app->inspection = calloc(1, sizeof *inspection);
    if (!inspection)
        return EXIT_FAILURE;
    *inspection = (struct inspection){ paths->list, paths->count, complain, .files = NULL };
    if (!await_reading(inspect_files, inspection, &inspection->progress) ||
        inspection->out_of_memory)
        return EXIT_FAILURE;
    return inspection->filter_count || !inspection->failures ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}

int prepare(struct app *app, const struct invocation *invocation, struct sentence *problem)
{
    int status = EXIT_SUCCESS;
    if (invocation->keys.count)
        status = take_keys(app, &invocation->keys);
    if (invocation->inspected.count && status == EXIT_SUCCESS)
        status = take_filters(app, &invocation->inspected);
    if (status == EXIT_SUCCESS && !options_solve(app, invocation, problem))
        return EXIT_BAD_INPUT;
    if (status == EXIT_SUCCESS && app->inspection && !inspect_begin(app))
        status = EXIT_FAILURE;
    *problem = sentence_of("%s", status == EXIT_FAILURE ? NO_MEMORY : "");
    return status;
}

void release(struct app *app, struct invocation *invocation)
{
    experiment_stop(app);
    views_destroy(app);
    if (app->inspection)
        inspection_free(app->inspection);
    free(app->inspection);
    free(invocation->keys.list);
    free(invocation->inspected.list);
    app->inspection = NULL;
    *invocation = (struct invocation){ .versus = NULL };
}
