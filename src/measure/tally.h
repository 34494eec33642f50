/* From the counts of a measurement to its conclusion. */
#ifndef MEASURE_TALLY_H
#define MEASURE_TALLY_H

#include "maths/interval.h"
#include "measure/schedule.h"

/* Whole numbers, so that the order in which threads add to them does not matter. */
struct tally {
    uint64_t inserted, probes, false_positives, checked, false_negatives;
    uint64_t filters;
    wide_count sum_of_squares; /* of each filter's false positives */
};

enum agreement {
    AGREES,           /* the exact rate is inside the 95% interval */
    NEARLY_AGREES,    /* outside it, but no further than chance often goes */
    HASHING_IS_WORSE, /* above it, as this hashing can explain */
    DISAGREES
};

struct measurement {
    struct schedule schedule;
    struct tally tally;
    bool finished;
    double progress;
    double rate;
    struct interval interval;
    enum agreement agreement;
};

void tally_add(struct tally *total, const struct tally *part);
struct measurement tally_conclude(const struct schedule *schedule, const struct tally *tally,
                                  bool finished);

#endif
