#include "draw/bars.h"

#include <float.h>
#include <math.h>

#define LONGEST_BAR 60

void draw_bar(struct region line, double share, enum style style)
{
    const int filled = (int)fmax(share > 0, round(fmin(share, 1) * line.width));
    region_repeat(line, 0, 0, filled, U'■', style);
}

void write_bar(struct pen *pen, int width, double share, enum style style)
{
    region_repeat(pen->region, pen->column, pen->row, width, U'·', STYLE_QUIET);
    if (pen->row >= 0)
        draw_bar(region_part(pen->region, pen->column, pen->row, width, 1), share, style);
    pen->column += width + 1;
}

void write_bars(struct pen *pen, const struct bar *bars, int count)
{
    double whole = DBL_MIN;
    int label_width = 0;
    int figure_width = 12; /* at least, so that the bars hold still */
    for (int i = 0; i < count; i++) {
        label_width = max_int(label_width, text_width(bars[i].label.s) + 2);
        figure_width = max_int(figure_width, text_width(bars[i].figure.s));
        whole = fmax(whole, bars[i].length);
    }
    const int width = min_int(pen->region.width - label_width - figure_width - 1, LONGEST_BAR);
    for (const struct bar *bar = bars; bar < bars + count; bar++) {
        pen_label(pen, STYLE_ACCENT, bar->label.s, min_int(label_width, pen->region.width / 2));
        if (width >= 5)
            write_bar(pen, width, bar->length / whole, bar->is_present ? STYLE_GOOD : STYLE_ACCENT);
        pen_line(pen, bar->is_present ? STYLE_STRONG : STYLE_PLAIN, "%s", bar->figure.s);
    }
}
