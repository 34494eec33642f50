/* Counts the distinct lines of files. */
#ifndef FILES_COUNT_KEYS_H
#define FILES_COUNT_KEYS_H

#include "files/source.h"

struct key_count {
    uint64_t lines; /* that are not empty; 0 if nothing was counted */
    uint64_t distinct;
    bool exact;
    double mean_bytes; /* of a line */
};

struct counting {
    const char *const *paths;
    int path_count;
    struct progress progress;

    struct key_count count;
    const char *failed_path; /* NULL if all were read */
    struct sentence problem;
};

/* The context is a struct counting. */
job_task count_keys;

#endif
