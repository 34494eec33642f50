/* An answer beside its neighbours: at other rates, with another k, and by the default call. */
#ifndef ANSWER_COMPARISON_H
#define ANSWER_COMPARISON_H

#include "answer/answer.h"

#define LADDER_STEPS 12

/* The question of the answer's items alone: with no memory, and no load. */
struct question question_of_items(const struct answer *answer);

/* The answer for those items at another target.  Steps 0, 1, 2, ... are 10%, 1%, 0.1%, ... */
struct answer answer_at_target(const struct answer *answer, double target);
struct answer answer_on_ladder(const struct answer *answer, int step);

/* The most items that the answer's system holds in so many bytes at its target. */
uint64_t answer_items_within(const struct answer *answer, uint64_t bytes);

struct default_call {
    struct outcome outcome; /* of a full filter */
    uint64_t bytes;
    double rate;
};

/* What the obvious call for n and p gives, at the load.  False if that call is the answer's line,
 * or n or p is missing. */
bool answer_default_call(const struct answer *answer, struct default_call *found);

/* The rate of the same array with another k; and the k for which that is lowest.  These take an
 * answer that could change its hashes. */
struct modelled_rate answer_rate_with_hashes(const struct answer *answer, unsigned hashes);
unsigned answer_best_hashes(const struct answer *answer);

#endif
