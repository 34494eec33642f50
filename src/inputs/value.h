/* What a field holds. */
#ifndef INPUTS_VALUE_H
#define INPUTS_VALUE_H

#include <stdbool.h>
#include <stdint.h>

/* Of `count` and `real`, the one that the field does not use is 0. */
struct value {
    uint64_t count;
    double real;     /* a share, or bits per item */
    uint64_t trials; /* of a share that was typed as a quotient of two counts */
    bool given;
    bool per_item;
    bool unitless; /* a size that was typed as a bare number */
    bool held;     /* taken over from an answer or a default, and not the user's own */
};

static inline struct value value_of_count(uint64_t count)
{
    return (struct value){ .count = count, .given = true };
}

static inline struct value value_of_share(double share)
{
    return (struct value){ .real = share, .given = true };
}

/* Near enough to compare and to step from. */
static inline double value_number(struct value value)
{
    return (double)value.count + value.real;
}

#endif
