#include "explorer/keys.h"

#include "explorer/layout.h"
#include "explorer/overlay.h"
#include "state/editing.h"
#include "state/experiment.h"

#include <string.h>

#define ROWS_A_PAGE 5

static const struct view *view_of(const struct app *app)
{
    return views[app->view];
}

static enum field_id focused_field(const struct app *app)
{
    return app->in_panel && view_of(app)->field ? view_of(app)->field(app) : app->field;
}

static void move_in_panel(struct app *app, int by)
{
    const struct view *view = view_of(app);
    if (view->move)
        view->move(app, by);
    else
        app->selected[app->view] = clamp_int(app->selected[app->view] + by, 0, view->rows - 1);
}

static void step(struct app *app, uint32_t key)
{
    editing_step(app, focused_field(app), (struct stride){ key == EV_RIGHT ? 1 : -1, false });
}

static void step_tenfold(struct app *app, uint32_t key)
{
    const int direction = key == EV_SHIFT_RIGHT || key == EV_PAGE_UP ? 1 : -1;
    if (app->in_panel && (key == EV_PAGE_UP || key == EV_PAGE_DOWN))
        move_in_panel(app, -direction * ROWS_A_PAGE);
    else
        editing_step(app, focused_field(app), (struct stride){ direction, true });
}

static void move(struct app *app, uint32_t key)
{
    const int by = key == EV_DOWN ? 1 : -1;
    if (app->in_panel)
        move_in_panel(app, by);
    else
        app->field = (enum field_id)clamp_int((int)app->field + by, 0, MAIN_FIELD_COUNT - 1);
}

static void jump_to_field(struct app *app, uint32_t key)
{
    for (enum field_id id = 0; id < MAIN_FIELD_COUNT; id++) {
        if ((uint32_t)fields[id].letter == key)
            app->field = id;
    }
    app->in_panel = false;
}

/* The stops are the main fields, then each of the panel's own fields, or the panel as a whole. */
static void tab(struct app *app, uint32_t key)
{
    const struct view *view = view_of(app);
    int *selected = &app->selected[app->view];
    const int stops = MAIN_FIELD_COUNT + (view->field ? view->rows : view->rows > 0);
    const int present =
        app->in_panel ? MAIN_FIELD_COUNT + (view->field ? *selected : 0) : (int)app->field;
    const int next = (present + (key == EV_TAB ? 1 : stops - 1)) % stops;
    app->in_panel = next >= MAIN_FIELD_COUNT;
    if (!app->in_panel)
        app->field = (enum field_id)next;
    else if (view->field)
        *selected = next - MAIN_FIELD_COUNT;
}

static void open_overlay(struct app *app, enum overlay overlay)
{
    app->overlay = overlay;
    app->scroll = 0;
}

static void enter(struct app *app, uint32_t key)
{
    (void)key;
    const struct view *view = view_of(app);
    if (view->detail && (app->in_panel || view->rows == 0))
        open_overlay(app, OVERLAY_DETAIL);
    else if (app->in_panel && !view->field)
        move_in_panel(app, 1);
    else
        editing_begin(app, focused_field(app), true);
}

static void escape(struct app *app, uint32_t key)
{
    (void)key;
    if (app->experiment.job)
        experiment_stop(app);
    else if (app->view == VIEW_LAB)
        app->experiment.shown = false;
    else
        app->in_panel = false;
}

static void auto_hashes(struct app *app, uint32_t key)
{
    (void)key;
    editing_set(app, FIELD_HASHES, (struct value){ .given = false });
}

/* Passes over a choice whose answer would be out of range, and says why. */
static void solve_next(struct app *app, uint32_t key)
{
    (void)key;
    const enum solved before = app->inputs.solved;
    const enum solved next = (before + 1) % SOLVED_COUNT;
    struct sentence problem;
    struct sentence ignored;
    if (inputs_solve_for(&app->inputs, next, &problem)) {
        app_announce_solved(app, before);
        return;
    }
    inputs_solve_for(&app->inputs, (next + 1) % SOLVED_COUNT, &ignored);
    app_complain(app, sentence_of("Cannot solve %s. %.200s Solving %s.", solved_name(next),
                                  problem.s, solved_name(app->inputs.solved)));
}

