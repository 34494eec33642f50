/* The charts of the Plot view.  Axes change in coarse steps, so that they hold still. */
#ifndef VIEWS_CHARTS_H
#define VIEWS_CHARTS_H

#include "draw/canvas.h"
#include "state/app.h"

struct chart {
    const char *name, *title;
    void (*draw)(struct region region, const struct textbook *textbook);
};

extern const struct chart charts[CHART_COUNT];

#endif
