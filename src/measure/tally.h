/* From the counts of a measurement to its conclusion. */
#ifndef MEASURE_TALLY_H
#define MEASURE_TALLY_H

#include "maths/interval.h"
#include "measure/schedule.h"

/* One stage's.  Whole numbers, so that the order in which threads add to them does not matter. */
struct tally {
    uint64_t inserted, probes, false_positives, checked, false_negatives;
    uint64_t filters;
    wide_count sum_of_squares; /* of each filter's false positives */
};

/* Over the stages so far. */
struct totals {
    uint64_t probes, false_positives, checked, false_negatives;
    double work;
    double widening; /* of the variance, by the differences between filters */
};

enum agreement {
    AGREES,          /* the expected rate is inside the 95% interval */
    WITHIN_ESTIMATE, /* outside it, but an estimate is not meant to be closer */
    NEARLY_AGREES,   /* outside it, but no further than chance often goes */
    HASHING_DIFFERS, /* outside it, as the rule that was swapped in can explain */
    DISAGREES
};

struct measurement {
    struct schedule schedule;
    struct totals totals;
    bool finished;
    double progress;
    double rate;
    struct interval interval;
    enum agreement agreement;
};

void tally_add(struct tally *total, const struct tally *part);
void totals_add(struct totals *totals, const struct schedule *schedule, const struct stage *stage,
                const struct tally *tally);
struct measurement totals_conclude(const struct schedule *schedule, const struct totals *totals,
                                   bool finished);

/* Where the rate lies, to within `z` standard deviations. */
struct interval measurement_interval(const struct measurement *result, double z);

#endif
