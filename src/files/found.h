/* Existing filters, in one plain description whatever their format. */
#ifndef FILES_FOUND_H
#define FILES_FOUND_H

#include "files/source.h"
#include "systems/system.h"

#define MOST_FILTERS 1000000U
#define MOST_NAME_BYTES 1024
#define NO_ROW_GROUP UINT32_MAX

/* What the filters of one file or reply have in common. */
struct origin {
    const char *path;
    const char *format;
    const struct system *system;
    unsigned hashes; /* in a chain, the newest sub-filter's */
    unsigned sub_filters;
    /* What it was made for, or 0 where the format does not tell.  Of a chain, the first sub-filter.
     */
    uint64_t capacity, growth;
    double target;
    bool bits_seen; /* as against a fill that is estimated from a count */
};

/* There may be a million of these, so it is kept small. */
struct found_filter {
    uint64_t bits; /* 0 for a file that has no filter */
    uint64_t bits_set;
    double items; /* not a number if no bit is clear */
    double rate;
    uint32_t origin, row_group;
    uint32_t name; /* where it is in `names`; 0 for none */
};

struct findings {
    struct found_filter *filters;
    struct origin *origins;
    char *names;
    size_t count, origin_count, name_bytes;
    size_t filter_room, origin_room, name_room;
};

/* These refuse the source at a limit.  A filter belongs to the origin that was added last. */
bool findings_add_origin(struct findings *findings, struct source *source, struct origin origin);
bool findings_add(struct findings *findings, struct source *source, struct found_filter filter);
bool findings_add_name(struct findings *findings, struct source *source, const char *name,
                       uint32_t *index);

void findings_free(struct findings *findings);

/* What a flat array's count of set bits means. */
struct found_filter found_by_fill(uint64_t bits, uint64_t bits_set, unsigned hashes);

/* Adds the next sub-filter of a chain. */
void found_add_sub_filter(struct found_filter *chain, struct found_filter sub_filter);

/* Where it is in its file, as "3:user.name"; "" if the file is the filter.  Not escaped. */
struct part {
    char s[MOST_NAME_BYTES + 16];
};

struct part found_part(const struct findings *findings, const struct found_filter *filter);

/* Each reader leaves the source alone, and returns NOT_THIS_FORMAT, unless it knows it. */
enum reading_result { NOT_THIS_FORMAT, FILTERS_READ, FILE_REFUSED };

typedef enum reading_result filter_reader(struct source *source, const char *path,
                                          struct findings *findings);

filter_reader read_parquet, read_flat_filter, read_redis_replies;

#endif
