/* One question put to other systems, and at other rates. */
#ifndef ANSWER_COMPARISON_H
#define ANSWER_COMPARISON_H

#include "answer/answer.h"

#define LADDER_RUNGS 12

struct answer answer_in(const struct question *question, const struct system *system);

/* A filter for the answer's items at some target, with no budget or load. */
struct rung {
    double target; /* or the rate reached, where there is none */
    bool built, serves;
    uint64_t bits, bytes; /* one filter's, and all the files' */
    unsigned hashes;
    double rate, bits_per_item;
};

struct rung rung_of(const struct answer *answer);

/* Rungs 0, 1, 2, ... are at 10%, 1%, 0.1%, ... */
struct rung ladder_rung(const struct answer *answer, int index);

/* What a user gets who writes the obvious call for n and p, and what would mend that. */
struct plain_call {
    struct outcome outcome; /* at the answer's load */
    enum verdict verdict;
    bool over_budget;
    bool has_fix;
    struct outcome fix;
};

/* False unless both n and p were given. */
bool plain_call_for(const struct answer *answer, struct plain_call *call);
void plain_call_find_fix(const struct answer *answer, struct plain_call *call);

/* The most items that the answer's system holds in its budget at its target. */
uint64_t answer_items_that_fit(const struct answer *answer);

#endif
