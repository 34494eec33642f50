/* Filters gathered into groups, and judged: a Parquet column over all files, the Filter.db files of
 * one folder, or else one filter by itself. */
#ifndef FILES_GROUPS_H
#define FILES_GROUPS_H

#include "files/found.h"

#define NO_GROUP UINT32_MAX

struct group {
    const char *name;                 /* NULL for one filter by itself */
    char *table;                      /* keyspace.table, where a folder's path tells it; or NULL */
    const struct found_filter *worst; /* NULL for a column that has no filter */
    struct found_column column;       /* zeros, if it is none */
    uint64_t filters, bytes, bits;
    double least_items;  /* in one filter */
    double rates, fills; /* summed */
    double excesses;     /* summed too: each one's rate, over the rate that it has when 60% full */
    double most_items;   /* in one filter; infinite if one is saturated */
    double most_clear;   /* the share of bits that are not set, in one that DuckDB could halve */
    struct group *kin; /* a column that shares a file with it, on the way to their first; or NULL */
    uint32_t number, column_number;
    bool is_column;
};

struct groups {
    struct group **list; /* in the order in which they were met */
    size_t count, room;
    uint32_t column_count;
    void *by_name; /* a tree of tsearch's */
};

/* Numbers the file's filters by their groups, and frees its columns.  False without memory. */
bool groups_gather(struct groups *groups, struct findings *findings);
void groups_free(struct groups *groups);

/* Cassandra keeps a table in KEYSPACE/TABLE-ID.  Returns the "-ID" of such a folder, or NULL. */
const char *table_id_in(const char *folder);

struct group group_of_one(const struct found_filter *filter);

/* Columns that share a file are of one table, which has the number of the first of them. */
uint32_t group_table_number(const struct group *column);

const char *group_format(const struct group *group);
enum remark group_remark(const struct group *group);

/* Means; not a number if they are unknown. */
double group_rate(const struct group *group);
double group_fill(const struct group *group);

/* From the mildest to the worst.  Those from MARK_MISSING on are faults. */
enum health_mark {
    MARK_NONE,
    MARK_OVERSIZED,
    MARK_GROWN,
    MARK_MISSING,
    MARK_OVERFULL,
    MARK_MISSES,
    MARK_FULL,
    MARK_SATURATED,
    MARK_COUNT
};

extern const char *const mark_names[MARK_COUNT];

/* Against the target; with none, against the filter's design, or else by how full it is. */
enum health_mark group_mark(const struct group *group, double target);

#endif
