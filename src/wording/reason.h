/* Answers in words. */
#ifndef WORDING_REASON_H
#define WORDING_REASON_H

#include "answer/alternatives.h"

/* Why there is no line, or why another kind of filter is built; "" if there is nothing to say. */
struct sentence answer_reason(const struct answer *answer);

/* What the rate that was observed says. */
struct sentence diagnosis_text(const struct answer *answer);

/* "As 2 filters: 0.5017% in 1.54 GiB" */
struct sentence alternative_summary(const struct alternative *alternative,
                                    const struct answer *answer);

/* With a ~ if it is an estimate. */
struct text rate_text(double rate, bool estimated);
struct text answer_rate_text(const struct answer *answer);

#endif
