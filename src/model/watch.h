/* Commands on the lab's small filter.  Each marks the bits it touched and tells what it did. */
#ifndef MODEL_WATCH_H
#define MODEL_WATCH_H

#include "model/app.h"

/* Follows the plan, within `room` bits. */
void watch_fit(struct watch *watch, const struct plan *plan, unsigned room);

prompt_action watch_add, watch_check, watch_delete;

void watch_add_batch(struct watch *watch);

/* Up to capacity; from there on, half as many again each time. */
void watch_fill(struct watch *watch);

void watch_test(struct watch *watch);
void watch_find_false_positive(struct app *app);
void watch_reset(struct watch *watch);

#endif
