/* Axes, curves and marks: in Braille dots, or in ASCII. */
#ifndef DRAW_PLOT_H
#define DRAW_PLOT_H

#include "draw/canvas.h"

#define PLOT_MOST_SAMPLES 1024
#define BRAILLE 0x2800U

enum axis_kind {
    AXIS_COUNT,
    AXIS_BYTES,
    AXIS_DECADES /* -log10 of a rate; upright, it has the low rates at the bottom */
};

/* Only a vertical axis of decades may start past 0. */
struct axis {
    enum axis_kind kind;
    const char *name; /* upright, at most 8 characters */
    double from, to;
};

struct plot {
    struct region region;
    struct region area; /* inside the axes; empty if there is no room */
    struct axis x;
    double x_per_column;
    double y_bottom, y_per_row;
    int samples; /* that a curve has: one for each column of dots */
};

/* A sample that is not a number leaves a gap. */
struct curve {
    double y[PLOT_MOST_SAMPLES];
    bool failing[PLOT_MOST_SAMPLES];
};

/* A cell of the area; a row of -1 is above it. */
struct place {
    int column, row;
};

/* Lays out the width.  Curves can then be sampled, and the vertical axis be fitted to them. */
struct plot plot_open(struct region region, struct axis x);
double plot_sample_x(const struct plot *plot, int sample);
void plot_draw_axes(struct plot *plot, struct axis y);
struct place plot_place(const struct plot *plot, double x, double y);

/* A later curve takes over the cells that it crosses. */
void plot_curve(const struct plot *plot, const struct curve *curve, enum style style);

void plot_point(const struct plot *plot, double x, double y, uint32_t glyph, enum style style);
void plot_erase(const struct plot *plot, enum style style);

/* A dashed level line, behind whatever is already drawn.  Off the top, only its label shows. */
void plot_level(const struct plot *plot, double y, const char *label);

/* Puts text in the nearest clear space to a point.  False if there is none within reach. */
enum reach { RIGHT_BESIDE = 4, NEARBY = 8, ANYWHERE = 60 }; /* in columns */
bool plot_label(const struct plot *plot, double x, double y, enum reach reach, const char *label,
                enum style style);

/* A ring with text right beside it; or neither, if they would crowd what is there. */
void plot_remark(const struct plot *plot, double x, double y, const char *label, enum style style);

/* Names the part of a curve that shows in the style, where no other curve could be meant.  False
 * if there is no such place. */
bool plot_name(const struct plot *plot, const struct curve *curve, const char *name,
               enum style style);

#endif
