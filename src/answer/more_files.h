/* How many filters it takes where one is not enough. */
#ifndef ANSWER_MORE_FILES_H
#define ANSWER_MORE_FILES_H

#include "answer/question.h"

struct question question_in_files(struct question question, uint64_t files);

/* About the fewest that meet the target, the budget aside, or with no target can use the memory.
 * For a window, the number that takes about the least.  0 if no other number is a help. */
uint64_t files_needed_for(const struct question *question);

#endif
