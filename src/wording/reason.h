/* Answers in words. */
#ifndef WORDING_REASON_H
#define WORDING_REASON_H

#include "answer/alternatives.h"

/* Why there is no line, or why another kind of filter is built; "" if there is nothing to say. */
struct sentence answer_reason(const struct answer *answer);

/* "As 2 filters: 0.5017% in 1.54 GiB" */
struct sentence way_out_summary(const struct way_out *way);

/* With a ~ if it is an estimate. */
struct text rate_text(double rate, bool estimated);
struct text answer_rate_text(const struct answer *answer);

#endif
