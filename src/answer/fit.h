/* Searches for one filter's setting, in any system. */
#ifndef ANSWER_FIT_H
#define ANSWER_FIT_H

#include "systems/system.h"

#define UNLIMITED_ROOM UINT64_MAX
#define TIGHTEST_MEND 1e-40

/* What one filter has to do. */
struct need {
    struct setting setting; /* the system, the capacity, and what the user fixed */
    double target;
    uint64_t room_bytes;
};

/* The call that a user would write for the capacity and the target. */
struct outcome fit_plain(const struct need *need, bool default_call);

/* The least change to a setting that surely meets the target, room aside. */
bool fit_mend(const struct need *need, const struct outcome *plain, struct outcome *mended);

/* A quick forecast of whether a mended setting would fit the room, from the tightest that does.
 * `plain` may be NULL for a system that takes bits per key. */
bool fit_could_mend(const struct need *need, const struct outcome *plain);

/* The plain call if it comes within 5% of the target, or else a mended one if there is any. */
struct outcome fit_target(const struct need *need);

/* The setting with the lowest rate within the room, or else the loosest. */
struct outcome fit_room(const struct need *need);

/* Where the user's own bits per key or size are the setting: that filter, with the k for its
 * capacity, or the k for the target. */
struct outcome fit_given(const struct need *need);
struct outcome fit_given_for_target(const struct need *need);

/* The largest capacity that fits the room and comes within 5% of the target; 0 if none does. */
uint64_t fit_most_items(const struct need *need);

/* About that, and much sooner, from a near guess: it may be off by the share `slack`. */
uint64_t fit_about_most_items(const struct need *need, uint64_t guess, double slack);

/* Built, reliably at that size, taking every item, and within 5% of the target if there is one. */
bool outcome_serves(const struct outcome *outcome, double target);

/* Likewise, but at or under the goal even if a fitted term is too low. */
bool outcome_meets(const struct outcome *outcome, double goal);

#endif
