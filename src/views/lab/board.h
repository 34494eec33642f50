/* The Lab's filter as a textbook draws it. */
#ifndef VIEWS_LAB_BOARD_H
#define VIEWS_LAB_BOARD_H

#include "draw/pen.h"
#include "views/lab/small_filter.h"

#define BOARD_IN_FULL (2 * (int)MOST_STEPS)

bool board_fits(struct dimensions room, const struct small_filter *filter);

/* Numbered cells, and a row for each of the last steps that fit in `rows`.  Cells that are too
 * many for the width are a grid. */
void board_write(struct pen *pen, const struct small_filter *filter, int rows);

#endif
