/* The settings that a search may choose from: one setting with one of its values turned through
 * round numbers, from the smallest filter to the largest. */
#ifndef ANSWER_CANDIDATES_H
#define ANSWER_CANDIDATES_H

#include "systems/system.h"

enum knob { KNOB_RATE, KNOB_BITS_PER_KEY, KNOB_WHOLE_BITS_PER_KEY, KNOB_SIZE, KNOB_CAPACITY };

struct candidates {
    struct setting base;
    enum knob knob;
    int digits;
    uint64_t first, last; /* positions */
};

/* Over the value that the system takes.  Rates have `digits` digits, and end at `tightest`. */
struct candidates candidates_of(const struct setting *base, int digits, double tightest);

/* Over capacities above the setting's own. */
struct candidates candidates_enlarged(const struct setting *base);

struct setting candidate_at(const struct candidates *candidates, uint64_t position);

/* Of the first candidate that is at least as tight as the setting; or else the last. */
uint64_t candidate_position(const struct candidates *candidates, const struct setting *setting);

/* So many positions make a filter a few percent larger. */
uint64_t candidates_stride(const struct candidates *candidates);

bool same_filter(const struct built_filter *a, const struct built_filter *b);

/* Gives the rate as few digits, from `fewest`, as build the same filter; near `hint` unless 0. */
void setting_shorten_rate(struct setting *setting, int fewest, double hint);

#endif
