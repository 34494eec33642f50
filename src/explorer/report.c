#include "explorer/report.h"

#include "explorer/dashboard.h"
#include "views/measurement.h"
#include "views/widgets.h"

#define SHEET_WIDTH 140 /* wider than the text, for calls that must stay on one line */
#define SHEET_ROWS 260

static void draw_view(struct region sheet, struct app *app)
{
    const struct view *view = views[app->view];
    const struct region panel = region_rows(sheet, 1, sheet.height);
    app->panel_width = panel.width;
    app->panel_height = panel.height;
    if (view->sync)
        view->sync(app);
    region_text(sheet, 0, 0, view->heading(app).s, STYLE_STRONG);
    view->draw(panel, app);
}

bool report_write(struct app *app, bool with_view, FILE *out)
{
    struct canvas canvas = { .ascii = app->ascii };
    if (!canvas_reset(&canvas, SHEET_WIDTH, SHEET_ROWS))
        return false;
    app->printing = true;
    app->in_panel = false;

    struct pen pen = pen_on(region_part(canvas_region(&canvas), 0, 0, PRINT_WIDTH, SHEET_ROWS));
    dashboard_write(&pen, app);
    pen_end(&pen);
    if (app->experiment.shown && !(with_view && app->view == VIEW_LAB)) {
        measurement_write(&pen, app);
        pen_end(&pen);
    }
    if (with_view)
        draw_view(region_rows(pen.region, pen.row, SHEET_ROWS), app);
    canvas_write(&canvas, out);
    canvas_free(&canvas);
    return true;
}
