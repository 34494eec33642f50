/* Other ways to build an approximate set, each sized for the same n and p. */
#ifndef MATHS_DESIGNS_H
#define MATHS_DESIGNS_H

#include "maths/textbook.h"

#define DESIGN_COUNT 12

enum design_trait {
    DESIGN_DELETES = 1,
    DESIGN_GROWS = 2,
    DESIGN_STATIC = 4, /* built once, from all the keys */
    DESIGN_BOUND = 8   /* a limit, not something one can build */
};

struct design_size {
    const char *out_of_range; /* why there is no figure, or NULL */
    uint64_t bits;
    unsigned parameter;
    unsigned accesses; /* memory accesses of a lookup, at most */
    double rate;
};

struct design {
    const char *id, *name;
    struct design_size (*size)(uint64_t items, double target);
    const char *parameter; /* what design_size.parameter counts, or NULL */
    unsigned traits;
    const char *choose_when, *assumes;
};

extern const struct design designs[DESIGN_COUNT];

/* Sizes one design, or all in the order of the table, for the plan's items and aim. */
struct design_size design_size_for(const struct design *design, const struct textbook *textbook);
void designs_size(const struct textbook *textbook, struct design_size sizes[DESIGN_COUNT]);

/* The index of the smallest buildable design with all of `traits`, or -1. */
int designs_smallest(const struct design_size sizes[DESIGN_COUNT], unsigned traits);

#endif
