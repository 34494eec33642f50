/* Commands on the lab's small filter.  Each marks the bits it touched and tells what it did. */
#ifndef STATE_DEMO_H
#define STATE_DEMO_H

#include "state/app.h"

/* Follows the plan, within `room` bits. */
void demo_fit(struct demo *demo, const struct textbook *textbook, unsigned room);

prompt_action demo_add, demo_check, demo_delete;

void demo_add_batch(struct demo *demo);

/* Up to capacity; from there on, half as many again each time. */
void demo_fill(struct demo *demo);

void demo_test(struct demo *demo);
void demo_find_false_positive(struct app *app);
void demo_reset(struct demo *demo);

#endif
