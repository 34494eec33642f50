/* Makes a filter that was read the question. */
#ifndef VIEWS_INSPECT_ROW_QUESTION_H
#define VIEWS_INSPECT_ROW_QUESTION_H

#include "state/app.h"

/* The filter is one of the group's.   */
void ask_about_filter(struct app *app, const struct found_filter *filter,
                      const struct group *group);

#endif
