/* Tables that give up their least needed columns as they get narrower. */
#ifndef DRAW_TABLE_H
#define DRAW_TABLE_H

#include "draw/canvas.h"

#define TABLE_MAX_COLUMNS 10

struct column {
    const char *heading;
    int width; /* 0 leaves the column out */
    int need;  /* columns with the lowest go first */
    bool left_aligned;
};

struct table {
    struct region region;
    struct column columns[TABLE_MAX_COLUMNS];
    int x[TABLE_MAX_COLUMNS]; /* -1 if dropped */
    int width;
    int first, end; /* the rows in view */
};

/* Draws the heading, and scrolls so that the selected one of `rows` rows is in view. */
struct table table_open(struct region region, const struct column *columns, int column_count,
                        int rows, int selected);

void table_cell(const struct table *table, int row, int column, const char *text, enum style style);

void table_bar(const struct table *table, int row, int column, double share, enum style style);

/* The whole line that a row in view is on. */
struct region table_line(const struct table *table, int row);

/* Points to a row, and highlights its first column if the table has the focus. */
void table_select(const struct table *table, int row, bool focused);

#endif
