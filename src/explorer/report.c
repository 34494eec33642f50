#include "explorer/report.h"

#include "explorer/dashboard.h"
#include "systems/outcome.h"
#include "views/lab/measurement.h"
#include "views/widgets.h"
#include "wording/next_step.h"
#include "wording/reason.h"

#define SHEET_WIDTH 200 /* wider than the text, for lines that must stay whole */
#define SHEET_ROWS 100
#define VIEW_ROWS 400
#define VALUE_X 18

static void write_row(struct pen *pen, const char *label, const struct row *row)
{
    const bool roomy = pen->region.width >= 60;
    pen_label(pen, STYLE_PLAIN, label, roomy ? VALUE_X : 13);
    pen_write(pen, row_style(row), text_of("%-*s  ", roomy ? 14 : 0, row->value.s).s);
    pen_line(pen, STYLE_QUIET, "%s", row->detail.s);
}

static void write_results(struct pen *pen, const struct app *app)
{
    struct row rows[MAX_RESULT_ROWS];
    const int count = rows_for_results(&app->inputs, app_pinned(app), MAX_RESULT_ROWS, rows);
    for (int i = 0; i < count; i++)
        write_row(pen, rows[i].label, &rows[i]);
}

static void write_inputs(struct pen *pen, const struct inputs *inputs)
{
    const struct question *question = &inputs->answer.question;
    const bool is_real = question_names_a_system(question);
    for (enum field_id id = 0; id <= FIELD_GROWTH; id++) {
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
                                 items_meaning(question).s);
        const bool lettered = fields[id].letter && id != FIELD_SYSTEM;
        write_row(pen,
                  lettered             ? text_of("%c %s", fields[id].letter, fields[id].label).s
                  : id == FIELD_SYSTEM ? "System"
                                       : fields[id].label,
                  &row);
    }
}

static void write_pinned(struct pen *pen, const struct answer *pinned)
{
    pen_end(pen);
    pen_label(pen, STYLE_PLAIN, "Pinned: ", 8);
    if (answer_has_rate(pinned))
        pen_line(pen, STYLE_PLAIN, "%s, %s items in %s at %s. %s", pinned->question.system->id,
                 format_count(pinned->items).s, format_size((double)pinned->bytes).s,
                 answer_rate_text(pinned).s, answer_reason(pinned).s);
    else
        pen_line(pen, STYLE_PLAIN, "%s", answer_reason(pinned).s);
}

void report_write_answer(struct pen *pen, const struct app *app)
{
    const struct inputs *inputs = &app->inputs;
    write_results(pen, app);
    const struct text title = next_step_title(&inputs->answer, &inputs->alternatives);
    struct notes notes;
    notes_for(inputs, app->remark.s, &notes);
    const int alarms = notes.count > 0 && notes.list[0].severity == NOTE_ALARM;
    pen->row += alarms || title.s[0];
    if (alarms)
        dashboard_write_note(pen, &notes.list[0]);
    if (title.s[0]) {
        pen_line(pen, STYLE_PLAIN, "%s:", title.s);
        next_step_write(pen, &inputs->answer, &inputs->alternatives, CHANGE_COUNT);
    }
    if (app->is_pinned)
        write_pinned(pen, app_pinned(app));

    pen_end(pen);
    write_inputs(pen, inputs);
    pen->row += notes.count > alarms;
    for (int i = alarms; i < notes.count; i++) {
        pen_label(pen, STYLE_QUIET, "•", 2);
        dashboard_write_note(pen, &notes.list[i]);
    }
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
        report_write_answer(&pen, app);
        if (app->experiment.shown && !(with_view && app->view == VIEW_LAB)) {
            pen_end(&pen);
            measurement_write(&pen, app);
        }
        canvas_write(&canvas, out);
    }
    /* A view that runs past the sheet is printed again, on one of the length that it took. */
    for (int rows = VIEW_ROWS; drawn && with_view; rows = pen.row) {
        if (!(drawn = start_sheet(&canvas, PRINT_WIDTH, rows, &pen)))
            break;
        pen_end(&pen);
        views[app->view]->print(&pen, app);
        if (pen.row <= rows) {
            canvas_write(&canvas, out);
            break;
        }
    }
    canvas_free(&canvas);
    return drawn;
}
