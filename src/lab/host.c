#include "lab/host.h"

#include "maths/numeric.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define UNLIMITED UINT64_MAX

/* The number after `label` at the start of a line, or `otherwise` (also for "max"). */
static uint64_t read_number(const char *folder, const char *name, const char *label,
                            uint64_t otherwise)
{
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "r");
    if (!file)
        return otherwise;
    uint64_t number = otherwise;
    char line[256];
    while (fgets(line, sizeof line, file)) {
        if (strncmp(line, label, strlen(label)) == 0) {
            char *end = NULL;
            const uint64_t read = strtoull(line + strlen(label), &end, 10);
            number = end > line + strlen(label) ? read : otherwise;
            break;
        }
    }
    fclose(file);
    return number;
}

static uint64_t room_under(uint64_t limit, uint64_t used)
{
    return limit == UNLIMITED ? UNLIMITED : limit - min_count(limit, used);
}

struct cgroup_files {
    const char *mount, *limit, *usage, *reclaimable;
};

/* A limit on any ancestor binds too. */
static uint64_t cgroup_room(const char *root, const struct cgroup_files *files, char *group)
{
    uint64_t room = UNLIMITED;
    for (;;) {
        char folder[PATH_MAX + 64];
        snprintf(folder, sizeof folder, "%s%s%s", root, files->mount, group);
        const uint64_t limit = read_number(folder, files->limit, "", UNLIMITED);
        if (limit != UNLIMITED) {
            const uint64_t used =
                room_under(read_number(folder, files->usage, "", 0),
                           read_number(folder, "memory.stat", files->reclaimable, 0));
            room = min_count(room, room_under(limit, used));
        }
        char *slash = strrchr(group, '/');
        if (!slash)
            return room;
        *slash = '\0';
    }
}

uint64_t host_reported_memory(const char *root)
{
    static const struct cgroup_files version_2 = { "/sys/fs/cgroup", "memory.max", "memory.current",
                                                   "inactive_file " };
    static const struct cgroup_files version_1 = { "/sys/fs/cgroup/memory", "memory.limit_in_bytes",
                                                   "memory.usage_in_bytes",
                                                   "total_inactive_file " };
    const uint64_t free_kib = read_number(root, "proc/meminfo", "MemAvailable:", UNLIMITED);
    uint64_t room = free_kib == UNLIMITED ? UNLIMITED : free_kib * 1024;

    char line[PATH_MAX];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *groups = fopen(line, "r");
    if (!groups)
        return room;
    while (fgets(line, sizeof line, groups)) {
        line[strcspn(line, "\n")] = '\0';
        char *memory = strstr(line, ":memory:");
        if (strncmp(line, "0::", 3) == 0)
            room = min_count(room, cgroup_room(root, &version_2, line + 3));
        else if (memory)
            room = min_count(room, cgroup_room(root, &version_1, memory + strlen(":memory:")));
    }
    fclose(groups);
    return room;
}

static uint64_t ulimit_room(int resource, const char *usage_label)
{
    struct rlimit limit;
    if (getrlimit((unsigned)resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
        return UNLIMITED;
    const uint64_t used = usage_label ? read_number("/proc/self", "status", usage_label, 0) : 0;
    return room_under(limit.rlim_cur, 1024 * used);
}

static unsigned usable_cores(void)
{
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (unsigned)CPU_COUNT(&allowed);
    return (unsigned)max_int(1, (int)sysconf(_SC_NPROCESSORS_ONLN));
}

struct host host_survey(void)
{
    uint64_t bytes = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    bytes = min_count(bytes, host_reported_memory(""));
    bytes = min_count(bytes, ulimit_room(RLIMIT_AS, "VmSize:"));
    bytes = min_count(bytes, ulimit_room(RLIMIT_DATA, "VmData:"));
    bytes = min_count(bytes, ulimit_room(RLIMIT_RSS, NULL));
    return (struct host){ bytes, usable_cores() };
}
