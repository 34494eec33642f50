#include "explorer/screen.h"

#include "explorer/dashboard.h"
#include "explorer/keys.h"
#include "explorer/overlay.h"
#include "views/widgets.h"

#include <string.h>

#define ALL_TABS_WIDTH 72
#define QUIT_HINT "q quit"

static void draw_tabs(struct region line, const struct app *app)
{
    int x = region_text(line, 1, 0, "bloomscope", STYLE_STRONG) + 2;
    for (enum view_id view = 0; view < VIEW_COUNT; view++) {
        const char *title = views[view]->title;
        if (view == app->view)
            x = region_text(line, x, 0, text_of("[%s]", title).s, STYLE_FOCUS);
        else if (line.width >= ALL_TABS_WIDTH)
            x = region_text(line, x, 0, text_of(" %s ", title).s, STYLE_PLAIN);
    }
    if (line.width < ALL_TABS_WIDTH)
        region_text(line, x + 1, 0, "< >", STYLE_ACCENT);
    region_text(line, region_text(line, line.width - 7, 0, "?", STYLE_ACCENT), 0, " help",
                STYLE_PLAIN);
}

/* The heading loses clauses from its end until it fits. */
static void draw_heading(struct region line, struct text heading, int room)
{
    for (char *comma; text_width(heading.s) > room && (comma = strrchr(heading.s, ' '));)
        comma[comma > heading.s && comma[-1] == ',' ? -1 : 0] = '\0';
    region_text_whole(line, 1, 0, text_of(" %.70s ", heading.s).s, STYLE_STRONG);
}

static void draw_divider(const struct layout *layout, const struct app *app,
                         const struct notes *notes)
{
    const struct region line = layout->divider;
    draw_rule(line, "");
    if (layout->arrangement == BOXED) {
        region_put(line, 0, 0, U'└', STYLE_QUIET);
        region_put(line, layout->results.x - 2, 0, U'┴', STYLE_QUIET);
        region_put(line, layout->notes_boxed ? layout->notes.x - 2 : -1, 0, U'┴', STYLE_QUIET);
        region_put(line, line.width - 1, 0, U'┘', STYLE_QUIET);
    }

    const int count = notes->count - 1;
    struct text flag = { "" };
    if (app->edit.invalid)
        flag = text_of(" stale ");
    else if (count > (layout->notes.height > 0))
        flag = text_of(" ! %d note%s ", count, plural((wide_count)count));
    const bool urgent = app->edit.invalid || notes->list[0].severity == NOTE_ALARM;
    const int flag_x = line.width - 1 - text_width(flag.s);
    region_text(line, flag_x, 0, flag.s, urgent ? STYLE_ALARM : STYLE_ACCENT);
    draw_heading(line, views[app->view]->heading(app), flag_x - 2);
}

/* Hints that do not fit before the one for quitting are left out. */
static void draw_hint(struct region line, int *x, const char *hint)
{
    if (!hint)
        return;
    if (line.canvas->ascii && strncmp(hint, "←→", strlen("←→")) == 0)
        hint = "Arrows adjust";
    if (*x + text_width(hint) > line.width)
        return;
    const size_t key_length = strcspn(hint, " ");
    const int after_key =
        region_text(line, *x, 0, text_of("%.*s", (int)key_length, hint).s, STYLE_ACCENT);
    *x = region_text(line, after_key, 0, hint + key_length, STYLE_PLAIN) + 2;
}

static void draw_hints(struct region line, int *x, const struct binding *bindings)
{
    for (; bindings->name; bindings++)
        draw_hint(line, x, bindings->hint);
}

static void draw_view_hints(struct region line, int *x, const struct app *app)
{
    const struct view *view = views[app->view];
    if (app->view == VIEW_LAB && app->experiment.shown) {
        draw_hint(line, x, app->experiment.job ? "Esc cancel" : "Esc back");
        draw_hint(line, x, "e again");
        draw_hint(line, x, "h next hashing");
    } else {
        const char *verb = view->move_verb ? view->move_verb : "pick";
        if (view->rows && app->in_panel)
            draw_hint(line, x, text_of("%s %s", app->ascii ? "Up/Down" : "↑↓", verb).s);
        else if (view->rows)
            draw_hint(line, x, "Tab panel");
        if (view->detail && app->in_panel)
            draw_hint(line, x, "Enter details");
        draw_hints(line, x, view->bindings);
    }
    draw_hints(line, x, global_bindings);
}

