/* The screen's content as plain text, for --print and for the scrollback. */
#ifndef EXPLORER_REPORT_H
#define EXPLORER_REPORT_H

#include "state/app.h"

#include <stdio.h>

/* Writes the inputs, results and notes, and if asked the present view.  False without memory. */
bool report_write(struct app *app, bool with_view, FILE *out);

#endif
