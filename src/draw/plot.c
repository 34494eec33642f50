/* What lies within a plot's frame. */
#include "draw/plot.h"

#include "maths/numeric.h"

#include <math.h>

#define BRAILLE 0x2800U
#define STEEP 0.55 /* rows in a column */

/* Positions count in parts of a cell from the top left.  A cell's centre has its tick's value. */
double plot_sample_x(const struct plot *plot, int sample)
{
    const double across = plot->area.canvas->ascii ? 1 : 2;
    return fmax((sample + 0.5) / across - 0.5, 1.0 / 64) * plot->x_per_column;
}

static int column_of(const struct plot *plot, double x)
{
    return (int)fmax(0, fmin(round(x / plot->x_per_column), plot->area.width));
}

static int sub_row_of(const struct plot *plot, double y, int parts)
{
    const double from_top = plot->area.height - 1 - (y - plot->y_bottom) / plot->y_per_row;
    if (!(from_top >= -0.5))
        return -1;
    return from_top > plot->area.height ? (plot->area.height + 1) * parts
                                        : (int)((from_top + 0.5) * parts);
}

static int row_of(const struct plot *plot, double y)
{
    return sub_row_of(plot, y, 1);
}

static void put_dot(const struct plot *plot, int sub_column, int sub_row, enum style style)
{
    static const uint32_t dots[2][4] = { { 0x01, 0x02, 0x04, 0x40 }, { 0x08, 0x10, 0x20, 0x80 } };
    if (sub_row < 0)
        return;
    const struct cell present = region_cell(plot->area, sub_column / 2, sub_row / 4);
    const uint32_t base =
        (present.glyph & ~0xFFU) == BRAILLE && present.style == style ? present.glyph : BRAILLE;
    region_put(plot->area, sub_column / 2, sub_row / 4, base | dots[sub_column % 2][sub_row % 4],
               style);
}

/* A dash lies in the middle of a row, and an underscore between two.  A step keeps flat ends. */
static void put_stroke(const struct plot *plot, const struct curve *curve, int at, enum style style)
{
    const double *y = curve->y;
    const double before = at > 0 ? (y[at] - y[at - 1]) / plot->y_per_row : NAN;
    const double after = at + 1 < plot->samples ? (y[at + 1] - y[at]) / plot->y_per_row : NAN;
    const int quarter = sub_row_of(plot, y[at], 4);
    if (fmin(before, after) > STEEP || fmax(before, after) < -STEEP)
        region_put(plot->area, at, row_of(plot, y[at]), fmin(before, after) > 0 ? '/' : '\\',
                   style);
    else if (quarter > 0)
        region_put(plot->area, at, (quarter - 1) / 4, (quarter - 1) % 4 < 2 ? '-' : '_', style);
}

void plot_curve(const struct plot *plot, const struct curve *curve, enum style style)
{
    const bool ascii = plot->area.canvas->ascii;
    int previous = 0;
    for (int at = !ascii, joined = false; at < plot->samples; joined = !isnan(curve->y[at++])) {
        if (isnan(curve->y[at]))
            continue;
        const enum style look = curve->failing[at] ? STYLE_DOT : style;
        const int part = sub_row_of(plot, curve->y[at], ascii ? 1 : 4);
        for (int between = min_int(part, previous) + 1; joined && between < max_int(part, previous);
             between++) {
            if (ascii)
                region_put(plot->area, at, between, '|', look);
            else
                put_dot(plot, at, between, look);
        }
        if (ascii)
            put_stroke(plot, curve, at, look);
        else
            put_dot(plot, at, part, look);
        previous = part;
    }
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
    const int width = text_width(label) + 2 * (row < 0);
    int x = area.width - width;
    while (x >= 0 && !is_clear(area, x, max_int(row, 0), width))
        x--;
    if (x >= 0)
        region_text(area, region_text(area, x, max_int(row, 0), label, STYLE_WARNING), 0,
                    row < 0 ? " ↑" : "", STYLE_WARNING);
    for (int at = 0; at < area.width; at += 2) {
        if (region_glyph(area, at, row) == ' ' && (x < 0 || at < x - 1 || at > x + width))
            region_put(area, at, row, '-', STYLE_WARNING);
    }
}

void plot_label(const struct plot *plot, double x, double y, const char *label, enum style style)
{
    static const int rows[] = { 1, -1, 0, 2, -2, -3, 3 };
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
