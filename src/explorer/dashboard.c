#include "explorer/dashboard.h"

#include "views/widgets.h"

#include <math.h>

#define FIELD_VALUE_X 12
#define RESULT_VALUE_X 12
#define DETAIL_X 12
#define FULL_LABELS_WIDTH 34

/* The cell of the index-th entry, in a region that holds `across` to a row. */
static struct region cell_of(struct region region, int index, int across)
{
    const int width = region.width / across;
    return region_part(region, index % across * width, index / across, width - (across > 1), 1);
}

static struct text field_label(enum field_id id)
{
    return text_of("%c %s", fields[id].letter, fields[id].label);
}

static void draw_inputs(const struct layout *layout, const struct app *app)
{
    for (enum field_id id = 0; id < MAIN_FIELD_COUNT; id++) {
        const struct region line =
            cell_of(layout->inputs, (int)id, layout->arrangement == PACKED ? 2 : 1);
        const bool roomy = line.width >= FULL_LABELS_WIDTH - 4;
        draw_field(line, app, id, roomy ? field_label(id).s : text_of("%c", fields[id].letter).s,
                   roomy ? FIELD_VALUE_X : 4, id == app->field && !app->in_panel);
    }
}

static void draw_slider(struct region line, const struct textbook *textbook)
{
    const double rate = textbook_aim(textbook);
    const double first = rate > 0.5 ? 0 : -log10(0.5);
    const double last = decades_to_show(rate);
    const struct text last_label = text_of("1e-%d", (int)last);
    const int start = region_text(line, 0, 0, rate > 0.5 ? "100%" : "50%", STYLE_QUIET) + 1;
    const int length = line.width - start - text_width(last_label.s) - 1;
    region_repeat(line, start, 0, length, U'─', STYLE_QUIET);
    region_text(line, start + length + 1, 0, last_label.s, STYLE_QUIET);
    region_put(line, start + (int)round((-log10(rate) - first) / (last - first) * (length - 1)), 0,
               U'●', STYLE_DOT);
}

static void draw_results(const struct layout *layout, const struct app *app)
{
    const int across = layout->arrangement == PACKED ? 2 : 1;
    const int margin = layout->arrangement == BOXED ? 0 : 2;
    struct row rows[MAX_RESULT_ROWS];
    const int count =
        rows_for_results(&app->inputs.textbook, layout->results.height * across, rows);
    int detail_x = DETAIL_X;
    for (int i = 0; i < count; i++)
        detail_x = max_int(detail_x, text_width(rows[i].value.s) + 2);

    for (struct row *row = rows; row < rows + count; row++) {
        const struct region line = cell_of(layout->results, (int)(row - rows), across);
        const bool roomy = line.width >= FULL_LABELS_WIDTH;
        const struct region figures =
            region_part(line, margin + (roomy ? RESULT_VALUE_X : 5), 0, line.width, 1);
        region_text(line, margin, 0, roomy ? row->label : row->short_label, STYLE_STRONG);
        /* A short form in its column reads better than a full one out of line. */
        const int room = figures.width - detail_x;
        if (text_width(row->detail.s) > room && text_width(row->short_detail.s) <= room)
            row->detail = row->short_detail;
        draw_row_figures(figures, row, detail_x);
    }
}

static void write_note(struct pen *pen, const struct note *note, bool bulleted)
{
    static const enum style styles[] = {
        [NOTE_ALARM] = STYLE_ALARM, [NOTE_WARNING] = STYLE_WARNING, [NOTE_REMARK] = STYLE_PLAIN
    };
    if (bulleted)
        pen_label(pen, STYLE_QUIET, "•", 2);
    pen_line(pen, styles[note->severity], "%s", note->text.s);
}

