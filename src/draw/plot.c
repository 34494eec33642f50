#include "draw/plot.h"

#include "text/format.h"

#include <math.h>

#define BRAILLE 0x2800U
#define MAX_Y_TICKS 8
#define Y_LABEL_WIDTH 7 /* fixed, so that the plot does not shift as labels change */
#define X_TICK_COLUMNS 8
#define BYTES_TICK_COLUMNS 10

/* The round step after this one: 1, 2, 5, 10, ... and for bytes the same within each unit. */
static double next_step(enum axis_kind kind, double step)
{
    if (kind == AXIS_DECADES && (step == 2 || step == 4 || step == 6))
        return step == 6 ? 10 : step + 2; /* these divide the usual 12 decades */
    double unit = 1;
    while (kind == AXIS_BYTES && step >= unit * 1024)
        unit *= 1024;
    double decade = 1;
    while (step >= 10 * decade * unit)
        decade *= 10;
    const double next = step == 2 * decade * unit ? 5 * decade : 2 * step / unit;
    return kind == AXIS_BYTES && next >= 1000 ? unit * 1024 : next * unit;
}

static double least_step(struct axis axis, double most_ticks)
{
    double step = 1;
    while (axis.kind == AXIS_BYTES && step * 1024 * most_ticks < axis.reach)
        step *= 1024;
    while (step * most_ticks < axis.reach * (1 - 1e-9))
        step = next_step(axis.kind, step);
    return step;
}

static struct text tick_label(enum axis_kind kind, double value)
{
    switch (kind) {
    case AXIS_COUNT:
        return value < 1000 ? format_real(value, 3) : format_count_short(value);
    case AXIS_BYTES:
        return value > 0 ? format_size_brief(value) : text_of("0");

    default:
        return value > 5 ? text_of("1e-%d", (int)lround(value))
                         : format_share(decimal_value(1, -(int)lround(value)), 3);
    }
}

/* Ticks must fall on whole rows; of the steps that allow it, takes the one that wastes least. */
static void draw_y_axis(struct plot *plot, struct region region, struct axis axis)
{
    const int span = max_int(plot->area.height - 1, 1);
    double step = least_step(axis, clamp_int(span / 2, 1, MAX_Y_TICKS));
    double best_step = step;
    int best_rows = 1;
    for (int tried = 0; tried < 2; tried++) {
        const int rows = (int)fmin(span, floor(span * step / axis.reach + 1e-9));
        if (rows >= 1 && (tried == 0 || step / rows < 0.7 * best_step / best_rows)) {
            best_step = step;
            best_rows = rows;
        }
        step = next_step(axis.kind, step);
    }
    plot->y_per_row = best_step / best_rows;
    const bool down = axis.kind == AXIS_DECADES_DOWN;
    plot->y_top = down ? plot->y_per_row * span : 0;

    for (int row = 0; row < plot->area.height; row++) {
        const int y = down ? row : plot->area.height - 1 - row;
        const double value = row * plot->y_per_row;
        const bool ticked = row % best_rows == 0;
        region_put(region, Y_LABEL_WIDTH + 1, y, ticked ? U'┤' : U'│', STYLE_QUIET);
        if (ticked) {
            const struct text label = tick_label(axis.kind, value);
            region_text_whole(region, Y_LABEL_WIDTH - text_width(label.s), y, label.s, STYLE_QUIET);
        }
    }
}

static void draw_x_axis(struct plot *plot, struct region region, struct axis axis)
{
    const int left = plot->area.x - region.x;
    const int line = plot->area.height;
    const int labels = region.height - 1;
    /* The margin leaves room for half of the last label. */
    const int span = max_int(plot->area.width - 4, 1);
    const double tick_columns = axis.kind == AXIS_BYTES ? BYTES_TICK_COLUMNS : X_TICK_COLUMNS;
    const double step = least_step(axis, fmax(2, fmin(span / tick_columns, 12)));
    plot->x_per_column = axis.reach / span;
    if (line < labels) {
        region_put(region, left - 1, line, U'└', STYLE_QUIET);
        region_repeat(region, left, line, plot->area.width, U'─', STYLE_QUIET);
    }
    for (int tick = 0; tick * step <= axis.reach * (1 + 1e-9); tick++) {
        const int x = left + (int)round(tick * step / plot->x_per_column);
        const struct text label = tick_label(axis.kind, tick * step);
        const int width = text_width(label.s);
        if (line < labels)
            region_put(region, x, line, U'┬', STYLE_QUIET);
        region_text_whole(region, min_int(x - width / 2, region.width - width), labels, label.s,
                          STYLE_QUIET);
    }
}

