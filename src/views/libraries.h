/* What the command line can set of the Libraries view. */
#ifndef VIEWS_LIBRARIES_H
#define VIEWS_LIBRARIES_H

#include "state/app.h"

enum library_order { ORDER_LISTED, ORDER_SIZE, ORDER_RATE, ORDER_COUNT };

extern const char *const library_order_names[ORDER_COUNT];

void libraries_order_by(struct app *app, enum library_order order);

/* One system's answer to the present question; worked out once, and only if it is asked for. */
const struct answer *libraries_answer(const struct app *app, int number);

#endif
