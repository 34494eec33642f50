/* Percentiles of repeated timings. */
#ifndef BENCH_SAMPLES_H
#define BENCH_SAMPLES_H

#include <stdlib.h>

struct samples {
    double values[1024];
    size_t count;
};

static inline void samples_add(struct samples *samples, double value)
{
    size_t at = samples->count++;
    for (; at > 0 && samples->values[at - 1] > value; at--)
        samples->values[at] = samples->values[at - 1];
    samples->values[at] = value;
}

static inline double samples_at(const struct samples *samples, double share)
{
    return samples->count ? samples->values[(size_t)(share * (double)(samples->count - 1))] : 0;
}

#endif
