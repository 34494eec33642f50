/* Axes, curves and marks: in Braille dots, or in ASCII. */
#ifndef DRAW_PLOT_H
#define DRAW_PLOT_H

#include "draw/canvas.h"

enum axis_kind {
    AXIS_COUNT,
    AXIS_BYTES,

    AXIS_DECADES,     /* -log10 of a rate: 100% at the origin */
    AXIS_DECADES_DOWN /* the same with 100% at the top, for the vertical axis only */
};

/* Runs from 0 to at least `reach`, with round ticks. */
struct axis {
    enum axis_kind kind;
    double reach;
};

struct plot {
    struct region area; /* inside the axes; empty if there is no room */
    double x_per_column, y_per_row;
    double y_top; /* of an axis that runs down, else 0 */
};

typedef double plot_function(double x, const void *context);

struct plot plot_open(struct region region, struct axis x, struct axis y);

/* Draws y = function(x) for x above 0. */
void plot_curve(const struct plot *plot, plot_function *function, const void *context);

void plot_point(const struct plot *plot, double x, double y, uint32_t glyph, enum style style);

/* A dashed level line, behind whatever is already drawn. */
void plot_level(const struct plot *plot, double y, const char *label);

/* Puts text in the nearest clear space beside a point, if there is any. */
void plot_label(const struct plot *plot, double x, double y, const char *label);

/* The red dot of the present setting, with its label. */
void plot_present(const struct plot *plot, double x, double y, const char *label);

#endif
