/* The parts that stay in every view: inputs, slider, results and notes. */
#ifndef EXPLORER_DASHBOARD_H
#define EXPLORER_DASHBOARD_H

#include "draw/pen.h"
#include "explorer/layout.h"

void dashboard_draw(const struct layout *layout, const struct app *app);

/* The rows that the first notes take, from 1 to `most`. */
int dashboard_notes_height(const struct notes *notes, int width, int most);

/* Returns how many of them found no room. */
int dashboard_draw_notes(struct region region, const struct notes *notes);

void dashboard_write_note(struct pen *pen, const struct note *note);

#endif
