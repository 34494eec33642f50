#include "cli/session.h"

#include "explorer/keys.h"
#include "explorer/screen.h"
#include "model/experiment.h"
#include "term/terminal.h"

#define MOST_KEYS_A_FRAME 1024

static bool stage(struct canvas *canvas, const struct app *app)
{
    return screen_draw(canvas, app) && terminal_stage(canvas, app->repaint);
}

/* Arrows come in runs, so the wait for the next key is spent on the frame that one more would
 * give.  Returns the key that is staged for.  Every key is still handled and drawn as usual,
 * so a wrong guess is never seen. */
static uint32_t stage_next_step(struct canvas *canvas, struct app *app, uint32_t last_key)
{
    struct step_undo undo;
    if (!terminal_rest() || !explorer_try_step(app, last_key, &undo))
        return EV_NONE;
    const bool staged = stage(canvas, app);
    explorer_undo_step(app, &undo);
    return staged ? last_key : EV_NONE;
}

/* Applies every key that is waiting, so that a held arrow cannot run ahead of the screen. */
static bool take_news(struct app *app, uint32_t staged_key, struct event *last)
{
    int wait_ms = app->experiment.job ? PROGRESS_MS : -1;
    for (int taken = 0; taken < MOST_KEYS_A_FRAME && !app->done; taken++, wait_ms = 0) {
        const enum terminal_news news = terminal_read(last, wait_ms);
        if (news == TERMINAL_GONE)
            return false;
        if (news == TERMINAL_QUIET)
            break;
        if (news == TERMINAL_RESIZED) {
            const struct dimensions size = terminal_size();
            explorer_resize(app, size.width, size.height);
            continue;
        }
        if (taken == 0 && last->key == staged_key && !terminal_has_backlog()) {
            terminal_flush();
            terminal_rest();
        }
        explorer_handle(app, *last);
    }
    experiment_poll(app, 0);
    return true;
}

enum session_end session_run(struct app *app, bool measure)
{
    const struct dimensions size = terminal_size();
    explorer_start(app, size.width, size.height);
    if (measure)
        experiment_start(app);

    struct canvas canvas = { .cells = NULL };
    struct event last = { .key = EV_NONE };
    enum session_end end = SESSION_QUIT;
    while (!app->done && end == SESSION_QUIT) {
        if (!stage(&canvas, app)) {
            end = SESSION_NO_MEMORY;
            break;
        }
        terminal_flush();
        app->repaint = false;
        if (!take_news(app, stage_next_step(&canvas, app, last.key), &last))
            end = SESSION_HUNG_UP;
    }
    canvas_free(&canvas);
    return end;
}
