#include "explorer/report.h"

#include "explorer/dashboard.h"
#include "explorer/versus.h"
#include "views/lab/measurement.h"
#include "views/widgets.h"
#include "wording/next_step.h"

#include <string.h>

#define SHEET_WIDTH 200 /* wider than the text, for lines that must stay whole */
#define SHEET_ROWS 200
#define VIEW_ROWS 400

static void write_results(struct pen *pen, const struct app *app)
{
    struct row rows[MAX_RESULT_ROWS];
    const int count = rows_for_results(&app->inputs, NULL, MAX_RESULT_ROWS, rows);
    for (int i = 0; i < count; i++)
        write_row(pen, rows[i].label, &rows[i]);
}

static void write_inputs(struct pen *pen, const struct inputs *inputs)
{
    const struct question *question = &inputs->answer.question;
    const bool is_real = question_names_a_system(question);
    for (enum field_id id = 0; id < QUESTION_FIELD_COUNT; id++) {
        struct row row = row_for_field(inputs, id);
        if (id == FIELD_SYSTEM)
            row.detail = is_real ? system_title(question->system)
                                 : text_of("a standard filter, with ideal hashing");
        else if (!inputs_uses(inputs, id))
            continue;
        if (id == FIELD_ITEMS && is_real && question->items)
            row.detail = text_of("%s%.60s",
                                 question->items_by_default ? "default; "
                                 : inputs->counted.lines    ? "counted; "
                                                            : "",
                                 items_meaning(&inputs->answer).s);
        write_row(pen, field_title(id).s, &row);
    }
}

/* Any alarm, then the line or the alternatives. */
static void write_next_step(struct pen *pen, const char *plan, const struct inputs *inputs,
                            const struct notes *notes)
{
    const struct text title = next_step_title(&inputs->answer, &inputs->alternatives);
    const bool alarms = notes->count > 0 && notes->list[0].severity == NOTE_ALARM;
    if (!alarms && !title.s[0])
        return;
    pen_end(pen);
    pen_write(pen, STYLE_STRONG, plan);
    if (alarms)
        dashboard_write_note(pen, &notes->list[0]);
    if (title.s[0]) {
        pen_line(pen, STYLE_PLAIN, "%s:", title.s);
        next_step_write(pen, &inputs->answer, &inputs->alternatives, CHANGE_COUNT);
    }
}

static bool has_note(const struct notes *notes, const struct note *note)
{
    for (int i = 0; i < notes->count; i++) {
        if (strcmp(notes->list[i].text.s, note->text.s) == 0)
            return true;
    }
    return false;
}

static void write_note(struct pen *pen, const char *plan, const struct note *note)
{
    if (note->severity == NOTE_ALARM)
        return;
    pen_label(pen, STYLE_QUIET, "•", 2);
    pen_write(pen, STYLE_PLAIN, plan);
    dashboard_write_note(pen, note);
}

static void write_comparison(struct pen *pen, const struct app *app, const struct notes *first)
{
    struct notes second;
    notes_for(&app->pinned, "", &second);
    versus_write(pen, &app->inputs, &app->pinned);
    write_next_step(pen, "First. ", &app->inputs, first);
    write_next_step(pen, "Second. ", &app->pinned, &second);
    pen_end(pen);
    for (const struct note *note = first->list; note < first->list + first->count; note++)
        write_note(pen, has_note(&second, note) ? "" : "First: ", note);
    for (const struct note *note = second.list; note < second.list + second.count; note++) {
        if (!has_note(first, note))
            write_note(pen, "Second: ", note);
    }
}

static void write_answer(struct pen *pen, const struct app *app)
{
    struct notes notes;
    notes_for(&app->inputs, app->remark.s, &notes);
    if (app->is_pinned) {
        write_comparison(pen, app, &notes);
        return;
    }
    write_results(pen, app);
    write_next_step(pen, "", &app->inputs, &notes);
    pen_end(pen);
    write_inputs(pen, &app->inputs);
    pen->row += notes.count > 0 && notes.list[notes.count - 1].severity != NOTE_ALARM;
    for (int i = 0; i < notes.count; i++)
        write_note(pen, "", &notes.list[i]);
}

void report_write_lead(struct pen *pen, const struct app *app, bool with_view)
{
    const struct view *view = views[app->view];
    if (!view->print_lead || !view->print_lead(pen, app, with_view))
        write_answer(pen, app);
    else if (app->remark.s[0])
        pen_line(pen, STYLE_PLAIN, "%s", app->remark.s);
}

static bool start_sheet(struct canvas *canvas, int width, int rows, struct pen *pen)
{
    if (!canvas_reset(canvas, width, rows))
        return false;
    *pen = pen_on(region_part(canvas_region(canvas), 0, 0, PRINT_WIDTH, rows));
    pen->long_lines = true;
    return true;
}

bool report_write(struct app *app, bool with_view, FILE *out)
{
    if (views[app->view]->print_alone) {
        views[app->view]->print_alone(app, with_view, out);
        return true;
    }
    struct canvas canvas = { .ascii = app->ascii };
    struct pen pen;
    bool drawn = start_sheet(&canvas, SHEET_WIDTH, SHEET_ROWS, &pen);
    if (drawn) {
        report_write_lead(&pen, app, with_view);
        if (app->experiment.shown && !(with_view && app->view == VIEW_LAB)) {
            pen_end(&pen);
            measurement_write(&pen, app);
        }
    }
    const bool has_lead = drawn && pen.row > 0;
    if (has_lead)
        canvas_write(&canvas, out);
    /* A view that runs past the sheet is printed again, on one of the length that it took. */
    for (int rows = VIEW_ROWS; drawn && with_view; rows = pen.row) {
        if (!(drawn = start_sheet(&canvas, PRINT_WIDTH, rows, &pen)))
            break;
        pen.row = has_lead;
        views[app->view]->print(&pen, app);
        if (pen.row <= rows) {
            canvas_write(&canvas, out);
            break;
        }
    }
    canvas_free(&canvas);
    return drawn;
}
