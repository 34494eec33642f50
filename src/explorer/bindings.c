#include "explorer/bindings.h"

#include "explorer/layout.h"
#include "explorer/overlay.h"
#include "state/editing.h"
#include "views/lab/experiment.h"
#include "views/plot/charts.h"

#include <string.h>

#define LEAST_PAGE 5

static const struct view *view_of(const struct app *app)
{
    return views[app->view];
}

static enum field_id focused_field(const struct app *app)
{
    return app->in_panel && view_of(app)->field ? view_of(app)->field(app) : app->field;
}

/* On a page that hides the fields, a key that would change one unseen only says so. */
static bool refuses_fields(struct app *app)
{
    const bool hidden = app->in_panel && view_stands_alone(app);
    if (hidden)
        app_say(app, sentence_of("This page has no fields. Enter goes on, and Tab shows them."));
    return hidden;
}

static void step(struct app *app, uint32_t key)
{
    if (!refuses_fields(app))
        editing_step(app, focused_field(app), (struct stride){ key == EV_RIGHT ? 1 : -1, false });
}

static void step_tenfold(struct app *app, uint32_t key)
{
    const int direction = key == EV_SHIFT_RIGHT || key == EV_PAGE_UP ? 1 : -1;
    if (app->in_panel && (key == EV_PAGE_UP || key == EV_PAGE_DOWN))
        view_of(app)->move(app, -direction * max_int(LEAST_PAGE, app->panel_height / 2));
    else if (!refuses_fields(app))
        editing_step(app, focused_field(app), (struct stride){ direction, true });
}

/* The next main field that has a row, or -1 past either end. */
static int field_beyond(const struct app *app, int from, int by)
{
    int id = from + by;
    while (id >= 0 && id < MAIN_FIELD_COUNT && !layout_shows_field(app, (enum field_id)id))
        id += by;
    return id < MAIN_FIELD_COUNT ? id : -1;
}

static void move(struct app *app, uint32_t key)
{
    const int by = key == EV_DOWN ? 1 : -1;
    if (app->in_panel)
        view_of(app)->move(app, by);
    else if (field_beyond(app, (int)app->field, by) >= 0)
        app->field = (enum field_id)field_beyond(app, (int)app->field, by);
}

static void move_to_end(struct app *app, uint32_t key)
{
    app->in_panel = view_of(app)->move != NULL;
    if (app->in_panel)
        view_of(app)->move(app, key == EV_END ? ROWS_TO_THE_END : -ROWS_TO_THE_END);
}

static void jump_to_field(struct app *app, uint32_t key)
{
    for (enum field_id id = 0; id < MAIN_FIELD_COUNT; id++) {
        if ((uint32_t)fields[id].letter == key)
            app->field = id;
    }
    app->in_panel = false;
    /* A name is typed in letters, which are otherwise commands. */
    if (app->field == FIELD_SYSTEM)
        editing_begin(app, FIELD_SYSTEM, false);
}

/* The stops are the main fields, then each of the panel's own fields, or the panel as a whole. */
static void tab(struct app *app, uint32_t key)
{
    const struct view *view = view_of(app);
    const int by = key == EV_TAB ? 1 : -1;
    if (app->in_panel && view->field && view->move(app, by))
        return;
    const int next = app->in_panel ? -1 : field_beyond(app, (int)app->field, by);
    app->in_panel = next < 0 && !app->in_panel && view->move;
    if (!app->in_panel)
        app->field = (enum field_id)(
            next >= 0 ? next : field_beyond(app, by > 0 ? -1 : MAIN_FIELD_COUNT, by));
    else if (view->field)
        view->move(app, -by * ROWS_TO_THE_END);
}

static void open_overlay(struct app *app, enum overlay overlay)
{
    app->overlay = overlay;
    app->overlay_scroll = 0;
}

static void enter(struct app *app, uint32_t key)
{
    (void)key;
    const struct view *view = view_of(app);
    if (view->choose && app->in_panel)
        view->choose(app);
    else if (view->detail && (app->in_panel || !view->move))
        open_overlay(app, OVERLAY_DETAIL);
    else
        editing_begin(app, focused_field(app), focused_field(app) != FIELD_SYSTEM);
}

