/* The Lab's keys and prompts. */
#ifndef VIEWS_LAB_LAB_KEYS_H
#define VIEWS_LAB_LAB_KEYS_H

#include "views/view.h"

extern const struct binding lab_bindings[];

/* Whether the key works with sample keys, to which this filter gives no positions. */
bool lab_lacks_samples(const struct app *app, uint32_t key);

/* Keeps m and k at what the given cells, functions and positions make them. */
void lab_hold_shape(struct app *app);

#endif
