/* One array of bits over 64-bit keys, built for bulk work. */
#ifndef MEASURE_FILTER_H
#define MEASURE_FILTER_H

#include "systems/probing/probing.h"

struct filter {
    struct filter_shape shape;
    uint64_t *words;
    void *allocation;
};

/* The memory that a filter takes. */
uint64_t filter_footprint(const struct filter_shape *shape);

/* Makes an empty filter, or returns false.  Either way it may be destroyed. */
bool filter_create(struct filter *filter, const struct filter_shape *shape);
void filter_destroy(struct filter *filter);

uint64_t filter_word_count(const struct filter *filter);

/* Inserts the keys first, first + 1, ... */
void filter_insert(struct filter *filter, uint64_t first, uint64_t count);

/* How many of the keys first, first + stride, ... the filter answers with "maybe". */
uint64_t filter_count_maybes(const struct filter *filter, uint64_t first, uint64_t stride,
                             uint64_t count);

#endif
