/* Reads a line to paste as its system would, knowing nothing of how it was written. */
#ifndef SUPPORT_LINE_H
#define SUPPORT_LINE_H

#include "answer/question.h"

/* The filter that the line gives, holding `items`.  `entry_bytes` is 0 for the default. */
struct outcome line_outcome(const struct system *system, const char *line, uint64_t items,
                            uint64_t entry_bytes);

/* The whole table that a line writes, from the groups that it sets or else the system's own. */
struct line_table {
    uint64_t groups;
    double bytes, rate, full_rate;
};

struct line_table line_table(const struct question *question, const char *line, uint64_t values);

#endif
