/* The Lab's keys and prompts. */
#ifndef VIEWS_LAB_LAB_KEYS_H
#define VIEWS_LAB_LAB_KEYS_H

#include "views/view.h"

extern const struct binding lab_bindings[];

/* Keeps k at the number of hash functions, while there are any. */
void lab_hold_hashes(struct app *app);

#endif
