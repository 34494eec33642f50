/* The rows of Inspect, on the screen and printed. */
#include "draw/table.h"
#include "views/inspect/inspect_state.h"
#include "views/inspect/inspect_view.h"
#include "views/widgets.h"

#include <math.h>
#include <string.h>

#define NAME_WIDTH 22 /* that a name keeps before any figure is dropped */
#define DETAIL_ROWS 6

static const struct column columns[CELL_COUNT] = {
    [CELL_NAME] = { "Name", 0, 9, true },
    [CELL_FORMAT] = { "Format", 12, 2, true },
    [CELL_FILTERS] = { "Filters", 7, 4, false },
    [CELL_MISSING] = { "Missing", 7, 5, false },
    [CELL_SIZE] = { "Size", 9, 6, false },
    [CELL_HASHES] = { "k", 3, 1, false },
    [CELL_FULL] = { "Full", 5, 3, false },
    [CELL_BAR] = { "", 10, 0, true },
    [CELL_ITEMS] = { "Items", 7, 1, false },
    [CELL_BITS_EACH] = { "Bits each", 9, 4, false },
    [CELL_RATE] = { "Rate", 9, 9, false },
    [CELL_WORST] = { "Worst", 8, 7, false },
    [CELL_MARK] = { "", 9, 8, true },
};

static const enum cell_id for_groups[TABLE_MAX_COLUMNS] = { CELL_NAME,    CELL_FORMAT, CELL_FILTERS,
                                                            CELL_MISSING, CELL_SIZE,   CELL_FULL,
                                                            CELL_ITEMS,   CELL_RATE,   CELL_WORST,
                                                            CELL_MARK };
static const enum cell_id for_filters[TABLE_MAX_COLUMNS] = { CELL_NAME,   CELL_FORMAT,    CELL_SIZE,
                                                             CELL_HASHES, CELL_FULL,      CELL_BAR,
                                                             CELL_ITEMS,  CELL_BITS_EACH, CELL_RATE,
                                                             CELL_MARK };

/* Bits for each key are all that tablestats can be judged by, and are shown only for it. */
static bool shows_bits_each(const struct inspect *state)
{
    return state->summary.remarks & 1U << REMARK_SIZE_ONLY;
}

static const enum cell_id *cells_shown(const struct inspect *state, bool in_group)
{
    return state->gathers && !in_group && !shows_bits_each(state) ? for_groups : for_filters;
}

/* A name that is too long loses its middle. */
static void draw_name(struct region line, const char *name)
{
    int width = 0;
    for (const char *next = name; *next;)
        width += glyph_width(line.canvas, utf8_next(&next));
    const int start = width > line.width ? max_int(line.width - 3, 0) / 2 : line.width;
    region_text(region_part(line, 0, 0, start, 1), 0, 0, name, STYLE_PLAIN);
    if (width <= line.width)
        return;
    const int x = region_text(line, start, 0, "...", STYLE_QUIET);
    while (x + width > line.width && *name)
        width -= glyph_width(line.canvas, utf8_next(&name));
    region_text(line, x, 0, name, STYLE_PLAIN);
}

static void draw_row(const struct table *table, const enum cell_id *shown, int index,
                     const struct app *app)
{
    const struct inspect_row row = inspect_row_at(app, index);
    const int y = index - table->first + 1;
    const struct shown_name name = inspect_row_name(app, &row, false);
    const int width = row.problem ? max_int(table->columns[0].width,
                                            min_int((int)strlen(name.s), table->region.width / 3))
                                  : table->columns[0].width;
    draw_name(region_part(table->region, table->x[0], y, width, 1), name.s);
    if (row.problem) {
        struct pen pen =
            pen_on(region_part(table->region, table->x[0] + width + 1, y, table->region.width, 1));
        pen_line(&pen, STYLE_WARNING, "%s", name_shown("", row.problem->cause, app->ascii).s);
        pen_mark_overflow(&pen, "...");
        return;
    }
    const struct cells cells = cells_of(&row.group, inspect_state(app)->target);
    const bool bad = cells.mark >= MARK_MISSING;
    for (int i = 1; i < TABLE_MAX_COLUMNS; i++) {
        const enum cell_id id = shown[i];
        const bool tells_why =
            id == CELL_MARK || id == (cells.mark == MARK_MISSING ? CELL_MISSING : CELL_RATE);
        table_cell(table, index, i, cells.of[id].s,
                   bad && tells_why  ? STYLE_ALARM
                   : id == CELL_MARK ? STYLE_QUIET
                                     : STYLE_PLAIN);
        if (id == CELL_BAR && !isnan(group_fill(&row.group)))
            table_bar(table, index, i, group_fill(&row.group), bad ? STYLE_DOT : STYLE_ACCENT);
        if (id == CELL_MARK && table->x[i] < 0 && bad)
            region_put(table->region, 1, y, '!', STYLE_ALARM);
    }
}

