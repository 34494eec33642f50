/* The ladder: what each rate from 10% to 1e-12 costs, and the present one. */
#ifndef VIEWS_PLOT_LADDER_TABLE_H
#define VIEWS_PLOT_LADDER_TABLE_H

#include "answer/answer.h"
#include "draw/canvas.h"
#include "text/json.h"

void ladder_table_draw(struct region region, const struct answer *answer);

void ladder_put_json(json_object *list, const struct answer *answer);

#endif
