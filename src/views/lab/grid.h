/* The Lab's filter as a dense grid, for when it is too large for the board. */
#ifndef VIEWS_LAB_GRID_H
#define VIEWS_LAB_GRID_H

#include "draw/canvas.h"
#include "views/lab/small_filter.h"

/* The cells that a grid can show, at one or two columns each. */
unsigned grid_room(struct region region, int cell_width);
int grid_height(int width, const struct small_filter *filter);

/* If `marked`, the cells of the last batch of steps stand out. */
void grid_draw(struct region region, const struct small_filter *filter, bool marked);

#endif
