#include "explorer/screen.h"

#include "explorer/bindings.h"
#include "explorer/dashboard.h"
#include "explorer/overlay.h"
#include "views/widgets.h"
#include "wording/next_step.h"

#include <string.h>

#define ALL_TABS_WIDTH 72
#define KEYED_TABS_WIDTH 96
#define QUIT_HINT "q quit"

static void draw_tabs(struct region line, const struct app *app)
{
    const bool keyed = line.width >= KEYED_TABS_WIDTH + 12 * (app->inspection != NULL);
    const bool all = line.width >= ALL_TABS_WIDTH + 7 * (app->inspection != NULL);
    int x = region_text(line, 1, 0, "bloomscope", STYLE_PLAIN) + 2;
    for (enum view_id view = 0; (int)view < app_view_count(app); view++) {
        const char *title = views[view]->title;
        if (keyed)
            x = region_text(line, x + (view > 0), 0, text_of("F%d", view + 2).s, STYLE_ACCENT);
        if (view == app->view)
            x = region_text(line, x, 0, text_of("[%s]", title).s, STYLE_FOCUS);
        else if (all)
            x = region_text(line, x, 0, text_of(" %s ", title).s, STYLE_PLAIN);
    }
    if (!all)
        region_text(line, x + 1, 0, "< >", STYLE_ACCENT);
    region_text(line, region_text(line, line.width - 7, 0, "?", STYLE_ACCENT), 0, " help",
                STYLE_PLAIN);
}

/* A heading that is too long loses whole words. */
static void draw_heading(struct region line, struct text heading)
{
    struct pen pen = pen_on(region_part(line, 2, 0, line.width - 3, 1));
    pen_write(&pen, STYLE_PLAIN, heading.s);
    int end = pen.row == 0 ? 2 + pen.column : line.width - 1;
    while (end > 2 && region_cell(line, end - 1, 0).style != STYLE_PLAIN)
        end--;
    region_put(line, 1, 0, ' ', STYLE_PLAIN);
    region_put(line, end, 0, ' ', STYLE_PLAIN);
}

static void draw_rules(const struct layout *layout, const struct app *app,
                       const struct notes *notes, int unseen_notes)
{
    const struct region line = layout->box_end;
    struct text flag = { "" };
    if (app->edit.invalid)
        flag = text_of(" stale ");
    else if (unseen_notes > 0)
        flag = text_of(" ! %d %snote%s ", unseen_notes, layout->notes.height ? "more " : "",
                       plural((wide_count)unseen_notes));
    else if (app->is_pinned)
        flag = text_of(" = pinned ");
    const bool urgent = app->edit.invalid || (unseen_notes > 0 && !layout->notes.height &&
                                              notes->list[0].severity == NOTE_ALARM);
    const int flag_x = line.width - 1 - text_width(flag.s);
    region_text(line, flag_x, 0, flag.s, urgent ? STYLE_ALARM : STYLE_ACCENT);

    const struct region before_flag = region_part(line, 0, 0, flag_x, 1);
    const bool has_next_step = layout->next_step.height > 0;
    if (has_next_step) {
        draw_heading(before_flag, next_step_title(&app->inputs.answer, &app->inputs.alternatives));
        draw_rule(layout->divider, "");
    }
    const bool crowded_out = has_next_step && layout->panel.height < 3;
    const struct text heading = views[app->view]->heading(app);
    draw_heading(has_next_step ? layout->divider : before_flag,
                 crowded_out ? text_of("z shows: %.68s", heading.s) : heading);
}

/* A hint that does not fit is left out, as is NULL. */
static void add_hint(struct pen *pen, const char *hint)
{
    const int x = pen->column;
    if (!hint || !region_text_whole(pen->region, x, 0, hint, STYLE_PLAIN))
        return;
    const int width = text_width(hint);
    const int key_width = width - text_width(strchr(hint, ' '));
    region_restyle(region_part(pen->region, x, 0, key_width, 1), STYLE_ACCENT);
    pen->column += width + 2;
}

static void offer(struct pen *pen, const struct app *app, uint32_t key, const char *hint)
{
    if (!views[app->view]->offers || views[app->view]->offers(app, key))
        add_hint(pen, hint);
}

static void offer_all(struct pen *pen, const struct app *app, const struct binding *bindings)
{
    for (; bindings->name; bindings++) {
        if (bindings->hint)
            offer(pen, app, bindings->keys[0], bindings->hint);
    }
}

