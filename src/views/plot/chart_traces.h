/* What every chart does: trace an answer's curve and the pinned one's, and mark where they lie. */
#ifndef VIEWS_PLOT_CHART_TRACES_H
#define VIEWS_PLOT_CHART_TRACES_H

#include "answer/curves.h"
#include "draw/plot.h"

/* Where an answer lies on a chart. */
struct mark {
    double x, y;
    struct text label;
};

/* One answer's part of a chart.  Unless it `is_real`, its curve is the textbook's. */
struct trace {
    const struct answer *answer;
    struct tracer tracer;
    struct mark mark;
    bool is_real;
    struct curve textbook, system;
};

struct chart {
    const struct curve_kind *kind;
    struct plot plot;
    struct trace traces[2]; /* the answer, and the pinned one */
    int count;
    double furthest_x, furthest_y; /* of the marks */
    double ceiling;                /* above this, a curve is out of sight */
};

/* In this order.  `pinned` may be NULL. */
void chart_begin(struct chart *chart, const struct curve_kind *kind, const struct answer *answer,
                 const struct answer *pinned, struct mark (*mark_of)(const struct answer *answer));
/* The y axis will reach the marks and `least_top`, which tells how finely to trace. */
void chart_sample(struct chart *chart, struct region region, struct axis x, double least_top);
void chart_draw_curves(struct chart *chart, struct axis y);
void chart_label(const struct chart *chart);

/* Of the curves. */
double chart_highest(const struct chart *chart);

#endif
