/* The charts of the Plot view.  A faint textbook curve shows where a system departs from it. */
#ifndef VIEWS_PLOT_CHARTS_H
#define VIEWS_PLOT_CHARTS_H

#include "draw/canvas.h"
#include "state/app.h"

enum chart_id { CHART_MEMORY, CHART_HASHES, CHART_LOAD, CHART_BUDGET, CHART_LADDER, CHART_COUNT };

extern const char *const chart_names[CHART_COUNT];

const char *chart_title(enum chart_id chart, const struct answer *answer);

/* Whether it has anything to say of the answer.  The first chart always has. */
bool chart_applies(enum chart_id chart, const struct answer *answer);

/* The rate that names an answer among targets: its own, or else the rate that it reached. */
double chart_rate_of(const struct answer *answer);

/* `pinned` may be NULL. */
void chart_draw(enum chart_id id, struct region region, const struct answer *answer,
                const struct answer *pinned);

/* The Plot view's own. */
enum chart_id plot_chart(const struct app *app);
void plot_choose_chart(struct app *app, enum chart_id chart);
void plot_next_chart(struct app *app);

#endif
