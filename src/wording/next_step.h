/* What to do about an answer: its line to paste, or else the alternatives. */
#ifndef WORDING_NEXT_STEP_H
#define WORDING_NEXT_STEP_H

#include "answer/alternatives.h"
#include "draw/pen.h"

/* "" if there is nothing to write.  The ideal filter's line would only repeat its results. */
struct text next_step_title(const struct answer *answer, const struct alternatives *alternatives);

/* The first `with_lines` alternatives get their lines; the rest, a summary alone.  With more
 * than there are, a cure gets its advice too. */
void next_step_write(struct pen *pen, const struct answer *answer,
                     const struct alternatives *alternatives, int with_lines);

/* The rows that it takes, if as many whole lines are given as fit in `most`. */
int next_step_height(const struct answer *answer, const struct alternatives *alternatives,
                     int width, int most);
void next_step_draw(struct region region, const struct answer *answer,
                    const struct alternatives *alternatives);

#endif
