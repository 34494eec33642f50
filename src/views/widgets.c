#include "views/widgets.h"

#include "state/editing.h"

#include <math.h>

#define FIELD_DETAIL_X 11
#define LEAST_LIST_ROWS 5
#define DETAIL_BESIDE_WIDTH 50

void draw_editor(struct region line, const struct editor *editor)
{
    int first = editor->caret;
    for (int used = 3; first > 0; first--) {
        used += glyph_width(line.canvas, editor->characters[first - 1]);
        if (used > line.width)
            break;
    }
    int x = first > 0 ? region_put(line, 0, 0, U'←', STYLE_QUIET) : 0;
    for (int i = first; i <= editor->length; i++) {
        const uint32_t glyph = i < editor->length ? editor->characters[i] : ' ';
        if (i > editor->caret && i < editor->length && x + 3 > line.width) {
            region_put(line, x, 0, U'→', STYLE_QUIET);
            return;
        }
        x = region_put(line, x, 0, glyph, i == editor->caret ? STYLE_FOCUS : STYLE_STRONG);
    }
}

enum style row_style(const struct row *row)
{
    static const enum style styles[] = { [ROW_PLAIN] = STYLE_PLAIN,
                                         [ROW_UNSET] = STYLE_QUIET,
                                         [ROW_ANSWER] = STYLE_ANSWER,
                                         [ROW_ALARMING] = STYLE_ALARM };
    return styles[row->emphasis];
}

void draw_row_figures(struct region line, const struct row *row, int detail_x)
{
    const char *const forms[][2] = {
        { row->value.s, row->detail.s },
        { row->value.s, row->short_detail.s },
        { row->value.s, row->emphasis == ROW_ALARMING ? "!" : "" },
        { row->short_value.s, row->short_detail.s },
        { row->short_value.s, "" },
    };
    const enum style style = row_style(row);
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const int detail_width = text_width(forms[i][1]);
        const int earliest = text_width(forms[i][0]) + (detail_width ? 2 : 0);
        if (earliest + detail_width <= line.width) {
            region_text(line, 0, 0, forms[i][0], style);
            region_text(line, clamp_int(detail_x, earliest, line.width - detail_width), 0,
                        forms[i][1], row->emphasis == ROW_ALARMING ? style : STYLE_PLAIN);
            return;
        }
    }
}

void write_row(struct pen *pen, const char *label, const struct row *row)
{
    const bool roomy = pen->region.width >= 60;
    pen_label(pen, STYLE_PLAIN, label, roomy ? ROW_VALUE_X : 14);
    pen_add(pen, row_style(row), "%-*s  ", roomy ? 14 : 8, row->value.s);
    pen_line(pen, STYLE_QUIET, "%s", row->detail.s);
}

void draw_field(struct region line, const struct app *app, enum field_id id, const char *label,
                int value_x, bool focused)
{
    const struct row row =
        row_for_field(&app->inputs, id == FIELD_FILL ? inputs_field_in_row(&app->inputs, id) : id);
    const struct region figures = region_part(line, value_x, 0, line.width, 1);
    if (focused)
        region_put(line, 0, 0, U'▸', STYLE_ACCENT);
    region_text(line, 2, 0, label, focused ? STYLE_FOCUS : STYLE_ACCENT);
    if (editing_field(app, id)) {
        draw_editor(figures, &app->edit.editor);
        const int echo_x = max_int(FIELD_DETAIL_X, app->edit.editor.length + 2);
        if (id == FIELD_SYSTEM)
            region_text_whole(figures, app->edit.editor.length + 2, 0, row.value.s, STYLE_QUIET);
        else if (!app->edit.invalid &&
                 !region_text_whole(figures, echo_x, 0, row.detail.s, STYLE_PLAIN))
            region_text_whole(figures, echo_x, 0, row.short_detail.s, STYLE_PLAIN);
        return;
    }
    draw_row_figures(figures, &row, FIELD_DETAIL_X);
}

void draw_rule(struct region line, const char *title)
{
    region_repeat(line, 0, 0, line.width, U'─', STYLE_QUIET);
    if (*title)
        region_text_whole(line, 0, 0, sentence_of("%s ", title).s, STYLE_STRONG);
}

const char *hint_to_zoom(const struct app *app)
{
    return view_is_zoomed(app) ? "…" : "z: more";
}

struct region draw_detail(struct region panel, const struct app *app, const char *title,
                          struct dimensions whole_list, int usual_height)
{
    const struct view *view = views[app->view];
    struct region list = panel;
    struct region box;
    if (panel.width >= whole_list.width + DETAIL_BESIDE_WIDTH &&
        panel.height < whole_list.height + usual_height) {
        list.width = whole_list.width;
        box =
            region_part(panel, list.width + 2, 0, min_int(panel.width, PRINT_WIDTH), panel.height);
    } else if (panel.height >= LEAST_LIST_ROWS + 3) {
        struct pen trial = pen_measuring(panel.canvas, panel.width);
        view->detail(&trial, app);
        list.height = clamp_int(panel.height - max_int(trial.row + 1, usual_height),
                                LEAST_LIST_ROWS, whole_list.height);
        box = region_rows(panel, list.height, panel.height);
    } else {
        return list;
    }
    draw_rule(region_rows(box, 0, 1), title);
    struct pen pen = pen_on(region_rows(box, 1, box.height));
    view->detail(&pen, app);
    pen_mark_overflow(&pen, view->choose ? hint_to_zoom(app) : "Enter: more");
    return list;
}

double decades_to_show(double rate, double usual)
{
    const double decades = -log10(rate) - 0.01;
    return decades <= 30 ? fmax(usual, 6 * ceil(decades / 6)) : 50 * ceil(decades / 50);
}
