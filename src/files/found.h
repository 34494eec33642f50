/* The filters that were found in one file, in one plain description whatever their format. */
#ifndef FILES_FOUND_H
#define FILES_FOUND_H

#include "files/source.h"
#include "systems/system.h"

#define MOST_FILTERS 1000000U
#define MOST_NAME_BYTES 1024
#define NO_PLACE UINT32_MAX
#define TOO_MANY_SUB_FILTERS "That passes the limit of 1,000 sub-filters in a chain."

/* What the input shows of a filter. */
enum evidence {
    SHOWS_BITS,
    SHOWS_BLOCKS, /* the bits of each of a Parquet file's filters */
    SHOWS_COUNTS, /* from which its fill is estimated */
    SHOWS_SIZE,   /* and no rate */
    SHOWS_RATE    /* and no size */
};

/* What is worth saying of a filter, besides its figures. */
enum remark {
    REMARK_NONE,
    REMARK_NO_FILTER,
    REMARK_ENCRYPTED,

    REMARK_REPEATS,
    REMARK_MAY_BE_FULL,
    REMARK_SIZE_ONLY,
    REMARK_NO_SSTABLE,
    REMARK_RATE_ONLY,
    REMARK_NO_LOOKUPS,
    REMARK_NO_COUNTER,
    REMARK_COUNT
};

/* One filter in full; or what the filters of a Parquet file have in common. */
struct origin {
    const char *path, *format;
    const char *name; /* of a Redis key or a table, or NULL */
    const struct system *system;
    enum evidence evidence;
    enum remark remark;
    unsigned hashes; /* in a chain, the newest sub-filter's */
    unsigned sub_filters;
    unsigned file; /* its number */
    /* What it, or a chain's first sub-filter, was made for; 0 where the format does not tell. */
    uint64_t capacity, growth;
    double target;
    double allowed_rate; /* by that design, with each of its sub-filters full */
    double least_rate;   /* what is proved, where there is only a size or a counted rate */
    uint64_t lookups;    /* of absent keys, where the rate was counted */
    uint64_t bytes;
    double items; /* not a number if they are unknown */
    bool full;    /* it turns keys away */
};

/* There may be a million of these, so it is kept small. */
struct found_filter {
    const struct origin *origin;
    uint64_t bits; /* 0 if there is no filter, or its size is not shown */
    uint64_t bits_set;
    double rate;    /* not a number if it is unknown */
    uint32_t place; /* its row group, or its number among replies that have no names */
    uint32_t group; /* its column in the file; once files are gathered, its group */
};

/* A Parquet column, over the row groups of a file or of all files. */
struct found_column {
    char *name;
    uint64_t missing;                /* row groups with values and no filter */
    uint64_t most_rows, most_values; /* in a row group; a list has several values in a row */
    uint64_t least_rows;
    uint64_t least_cut, most_cut; /* rows at which a file's writer ended a group; 0 if none did */
    bool encrypted;
    uint32_t group;
};

/* A file, or a reply in it, that could not be read. */
struct problem {
    struct problem *next;
    const char *path, *name, *cause;
    bool is_of_redis, is_error_reply;
};

struct findings {
    struct findings *next;
    struct found_filter *filters;
    struct found_column *columns;
    size_t count, room, column_count, column_room;
    struct problem *problems, *last_problem;
    struct kept *kept; /* all else that the members point to */
    size_t name_bytes;
    unsigned number; /* in the order in which files were met */
    char path[];
};

/* NULL if there is no memory. */
struct findings *findings_create(const char *folder, const char *name);
void findings_drop_columns(struct findings *findings);
void findings_clear(struct findings *findings);
void findings_free(struct findings *findings);

/* These refuse the source at a limit.  The first returns a copy that lasts with the findings. */
struct origin *findings_keep_origin(struct findings *findings, struct source *source,
                                    struct origin origin);

bool findings_add(struct findings *findings, struct source *source, struct found_filter filter);
bool findings_add_column(struct findings *findings, struct source *source, const char *name);
bool findings_add_problem(struct findings *findings, struct source *source, struct problem problem);

/* For a text that has turned out not to be from Redis. */
void findings_drop_redis_problems(struct findings *findings);

/* Makes room for one more in an array that doubles.  Returns it, moved if need be, or NULL. */
void *array_with_room(void *array, size_t count, size_t *room, size_t each);

/* A filter that is being put together from its sub-filters, of which most have just one. */
struct whole_filter {
    struct origin origin;
    struct found_filter filter;
};

struct sub_filter {
    uint64_t bits, bits_set, bytes;
    unsigned hashes;
    double items, rate, allowed_rate;
};

void whole_filter_extend(struct whole_filter *whole, struct sub_filter sub_filter);
bool findings_add_whole(struct findings *findings, struct source *source,
                        const struct whole_filter *whole);

/* By the system's own model.  Unlike the model, it may be called by several threads at once. */
double found_modelled_rate(const struct system *system, const struct built_filter *filter,
                           double items);

/* These are not a number where they are unknown. */
double items_from_bits_set(uint64_t bits, uint64_t bits_set, unsigned hashes);
double found_items(const struct found_filter *filter);
double found_fill(const struct found_filter *filter);

uint64_t found_bytes(const struct found_filter *filter);

/* As against a row that says that there is none. */
bool found_exists(const struct found_filter *filter);

enum reading_result {
    NOT_THIS_FORMAT,
    FILTERS_READ,
    FILE_REFUSED,
    /* Refused too, but a folder may hold such files. */
    NO_FILTER_FILE,
    SUMMARY_FILE, /* of Parquet, with no rows of its own */
    OTHER_TABLE   /* whose filters we do not read */
};

/* A reader leaves a pipe alone unless it knows the format.  read_labelled_text cannot, so is last.
 */
typedef enum reading_result filter_reader(struct source *source, struct findings *findings);

filter_reader read_parquet, refuse_other_table, read_bare_parquet_filter, read_flat_filter,
    read_labelled_text;

/* Adds the columns, and a filter for each chunk that has one, with its offset in `bits_set`.  A
 * Hudi filter is added whole, and decoded in the footer's own bytes. */
enum reading_result read_parquet_footer(struct source *source, uint8_t *bytes, size_t count,
                                        struct origin *origin, struct findings *findings);

/* The source is the filter alone, decoded from a Parquet footer. */
bool read_hudi_filter(struct source *source, bool is_dynamic, struct findings *findings);

#endif
