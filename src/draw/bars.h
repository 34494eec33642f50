/* Bars: alone, or labelled among flowing text. */
#ifndef DRAW_BARS_H
#define DRAW_BARS_H

#include "draw/pen.h"

/* Fills `share` of the line. */
void draw_bar(struct region line, double share, enum style style);

/* The same on a dotted track, in the present line. */
void write_bar(struct pen *pen, int width, double share, enum style style);

struct bar {
    struct text label;
    double length;
    struct text figure;
    bool is_present; /* the one that the user has now */
};

/* To the scale of the longest. */
void write_bars(struct pen *pen, const struct bar *bars, int count);

#endif
