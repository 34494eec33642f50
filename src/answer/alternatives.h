/* Where an answer will not do: the questions that differ from its own in one thing, and are met. */
#ifndef ANSWER_ALTERNATIVES_H
#define ANSWER_ALTERNATIVES_H

#include "answer/answer.h"

#define OVERSIZED 8 /* times the bytes that would do, from which a filter is worth rebuilding */

enum change {
    CHANGE_RESIZE,
    CHANGE_LIMIT,
    CHANGE_SYSTEM,
    CHANGE_MEMORY,
    CHANGE_FILES,
    CHANGE_RATE,
    CHANGE_ITEMS,
    CHANGE_COUNT
};

struct alternative {
    enum change change;
    struct setting setting;
    uint64_t items, bytes, files;
    double rate;
    bool estimated;
};

struct alternatives {
    int count;
    struct alternative list[CHANGE_COUNT];
};

struct alternatives alternatives_to(const struct answer *answer);

/* Whether it takes no more than half of the m that was given. */
bool answer_leaves_memory_unused(const struct answer *answer);

/* Whether the rate misses through the hash's collisions, whatever the filter. */
bool answer_needs_wider_hash(const struct answer *answer);

#endif
