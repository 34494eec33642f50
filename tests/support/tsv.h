/* Reads a table of tests/data row by row. */
#ifndef SUPPORT_TSV_H
#define SUPPORT_TSV_H

#include <stdbool.h>
#include <stdio.h>

#define TSV_MAX_COLUMNS 16

struct tsv_line {
    char text[512];
    const char *cells[TSV_MAX_COLUMNS];
};

struct tsv {
    FILE *file;
    struct tsv_line heading, row;
    int rows_read;
};

void tsv_open(struct tsv *table, const char *name);

/* Closes the table at its end, and fails the test if it had no rows. */
bool tsv_next(struct tsv *table);

/* NULL if there is no such column, or it holds a dash. */
const char *tsv_text(const struct tsv *table, const char *column);
double tsv_number(const struct tsv *table, const char *column);

#endif
