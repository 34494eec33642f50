/* Where an answer will not do: the nearest questions that have a true one. */
#ifndef ANSWER_ALTERNATIVES_H
#define ANSWER_ALTERNATIVES_H

#include "answer/answer.h"

enum change {
    CHANGE_RESIZE,
    CHANGE_SYSTEM,
    CHANGE_MEMORY,
    CHANGE_FILES,
    CHANGE_RATE,
    CHANGE_ITEMS,
    CHANGE_COUNT
};

extern const char *const change_names[CHANGE_COUNT];

struct way_out {
    enum change change;
    struct setting setting;
    uint64_t items, bytes, files;
    double rate;
    bool estimated;
};

struct ways_out {
    int count;
    struct way_out list[CHANGE_COUNT];
};

struct ways_out ways_out_of(const struct answer *answer);

#endif