/* As many whole notes as fit.  The last, which is always the same, keeps to the bottom. */
static void draw_notes(struct region region, const struct notes *notes, bool bulleted)
{
    struct pen pen = pen_on(region);
    for (int i = 0; i < notes->count && region.height > 0; i++) {
        struct pen trial = pen_measuring(region.canvas, region.width);
        write_note(&trial, &notes->list[i], bulleted);
        if (i > 0 && pen.row + trial.row > region.height)
            return;
        const bool last = i == notes->count - 1;
        if (last)
            pen.row = max_int(0, region.height - trial.row);
        const struct region rows = region_rows(region, pen.row, trial.row);
        write_note(&pen, &notes->list[i], bulleted);
        if (last)
            region_restyle(rows, STYLE_QUIET);
        pen_mark_overflow(&pen, "!: more");
    }
}

/* The top and the left side of a box; its bottom is the divider. */
static void draw_box(struct region screen, struct region inside, int left, const char *title,
                     enum style style)
{
    region_put(screen, left, inside.y - 1, left ? U'┬' : U'┌', STYLE_QUIET);
    for (int y = inside.y; y < inside.y + inside.height; y++)
        region_put(screen, left, y, U'│', STYLE_QUIET);
    region_text(screen, left + 1, inside.y - 1, text_of(" %s ", title).s, style);
}

static void draw_boxes(const struct layout *layout, const struct app *app)
{
    const struct region screen = canvas_region(layout->inputs.canvas);
    const bool stale = app->edit.invalid;
    region_repeat(screen, 0, layout->inputs.y - 1, screen.width, U'─', STYLE_QUIET);
    draw_box(screen, layout->inputs, 0,
             text_of("Inputs: solving %s", solved_name(app->inputs.solved)).s, STYLE_STRONG);
    draw_box(screen, layout->results, layout->results.x - 2,
             stale ? "Results: stale, from the last value" : "Results: ideal standard filter",
             stale ? STYLE_ALARM : STYLE_STRONG);
    if (layout->notes_boxed)
        draw_box(screen, layout->notes, layout->notes.x - 2, "Notes", STYLE_STRONG);
    draw_box(screen, layout->inputs, screen.width - 1, "", STYLE_QUIET);
    region_put(screen, screen.width - 1, layout->inputs.y - 1, U'┐', STYLE_QUIET);
}

void dashboard_draw(const struct layout *layout, const struct app *app, const struct notes *notes)
{
    if (layout->arrangement == BOXED)
        draw_boxes(layout, app);
    draw_inputs(layout, app);
    draw_slider(layout->slider, &app->inputs.textbook);
    draw_results(layout, app);
    draw_notes(layout->notes, notes, layout->notes_boxed);
    if (app->edit.invalid) {
        region_restyle(layout->results, STYLE_QUIET);
        region_restyle(layout->notes, STYLE_QUIET);
    }
}

static void write_row(struct pen *pen, const char *label, const struct row *row)
{
    pen_label(pen, STYLE_STRONG, label, RESULT_VALUE_X + 1);
    pen_line(pen, row->alarming ? STYLE_ALARM : STYLE_PLAIN, "%-*s  %s",
             pen->region.width >= 60 ? 14 : 0, row->value.s, row->detail.s);
}

void dashboard_write(struct pen *pen, const struct app *app)
{
    const struct textbook *textbook = &app->inputs.textbook;
    for (enum field_id id = 0; id < MAIN_FIELD_COUNT; id++) {
        const struct row row = row_for_field(&app->inputs, id);
        write_row(pen, field_label(id).s, &row);
    }
    pen_end(pen);

    struct row rows[MAX_RESULT_ROWS];
    const int count = rows_for_results(textbook, MAX_RESULT_ROWS, rows);
    if (textbook->bytes >= 1000)
        rows[0].detail = text_of("%.40s, or %.20s", rows[0].detail.s,
                                 format_size_decimal((double)textbook->bytes).s);
    for (int i = 0; i < count; i++)
        write_row(pen, rows[i].label, &rows[i]);
    pen_end(pen);

    struct notes notes;
    notes_for(textbook, &notes);
    for (int i = 0; i < notes.count; i++)
        write_note(pen, &notes.list[i], true);
}
