#include "files/distinct.h"

#include "host/platform.h"

#include <stdlib.h>

#define SLOTS ((size_t)1 << 19)
#define TABLE_BYTES (SLOTS * sizeof(uint64_t))
#define MOST_KEPT 360000
#define KEPT_TENTHS 7 /* after a fall: 252,000, at which 1% is five standard deviations */
#define LOOK_AHEAD 16
#define BLOCK 64    /* slots */
#define STRIDE 5063 /* blocks; odd, so that it visits each */

bool distinct_create(struct distinct *distinct)
{
    uint64_t *allocation = calloc(TABLE_BYTES + HUGE_PAGE, 1);
    *distinct = (struct distinct){ UINT64_MAX, 0, allocation, allocation };
    if (allocation)
        distinct->slots += -(uintptr_t)allocation % HUGE_PAGE / sizeof *allocation;
    return allocation != NULL;
}

void distinct_destroy(struct distinct *distinct)
{
    free(distinct->allocation);
    distinct->slots = distinct->allocation = NULL;
}

/* An empty slot holds 0.  Returns whether the hash is new. */
static inline bool place(uint64_t *slots, uint64_t hash)
{
    size_t at = hash % SLOTS;
    while (slots[at] && slots[at] != hash)
        at = (at + 1) % SLOTS;
    const bool fresh = slots[at] == 0;
    slots[at] = hash;
    return fresh;
}

/* Going round from an empty slot, each hash can only move back toward its home. */
static void drop_above(struct distinct *distinct, uint64_t threshold)
{
    uint64_t *slots = distinct->slots;
    size_t start = 0;
    while (slots[start])
        start++;
    distinct->threshold = threshold;
    distinct->kept = 0;
    for (size_t step = 0; step < SLOTS; step += BLOCK) {
        /* Gathered without a branch, which would go either way at random. */
        uint64_t staying[BLOCK];
        size_t count = 0;
        for (size_t i = 0; i < BLOCK; i++) {
            uint64_t *slot = &slots[(start + step + i) % SLOTS];
            staying[count] = *slot;
            count += *slot - 1 < threshold;
            *slot = 0;
        }
        for (size_t i = 0; i < count; i++)
            place(slots, staying[i]);
        distinct->kept += count;
    }
}

void distinct_add(struct distinct *distinct, const uint64_t *hashes, size_t count)
{
    if (distinct->kept == 0 && count > LOOK_AHEAD)
        platform_prefer_huge_pages(distinct->slots, TABLE_BYTES);
    for (size_t i = 0; i < count && i < LOOK_AHEAD; i++)
        __builtin_prefetch(&distinct->slots[hashes[i] % SLOTS]);
    for (size_t i = 0; i < count; i++) {
        if (i + LOOK_AHEAD < count)
            __builtin_prefetch(&distinct->slots[hashes[i + LOOK_AHEAD] % SLOTS]);
        if (hashes[i] - 1 < distinct->threshold)
            distinct->kept += place(distinct->slots, hashes[i]);
        while (distinct->kept > MOST_KEPT)
            drop_above(distinct, distinct->threshold / 10 * KEPT_TENTHS);
    }
}

void distinct_merge(struct distinct *into, const struct distinct *from)
{
    if (from->kept == 0)
        return;
    /* Hashes in the order of their slots would pile up in one long run, so take them in strides. */
    if (from->threshold < into->threshold)
        drop_above(into, from->threshold);
    for (size_t block = 0; block < SLOTS / BLOCK; block++)
        distinct_add(into, from->slots + block * STRIDE % (SLOTS / BLOCK) * BLOCK, BLOCK);
}

bool distinct_is_exact(const struct distinct *distinct)
{
    return distinct->threshold == UINT64_MAX;
}

double distinct_count(const struct distinct *distinct)
{
    return (double)distinct->kept * (0x1p64 / (double)distinct->threshold);
}
