/* All that the user knows of a filter.  0 stands for what was not given. */
#ifndef ANSWER_QUESTION_H
#define ANSWER_QUESTION_H

#include "systems/system.h"

/* One of the two, or neither. */
struct memory {
    uint64_t bits;
    double per_item;
};

enum fill_source { FILL_UNKNOWN, FILL_AS_SHARE, FILL_AS_COUNT };

/* Items, memory and loads are totals over all the files. */
struct question {
    const struct system *system;
    uint64_t items;
    double target;
    struct memory size, budget;
    unsigned hashes;
    uint64_t files;

    uint64_t inserted;
    enum fill_source fill_source;
    double fill;
    uint64_t bits_set;
    unsigned hash_bits;

    uint64_t growth, entry_bytes, key_bytes;
    uint64_t filters; /* that a lookup asks */
    uint64_t lookups; /* in a second */
    double hit_share;
};

static inline bool memory_is_given(struct memory memory)
{
    return memory.bits > 0 || memory.per_item > 0;
}

static inline uint64_t question_files(const struct question *question)
{
    return max_count(1, question->files);
}

#endif