static void escape(struct app *app, uint32_t key)
{
    (void)key;
    if (app->experiment.job)
        experiment_stop(app);
    else if (app->zoomed)
        app->zoomed = false;
    else if (app->view == VIEW_LAB)
        app->experiment.shown = false;
    else if (!view_stands_alone(app))
        app->in_panel = false;
}

static void clear_field(struct app *app, uint32_t key)
{
    (void)key;
    const enum field_id id = focused_field(app);
    if (!refuses_fields(app) && (fields[id].when_unset || id == FIELD_MEMORY))
        editing_set(app, id, (struct value){ .given = false });
}

static void pin(struct app *app, uint32_t key)
{
    (void)key;
    app->is_pinned = !app->is_pinned;
    app->pinned = app->inputs;
    if (app->is_pinned)
        app_say(app, sentence_of("Pinned. Change anything to compare; = lets it go."));
}

static void search(struct app *app, uint32_t key)
{
    (void)key;
    if (view_of(app)->search) {
        app->in_panel = true;
        editing_prompt(app, view_of(app)->search);
    }
}

static void zoom(struct app *app, uint32_t key)
{
    (void)key;
    app->zoomed = !app->zoomed;
}

static void auto_hashes(struct app *app, uint32_t key)
{
    (void)key;
    if (!refuses_fields(app))
        editing_set(app, FIELD_HASHES, (struct value){ .given = false });
}

/* Passes over a choice whose answer would be out of range, and says why. */
static void solve_next(struct app *app, uint32_t key)
{
    (void)key;
    if (refuses_fields(app))
        return;
    const enum solved before = app->inputs.answer.solved;
    const enum solved next = (before + 1) % SOLVED_COUNT;
    struct sentence problem;
    struct sentence ignored;
    if (inputs_solve_for(&app->inputs, next, &problem)) {
        app_announce_solved(app, before);
        return;
    }
    inputs_solve_for(&app->inputs, (next + 1) % SOLVED_COUNT, &ignored);
    app_complain(app, sentence_of("Cannot solve %s. %.200s Solving %s.", solved_name(next),
                                  problem.s, solved_name(app->inputs.answer.solved)));
}

static void next_chart(struct app *app, uint32_t key)
{
    (void)key;
    if (app->view == VIEW_PLOT)
        plot_next_chart(app);
    view_open(app, VIEW_PLOT);
}

static void pick_view(struct app *app, uint32_t key)
{
    if ((int)(key - EV_F2) < app_view_count(app))
        view_open(app, (enum view_id)(key - EV_F2));
}

static void next_view(struct app *app, uint32_t key)
{
    view_open(app, (enum view_id)(((int)app->view + (key == '>' ? 1 : app_view_count(app) - 1)) %
                                  app_view_count(app)));
}

static void show_page(struct app *app, uint32_t key)
{
    const enum overlay wanted = key == '!' ? OVERLAY_NOTES : OVERLAY_HELP;
    open_overlay(app, app->overlay == wanted ? OVERLAY_NONE : wanted);
}

static void switch_glyphs(struct app *app, uint32_t key)
{
    (void)key;
    if (app->unicode_possible)
        app->ascii = !app->ascii;
    else
        app_say(app, sentence_of("Braille needs a UTF-8 locale, such as LANG=C.UTF-8."));
}

static void repaint(struct app *app, uint32_t key)
{
    (void)key;
    app->repaint = true;
}

static void quit(struct app *app, uint32_t key)
{
    (void)key;
    app->done = true;
}

