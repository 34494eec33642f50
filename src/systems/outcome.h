/* What comes of a setting: the filter under a load, and the line that makes it. */
#ifndef SYSTEMS_OUTCOME_H
#define SYSTEMS_OUTCOME_H

#include "systems/system.h"

#define MAX_SUB_FILTERS 1000U

/* Builds the filter and offers it the items. */
struct outcome outcome_at(const struct setting *setting, uint64_t items);

/* A filter that exists and holds the items, whatever it was built for. */
struct outcome outcome_holding(const struct setting *setting, const struct built_filter *filter,
                               uint64_t items);

struct outcome outcome_refused(const struct setting *setting, const char *why);

/* How a growing filter adds sub-filters. */
struct chain_rule {
    struct built_filter (*sub_filter)(uint64_t capacity, double rate);
    double tightening;
    uint64_t default_growth;
};

/* Fills the first sub-filter, which was built for `first_rate`, and adds more until the items fit.
 */
void outcome_grow_chain(struct outcome *outcome, uint64_t items, const struct chain_rule *rule,
                        double first_rate);

/* It may be several lines. */
struct sentence setting_line(const struct setting *setting);

/* Fills {n} with the capacity, {p} the rate, {b} the bits per key, and {m}, {B} and {k} with the
 * filter's bits, bytes and hashes. */
struct sentence setting_fill_in(const struct setting *setting, const char *pattern);

#endif
