/* The Lab's keys and prompts. */
#ifndef VIEWS_LAB_LAB_KEYS_H
#define VIEWS_LAB_LAB_KEYS_H

#include "views/view.h"

extern const struct binding lab_bindings[];

/* Keeps m and k at what the given cells, functions and positions make them. */
void lab_hold_shape(struct app *app);

#endif