/* Rows with no keys describe what explorer_handle or the terminal does. */
const struct binding global_bindings[] = {
    { { EV_LEFT, EV_RIGHT }, "Left Right", "step the field; Right tightens the rate", NULL, step },
    { { EV_PAGE_UP, EV_PAGE_DOWN, EV_SHIFT_LEFT, EV_SHIFT_RIGHT },
      "PgUp PgDn",
      "step by a factor of ten; so do Shift-Left and Shift-Right",
      NULL,
      step_tenfold },
    { { EV_UP, EV_DOWN },
      "Up Down",
      "move between fields, or between a panel's rows or pages",
      NULL,
      move },
    { { 'n', 'p', 'm', 'k' },
      "n p m k",
      "jump to items, rate, memory or hashes",
      "n/p/m field",
      jump_to_field },
    { { 'y' },
      "y",
      "choose the system: type part of its name, or step with Left and Right",
      "y system",
      jump_to_field },
    { { EV_TAB, EV_BACK_TAB },
      "Tab Shift-Tab",
      "move through the fields and into the panel",
      NULL,
      tab },
    { { 0 }, "0-9 .", "start typing over the field", NULL, NULL },
    { { EV_ENTER },
      "Enter",
      "edit the field's text; in a list, choose the row or show it in full",
      NULL,
      enter },
    { { EV_ESCAPE }, "Esc", "leave the panel, or cancel a measurement", NULL, escape },
    { { EV_DELETE, EV_BACKSPACE },
      "Delete",
      "clear the field; on m, that ends the budget",
      NULL,
      clear_field },
    { { 'a' }, "a", "put k back on auto", NULL, auto_hashes },
    { { 's' }, "s", "choose what is solved: memory, rate or items", "s solve", solve_next },
    { { 'v' }, "v", "next chart", "v chart", next_chart },
    { { '<', '>' }, "< >", "previous or next view", "<> view", next_view },
    { { EV_F2, EV_F3, EV_F4, EV_F5, EV_F6, EV_F7, EV_F8 },
      "F2-F8",
      "Plot, What if, Libraries, Designs, Lab, Learn; and after --inspect, its list",
      NULL,
      pick_view },
    { { '=' }, "=", "pin the answer, to compare others with it; again to let it go", "= pin", pin },
    { { 'z' }, "z", "give the panel the whole screen, and back", "z zoom", zoom },
    { { '/' }, "/", "search a list", NULL, search },
    { { EV_HOME, EV_END }, "Home End", "go to a list's ends", NULL, move_to_end },
    { { '!' }, "!", "all results and notes, in full", NULL, show_page },
    { { 'u' }, "u", "switch between Unicode and ASCII drawing", NULL, switch_glyphs },
    { { '?', EV_F1 }, "? F1", "this help", NULL, show_page },
    { { CONTROL('L') }, "Ctrl-L", "repaint the screen", NULL, repaint },
    { { 'q' }, "q", "quit, leaving the result and a command that brings it back", NULL, quit },
    { { 0 }, "Ctrl-C Ctrl-Z", "quit at once; suspend", NULL, NULL },
    { .name = NULL },
};

static const struct binding *find_binding(const struct binding *bindings, uint32_t key)
{
    for (; bindings->name; bindings++) {
        for (size_t i = 0; i < COUNT_OF(bindings->keys) && bindings->keys[i]; i++) {
            if (bindings->keys[i] == key)
                return bindings;
        }
    }
    return NULL;
}

static void run_binding(struct app *app, uint32_t key)
{
    if (key >= 'A' && key <= 'Z')
        key += 'a' - 'A'; /* Caps Lock */
    const struct binding *binding = find_binding(view_of(app)->bindings, key);
    if (!binding)
        binding = find_binding(global_bindings, key);
    if (binding)
        binding->run(app, key);
}

static void keep(struct app *app, uint32_t key)
{
    (void)key;
    const bool on_items = editing_field(app, FIELD_ITEMS) || editing_field(app, FIELD_SYSTEM);
    const struct prompt *prompt = app->edit.prompt;
    if (editing_commit(app) && on_items)
        app->field = FIELD_RATE;
    if (!prompt || prompt->kind == PROMPT_LIVE)
        return;
    /* What was refused stays, to be corrected. */
    app->edit.active =
        (app->message.s[0] && app->message_is_problem) || app->edit.editor.length == 0;
    if (!app->edit.active && prompt->kind == PROMPT_REPEATS)
        editing_prompt(app, prompt);
}

