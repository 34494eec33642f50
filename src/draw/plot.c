/* The curves and marks within a plot's frame. */
#include "draw/plot.h"

#include "maths/numeric.h"

#include <math.h>

#define STEEP 0.4 /* rows in a column */

/* Positions count in parts of a cell from the top left.  A cell's centre has its tick's value. */
double plot_sample_x(const struct plot *plot, int sample)
{
    const double across = plot->area.canvas->ascii ? 1 : 2;
    return fmax((sample + 0.5) / across - 0.5, 1.0 / 64) * plot->x_per_column;
}

static int sub_row_of(const struct plot *plot, double y, int parts)
{
    const double from_top = plot->area.height - 1 - (y - plot->y_bottom) / plot->y_per_row;
    if (!(from_top >= -0.5))
        return -1;
    return from_top > plot->area.height ? (plot->area.height + 1) * parts
                                        : (int)((from_top + 0.5) * parts);
}

struct place plot_place(const struct plot *plot, double x, double y)
{
    return (struct place){ (int)fmax(0, fmin(round(x / plot->x_per_column), plot->area.width)),
                           sub_row_of(plot, y, 1) };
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

static void put_stroke(const struct plot *plot, const double *y, int at, enum style style)
{
    const bool rises = at > 0 && (y[at] - y[at - 1]) / plot->y_per_row > STEEP;
    const bool falls = at + 1 < plot->samples && (y[at] - y[at + 1]) / plot->y_per_row > STEEP;
    const int third = sub_row_of(plot, y[at], 3);
    const uint32_t level = third % 3 == 2 ? '_' : '-';
    if (third >= 0)
        region_put(plot->area, at, third / 3, rises ? '/' : falls ? '\\' : level, style);
}

void plot_curve(const struct plot *plot, const struct curve *curve, enum style style)
{
    const bool ascii = plot->area.canvas->ascii;
    int previous = 0;
    for (int at = !ascii, joined = false; at < plot->samples; joined = !isnan(curve->y[at++])) {
        if (isnan(curve->y[at]))
            continue;
        const enum style look = curve->failing[at] ? STYLE_DOT : style;
        joined = joined && curve->failing[at] == curve->failing[at - 1];
        const int part = sub_row_of(plot, curve->y[at], ascii ? 1 : 4);
        for (int between = min_int(part, previous) + 1; joined && between < max_int(part, previous);
             between++) {
            if (ascii)
                region_put(plot->area, at, between, '|', look);
            else
                put_dot(plot, at, between, look);
        }
        if (ascii)
            put_stroke(plot, curve->y, at, look);
        else
            put_dot(plot, at, part, look);
        previous = part;
    }
}

void plot_point(const struct plot *plot, double x, double y, uint32_t glyph, enum style style)
{
    const struct place place = plot_place(plot, x, y);
    region_put(plot->area, place.column, place.row, glyph, style);
}

void plot_erase(const struct plot *plot, enum style style)
{
    for (int row = 0; row < plot->area.height; row++) {
        for (int column = 0; column < plot->area.width; column++) {
            if (region_cell(plot->area, column, row).style == style)
                region_put(plot->area, column, row, ' ', STYLE_ACCENT);
        }
    }
}
