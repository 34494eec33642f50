/* What the command line needs of the Inspect view. */
#ifndef VIEWS_INSPECT_INSPECT_VIEW_H
#define VIEWS_INSPECT_INSPECT_VIEW_H

#include "state/app.h"

#include <stdio.h>

/* Takes in app->inspection, to be judged by the p that was given.  False without memory. */
bool inspect_begin(struct app *app);

/* Whether any group is at fault, or there is no filter at all. */
bool inspect_fails_check(const struct app *app);

/* Each marked group's name and line; and to `beside`, what the user should know of them. */
void inspect_write_settings(const struct app *app, FILE *out, FILE *beside);

#endif
