/* Builds real filters in the background and counts their false positives. */
#ifndef MEASURE_MEASURE_H
#define MEASURE_MEASURE_H

#include "measure/tally.h"

struct measure_job;

/* Returns NULL if the memory cannot be had. */
struct measure_job *measure_start(const struct specimen *specimen, const struct schedule *schedule);

/* Gives the result so far, after waiting up to `wait_ms` for the end; true once that has come. */
bool measure_poll(struct measure_job *job, int wait_ms, struct measurement *result);

/* Stops the job if it still runs, and frees it.  NULL is allowed. */
void measure_end(struct measure_job *job);

#endif