void inspect_write_detail(struct pen *pen, const struct app *app)
{
    const struct inspect *state = inspect_state(app);
    const struct inspect_row row = inspect_row_at(app, state->selected);
    const struct group *group = state->opened ? state->opened : &row.group;
    pen_line(pen, STYLE_QUIET, "%s", inspect_row_name(app, &row, true).s);
    if (row.problem) {
        pen_line(pen, STYLE_PLAIN, "%s", name_shown("", row.problem->cause, app->ascii).s);
        return;
    }
    const struct cure cure = cure_for(group, state->target, state->tables);
    pen_code(pen, STYLE_STRONG, cure.line.s);
    pen->indent = pen->column = 0;
    if (cure.advice.s[0])
        pen_line(pen, STYLE_PLAIN, "%s", cure.advice.s);
    if (group_remark(group) && group_remark(group) != REMARK_REPEATS) /* which the advice has */
        pen_line(pen, STYLE_PLAIN, "%s", remark_text(group_remark(group)));
}

/* The name takes what the figures leave, and pushes out the least needed only while it is short. */
static void draw_table(struct region region, const struct app *app)
{
    const struct inspect *state = inspect_state(app);
    const enum cell_id *shown = cells_shown(state, state->opened);
    struct column chosen[TABLE_MAX_COLUMNS];
    for (int i = 0; i < TABLE_MAX_COLUMNS; i++) {
        chosen[i] = columns[shown[i]];
        if (shown[i] == CELL_BITS_EACH && !shows_bits_each(state))
            chosen[i].width = 0;
        if (shown[i] == CELL_ITEMS && shown == for_filters)
            chosen[i].need = columns[CELL_SIZE].need - 1;
    }
    chosen[0].width = clamp_int(state->widest_name, 4, min_int(NAME_WIDTH, region.width / 3));
    const int spare =
        region.width - table_open(region_rows(region, 0, 0), chosen, TABLE_MAX_COLUMNS, 0, 0).width;
    chosen[0].width = clamp_int(state->widest_name, chosen[0].width, chosen[0].width + spare);
    const struct table table =
        table_open(region, chosen, TABLE_MAX_COLUMNS, inspect_row_count(app), state->selected);
    for (int row = table.first; row < table.end; row++)
        draw_row(&table, shown, row, app);
    table_select(&table, state->selected, app->in_panel);
}

void inspect_draw(struct region panel, const struct app *app)
{
    const struct inspect *state = inspect_state(app);
    struct pen pen = pen_on(panel);
    pen_write(&pen,
              inspect_fails_check(app)       ? STYLE_ALARM
              : state->summary.hidden_faults ? STYLE_WARNING
                                             : STYLE_ANSWER,
              summary_text(app->inspection, &state->summary, state->target).s);
    pen_line(&pen, STYLE_PLAIN, "%s", unread_text(app->inspection).s);
    if (inspect_row_count(app) == 0)
        return;
    const struct region rest = region_rows(panel, pen.row + (panel.height > 15), panel.height);
    const struct dimensions whole = { rest.width, inspect_row_count(app) + 2 };
    draw_table(draw_detail(rest, app, "", whole, DETAIL_ROWS), app);
}

/* The name comes last, as it may be of any length. */
static void print_row(const enum cell_id *shown, const struct cells *cells, const char *name,
                      FILE *out)
{
    for (int i = 1; i < TABLE_MAX_COLUMNS; i++) {
        const struct column *column = &columns[shown[i]];
        if (shown[i] != CELL_BAR)
            fprintf(out, "%*s ", column->left_aligned ? -column->width : column->width,
                    cells ? cells->of[shown[i]].s : column->heading);
    }
    fprintf(out, "%s\n", name);
}

void inspect_print(const struct app *app, bool in_full, FILE *out)
{
    const struct inspect *state = inspect_state(app);
    const size_t count = in_full ? app->inspection->groups.count : 0;
    if (count)
        print_row(cells_shown(state, false), NULL, columns[CELL_NAME].heading, out);
    for (size_t i = 0; i < count; i++) {
        const struct inspect_row row = inspect_row_of(state->groups[i]);
        const struct cells cells = cells_of(&row.group, state->target);
        print_row(cells_shown(state, false), &cells, inspect_row_name(app, &row, true).s, out);
    }
    fprintf(out, "%s%s%s\n", count ? "\n" : "",
            summary_text(app->inspection, &state->summary, state->target).s,
            unread_text(app->inspection).s);
    for (enum remark remark = REMARK_ENCRYPTED; count && remark < REMARK_COUNT; remark++) {
        if (state->summary.remarks & 1U << remark)
            fprintf(out, "%s\n", remark_text(remark));
    }
    if (count && state->summary.marks[MARK_NONE] < count)
        fputs("--setting prints the lines that correct them.\n", out);
}

void inspect_write_settings(const struct app *app, FILE *out, FILE *beside)
{
    const struct inspect *state = inspect_state(app);
    const char *gap = "";
    for (size_t i = 0; i < app->inspection->groups.count; i++) {
        const struct inspect_row row = inspect_row_of(state->groups[i]);
        if (group_mark(&row.group, state->target) == MARK_NONE)
            continue;
        const struct cure cure = cure_for(&row.group, state->target, state->tables);
        const struct shown_name name = inspect_row_name(app, &row, true);
        fprintf(out, "%s%s\n%s%s", gap, name.s, cure.line.s, cure.line.s[0] ? "\n" : "");
        fflush(out);
        if (cure.advice.s[0])
            fprintf(beside, "bloomscope: %s: %s\n", name.s, cure.advice.s);
        gap = "\n";
    }
}
