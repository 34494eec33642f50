/* The round values that arrow keys walk.  Rungs are computed from an index, so none drifts. */
#ifndef MODEL_LADDER_H
#define MODEL_LADDER_H

#include <stdbool.h>

struct ladder {
    long double (*rung)(int index); /* rising */
    int rungs;
    bool fractional; /* its values are doubles, not whole numbers */
};

extern const struct ladder ladder_counts;    /* 1, 2, 5, 10, ... */
extern const struct ladder ladder_loads;     /* 10, 12, 15, 20, 30, 50, 70, 100, ... */
extern const struct ladder ladder_units;     /* 1, 2, 3, ... */
extern const struct ladder ladder_per_item;  /* 0.5, 1, 2, 3, ... */
extern const struct ladder ladder_binary;    /* 1, 2, 3, 4, 6, 8, 12, ... */
extern const struct ladder ladder_widths;    /* 8, 16, 24, ... */
extern const struct ladder ladder_rates;     /* ... 1%, 2%, 5%, ... 50%, 90%, 99%, 99.9% */
extern const struct ladder ladder_hit_share; /* 0, 0.0001%, ... 99.9%, 100% */
extern const struct ladder ladder_fills;     /* 0, 5%, 10%, ... 95%, 99% */

/* Values off the ladder that act as rungs, so that a step back always undoes a step. */
struct anchors {
    long double first, latest; /* 0 for none */
};

struct stride {
    int direction; /* 1 or -1 */
    bool tenfold;
};

/* The next value, kept within least..most; `from` itself at the end of the range. */
long double ladder_step(const struct ladder *ladder, struct anchors *anchors, long double from,
                        struct stride stride, long double least, long double most);

#endif
