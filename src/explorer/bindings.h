/* What each key does. */
#ifndef EXPLORER_BINDINGS_H
#define EXPLORER_BINDINGS_H

#include "views/view.h"

extern const struct binding global_bindings[], editing_bindings[];

/* Readies an app whose inputs have been solved: the focus starts on the rate. */
void explorer_start(struct app *app, int columns, int rows);

void explorer_resize(struct app *app, int columns, int rows);
void explorer_handle(struct app *app, struct event event);

#endif
