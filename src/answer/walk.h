/* The one way in which candidate settings are searched. */
#ifndef ANSWER_WALK_H
#define ANSWER_WALK_H

#include "answer/candidates.h"

/* A rate to reach.  No filter reaches a rate of 0. */
struct goal {
    double rate;
    bool surely; /* even if a fitted term of the system's model is too low */
};

/* Whether it is built, reliably at that size, takes every item, and is at or under the rate. */
bool outcome_reaches(const struct outcome *outcome, struct goal goal);

/* Goes from small filters to large, to the first that reaches the goal.  If they outgrow the room
 * or the system before that, it gives the one with the lowest rate; and if even the first is too
 * large, that one.  `guess` is a setting near the end of the walk, to save time. */
struct outcome walk_candidates(const struct candidates *candidates, const struct setting *guess,
                               uint64_t items, struct goal goal, uint64_t room_bytes);

#endif
