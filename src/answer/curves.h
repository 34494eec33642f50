/* How an answer would change with one of its inputs.  Rates are given as decades, -log10. */
#ifndef ANSWER_CURVES_H
#define ANSWER_CURVES_H

#include "answer/answer.h"

double decades_of(double rate);

struct sample {
    double y;     /* not a number where the system builds nothing */
    bool failing; /* it builds something that will not do */
};

struct tracer {
    const struct answer *answer;
    const struct split *split; /* of the plan */
    double items, files;       /* planned for a full filter; and how many such they come to */
    double resolution;         /* a difference in y that is too small to see; may be 0 */
};

struct tracer tracer_of(const struct answer *answer);

/* Each curve by the textbook's formulas, and by asking each point's own question. */
struct curve_kind {
    double (*textbook)(const struct tracer *tracer, double x);
    struct sample (*system)(const struct tracer *tracer, double x);
    const char *failure; /* what a failing sample means */
};

extern const struct curve_kind bytes_by_target, items_by_target, rate_by_load, bytes_by_load,
    rate_by_bytes, rate_by_hashes;

/* Whether the textbook's curves are the answer's own, to well within a dot. */
bool answer_follows_formulas(const struct answer *answer);

#endif
