#include "cli/session.h"

#include "explorer/bindings.h"
#include "explorer/screen.h"
#include "term/terminal.h"
#include "views/lab/experiment.h"

#define MOST_KEYS_A_FRAME 1024

/* Applies every key that is waiting, so that a held arrow cannot run ahead of the screen.
 * Returns how the session would end if it ended now. */
static enum session_end take_news(struct app *app)
{
    int wait_ms = app->experiment.job || app->lesson.job ? PROGRESS_MS : -1;
    for (int taken = 0; taken < MOST_KEYS_A_FRAME && !app->done; taken++, wait_ms = 0) {
        struct event event;
        const enum terminal_news news = terminal_read(&event, wait_ms);
        if (news == TERMINAL_GONE || news == TERMINAL_NO_MEMORY)
            return news == TERMINAL_GONE ? SESSION_HUNG_UP : SESSION_NO_MEMORY;
        if (news == TERMINAL_QUIET)
            break;
        if (news == TERMINAL_RESIZED) {
            const struct dimensions size = terminal_size();
            explorer_resize(app, size.width, size.height);
            continue;
        }
        explorer_handle(app, event);
    }
    experiment_poll(app, 0);
    return SESSION_QUIT;
}

enum session_end session_run(struct app *app, bool measure)
{
    const struct dimensions size = terminal_size();
    job_yield_to_keys();
    explorer_start(app, size.width, size.height);
    if (measure)
        experiment_start(app);

    struct canvas canvas = { .cells = NULL };
    enum session_end end = SESSION_QUIT;
    while (!app->done && end == SESSION_QUIT) {
        if (!screen_draw(&canvas, app) || !terminal_show(&canvas, app->repaint)) {
            end = SESSION_NO_MEMORY;
            break;
        }
        app->repaint = false;
        end = take_news(app);
    }
    canvas_free(&canvas);
    return end;
}
