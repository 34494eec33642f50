/* Decides how large a measurement is.  No count in it depends on the number of threads. */
#ifndef MEASURE_SCHEDULE_H
#define MEASURE_SCHEDULE_H

#include "host/job.h"
#include "host/resources.h"
#include "maths/textbook.h"
#include "measure/filter.h"

#define MAX_PROBES UINT64_C(1000000000000)

struct measure_options {
    uint64_t probes; /* 0: enough for about 2% precision */
    uint64_t seed;
    enum hash_scheme scheme;
    unsigned threads; /* 0: one a core, up to 4 */
};

enum scaling { FULL_SIZE, SCALED_FOR_MEMORY, SCALED_FOR_TIME };

struct schedule {
    struct filter_shape shape;
    uint64_t items;
    uint64_t seed;
    enum scaling scaling;
    double standard_rate, exact_rate; /* of the filter that is built */
    double spread;                    /* squared relative deviation of one filter's rate */
    double reads_per_probe;
    uint64_t filters; /* built one after another, each from its own keys */
    uint64_t probes;  /* over all the filters */
    uint64_t checks;  /* of inserted keys, over all the filters */
    unsigned threads;
    unsigned arrays; /* that exist at one time */
};

struct schedule schedule_measurement(const struct textbook *textbook,
                                     const struct measure_options *options,
                                     const struct host *host);

#endif
