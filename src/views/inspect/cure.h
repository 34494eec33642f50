/* From a marked group to the line that corrects it. */
#ifndef VIEWS_INSPECT_CURE_H
#define VIEWS_INSPECT_CURE_H

#include "answer/question.h"
#include "files/groups.h"

struct cure {
    struct inspected inspected; /* with no items if there is nothing to correct, or no way to */
    struct sentence line;       /* "" if there is none */
    struct sentence advice;     /* to be said beside it, or why a marked group has none */
};

/* The target is the user's, or 0. */
struct cure cure_for(const struct group *group, double target);

/* 0 unless its system takes one, and it is not the default. */
uint64_t growth_to_keep(const struct origin *origin);

#endif
