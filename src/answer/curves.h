/* How an answer would change with one of its inputs.  Rates are given as decades, -log10. */
#ifndef ANSWER_CURVES_H
#define ANSWER_CURVES_H

#include "answer/answer.h"

double decades_of(double rate);

struct sample {
    double y;     /* not a number where the system builds nothing */
    bool failing; /* it builds something that will not do */
};

/* What has been met on a curve so far saves work on the rest. */
struct tracer {
    const struct answer *answer;
    double items, files; /* planned for one filter; and how many of them */
    struct need need;
    double reach;      /* the decades past which no setting met the target */
    double last_ratio; /* of the system's items to the textbook's */
};

struct tracer tracer_of(const struct answer *answer);

/* Each curve by the textbook formulas, and in the answer's system. */
struct curve_kind {
    double (*textbook)(const struct tracer *tracer, double x);
    struct sample (*system)(struct tracer *tracer, double x);
};

extern const struct curve_kind bytes_by_target, items_by_target, rate_by_load, rate_by_bytes,
    rate_by_hashes;

#endif
