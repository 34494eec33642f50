/* Makes a filter that was read the question. */
#ifndef VIEWS_INSPECT_ROW_QUESTION_H
#define VIEWS_INSPECT_ROW_QUESTION_H

#include "state/app.h"

/* The filter is one of the group's.  The target is the user's, or 0. */
void ask_about_filter(struct app *app, const struct found_filter *filter, const struct group *group,
                      double target);

#endif
