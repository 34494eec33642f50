/* From a rate that was observed to its cause. */
#ifndef ANSWER_DIAGNOSIS_H
#define ANSWER_DIAGNOSIS_H

#include "answer/answer.h"

/* The answer at the question's own load, or else at the one that the rate implies. */
struct answer answer_to_observation(const struct question *question);

#endif
