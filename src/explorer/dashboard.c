#include "explorer/dashboard.h"

#include "views/widgets.h"
#include "wording/reason.h"

#include <math.h>

#define FIELD_VALUE_X 12
#define RESULT_VALUE_X 13
#define DETAIL_X 11
#define FULL_LABELS_WIDTH 34

/* The cell of the index-th entry, in a region that holds `across` to a row. */
static struct region cell_of(struct region region, int index, int across)
{
    const int width = region.width / across;
    return region_part(region, index % across * width, index / across, width - (across > 1), 1);
}

static void draw_input(struct region line, const struct app *app, enum field_id id)
{
    const bool roomy = line.width >= FULL_LABELS_WIDTH - 4;
    draw_field(line, app, id,
               text_of(roomy ? "%c %s" : "%c", fields[id].letter, fields[id].label).s,
               roomy ? FIELD_VALUE_X : 4, id == app->field && !app->in_panel);
}

static void draw_slider(struct region line, const struct answer *answer)
{
    const double target = answer->question.target;
    const double rate = target > 0 ? target : fmax(answer->rate, MIN_TARGET);
    if (target == 0 && !answer_has_rate(answer))
        return;
    const double first = rate > 0.5 ? 0 : -log10(0.5);
    const double last = decades_to_show(rate, 12);
    const struct text last_label = text_of("1e-%d", (int)last);
    const int start = region_text(line, 2, 0, rate > 0.5 ? "100%" : "50%", STYLE_QUIET) + 1;
    const int length = line.width - start - text_width(last_label.s) - 1;
    region_repeat(line, start, 0, length, U'─', STYLE_QUIET);
    region_text(line, start + length + 1, 0, last_label.s, STYLE_QUIET);
    region_put(line, start + (int)round((-log10(rate) - first) / (last - first) * (length - 1)), 0,
               U'●', STYLE_DOT);
}

static void draw_packed_inputs(struct region region, const struct app *app)
{
    const struct question *question = &app->inputs.answer.question;
    if (inputs_uses(&app->inputs, FIELD_SYSTEM) || app->field == FIELD_SYSTEM) {
        const struct text meaning = text_of("n: %.70s", items_meaning(&app->inputs.answer).s);
        draw_input(region_part(region, 0, 0, FULL_LABELS_WIDTH - 5, 1), app, FIELD_SYSTEM);
        if (!app->edit.active)
            region_text_whole(
                region,
                max_int(text_width(question->system->id) + 6, region.width - text_width(meaning.s)),
                0, meaning.s, STYLE_QUIET);
        region = region_rows(region, 1, region.height);
    }
    for (enum field_id id = FIELD_ITEMS; id < MAIN_FIELD_COUNT; id++) {
        if (layout_shows_field(app, id))
            draw_input(cell_of(region, (int)id - FIELD_ITEMS, 2), app, id);
    }
    draw_slider(region_part(region, 0, 2, region.width - 2, 1), &app->inputs.answer);
}

static void draw_inputs(struct region region, const struct app *app)
{
    const struct question *question = &app->inputs.answer.question;
    int y = 0;
    for (enum field_id id = 0; id < MAIN_FIELD_COUNT; id++) {
        if (layout_shows_field(app, id))
            draw_input(region_rows(region, y++, 1), app, id);
        if (id == FIELD_ITEMS && question_names_a_system(question)) {
            const struct text meaning = items_meaning(&app->inputs.answer);
            region_text_whole(region, min_int(FIELD_VALUE_X, region.width - text_width(meaning.s)),
                              y++, meaning.s, STYLE_QUIET);
        }
    }
    if (y < region.height)
        draw_slider(region_rows(region, region.height - 1, 1), &app->inputs.answer);
}

static void draw_results(const struct layout *layout, const struct app *app)
{
    const int across = layout->arrangement == PACKED ? 2 : 1;
    const int margin = layout->arrangement == BOXED ? 0 : 2;
    struct row rows[MAX_RESULT_ROWS];
    const int count = rows_for_results(&app->inputs, app->is_pinned ? &app->pinned : NULL,
                                       layout->results.height * across, rows);
    if (!answer_has_size(&app->inputs.answer) && across == 1) {
        struct pen pen = pen_on(
            region_part(layout->results, margin, 2, layout->results.width, layout->results.height));
        pen_line(&pen, STYLE_PLAIN, "%s", answer_reason(&app->inputs.answer).s);
    }
    int detail_x = DETAIL_X;
    for (int i = 0; i < count; i++)
        detail_x = max_int(detail_x, text_width(rows[i].value.s) + 2);

    for (struct row *row = rows; row < rows + count; row++) {
        const struct region line = cell_of(layout->results, (int)(row - rows), across);
        const bool roomy = line.width >= FULL_LABELS_WIDTH;
        const struct region figures =
            region_part(line, margin + (roomy ? RESULT_VALUE_X : 6), 0, line.width, 1);
        region_text(line, margin, 0, roomy ? row->label : row->short_label,
                    row->emphasis == ROW_ANSWER ? STYLE_ANSWER : STYLE_PLAIN);
        /* A short form in its column reads better than a full one out of line. */
        const int room = figures.width - detail_x;
        if (text_width(row->detail.s) > room && row->short_detail.s[0] &&
            text_width(row->short_detail.s) <= room)
            row->detail = row->short_detail;
        draw_row_figures(figures, row, detail_x);
    }
}

