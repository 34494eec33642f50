/* From a question to what its filters have to do. */
#ifndef ANSWER_REQUIREMENT_H
#define ANSWER_REQUIREMENT_H

#include "answer/fit.h"

/* The bytes that a memory allows for so many items: m or the budget; or all that limit them. */
uint64_t room_in(const struct split *split, const struct question *question, struct memory memory,
                 uint64_t items);
uint64_t room_for(const struct split *split, const struct question *question, uint64_t items);

/* The bits of one filter, where m is the size of all. */
uint64_t size_of_each(const struct split *split, const struct question *question);

/* Whether the filter is to have all of m, and as many items as the textbook puts in that. */
bool question_fills_its_size(const struct question *question);

struct requirement requirement_for(const struct question *question, uint64_t items);

#endif
