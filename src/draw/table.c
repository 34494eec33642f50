#include "draw/table.h"

#include "draw/bars.h"

#include <string.h>

#define MARGIN 2 /* for the pointer and the scroll marks */

static void place_columns(struct table *table, int count)
{
    const struct column *columns = table->columns;
    for (int least_need = 0;; least_need++) {
        table->width = MARGIN - 1;
        for (int i = 0; i < count; i++) {
            const bool shown = columns[i].width > 0 && columns[i].need >= least_need;
            table->x[i] = shown ? table->width + 1 : -1;
            table->width += shown ? columns[i].width + 1 : 0;
        }
        if (table->width <= table->region.width || table->width < MARGIN)
            return;
    }
}

struct table table_open(struct region region, const struct column *columns, int column_count,
                        int rows, int selected)
{
    struct table table = { .region = region };
    memcpy(table.columns, columns, (size_t)column_count * sizeof *columns);
    place_columns(&table, column_count);
    const int room = clamp_int(region.height - 1, 0, rows);
    table.first = clamp_int(selected - room / 2, 0, rows - room);
    table.end = table.first + room;

    for (int i = 0; i < column_count; i++)
        table_cell(&table, table.first - 1, i, columns[i].heading, STYLE_QUIET);
    if (table.first > 0)
        region_put(region, 0, 1, U'↑', STYLE_QUIET);
    if (table.end < rows && room > 0)
        region_put(region, 0, room, U'↓', STYLE_QUIET);
    return table;
}

struct region table_line(const struct table *table, int row)
{
    return region_rows(table->region, row - table->first + 1, 1);
}

void table_cell(const struct table *table, int row, int column, const char *text, enum style style)
{
    const struct column *spec = &table->columns[column];
    const int padding = spec->left_aligned ? 0 : spec->width - text_width(text);
    if (table->x[column] >= 0)
        region_text_whole(table_line(table, row), table->x[column] + padding, 0, text, style);
}

void table_bar(const struct table *table, int row, int column, double share, enum style style)
{
    const int width = table->x[column] < 0 ? 0 : table->columns[column].width;
    draw_bar(region_part(table_line(table, row), table->x[column], 0, width, 1), share, style);
}

void table_select(const struct table *table, int row, bool focused)
{
    const struct region line = table_line(table, row);
    region_put(line, 0, 0, U'▸', STYLE_ACCENT);
    if (focused)
        region_restyle(region_part(line, MARGIN, 0, table->columns[0].width, 1), STYLE_FOCUS);
}
