/* The second half of an answer: the filter as it is, at its load. */
#ifndef ANSWER_LOAD_H
#define ANSWER_LOAD_H

#include "answer/answer.h"

void load_filter(struct answer *answer);

/* The same filters with another load: how they share it, and what comes of a full one. */
struct split answer_split_at(const struct answer *answer, uint64_t items);
struct outcome answer_under_load(const struct answer *answer, uint64_t items_each);

/* Whether the plan's setting would have another size, at the load, than the filter is said to. */
bool answer_departs_from_plan(const struct answer *answer);

#endif
