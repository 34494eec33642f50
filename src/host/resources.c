#include "host/resources.h"

#include "host/platform.h"
#include "text/format.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#define UNLIMITED UINT64_MAX

/* The number after `label` at the start of a line, or `otherwise` (also for "max"). */
static uint64_t read_number(const char *folder, const char *name, const char *label,
                            uint64_t otherwise)
{
    char path[2 * PATH_MAX + 128];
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

/* What one cgroup allows, or UNLIMITED. */
typedef uint64_t group_limit(const char *folder);

static uint64_t memory_under(const char *folder, uint64_t limit, const char *usage,
                             const char *reclaimable)
{
    if (limit == UNLIMITED)
        return UNLIMITED;
    return room_under(limit, room_under(read_number(folder, usage, "", 0),
                                        read_number(folder, "memory.stat", reclaimable, 0)));
}

/* Past memory.high a group is throttled, which would stall its other processes too. */
static uint64_t memory_v2(const char *folder)
{
    return memory_under(folder,
                        min_count(read_number(folder, "memory.max", "", UNLIMITED),
                                  read_number(folder, "memory.high", "", UNLIMITED)),
                        "memory.current", "inactive_file ");
}

static uint64_t memory_v1(const char *folder)
{
    return memory_under(folder, read_number(folder, "memory.limit_in_bytes", "", UNLIMITED),
                        "memory.usage_in_bytes", "total_inactive_file ");
}

/* Whole cores, as a thread more would use up the quota early and stall the group. */
static uint64_t cores_in(uint64_t quota, uint64_t period)
{
    return quota == UNLIMITED || period == 0 ? UNLIMITED : max_count(1, quota / period);
}

static uint64_t cores_v2(const char *folder)
{
    const uint64_t quota = read_number(folder, "cpu.max", "", UNLIMITED);
    return cores_in(quota,
                    read_number(folder, "cpu.max", text_of("%s ", format_digits(quota).s).s, 0));
}

static uint64_t cores_v1(const char *folder)
{
    return cores_in(read_number(folder, "cpu.cfs_quota_us", "", UNLIMITED),
                    read_number(folder, "cpu.cfs_period_us", "", 0));
}

/* A limit on any ancestor binds too. */
static uint64_t least_up_from(const char *mount, char *group, group_limit *limit)
{
    uint64_t least = UNLIMITED;
    for (;;) {
        char folder[2 * PATH_MAX + 64];
        snprintf(folder, sizeof folder, "%s%s", mount, group);
        least = min_count(least, limit(folder));
        char *slash = strrchr(group, '/');
        if (!slash)
            return least;
        *slash = '\0';
    }
}

static uint64_t cgroup_limit(const char *root, const char *controller, group_limit *version_1,
                             group_limit *version_2)
{
    char line[PATH_MAX];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *groups = fopen(line, "r");
    if (!groups)
        return UNLIMITED;
    uint64_t least = UNLIMITED;
    while (fgets(line, sizeof line, groups)) {
        /* "0::/group", or "4:cpu,cpuacct:/group". */
        char *group = line;
        strsep(&group, ":");
        const char *controllers = strsep(&group, ":");
        if (!group || (*controllers &&
                       !strstr(text_of(",%.70s,", controllers).s, text_of(",%s,", controller).s)))
            continue;
        char mount[PATH_MAX];
        snprintf(mount, sizeof mount, "%s/sys/fs/cgroup/%s", root, *controllers ? controller : "");
        group[strcspn(group, "\n")] = '\0';
        least = min_count(least, least_up_from(mount, group, *controllers ? version_1 : version_2));
    }
    fclose(groups);
    return least;
}

uint64_t host_reported_memory(const char *root)
{
    const uint64_t free_kib = read_number(root, "proc/meminfo", "MemAvailable:", UNLIMITED);
    return min_count(free_kib == UNLIMITED ? UNLIMITED : free_kib * 1024,
                     cgroup_limit(root, "memory", memory_v1, memory_v2));
}

uint64_t host_reported_cores(const char *root)
{
    return cgroup_limit(root, "cpu", cores_v1, cores_v2);
}

static uint64_t ulimit_room(struct rlimit limit, const char *usage_label)
{
    if (limit.rlim_cur == RLIM_INFINITY)
        return UNLIMITED;
    const uint64_t used = usage_label ? read_number("/proc/self", "status", usage_label, 0) : 0;
    return room_under((uint64_t)limit.rlim_cur, 1024 * used);
}

unsigned host_cores(void)
{
    return (unsigned)min_count(platform_cores(), host_reported_cores(""));
}

struct host host_survey(void)
{
    uint64_t bytes = platform_free_memory();
    bytes = min_count(bytes, host_reported_memory(""));
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0)
        bytes = min_count(bytes, ulimit_room(limit, "VmSize:"));
    if (getrlimit(RLIMIT_DATA, &limit) == 0)
        bytes = min_count(bytes, ulimit_room(limit, "VmData:"));
    if (getrlimit(RLIMIT_RSS, &limit) == 0)
        bytes = min_count(bytes, ulimit_room(limit, NULL));
    return (struct host){ bytes, host_cores() };
}
