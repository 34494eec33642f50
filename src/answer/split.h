/* Files, the groups of a table and the generations of a window are all several filters of one
 * setting.  This says how many there are, what each holds, and what they come to together. */
#ifndef ANSWER_SPLIT_H
#define ANSWER_SPLIT_H

#include "answer/question.h"

#define GOOD_GENERATIONS 8 /* at any rate, near the least memory */

enum split_kind {
    SPLIT_FILES,  /* even shares of n; most often, one filter for all of it */
    SPLIT_TABLE,  /* n is a column's distinct values, and each group of rows has some of them */
    SPLIT_TOKENS, /* each group of rows has n of its own */
    SPLIT_WINDOW  /* all the generations but one hold n, and a lookup asks every one */
};

struct split {
    enum split_kind kind;
    uint64_t filters;
    uint64_t each, last;       /* the items in a full filter, and in the last */
    uint64_t rows, group_rows; /* 0 without a table */
    double holders;            /* of the filters, how many hold any one item */
    bool rated_as_full;        /* for a search, which the luck of the last one would lead astray */
};

enum split_kind split_kind_of(const struct question *question);

/* Why the question's figures cannot be one table or window; or NULL. */
const char *split_conflict(const struct question *question);

/* Why its system cannot be planned without being told more; or NULL. */
const char *split_unknown(const struct question *question);

/* A `group_rows` of 0 stands for the user's, or else the system's usual. */
struct split split_of(const struct question *question, uint64_t items, uint64_t group_rows);

/* The limit on n; and the steps in which it adds an item to every filter, or else 1. */
uint64_t split_most_items(const struct question *question);
uint64_t split_step(const struct question *question);

/* The n that puts so many items into a full filter. */
double split_items_at(const struct question *question, const struct split *split, double each);

/* How many full filters would hold as much as all do. */
double split_in_full_filters(const struct split *split);

/* The items that a size per item is for: n, or a table's values once for each group they are in. */
uint64_t split_items_sized(const struct split *split, uint64_t items);

/* Of all the filters, from a full one's.  It stops just short of UINT64_MAX. */
uint64_t split_bytes(const struct split *split, const struct setting *setting, uint64_t full_bytes);

/* The last filter, and the mean rate of all, from a full one. */
struct outcome split_last(const struct split *split, const struct outcome *full);
double split_mean(const struct split *split, double full, double last);
struct modelled_rate split_mean_rate(const struct split *split, const struct outcome *full);

/* What a hash of that width adds to the rate that p stands for; 0 bits add nothing. */
double split_collision_rate(const struct split *split, unsigned hash_bits);

/* Between a filter's rate and the one that p stands for, which in a window is a whole lookup's. */
double split_stated_rate(const struct split *split, double filter_rate);
double split_filter_rate(const struct split *split, double stated_rate);

#endif
