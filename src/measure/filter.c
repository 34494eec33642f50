#include "measure/filter.h"

#include "host/platform.h"
#include "maths/blocks.h"

#include <stdlib.h>

#define HUGE_FROM_BYTES (HUGE_PAGE / 4)
#define CACHE_LINE_BYTES 128

/* Whole blocks, and room for a slice for each hash, however few the bits. */
static uint64_t words_for(const struct filter_shape *shape)
{
    return multiple_above(max_count(shape->bits, shape->hashes), CACHE_LINE_BITS) / 64;
}

uint64_t filter_footprint(const struct filter_shape *shape)
{
    /* The padding keeps two threads' small filters off each other's cache lines. */
    const uint64_t bytes = words_for(shape) * 8;
    return bytes + (bytes >= HUGE_FROM_BYTES ? 2 * HUGE_PAGE : CACHE_LINE_BYTES);
}

uint64_t filter_word_count(const struct filter *filter)
{
    return words_for(&filter->shape);
}

bool filter_create(struct filter *filter, const struct filter_shape *shape)
{
    void *allocation = calloc(filter_footprint(shape), 1);
    *filter = (struct filter){ *shape, allocation, allocation };
    const uint64_t bytes = filter_word_count(filter) * 8;
    if (allocation && bytes >= HUGE_FROM_BYTES) {
        filter->words += -(uintptr_t)allocation % HUGE_PAGE / 8;
        platform_prefer_huge_pages(filter->words, multiple_above(bytes, HUGE_PAGE));
    }
    return allocation != NULL;
}

void filter_destroy(struct filter *filter)
{
    free(filter->allocation);
    *filter = (struct filter){ .allocation = NULL };
}

void filter_insert(struct filter *filter, uint64_t first, uint64_t count)
{
    if (count > 0)
        filter->shape.probing->loops->insert(&filter->shape, filter->words, first, count);
}

uint64_t filter_count_maybes(const struct filter *filter, uint64_t first, uint64_t stride,
                             uint64_t count)
{
    return filter->shape.probing->loops->count_maybes(&filter->shape, filter->words, first, stride,
                                                      count);
}
