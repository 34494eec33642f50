/* Learn's own state, for the command line. */
#ifndef VIEWS_LEARN_LEARN_VIEW_H
#define VIEWS_LEARN_LEARN_VIEW_H

#include "state/app.h"

/* By its number, from 1, or its name.  A page that was asked for is printed alone. */
bool learn_read_page(struct app *app, const char *typed, struct sentence *problem);

/* The number of questions. */
bool learn_read_practice(struct app *app, const char *typed, struct sentence *problem);

#endif
