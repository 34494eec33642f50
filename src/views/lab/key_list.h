/* Lists as exercises print them: of keys, of cells, and of one key's positions. */
#ifndef VIEWS_LAB_KEY_LIST_H
#define VIEWS_LAB_KEY_LIST_H

#include "views/lab/small_filter.h"

#include <stdio.h>

/* "a, b", "{1, 2}", "['a', 'b']" or "1..100". */
struct key_list {
    const char *next, *end;
    char separator;
    long long last, numbers_left; /* of a range */
};

bool key_list_open(struct key_list *list, const char *typed, char separator,
                   struct sentence *problem);
bool key_list_ended(const struct key_list *list);

/* The next key, without the spaces and quotes round it; "" between two separators. */
bool key_list_take(struct key_list *list, struct key *key, struct sentence *problem);

/* As a word of a command, in which a list would read it as it is. */
void key_write(const char *key, FILE *out);

/* "000101", or "2,0,1". */
bool cells_read(const char *typed, struct cells *cells, struct sentence *problem);

/* "cat=3,5". */
bool table_row_read(const char *typed, struct table_row *row, struct sentence *problem);

#endif
