/* The ladder: what each rate from 10% to 1e-12 costs, and the present one. */
#ifndef VIEWS_PLOT_LADDER_TABLE_H
#define VIEWS_PLOT_LADDER_TABLE_H

#include "answer/answer.h"
#include "draw/canvas.h"

void ladder_table_draw(struct region region, const struct answer *answer);

#endif
