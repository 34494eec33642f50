/* What this machine can spare. */
#ifndef HOST_RESOURCES_H
#define HOST_RESOURCES_H

#include <stdint.h>

struct host {
    uint64_t available_bytes;
    unsigned cores;
};

struct host host_survey(void);
unsigned host_cores(void);

/* The least of free memory and the room under each enclosing cgroup's limit, read from the
 * /proc and /sys below `root`.  UINT64_MAX if none of them says. */
uint64_t host_reported_memory(const char *root);

/* Likewise, the cores that the cgroups' quotas pay for. */
uint64_t host_reported_cores(const char *root);

#endif
