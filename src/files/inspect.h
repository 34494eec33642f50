/* Reads the filters in files, whatever their format, and judges them. */
#ifndef FILES_INSPECT_H
#define FILES_INSPECT_H

#include "files/found.h"

struct inspection {
    const char *const *paths;
    int path_count;
    void (*complain)(const char *path, const char *problem); /* of each file that is left out */
    struct progress progress;

    struct findings findings;
    int unread_files;
};

/* The context is a struct inspection. */
job_task inspect_files;

/* One open source.  If it is refused, nothing of it is kept. */
bool inspect_source(struct source *source, const char *path, struct findings *findings);

enum health {
    HEALTH_SOUND,
    HEALTH_NO_FILTER,
    HEALTH_OVERSIZED,
    HEALTH_GROWN,
    /* The rest are bad. */
    HEALTH_OVERFULL,
    HEALTH_MISSES,
    HEALTH_SATURATED
};

/* Against the target; with none, against the filter's own, or else by how full it is. */
enum health health_of(const struct findings *findings, const struct found_filter *filter,
                      double target);

#endif
