/* The first half of an answer: the filter that the question would have built. */
#ifndef ANSWER_PLAN_H
#define ANSWER_PLAN_H

#include "answer/answer.h"
#include "answer/capacity.h"

void plan_filter(struct answer *answer);

/* What one of the question's filters has to do, if together they hold `items`. */
struct requirement requirement_for(const struct question *question, uint64_t items);

/* The bytes that one of those filters may take: in a memory, and within the question's limits. */
uint64_t room_in(const struct question *question, struct memory memory, uint64_t items);
uint64_t room_for(const struct question *question, uint64_t items);

/* One filter's share of a total m, in bits. */
uint64_t size_of_each(const struct question *question);

/* The items that a question with no n has for its answer, or 0. */
uint64_t plan_most_items(const struct question *question, struct haste haste);

/* The lowest rate of a system that counts its own keys, once there are too many for padding to
 * help; 0 for any other system. */
double plan_floor(const struct question *question);

#endif
