/* From a memory and a target to the most items. */
#ifndef ANSWER_CAPACITY_H
#define ANSWER_CAPACITY_H

#include "answer/fit.h"

/* The largest capacity at which fit_target's setting fits the room, or any setting meets the target
 * within it; 0 if there is none.  It may fall short by the share `slack`, which saves time. */
uint64_t capacity_of_room(const struct requirement *required, double slack);

/* The largest capacity whose default call fits the room: what such a filter was likely made for. */
uint64_t capacity_of_default_call(const struct requirement *required);

/* The filter for a capacity that capacity_of_room has found. */
struct outcome fit_to_capacity(const struct requirement *required);

#endif
