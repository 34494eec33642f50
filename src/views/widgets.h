/* Pieces that several views draw. */
#ifndef VIEWS_WIDGETS_H
#define VIEWS_WIDGETS_H

#include "draw/bars.h"
#include "views/view.h"
#include "wording/rows.h"

#define PRINT_WIDTH 80
#define ROW_VALUE_X 18

/* The text with its caret, scrolled to keep the caret in view. */
void draw_editor(struct region line, const struct editor *editor);

enum style row_style(const struct row *row);

/* A row's value and detail, in the fullest forms that fit; the detail at `detail_x` if it can. */
void draw_row_figures(struct region line, const struct row *row, int detail_x);

/* A row as text: its label, its value, and its detail, which may wrap. */
void write_row(struct pen *pen, const char *label, const struct row *row);

/* A field's pointer and label, then its value or its editor from column `value_x`. */
void draw_field(struct region line, const struct app *app, enum field_id id, const char *label,
                int value_x, bool focused);

/* A rule across the line, with a title near its left end. */
void draw_rule(struct region line, const char *title);

/* For the end of text that the panel has cut. */
const char *hint_to_zoom(const struct app *app);

/* Draws the view's selected row in detail where there is room, under or beside its list, and
 * returns the part of the panel that is left for the list. */
struct region draw_detail(struct region panel, const struct app *app, const char *title,
                          struct dimensions whole_list, int usual_height);

/* How many decades of rate an axis or the slider spans: `usual`, unless the rate lies beyond. */
double decades_to_show(double rate, double usual);

#endif
