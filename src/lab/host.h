/* What this machine can spare. */
#ifndef LAB_HOST_H
#define LAB_HOST_H

#include <stdint.h>

struct host {
    uint64_t available_bytes;
    unsigned cores;
};

struct host host_survey(void);

/* The least of free memory and the room under each enclosing cgroup's limit, read from the
 * /proc and /sys below `root`.  UINT64_MAX if none of them says. */
uint64_t host_reported_memory(const char *root);

#endif
