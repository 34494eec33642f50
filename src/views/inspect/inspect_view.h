/* What the command line needs of the Inspect view. */
#ifndef VIEWS_INSPECT_INSPECT_VIEW_H
#define VIEWS_INSPECT_INSPECT_VIEW_H

#include "state/app.h"

/* Takes in app->inspection, to be judged by the p that was given.  False without memory. */
bool inspect_begin(struct app *app);

/* The filter at a place in the present order. */
const struct found_filter *inspect_filter_at(const struct app *app, size_t place);

/* What the filters are judged by; 0 for nothing. */
double inspect_target(const struct app *app);

/* Whether any filter misses the target, if there is one. */
bool inspect_finds_a_miss(const struct app *app);

#endif
