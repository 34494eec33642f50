/* A plot's frame: its axes, their ticks and their names. */
#include "draw/plot.h"

#include "text/format.h"

#include <math.h>

#define Y_LABEL_WIDTH 8 /* fixed, so that the plot does not shift as labels change */
#define X_TICK_COLUMNS 9
#define BYTES_TICK_COLUMNS 11
#define MOST_X_TICKS 12
#define MOST_ROWS_A_TICK 6

/* Sizes in steps of 256 of a unit read well in the next; others keep the step's own unit. */
static struct text size_label(double bytes, double step)
{
    static const char *const units[] = { "B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB" };
    size_t unit = 0;
    double scaled = bytes;
    while (step >= 256 && unit + 1 < COUNT_OF(units)) {
        unit++;
        step /= 1024;
        scaled /= 1024;
    }
    return scaled < 1000 ? format_size_brief(bytes) : text_of("%g %s", scaled, units[unit]);
}

static struct text tick_label(enum axis_kind kind, double value, double step)
{
    switch (kind) {
    case AXIS_COUNT:
        return value < 1000 ? format_real(value, 3) : format_count_short(value);
    case AXIS_BYTES:
        return value > 0 ? size_label(value, step) : text_of("0");
    default:
        return format_share(pow(10, -value), 2);
    }
}

/* The least round whole step that is at least `least`.  Sizes are round in their own unit. */
static double round_step(enum axis_kind kind, double least, bool finely)
{
    static const double coarse[] = { 1, 2, 5, 10 };
    static const double fine[] = { 1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10 };
    static const double for_decades[] = { 1, 2, 3, 4, 6, 10 }; /* these divide the usual 12 */
    const double *digits = kind == AXIS_DECADES && least <= 10 ? for_decades
                           : finely                            ? fine
                                                               : coarse;
    double unit = 1;
    while (kind == AXIS_BYTES && least > 200 * unit)
        unit *= 1024;
    if (least <= unit && unit > 1)
        return (double)multiple_above((uint64_t)ceil(4 * least / unit),
                                      finely || least <= unit / 4 ? 1 : 2) *
               unit / 4;
    double decade = unit;
    while (least > 10 * decade)
        decade *= 10;
    while (*digits * decade < least * (1 - 1e-9) || fmod(*digits * decade, 1) != 0)
        digits++;
    return *digits * decade;
}

static void put_tick(const struct plot *plot, int row, struct text label)
{
    region_put(plot->region, Y_LABEL_WIDTH + 1, row, U'┤', STYLE_QUIET);
    region_text_whole(plot->region, Y_LABEL_WIDTH - text_width(label.s), row, label.s, STYLE_QUIET);
}

/* Ticks fall on whole rows; of the steps that allow it, takes the one that wastes least. */
static void draw_even_ticks(struct plot *plot, struct axis axis, int top)
{
    const int span = plot->area.height - 1;
    int best_rows = 1;
    double best_step = HUGE_VAL;
    for (int rows = clamp_int(span / 4, span > 3 ? 2 : 1, 3);
         rows <= clamp_int(span / 3, span > 3 ? 2 : 1, MOST_ROWS_A_TICK); rows++) {
        const double step = round_step(axis.kind, axis.to * rows / span, true);
        if (step / rows < 0.97 * best_step / best_rows) {
            best_step = step;
            best_rows = rows;
        }
    }
    plot->y_bottom = 0;
    plot->y_per_row = best_step / best_rows;
    for (int tick = 0; tick * best_rows <= span - top; tick++)
        put_tick(plot, span - tick * best_rows, tick_label(axis.kind, tick * best_step, best_step));
}

/* Unless it would touch another. */
static bool try_log_tick(const struct plot *plot, int row, int top, double value)
{
    const int span = plot->area.height - 1;
    bool clear = row >= top && row <= span && value >= 0;
    for (int near = row - (span > 4); near <= row + (span > 4); near++)
        clear &= region_glyph(plot->region, Y_LABEL_WIDTH - 1, near) == ' ' || near < top;
    if (clear)
        put_tick(plot, row, tick_label(AXIS_DECADES, value, 0));
    return clear;
}

