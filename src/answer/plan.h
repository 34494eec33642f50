/* The first half of an answer: the filter that the question would have built. */
#ifndef ANSWER_PLAN_H
#define ANSWER_PLAN_H

#include "answer/answer.h"
#include "answer/capacity.h"
#include "answer/requirement.h"

struct answer plan_for(const struct question *question);

/* The items that a question with no n has for its answer, or 0. */
uint64_t plan_most_items(const struct question *question, double slack);

/* The lowest rate of a system that counts its own keys, once there are too many for padding to
 * help; 0 for any other system. */
double plan_floor(const struct question *question);

#endif
