/* From a memory and a target to the most items. */
#ifndef ANSWER_CAPACITY_H
#define ANSWER_CAPACITY_H

#include "answer/fit.h"

/* What lets a search for a point of a chart end sooner.  Zeros ask for the exact count. */
struct haste {
    double guess; /* of the count */
    double slack; /* the items by which it may fall short */
};

/* These vary the n of the question, and keep the room, and any size, of `required`. */
/* The most items at which fit_smallest's filters fit the room; 0 if there is no such count. */
uint64_t capacity_of_room(const struct question *question, const struct requirement *required,
                          struct haste haste);

/* The most whose default call fits the room: what such a filter was likely made for. */
uint64_t capacity_of_default_call(const struct question *question,
                                  const struct requirement *required);

/* The filter for a capacity that capacity_of_room has found. */
struct outcome fit_to_capacity(const struct requirement *required);

#endif
