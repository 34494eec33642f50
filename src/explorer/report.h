/* The screen's content as plain text, for --print and for the scrollback. */
#ifndef EXPLORER_REPORT_H
#define EXPLORER_REPORT_H

#include "draw/pen.h"
#include "state/app.h"

#include <stdio.h>

/* Every input, result, line and note in full; or what the view has in their place. */
void report_write_lead(struct pen *pen, const struct app *app, bool with_view);

/* Writes that, and if asked the present view.  False without memory. */
bool report_write(struct app *app, bool with_view, FILE *out);

#endif
