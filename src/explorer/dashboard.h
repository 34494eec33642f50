/* The parts that stay in every view: inputs, slider, results and notes. */
#ifndef EXPLORER_DASHBOARD_H
#define EXPLORER_DASHBOARD_H

#include "draw/pen.h"
#include "explorer/layout.h"
#include "state/notes.h"

void dashboard_draw(const struct layout *layout, const struct app *app, const struct notes *notes);

/* Every input, result and note in full, one under another. */
void dashboard_write(struct pen *pen, const struct app *app);

#endif