struct plot plot_open(struct region region, struct axis x, struct axis y)
{
    const int axis_rows = region.height > 6 ? 2 : 1;
    struct plot plot = { .x_per_column = 1, .y_per_row = 1 };
    plot.area = region_part(region, Y_LABEL_WIDTH + 2, 0, region.width, region.height - axis_rows);
    if (plot.area.width < 8 || plot.area.height < 2) {
        plot.area.width = plot.area.height = 0;
        return plot;
    }
    /* Blanks in the curves' own colour let a curve move without a change of colour at each dot. */
    region_restyle(plot.area, STYLE_ACCENT);
    draw_y_axis(&plot, region, y);
    draw_x_axis(&plot, region, x);
    return plot;
}

/* Positions count in parts of a cell from the top left.  A cell's centre has its tick's value. */
static int column_of(const struct plot *plot, double x)
{
    return (int)fmin(round(x / plot->x_per_column), plot->area.width);
}

static int sub_row_of(const struct plot *plot, double y, int parts)
{
    const double rows = y / plot->y_per_row;
    const double from_top = plot->y_top > 0 ? rows : plot->area.height - 1 - rows;
    if (!(from_top >= -0.5))
        return -1;
    return from_top > plot->area.height ? (plot->area.height + 1) * parts
                                        : (int)((from_top + 0.5) * parts);
}

static void put_dot(const struct plot *plot, int sub_column, int sub_row, bool steep)
{
    static const uint32_t dots[2][4] = { { 0x01, 0x02, 0x04, 0x40 }, { 0x08, 0x10, 0x20, 0x80 } };
    const struct region area = plot->area;
    if (sub_row < 0)
        return;
    if (area.canvas->ascii) {
        region_put(area, sub_column, sub_row / 3, (uint32_t)(steep ? ':' : "'-."[sub_row % 3]),
                   STYLE_ACCENT);
        return;
    }
    const uint32_t present = region_glyph(area, sub_column / 2, sub_row / 4);
    const uint32_t base = (present & ~0xFFU) == BRAILLE ? present : BRAILLE;
    region_put(area, sub_column / 2, sub_row / 4, base | dots[sub_column % 2][sub_row % 4],
               STYLE_ACCENT);
}

void plot_curve(const struct plot *plot, plot_function *function, const void *context)
{
    const bool ascii = plot->area.canvas->ascii;
    const int across = ascii ? 1 : 2;
    const int down = ascii ? 3 : 4;
    int previous = 0;
    bool started = false;
    for (int at = across - 1; at < plot->area.width * across; at++) {
        const double x = ((at + 0.5) / across - 0.5) * plot->x_per_column;
        const int sub_row =
            sub_row_of(plot, function(x > 0 ? x : plot->x_per_column / 64, context), down);
        const int direction = sub_row > previous ? 1 : -1;
        for (int between = previous + direction;
             started && sub_row != previous && between != sub_row; between += direction) {
            if (!ascii || (between / down != sub_row / down && between / down != previous / down))
                put_dot(plot, at, between, true);
        }
        put_dot(plot, at, sub_row, false);
        previous = sub_row;
        started = true;
    }
}

static int row_of(const struct plot *plot, double y)
{
    return sub_row_of(plot, y, 1);
}

void plot_point(const struct plot *plot, double x, double y, uint32_t glyph, enum style style)
{
    region_put(plot->area, column_of(plot, x), row_of(plot, y), glyph, style);
}

static bool is_clear(struct region area, int x, int y, int width)
{
    if (x < 0 || y < 0 || x + width > area.width || y >= area.height)
        return false;
    for (int at = x - 1; at <= x + width; at++) {
        if (region_glyph(area, at, y) != ' ')
            return false;
    }
    return true;
}

void plot_level(const struct plot *plot, double y, const char *label)
{
    const struct region area = plot->area;
    const int row = row_of(plot, y);
    int end = area.width - text_width(label);
    if (is_clear(area, end, row, text_width(label)))
        region_text(area, end--, row, label, STYLE_ACCENT);
    else
        end = area.width;
    for (int x = 0; x < end; x += 2) {
        if (region_glyph(area, x, row) == ' ')
            region_put(area, x, row, '-', STYLE_ACCENT);
    }
}

static void place_label(const struct plot *plot, double x, double y, const char *label,
                        enum style style)
{
    static const int rows[] = { 1, -1, 0, 2, -2, -3 };
    const int column = column_of(plot, x);
    const int width = text_width(label);
    const int starts[] = { column + 2, column - 1 - width,
                           clamp_int(column - width / 2, 0, plot->area.width - width), column + 6 };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        for (size_t j = 0; j < COUNT_OF(starts); j++) {
            const int row = row_of(plot, y) + rows[i];
            if (is_clear(plot->area, starts[j], row, width)) {
                region_text(plot->area, starts[j], row, label, style);
                return;
            }
        }
    }
}

void plot_label(const struct plot *plot, double x, double y, const char *label)
{
    place_label(plot, x, y, label, STYLE_ACCENT);
}

void plot_present(const struct plot *plot, double x, double y, const char *label)
{
    plot_point(plot, x, y, U'●', STYLE_DOT);
    place_label(plot, x, y, label, STYLE_PLAIN);
}
