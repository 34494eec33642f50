/* Counts distinct 64-bit hashes in fixed memory.  It keeps those below a threshold, which falls as
 * the table fills: so the count is exact at first, and then a sample of 250,000 or more. */
#ifndef FILES_DISTINCT_H
#define FILES_DISTINCT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct distinct {
    uint64_t threshold; /* a hash above it need not be offered */
    size_t kept;
    uint64_t *slots;
    void *allocation;
};

bool distinct_create(struct distinct *distinct);
void distinct_destroy(struct distinct *distinct);

void distinct_add(struct distinct *distinct, const uint64_t *hashes, size_t count);

/* The result is as if `into` had been given all the hashes, in any order. */
void distinct_merge(struct distinct *into, const struct distinct *from);

bool distinct_is_exact(const struct distinct *distinct);
double distinct_count(const struct distinct *distinct);

#endif
