/* From a marked group to the line that corrects it. */
#ifndef VIEWS_INSPECT_CURE_H
#define VIEWS_INSPECT_CURE_H

#include "answer/question.h"
#include "files/groups.h"

struct cure {
    struct inspected inspected;  /* with no items if there is nothing to correct, or no way to */
    struct column_filter filter; /* that the line asks for */
    struct sentence line;        /* "" if there is none */
    struct sentence advice;      /* to be said beside it, or why a marked group has none */
};

#define MOST_LISTED_COLUMNS 12 /* more than a line has room for */

/* A line of pyarrow's or DuckDB's writes the filters of all a table's columns, and must harm none.
 */
struct filtered_columns {
    struct column_filter list[MOST_LISTED_COLUMNS + 1];
    size_t count, faulty;
    double most_items, most_clear;
    uint64_t least_rows;
};

/* The target is the user's, or 0.  `tables` has room for each column, by group_table_number. */
void find_filtered_columns(const struct groups *groups, double target,
                           struct filtered_columns *tables);
struct cure cure_for(const struct group *group, double target,
                     const struct filtered_columns *tables);

/* 0 unless its system takes one, and it is not the default. */
uint64_t growth_to_keep(const struct origin *origin);

#endif