static void open_view(struct app *app, enum view_id view)
{
    app->view = view;
    app->in_panel = views[view]->rows > 0;
    open_overlay(app, OVERLAY_NONE);
}

static void next_chart(struct app *app, uint32_t key)
{
    (void)key;
    if (app->view == VIEW_PLOT)
        app->chart = (app->chart + 1) % CHART_COUNT;
    open_view(app, VIEW_PLOT);
}

static void pick_view(struct app *app, uint32_t key)
{
    open_view(app, (enum view_id)(key - EV_F2));
}

static void next_view(struct app *app, uint32_t key)
{
    open_view(app, (app->view + (key == '>' ? 1 : VIEW_COUNT - 1)) % VIEW_COUNT);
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
    { { EV_LEFT, EV_RIGHT },
      "Left Right",
      "step the field; Right tightens the rate",
      "←→ adjust",
      step },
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
      "n/p/m/k field",
      jump_to_field },
    { { EV_TAB, EV_BACK_TAB },
      "Tab Shift-Tab",
      "move through the fields and into the panel",
      NULL,
      tab },
    { { 0 }, "0-9 .", "start typing over the field", "0-9 type", NULL },
    { { EV_ENTER },
      "Enter",
      "edit the field's text, or show the panel's row in full",
      NULL,
      enter },
    { { EV_ESCAPE }, "Esc", "leave the panel, or cancel a measurement", NULL, escape },
    { { 'a' }, "a", "put k back on auto", NULL, auto_hashes },
    { { 's' }, "s", "choose what is solved: memory, rate or items", "s solve for", solve_next },
    { { 'v' }, "v", "next chart", "v chart", next_chart },
    { { '<', '>' }, "< >", "previous or next view", "<> view", next_view },
    { { EV_F2, EV_F3, EV_F4, EV_F5, EV_F6, EV_F7 },
      "F2-F7",
      "Plot, What if, Libraries, Designs, Lab, Learn",
      NULL,
      pick_view },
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
    const bool on_items = editing_field(app, FIELD_ITEMS);
    if (editing_commit(app) && on_items)
        app->field = FIELD_RATE;
}

static void keep_and_go(struct app *app, uint32_t key)
{
    if (editing_commit(app))
        run_binding(app, key);
}

static void restore(struct app *app, uint32_t key)
{
    (void)key;
    editing_cancel(app);
}

const struct binding editing_bindings[] = {
    { { EV_ENTER }, "Enter", "keep the value; from n, go on to the rate", "Enter keep", keep },
    { { EV_UP, EV_DOWN, EV_TAB, EV_BACK_TAB, EV_PAGE_UP, EV_PAGE_DOWN },
      "Up Down Tab",
      "keep the value and move on",
      NULL,
      keep_and_go },
    { { EV_ESCAPE }, "Esc", "restore the old value", "Esc restore", restore },
    { { 0 }, "Home End", "to the start or the end; so do Ctrl-A and Ctrl-E", NULL, NULL },
    { { 0 }, "Ctrl-U Ctrl-W", "erase back to the start, or one word", "Ctrl-U erase", NULL },
    { .name = NULL },
};

static void handle_editing(struct app *app, struct event event)
{
    const struct binding *binding = find_binding(editing_bindings, event.key);
    if (binding)
        binding->run(app, event.key);
    else if (event.key >= EV_F1 && event.key <= EV_F7)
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
    else if ((key >= EV_F1 && key <= EV_F7) || (key && key < 0x80 && strchr("q?!<>\f", (int)key)))
        run_binding(app, key);
    else
        open_overlay(app, OVERLAY_NONE);
}

static void settle(struct app *app)
{
    const struct region panel = layout_for(app, NULL).panel;
    app->panel_width = panel.width;
    app->panel_height = panel.height;
    experiment_poll(app, 0);
    if (view_of(app)->sync && app->columns >= LEAST_COLUMNS && app->rows >= LEAST_ROWS)
        view_of(app)->sync(app);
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
    app->scroll = 0;
    settle(app);
}

void explorer_start(struct app *app, int columns, int rows)
{
    app->field = FIELD_RATE;
    open_view(app, app->view);
    explorer_resize(app, columns, rows);
}
