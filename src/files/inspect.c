#include "files/inspect.h"

#include "files/foreign_format.h"
#include "maths/verdict.h"

#define PIPE_HEAD (32U << 20)
#define OVERSIZED_FILL 0.05
#define OVERSIZED_FROM_BITS 65536

bool inspect_source(struct source *source, const char *path, struct findings *findings)
{
    static filter_reader *const readers[] = { read_parquet, read_flat_filter, read_redis_replies };
    const struct findings before = *findings;
    enum reading_result result = NOT_THIS_FORMAT;
    for (size_t i = 0; i < COUNT_OF(readers) && result == NOT_THIS_FORMAT; i++)
        result = readers[i](source, path, findings);
    if (result == FILTERS_READ)
        return true;

    findings->count = before.count;
    findings->origin_count = before.origin_count;
    findings->name_bytes = before.name_bytes;
    if (result == NOT_THIS_FORMAT && source_is_uncompressed(source, "--inspect") &&
        source_is_narrow_text(source, "--inspect"))
        source_refuse(
            source, "It is no filter that we know, or is cut short. We read Parquet, Guava, Spark, "
                    "Cassandra, go-bloom, pybloom, libbloom 2, and Redis's BF.INFO and BF.DEBUG.");
    return false;
}

void inspect_files(struct job *job, void *context)
{
    struct inspection *inspection = context;
    for (int i = 0; i < inspection->path_count && !job_cancelled(job);
         i++, inspection->progress.files++) {
        const char *path = inspection->paths[i];
        struct source source = { .job = job, .progress = &inspection->progress };
        if (!source_open(&source, path, PIPE_HEAD) ||
            !inspect_source(&source, path, &inspection->findings)) {
            inspection->unread_files++;
            inspection->complain(path, source.problem.s);
        }
        source_close(&source);
    }
}

enum health health_of(const struct findings *findings, const struct found_filter *filter,
                      double target)
{
    const struct origin *origin = &findings->origins[filter->origin];
    if (filter->bits == 0)
        return HEALTH_NO_FILTER;
    if (filter->bits_set == filter->bits)
        return HEALTH_SATURATED;
    const double fill = (double)filter->bits_set / (double)filter->bits;
    if (target > 0 && filter->rate > target * NEAR_MISS)
        return HEALTH_MISSES;
    /* A filter that is just full varies about its own target with its keys. */
    if (target == 0 &&
        (origin->target > 0 ? filter->rate > 1.25 * origin->target : fill > OVERFULL_FILL))
        return HEALTH_OVERFULL;
    if (origin->sub_filters > 1)
        return HEALTH_GROWN;
    return fill < OVERSIZED_FILL && filter->bits >= OVERSIZED_FROM_BITS ? HEALTH_OVERSIZED
                                                                        : HEALTH_SOUND;
}