static void draw_log_ticks(struct plot *plot, struct axis axis, int top)
{
    static const double within_decade[] = { 1, 2, 5, 3, 1.5, 7 }; /* the rounder come first */
    const int span = plot->area.height - 1;
    const double depth = axis.to - axis.from;
    const double step = round_step(AXIS_DECADES, depth * 2 / span, false);
    const size_t kinds = depth > 2.5 ? 1 : depth > 0.9 ? 3 : COUNT_OF(within_decade);
    plot->y_bottom = axis.to;
    plot->y_per_row = -depth / span;
    int ticks = 0;
    for (size_t kind = 0; kind < kinds; kind++) {
        for (int tick = 0; tick * step <= axis.to + 1; tick++) {
            const double value = tick * step - log10(within_decade[kind]);
            const int row = (int)lround(fmax(-1, (value - axis.from) / depth * span));
            ticks += try_log_tick(plot, row, top, value);
        }
    }
    /* A short axis may hold no round numbers, and one tick is no scale. */
    if (ticks < 2) {
        try_log_tick(plot, span, top, axis.to);
        try_log_tick(plot, top, top, axis.from + depth * top / span);
    }
}

static void draw_x_axis(const struct plot *plot)
{
    const struct region region = plot->region;
    const struct axis axis = plot->x;
    const int left = plot->area.x - region.x;
    const int line = plot->area.height;
    const int labels = region.height - 1;
    const double columns = axis.to / plot->x_per_column;
    const double most_ticks =
        columns / (axis.kind == AXIS_BYTES ? BYTES_TICK_COLUMNS : X_TICK_COLUMNS);
    const double step =
        round_step(axis.kind, axis.to / fmax(2, fmin(most_ticks, MOST_X_TICKS)), false);
    if (line < labels) {
        region_put(region, left - 1, line, U'└', STYLE_QUIET);
        region_repeat(region, left, line, plot->area.width, U'─', STYLE_QUIET);
    }
    for (int tick = 0; tick * step <= axis.to * (1 + 1e-9); tick++) {
        const int x = left + (int)round(tick * step / plot->x_per_column);
        const struct text label = tick_label(axis.kind, tick * step, step);
        const int width = text_width(label.s);
        if (line < labels)
            region_put(region, x, line, U'┬', STYLE_QUIET);
        region_text_whole(region, min_int(x - width / 2, region.width - width), labels, label.s,
                          STYLE_QUIET);
    }
    const struct text name = text_of(" %s%s ", axis.name, axis.kind == AXIS_DECADES ? ", log" : "");
    if (line < labels)
        region_text_whole(region, left + (plot->area.width - text_width(name.s)) / 2, line, name.s,
                          STYLE_PLAIN);
}

struct plot plot_open(struct region region, struct axis x)
{
    const int axis_rows = region.height > 5 ? 2 : 1;
    const int dots_across = region.canvas->ascii ? 1 : 2;
    region.width = min_int(region.width, PLOT_MOST_SAMPLES / 2);
    struct plot plot = { .region = region, .x = x, .x_per_column = 1, .y_per_row = 1 };
    plot.area = region_part(region, Y_LABEL_WIDTH + 2, 0, region.width, region.height - axis_rows);
    if (plot.area.width < 8 || plot.area.height < 2) {
        plot.area.width = plot.area.height = 0;
        return plot;
    }
    plot.x_per_column = x.to / (plot.area.width - 4); /* leaves room for half of the last label */
    plot.samples = (plot.area.width - 3) * dots_across;
    return plot;
}

void plot_draw_axes(struct plot *plot, struct axis y)
{
    if (plot->samples == 0)
        return;
    /* Blanks in the curves' own colour let a curve move without a change of colour at each dot. */
    region_restyle(plot->area, STYLE_ACCENT);
    for (int row = 0; row < plot->area.height; row++)
        region_put(plot->region, Y_LABEL_WIDTH + 1, row, U'│', STYLE_QUIET);
    const bool named = plot->area.height > 4;
    if (y.kind == AXIS_DECADES)
        draw_log_ticks(plot, y, named);
    else
        draw_even_ticks(plot, y, named);
    if (named)
        region_text(plot->region, Y_LABEL_WIDTH - text_width(y.name), 0, y.name, STYLE_PLAIN);
    draw_x_axis(plot);
}
