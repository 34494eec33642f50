/* Reads the filters in files and folders, whatever their format. */
#ifndef FILES_INSPECT_H
#define FILES_INSPECT_H

#include "files/groups.h"

struct inspection {
    const char *const *paths;
    int path_count;
    void (*complain)(const struct problem *problem); /* as each is met */
    struct progress progress;

    struct findings *files; /* in the order in which they were met */
    struct groups groups;
    size_t filter_count, problem_count;
    size_t failures;    /* the problems that are more than an error among good replies */
    size_t passed_over; /* files in folders that are no filters */
    char *other_table;  /* the first of those that may hold filters which we do not read */
    bool out_of_memory;
};

/* The context is a struct inspection. */
job_task inspect_files;

void inspection_free(struct inspection *inspection);

/* One open source.  Unless its filters are read, nothing of it is kept. */
enum reading_result inspect_source(struct source *source, struct findings *findings);

#endif
