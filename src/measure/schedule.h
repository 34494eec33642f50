/* Decides how large a measurement is.  No count in it depends on the number of threads. */
#ifndef MEASURE_SCHEDULE_H
#define MEASURE_SCHEDULE_H

#include "host/job.h"
#include "host/resources.h"
#include "measure/filter.h"
#include "systems/outcome.h"

#define MAX_PROBES UINT64_C(1000000000000)
#define LEAST_FILTERS 64 /* fewer say little about how much filters differ */

/* The filter to measure. */
struct specimen {
    const struct probing *probing;
    bool hashing_swapped;          /* the rule is not the one that `expected` was worked out for */
    struct modelled_rate expected; /* what the count is judged against */
    struct filter_arrays arrays;
};

struct measure_options {
    uint64_t probes; /* 0: enough for about 2% precision */
    uint64_t seed;
    unsigned threads; /* 0: one a core, up to 4 */
};

enum scaling { FULL_SIZE, SCALED_FOR_MEMORY, SCALED_FOR_TIME };

/* The arrays are measured one after another, each in a stage. */
struct stage {
    struct filter_shape shape;
    uint64_t items;
    enum scaling scaling;
    double rate;   /* that the rule's model gives the array as it is built */
    double spread; /* squared relative deviation of one such array's rate */
    double reads_per_probe;
    uint64_t filters; /* built one after another, each from its own keys */
    uint64_t probes;  /* over all the filters */
    uint64_t checks;  /* of inserted keys */
    unsigned copies;  /* of the array that exist at one time */
};

struct schedule {
    struct stage largest;
    unsigned stages;
    bool chained;         /* a key that one stage takes for a member goes no further */
    uint64_t items, bits; /* over the stages */
    enum scaling scaling;
    bool hashing_swapped;
    struct modelled_rate expected;
    bool scale_raises_rate; /* so `expected` is the scale model's own */
    double rule_rate;       /* by the model of the rule that is measured */
    uint64_t probes, seed;
    unsigned threads;
    uint64_t budget_bytes;
    double work; /* bits to read and write */
};

/* The outcome's filter, with `swapped` in place of its own rule unless that is NULL.  False if it
 * is no array of bits. */
bool specimen_of(struct specimen *specimen, const struct outcome *outcome,
                 const struct probing *swapped);

struct schedule schedule_measurement(const struct specimen *specimen,
                                     const struct measure_options *options,
                                     const struct host *host);

struct stage schedule_stage(const struct schedule *schedule, const struct specimen *specimen,
                            unsigned index);

/* The rate shown; or the exact one, where the standard rate is shown in its place. */
static inline double schedule_judged_rate(const struct schedule *schedule)
{
    return schedule->expected.estimated ? schedule->expected.rate : schedule->expected.at_most;
}

#endif
