/* A system's round settings in order, from the loosest to the tightest, for searches to walk. */
#ifndef ANSWER_CANDIDATES_H
#define ANSWER_CANDIDATES_H

#include "systems/system.h"

struct scale {
    const struct system *system;
    int digits;
    uint64_t first, last;
};

/* Rates have `digits` digits, 2 or 3, and end at `tightest`.  Bits per key have 3, or are whole. */
struct scale scale_of(const struct system *system, int digits, double tightest);

/* The first position that is at least as tight as the rate or the bits per key. */
uint64_t scale_position(const struct scale *scale, const struct setting *setting);

void scale_turn(const struct scale *scale, uint64_t position, struct setting *setting);

/* The least of 10, 11, ... 99, 100, 110, ... that is above the count, and back. */
uint64_t round_count_position_above(uint64_t count);
uint64_t round_count_at(uint64_t position);

/* The nearest value of so many digits, at or below the value, or with `up` at or above it. */
double cut_to_digits(double value, int digits, bool up);

bool same_filter(const struct built_filter *a, const struct built_filter *b);

/* Gives the rate as few digits, from `fewest`, as build the same filter; near `hint` unless 0. */
void setting_shorten_rate(struct setting *setting, int fewest, double hint);

#endif