static void add_panel_hints(struct pen *pen, const struct app *app)
{
    const struct view *view = views[app->view];
    if (app->in_panel) {
        const char *verb = view->move_verb ? view->move_verb : "pick";
        add_hint(pen, text_of("%s %s", app->ascii ? "Up/Down" : "↑↓", verb).s);
        if (view->field)
            add_hint(pen, "Del clear");
        else
            offer(pen, app, EV_ENTER, view->choose ? "Enter choose" : "Enter details");
    } else if (view->move) {
        add_hint(pen, "Tab panel");
    }
    add_hint(pen, view->search ? "/ find" : NULL);
    offer_all(pen, app, view->bindings);
}

static void add_view_hints(struct pen *pen, const struct app *app)
{
    if (app->view == VIEW_LAB && app->experiment.shown) {
        add_hint(pen, app->experiment.job ? "Esc cancel" : "Esc back");
        offer(pen, app, 'e', "e again");
        offer(pen, app, 'h', "h next hashing");
    } else {
        add_panel_hints(pen, app);
    }
    if (view_stands_alone(app)) {
        add_hint(pen, "<> view"); /* the other keys are about the fields */
        return;
    }
    add_hint(pen, app->ascii ? "Arrows adjust" : "←→ adjust");
    offer_all(pen, app, global_bindings);
}

static void draw_footer(struct region line, const struct app *app)
{
    struct pen pen = { .region = line, .column = 1 };
    static const char *const enter_hints[] = { [PROMPT_LIVE] = "Enter keep",
                                               [PROMPT_ONCE] = "Enter check",
                                               [PROMPT_REPEATS] = "Enter do it" };
    if (app->edit.active && app->edit.prompt) {
        add_hint(&pen, enter_hints[app->edit.prompt->kind]);
        add_hint(&pen, "Esc done");
        add_hint(&pen, "Ctrl-U erase");
        return;
    }
    if (app->edit.active) {
        offer_all(&pen, app, editing_bindings);
        return;
    }
    pen.region.width -= text_width(QUIT_HINT) + 3;
    if (app->overlay) {
        add_hint(&pen, "Esc close");
        add_hint(&pen, "Up/Down scroll");
    } else {
        add_view_hints(&pen, app);
    }
    pen.region = line;
    add_hint(&pen, QUIT_HINT);
}

/* A prompt, or a field that has no place of its own in this view, is typed above the footer. */
static int draw_prompt(struct region above_footer, const struct app *app)
{
    const struct edit *edit = &app->edit;
    const bool in_place =
        edit->field < MAIN_FIELD_COUNT ? !view_is_zoomed(app) : views[app->view]->field != NULL;
    if (!edit->active || (!edit->prompt && in_place))
        return 0;
    const struct region line = region_rows(above_footer, above_footer.height - 1, 1);
    region_clear(line);
    const char *label = edit->prompt ? edit->prompt->label : fields[edit->field].label;
    const int x = region_text(line, 1, 0, text_of("%s: ", label).s, STYLE_ACCENT);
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

static void draw_explorer(struct canvas *canvas, const struct app *app)
{
    struct notes notes;
    notes_for(&app->inputs, "", &notes);
    if (views[app->view]->print_alone || view_stands_alone(app))
        notes.count = 0;
    const struct layout layout = layout_for(app, &notes, canvas);
    dashboard_draw(&layout, app);
    if (layout.next_step.height > 0)
        next_step_draw(layout.next_step, &app->inputs.answer, &app->inputs.alternatives);
    draw_rules(&layout, app, &notes, dashboard_draw_notes(layout.notes, &notes));
    views[app->view]->draw(layout.panel, app);
    if (app->edit.invalid) {
        region_restyle(layout.next_step, STYLE_QUIET);
        region_restyle(layout.notes, STYLE_QUIET);
    }
    if (app->edit.invalid && app->edit.field < MAIN_FIELD_COUNT)
        region_restyle(layout.panel, STYLE_QUIET);

    /* A note is covered whole or not at all. */
    struct region above = region_rows(canvas_region(canvas), 0, app->rows - 1);
    above.height -= draw_prompt(above, app);
    if (app->message.s[0])
        draw_message(above, app, max_int(layout.notes.height, 1));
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

    const struct region screen = canvas_region(canvas);
    draw_tabs(region_rows(screen, 0, 1), app);
    if (app->overlay)
        overlay_draw(layout_body(app, canvas), app);
    else
        draw_explorer(canvas, app);
    draw_footer(region_rows(screen, screen.height - 1, 1), app);
    return true;
}
