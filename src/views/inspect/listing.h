/* Groups and filters in words: their names, their figures, and the sum of them all. */
#ifndef VIEWS_INSPECT_LISTING_H
#define VIEWS_INSPECT_LISTING_H

#include "files/inspect.h"

enum cell_id {
    CELL_NAME,
    CELL_FORMAT,
    CELL_FILTERS,
    CELL_MISSING,
    CELL_SIZE,
    CELL_HASHES,
    CELL_FULL,
    CELL_BAR,
    CELL_ITEMS,
    CELL_BITS_EACH,
    CELL_RATE,
    CELL_WORST,
    CELL_MARK,
    CELL_COUNT
};

struct cells {
    struct text of[CELL_COUNT]; /* but for the name and the bar */
    enum health_mark mark;
};

struct cells cells_of(const struct group *group, double target);
struct text found_rate_text(const struct origin *origin, double rate);

/* "" for REMARK_NONE. */
const char *remark_text(enum remark remark);

/* A name with its controls escaped, which can make it six times as long. */
struct shown_name {
    char s[4096];
};

struct shown_name name_shown(const char *path, const char *part, bool ascii);

struct summary {
    size_t filters, marks[MARK_COUNT], faults;
    size_t hidden_faults; /* groups that pass by their mean, with a filter that is overfull */
    double bytes, worst_rate;
    unsigned remarks; /* a bit for each that any group has */
};

struct summary summary_of(const struct inspection *inspection, double target);
struct sentence summary_text(const struct inspection *inspection, const struct summary *summary,
                             double target);

/* What was not read, to follow the summary: "", or sentences with a space before each. */
struct sentence unread_text(const struct inspection *inspection);

#endif
