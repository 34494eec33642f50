/* Chooses one filter's setting, in any system. */
#ifndef ANSWER_FIT_H
#define ANSWER_FIT_H

#include "answer/split.h"

#define UNLIMITED_ROOM UINT64_MAX
#define MUCH_LARGER 1.25          /* times the bytes */
#define ITEMS_PAST_PADDING 100000 /* for which rounding a filter's size up no longer tells */

/* What the filters of one setting have to do.  Its capacity is what a full one holds. */
struct requirement {
    struct setting setting; /* the system, the capacity, and what the user fixed */
    struct split split;
    double target;       /* of one filter; 0 for none */
    unsigned hash_bits;  /* if the hash is so narrow that its collisions count */
    uint64_t room_bytes; /* for all of them */
};

/* The obvious call for the capacity and the target, with every other option at its default. */
struct outcome fit_default_call(const struct requirement *required);

/* That call if it comes within 5% of the target, or else the least change to it that meets the
 * target.  If that is too large for the room, the best setting within it, provided that this comes
 * within 5%.  Where nothing will do, what shows best by how much it fails. */
struct outcome fit_target(const struct requirement *required);

/* The default call's filter if that will do.  Or else the first to be found in the room that surely
 * meets the target, however odd its setting looks; refused if there is none. */
struct outcome fit_any(const struct requirement *required);

/* The same, for one that comes within 5% of the target. */
struct outcome fit_any_near(const struct requirement *required);

/* The setting with the lowest rate within the room, or else the smallest there is. */
struct outcome fit_room(const struct requirement *required);

/* The same, or one that declares more items than it will hold, if that has a lower rate. */
struct outcome fit_room_with_any_capacity(const struct requirement *required);

/* The two steps of fit_room: the filter, and then a rate of few digits that builds it. */
struct outcome fit_lowest_rate(const struct requirement *required);
struct setting fit_shortened(const struct outcome *outcome);

/* Where the setting holds the user's own size, or bits per key: that filter. */
struct outcome fit_given(const struct requirement *required);

/* Of all the filters. */
uint64_t fit_bytes(const struct requirement *required, const struct outcome *outcome);

/* Whether it is built, fits the room, takes every item, and comes within 5% of any target. */
bool fit_will_do(const struct requirement *required, const struct outcome *outcome);

/* The rate of the outcome's filter with so many items, if it had another k. */
struct modelled_rate outcome_rate_with_hashes(const struct outcome *outcome, uint64_t items,
                                              unsigned hashes);

/* The k that gives the lowest rate to so many items in the outcome's filter, by its own model. */
unsigned fit_best_hashes(const struct outcome *outcome, uint64_t items);

#endif