void dashboard_write_note(struct pen *pen, const struct note *note)
{
    static const enum style styles[] = { [NOTE_ALARM] = STYLE_ALARM,
                                         [NOTE_WARNING] = STYLE_WARNING,
                                         [NOTE_BESIDE_LINE] = STYLE_PLAIN,
                                         [NOTE_REMARK] = STYLE_PLAIN,
                                         [NOTE_BACKGROUND] = STYLE_QUIET };
    pen_line(pen, styles[note->severity], "%s", note->text.s);
}

/* How many whole notes fit, and in how many rows.  The first is shown even if it does not. */
static int notes_that_fit(const struct notes *notes, int width, int *rows)
{
    struct canvas unseen = { .ascii = true };
    struct pen pen = pen_measuring(&unseen, width);
    const int most = *rows;
    int count = 0;
    for (*rows = 0; count < notes->count; count++, *rows = min_int(pen.row, most)) {
        dashboard_write_note(&pen, &notes->list[count]);
        const bool gives_way = notes->list[count].severity == NOTE_BACKGROUND && most <= 2;
        if (count > 0 && (pen.row > most || gives_way))
            break;
    }
    return count;
}

int dashboard_notes_height(const struct notes *notes, int width, int most)
{
    notes_that_fit(notes, width, &most);
    return max_int(most, 1);
}

int dashboard_draw_notes(struct region region, const struct notes *notes)
{
    int rows = region.height;
    const int count = rows ? notes_that_fit(notes, region.width, &rows) : 0;
    struct pen pen = pen_on(region);
    int unseen = 0;
    for (int i = 0; i < notes->count; i++) {
        if (i < count)
            dashboard_write_note(&pen, &notes->list[i]);
        else
            unseen += notes->list[i].severity != NOTE_BACKGROUND;
    }
    pen_mark_overflow(&pen, "!: more");
    return unseen;
}

/* A box's side, between its upper and lower corner. */
static void draw_side(struct region screen, int x, int rows, const uint32_t corners[2])
{
    region_put(screen, x, 1, corners[0], STYLE_QUIET);
    for (int y = 2; y < 2 + rows; y++)
        region_put(screen, x, y, U'│', STYLE_QUIET);
    region_put(screen, x, 2 + rows, corners[1], STYLE_QUIET);
}

static void draw_boxes(const struct layout *layout, const struct app *app)
{
    const struct region screen = canvas_region(layout->inputs.canvas);
    const struct system *system = inputs_system(&app->inputs);
    const bool stale = app->edit.invalid;
    const struct text title = stale ? text_of("Results: stale, from the last value")
                              : inputs_uses(&app->inputs, FIELD_SYSTEM)
                                  ? system_title(system)
                                  : text_of("Results: %s", system->version);
    const char *solved = solved_name(app->inputs.answer.solved);
    const int middle = layout->results.x - 2;
    region_repeat(screen, 0, 1, screen.width, U'─', STYLE_QUIET);
    region_text(screen, 1, 1, text_of(" Solving %s ", solved).s, STYLE_PLAIN);
    region_text_whole(screen, middle + 1, 1, text_of(" %s ", title.s).s,
                      stale ? STYLE_ALARM : STYLE_PLAIN);
    draw_side(screen, 0, layout->inputs.height, U"┌└");
    draw_side(screen, middle, layout->inputs.height, U"┬┴");
    draw_side(screen, screen.width - 1, layout->inputs.height, U"┐┘");
}

void dashboard_draw(const struct layout *layout, const struct app *app)
{
    draw_rule(layout->box_end, "");
    if (layout->arrangement == ZOOMED)
        return;
    if (layout->arrangement == BOXED)
        draw_boxes(layout, app);
    (layout->arrangement == PACKED ? draw_packed_inputs : draw_inputs)(layout->inputs, app);
    if (views[app->view]->hides_results && views[app->view]->hides_results(app))
        region_text(layout->results, layout->arrangement == BOXED ? 0 : 2, 0,
                    "Results wait for your answers.", STYLE_QUIET);
    else
        draw_results(layout, app);
    if (app->edit.invalid)
        region_restyle(layout->results, STYLE_QUIET);
}
