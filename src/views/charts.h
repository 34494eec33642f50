/* The charts of the Plot view.  Axes change in coarse steps, so that they hold still. */
#ifndef VIEWS_CHARTS_H
#define VIEWS_CHARTS_H

#include "draw/canvas.h"
#include "model/app.h"

struct chart {
    const char *name, *title;
    void (*draw)(struct region region, const struct plan *plan, bool lean);
};

/* A lean chart draws the curves that move with each key in fewer dots. */
extern const struct chart charts[CHART_COUNT];

#endif
