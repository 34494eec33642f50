/* Labelled bars among flowing text. */
#ifndef DRAW_BARS_H
#define DRAW_BARS_H

#include "draw/pen.h"

struct bar {
    struct text label;
    double length;
    struct text figure;
    bool is_present; /* the one that the user has now */
};

/* To the scale of the longest, or of `whole` if that is more. */
void write_bars(struct pen *pen, const struct bar *bars, int count, double whole);

#endif
