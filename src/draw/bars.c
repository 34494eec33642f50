#include "draw/bars.h"

#include <math.h>

#define LONGEST_BAR 60

void write_bars(struct pen *pen, const struct bar *bars, int count, double whole)
{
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
        if (width >= 5) {
            const int filled = (int)fmax(bar->length > 0, round(bar->length / whole * width));
            const int x = region_repeat(pen->region, pen->column, pen->row, filled, U'■',
                                        bar->is_present ? STYLE_GOOD : STYLE_ACCENT);
            pen->column =
                region_repeat(pen->region, x, pen->row, width - filled, U'·', STYLE_QUIET) + 1;
        }
        pen_line(pen, bar->is_present ? STYLE_STRONG : STYLE_PLAIN, "%s", bar->figure.s);
    }
}