static void draw_footer(struct region line, const struct app *app)
{
    int x = 1;
    if (app->edit.active) {
        draw_hints(line, &x, editing_bindings);
        return;
    }
    const struct region before_quit =
        region_part(line, 0, 0, line.width - text_width(QUIT_HINT) - 3, 1);
    if (app->overlay) {
        draw_hint(before_quit, &x, "Esc close");
        draw_hint(before_quit, &x, "Up/Down scroll");
    } else {
        draw_view_hints(before_quit, &x, app);
    }
    draw_hint(line, &x, QUIT_HINT);
}

/* A prompt, or a field that has no place of its own in this view, is typed above the footer. */
static int draw_prompt(struct region above_footer, const struct app *app)
{
    const struct edit *edit = &app->edit;
    if (!edit->active ||
        (!edit->accept && (edit->field < MAIN_FIELD_COUNT || views[app->view]->field)))
        return 0;
    const struct region line = region_rows(above_footer, above_footer.height - 1, 1);
    region_clear(line);
    const int x = region_text(
        line, 1, 0, text_of("%s: ", edit->accept ? edit->prompt : fields[edit->field].label).s,
        STYLE_ACCENT);
    draw_editor(region_part(line, x, 0, line.width, 1), &edit->editor);
    return 1;
}

/* Covers the last rows, so that nothing shifts while the user types. */
static void draw_message(struct region above, const struct app *app, int least_rows)
{
    struct pen pen = pen_measuring(above.canvas, above.width - 2);
    pen_line(&pen, STYLE_PLAIN, "%s", app->message.s);
    const int rows = max_int(pen.row, least_rows);
    region_clear(region_rows(above, above.height - rows, rows));
    pen = pen_on(region_part(above, 1, above.height - rows, above.width - 2, rows));
    pen_line(&pen, app->message_is_problem ? STYLE_ALARM : STYLE_GOOD, "%s", app->message.s);
}

static void draw_explorer(const struct layout *layout, const struct app *app)
{
    struct notes notes;
    notes_for(&app->inputs.textbook, &notes);
    dashboard_draw(layout, app, &notes);
    draw_divider(layout, app, &notes);
    views[app->view]->draw(layout->panel, app);
    if (app->edit.invalid && app->edit.field < MAIN_FIELD_COUNT)
        region_restyle(layout->panel, STYLE_QUIET);

    struct region above = region_rows(canvas_region(layout->panel.canvas), 0, app->rows - 1);
    above.height -= draw_prompt(above, app);
    /* A note is covered whole or not at all; an announcement takes the row of the last. */
    const bool shares_notes = !layout->notes_boxed && layout->notes.height > 0;
    const bool first_note_wraps = text_width(notes.list[0].text.s) > layout->notes.width;
    if (app->message.s[0])
        draw_message(above, app, shares_notes && first_note_wraps ? layout->notes.height : 1);
}

bool screen_draw(struct canvas *canvas, const struct app *app)
{
    canvas->ascii = app->ascii;
    if (!canvas_reset(canvas, app->columns, app->rows))
        return false;
    if (app->columns < LEAST_COLUMNS || app->rows < LEAST_ROWS) {
        struct pen pen = pen_on(canvas_region(canvas));
        pen_line(&pen, STYLE_PLAIN,
                 "Too small: bloomscope needs %dx%d. Enlarge the window, or press q.",
                 LEAST_COLUMNS, LEAST_ROWS);
        return true;
    }

    const struct layout layout = layout_for(app, canvas);
    draw_tabs(layout.tabs, app);
    if (app->overlay)
        overlay_draw(layout.body, app);
    else
        draw_explorer(&layout, app);
    draw_footer(layout.footer, app);
    return true;
}
