/* What comes of a setting: the filter under a load, and the line that makes it. */
#ifndef SYSTEMS_OUTCOME_H
#define SYSTEMS_OUTCOME_H

#include "systems/system.h"

#define MAX_SUB_FILTERS 1000U

/* The filter that the setting makes if it is given so many items. */
struct built_filter setting_build_for(const struct setting *setting, uint64_t items);

/* The most values that one filter can come to hold. */
uint64_t setting_most_values(const struct setting *setting);

/* The rows in a group, if the line has to set that; or else 0. */
uint64_t setting_unusual_group(const struct setting *setting);

/* Builds the filter and offers it the items. */
struct outcome outcome_at(const struct setting *setting, uint64_t items);

/* A filter that exists and holds the items, whatever it was built for. */
struct outcome outcome_holding(const struct setting *setting, const struct built_filter *filter,
                               uint64_t items);

struct outcome outcome_refused(const struct setting *setting, const char *why);

/* Fills the first sub-filter, and adds more until the items fit. */
void outcome_grow_chain(struct outcome *outcome);

struct loaded_array {
    uint64_t bits, items;
    unsigned hashes;
    double share; /* of the lookups, that test it */
};

/* One array; or a full part and the last part; or the sub-filters of a chain. */
struct filter_arrays {
    unsigned count; /* 0 if it is no array of bits */
    bool chained;
    struct loaded_array of[MAX_SUB_FILTERS];
};

void outcome_arrays(const struct outcome *outcome, struct filter_arrays *arrays);

/* The rate of the arrays up to `index`, from that of those before it and its own. */
double arrays_add_rate(const struct filter_arrays *arrays, unsigned index, double before,
                       double rate);

/* It may be several lines. */
struct sentence setting_line(const struct setting *setting);

/* If not, as it would be cut or is no text, the line has a placeholder for it. */
bool setting_takes_its_name(const struct setting *setting);

/* Fills {K} with a Redis key, {n} with the capacity, {p} the rate, {b} the bits per key, {g} the
 * steps in a group, and {m}, {B} and {k} with the filter's bits, bytes and hashes. */
struct sentence setting_fill_in(const struct setting *setting, const char *pattern);

#endif
