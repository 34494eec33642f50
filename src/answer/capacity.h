/* From a memory and a target to the most items. */
#ifndef ANSWER_CAPACITY_H
#define ANSWER_CAPACITY_H

#include "answer/fit.h"

/* These vary the n of the question, and keep the room, and any size, of `required`. */
/* The most items that the room holds at the target, or up to `slack` fewer; or 0. */
uint64_t capacity_of_room(const struct question *question, const struct requirement *required,
                          double slack);

/* The most whose default call fits the room: what such a filter was likely made for. */
uint64_t capacity_of_default_call(const struct question *question,
                                  const struct requirement *required, double slack);

/* The filter for a capacity that capacity_of_room has found. */
struct outcome fit_to_capacity(const struct requirement *required);

#endif