static void keep_and_go(struct app *app, uint32_t key)
{
    /* What comes of an answer must be seen before the page turns. */
    if (app->edit.prompt && app->edit.prompt->kind == PROMPT_ONCE && app->edit.editor.length > 0)
        keep(app, key);
    else if (editing_commit(app))
        run_binding(app, key);
}

static void restore(struct app *app, uint32_t key)
{
    (void)key;
    editing_cancel(app);
}

const struct binding editing_bindings[] = {
    { { EV_ENTER }, "Enter", "keep the value; from y or n, go on to the rate", "Enter keep", keep },
    { { EV_UP, EV_DOWN, EV_TAB, EV_BACK_TAB, EV_PAGE_UP, EV_PAGE_DOWN },
      "Up Down Tab",
      "keep the value and move on",
      NULL,
      keep_and_go },
    { { EV_ESCAPE }, "Esc", "restore the old value", "Esc restore", restore },
    { { 0 }, "Home End", "to the start or the end; so do Ctrl-A and Ctrl-E", NULL, NULL },
    { { 0 }, "Alt-B Alt-F", "move by a word, as Option-Left and Option-Right do", NULL, NULL },
    { { 0 }, "Ctrl-U Ctrl-W", "erase back to the start, or one word", "Ctrl-U erase", NULL },
    { .name = NULL },
};

static void handle_editing(struct app *app, struct event event)
{
    const struct binding *binding = find_binding(editing_bindings, event.key);
    if (binding)
        binding->run(app, event.key);
    else if ((event.key >= EV_F1 && event.key <= EV_F8) ||
             ((event.key == EV_LEFT || event.key == EV_RIGHT) && editing_field(app, FIELD_SYSTEM)))
        keep_and_go(app, event.key);
    else
        editing_type(app, event);
    app->repaint |= event.key == CONTROL('L');
}

/* A key that would change something unseen only closes the page. */
static void handle_overlay(struct app *app, uint32_t key)
{
    const int page = max_int(1, app->rows - 3);
    if (key == EV_DOWN || key == EV_UP)
        overlay_scroll(app, key == EV_DOWN ? 1 : -1);
    else if (key == EV_PAGE_DOWN || key == ' ' || key == EV_PAGE_UP)
        overlay_scroll(app, key == EV_PAGE_UP ? -page : page);
    else if (key == EV_END || key == EV_HOME)
        overlay_scroll(app, key == EV_END ? ROWS_TO_THE_END : -ROWS_TO_THE_END);
    else if ((key >= EV_F1 && key <= EV_F8) || (key && key < 0x80 && strchr("q?!<>\f", (int)key)))
        run_binding(app, key);
    else
        open_overlay(app, OVERLAY_NONE);
}

static void settle(struct app *app)
{
    const struct view *view = view_of(app);
    experiment_poll(app, 0);
    if (!view->move && !view->sync)
        return;
    const struct region panel = layout_for(app, &(struct notes){ .count = 0 }, NULL).panel;
    app->panel_width = panel.width;
    app->panel_height = panel.height;
    if (view->sync)
        view->sync(app);
}

void explorer_handle(struct app *app, struct event event)
{
    const uint32_t key = event.key;
    app->message.s[0] = '\0';
    if (app->edit.active) {
        handle_editing(app, event);
    } else if (app->overlay) {
        handle_overlay(app, key);
    } else if ((key >= '0' && key <= '9') || key == '.' || key == EV_PASTE) {
        if (refuses_fields(app))
            return;
        /* Pasted text goes into the field, so that it never runs as commands. */
        app->in_panel = app->in_panel && view_of(app)->field;
        editing_begin(app, focused_field(app), false);
        editing_type(app, event);
    } else {
        run_binding(app, key);
    }
    settle(app);
}

void explorer_resize(struct app *app, int columns, int rows)
{
    app->columns = columns;
    app->rows = rows;
    app->overlay_scroll = 0;
    settle(app);
}

void explorer_start(struct app *app, int columns, int rows)
{
    app->field = FIELD_RATE;
    view_open(app, app->view);
    explorer_resize(app, columns, rows);
}
