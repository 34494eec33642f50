/* What to do about an answer: its line to paste, or else the ways out. */
#ifndef WORDING_NEXT_STEP_H
#define WORDING_NEXT_STEP_H

#include "answer/alternatives.h"
#include "draw/pen.h"

/* "" if there is nothing to write.  The ideal filter's line would only repeat its results. */
struct text remedy_title(const struct answer *answer, const struct ways_out *ways);

/* The first `with_lines` ways out get their lines; the rest, a summary alone. */
void remedy_write(struct pen *pen, const struct answer *answer, const struct ways_out *ways,
                  int with_lines);

/* The rows that it takes, if as many whole lines are given as fit in `most`. */
int remedy_height(const struct answer *answer, const struct ways_out *ways, int width, int most);
void remedy_draw(struct region region, const struct answer *answer, const struct ways_out *ways);

#endif
