/* The Lab's filter as a textbook draws it. */
#ifndef VIEWS_LAB_BOARD_H
#define VIEWS_LAB_BOARD_H

#include "draw/canvas.h"
#include "views/lab/small_filter.h"

/* Numbered cells, and a row for each of the last steps that fit. */
bool board_fits(struct dimensions room, const struct small_filter *filter);
int board_height(int width, const struct small_filter *filter); /* with every step */
void board_draw(struct region region, const struct small_filter *filter);

#endif
