/* The round values that arrow keys walk.  Steps are computed from an index, so none drifts. */
#ifndef INPUTS_ROUND_VALUES_H
#define INPUTS_ROUND_VALUES_H

#include "inputs/value.h"

struct round_values {
    double (*step)(int index); /* rising */
    int steps;
    bool fractional; /* its values are doubles, not whole numbers */
};

extern const struct round_values round_counts;     /* 1, 2, 5, 10, ... */
extern const struct round_values round_loads;      /* 10, 12, 15, 20, 30, 50, 70, 100, ... */
extern const struct round_values round_numbers;    /* 0, 1, 2, ... */
extern const struct round_values round_per_item;   /* 0.5, 1, 2, 3, ... */
extern const struct round_values round_binary;     /* 1, 2, 3, 4, 6, 8, 12, ... */
extern const struct round_values round_widths;     /* 8, 16, 24, ... */
extern const struct round_values round_rates;      /* ... 1%, 2%, 5%, ... 50%, 90%, 99%, 99.9% */
extern const struct round_values round_hit_shares; /* 0, 0.0001%, ... 99.9%, 100% */
extern const struct round_values round_fills;      /* 0, 5%, 10%, ... 95%, 99% */

/* Values that are not round but act as steps, so that a step back always undoes a step. */
struct anchors {
    struct value first, latest;
};

struct stride {
    int direction; /* 1 or -1 */
    bool tenfold;
};

/* The next value, kept within least..most; `from` itself at the end of the range. */
struct value round_step(const struct round_values *values, struct anchors *anchors,
                        struct value from, struct stride stride, double least, double most);

#endif
