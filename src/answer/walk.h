/* The one way in which candidate settings are searched. */
#ifndef ANSWER_WALK_H
#define ANSWER_WALK_H

#include "answer/candidates.h"
#include "answer/split.h"

/* A rate to reach. */
struct goal {
    double rate;
    bool surely;               /* even if a fitted term of its model is too low */
    const struct split *split; /* a full filter must reach it, and so must their mean */
    uint64_t room_bytes;       /* unless 0, any filter within this is as good as the smallest */
};

/* Whether it is built, reliably at that size, takes every item, and is at or under the rate. */
bool outcome_reaches(const struct outcome *outcome, struct goal goal);

/* A quick test that spares the system's model: no array of bits does better than the ideal one,
 * or than its hash allows. */
bool could_reach(const struct system *system, uint64_t items, double bits, double rate);

/* Goes from small filters to large, to the first that reaches the goal.  If there is none, it gives
 * one that does not.  The candidates' base is taken to be near the end. */
struct outcome walk_to_goal(const struct candidates *candidates, struct goal goal);

/* Goes on until they outgrow the room or the system, and gives the one with the lowest rate; or if
 * even the first is too large, that one. */
struct outcome walk_to_room(const struct candidates *candidates, const struct split *split,
                            uint64_t room_bytes);

#endif
