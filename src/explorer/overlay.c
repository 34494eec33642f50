#include "explorer/overlay.h"

#include "explorer/bindings.h"
#include "explorer/layout.h"
#include "explorer/report.h"

#define READABLE_WIDTH 100
#define HELP_X 20

static void write_entry(struct pen *pen, const char *name, const char *text)
{
    pen_label(pen, STYLE_ACCENT, text_of(" %s ", name).s, pen->region.width < 60 ? 12 : HELP_X);
    pen_line(pen, STYLE_PLAIN, "%s", text);
}

static void write_bindings(struct pen *pen, const char *title, const struct binding *bindings)
{
    if (!bindings->name)
        return;
    pen_line(pen, STYLE_STRONG, "%s", title);
    for (; bindings->name; bindings++)
        write_entry(pen, bindings->name, bindings->help);
    pen_end(pen);
}

static void write_keys(struct pen *pen, const struct app *app)
{
    write_bindings(pen, text_of("In %s", views[app->view]->title).s, views[app->view]->bindings);
    write_bindings(pen, "Keys", global_bindings);
    write_bindings(pen, "While typing", editing_bindings);
    pen_line(pen, STYLE_STRONG, "What to type");
    for (enum field_id id = 0; id < MAIN_FIELD_COUNT; id++)
        write_entry(pen, text_of("%c %s", fields[id].letter, fields[id].label).s,
                    sentence_of("%s; from %s", fields[id].examples, fields[id].limits).s);
    pen_end(pen);
    for (enum view_id view = 0; view < VIEW_COUNT; view++) {
        if (view != app->view)
            write_bindings(pen, text_of("In %s", views[view]->title).s, views[view]->bindings);
    }
    pen_line(pen, STYLE_STRONG, "What is solved");
    pen_line(pen, STYLE_PLAIN,
             "Memory, at first, from n and p. Type m, and the items are solved; type n and m, and "
             "the rate is. With all three, a real system takes m as a budget. Step the solved "
             "field, or press s, to solve another. A ~ marks an estimate.");
}

static void write_overlay(struct pen *pen, const struct app *app)
{
    if (app->overlay != OVERLAY_NOTES) /* which has lines to paste */
        pen->region.width = min_int(pen->region.width, READABLE_WIDTH);
    if (app->overlay == OVERLAY_HELP)
        write_keys(pen, app);
    else if (app->overlay == OVERLAY_NOTES)
        report_write_lead(pen, app, false);
    else
        views[app->view]->detail(pen, app);
}

void overlay_draw(struct region body, const struct app *app)
{
    struct pen pen = pen_on(body);
    pen.row = -app->overlay_scroll;
    write_overlay(&pen, app);
    pen_mark_overflow(&pen, "Down: more");
}

void overlay_scroll(struct app *app, int rows)
{
    const struct region body = layout_body(app, NULL);
    struct canvas unseen = { .ascii = app->ascii };
    struct pen pen = pen_measuring(&unseen, body.width);
    write_overlay(&pen, app);
    app->overlay_scroll = clamp_int(app->overlay_scroll + rows, 0, pen.row - body.height);
}
