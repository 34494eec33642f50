/* From a marked group to the line that corrects it. */
#ifndef VIEWS_INSPECT_CURE_H
#define VIEWS_INSPECT_CURE_H

#include "answer/question.h"
#include "files/groups.h"

struct cure {
    struct inspected inspected; /* with no items if there is nothing to correct, or no way to */
    struct sentence line;       /* "" if there is none */
    struct sentence obstacle;   /* why a marked group has none */
};

/* The target is the user's, or 0. */
struct cure cure_for(const struct group *group, double target);

/* What is to be said beside it, one sentence for each index until NULL. */
const char *cure_advice(const struct cure *cure, const struct group *group, int index);

#endif
