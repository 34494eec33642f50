#include "measure/filter.h"

#include "host/platform.h"

#include <stdlib.h>
#include <string.h>

#define HUGE_FROM_BYTES (HUGE_PAGE / 4)
#define CACHED_BITS (UINT64_C(2) << 23) /* up to here prefetching costs more than it saves */
#define WRITES_IN_FLIGHT 256U
#define PROBE_BATCH 1024U
#define CACHE_LINE_BYTES 128

/* Each loop is written once and compiled for each scheme, so that no key pays for the choice. */
#define SPECIALISED static inline __attribute__((always_inline))

uint64_t filter_footprint(uint64_t bits)
{
    /* The padding keeps two threads' small filters off each other's cache lines. */
    const uint64_t bytes = divide_up(bits, 64) * 8;
    return bytes + (bytes >= HUGE_FROM_BYTES ? 2 * HUGE_PAGE : CACHE_LINE_BYTES);
}

uint64_t filter_bits_within(uint64_t bytes)
{
    if (bytes >= HUGE_FROM_BYTES + 2 * HUGE_PAGE)
        return min_count((bytes - 2 * HUGE_PAGE) / 8, MAX_BITS / 64) * 64;
    return max_count(1, min_count(bytes, HUGE_FROM_BYTES) / 16) * 64;
}

uint64_t filter_word_count(const struct filter *filter)
{
    return divide_up(filter->shape.bits, 64);
}

bool filter_create(struct filter *filter, const struct filter_shape *shape)
{
    void *allocation = calloc(filter_footprint(shape->bits), 1);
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

void filter_clear(struct filter *filter, uint64_t first_word, uint64_t words)
{
    memset(filter->words + first_word, 0, words * 8);
}

void filter_merge(struct filter *into, const struct filter *from, uint64_t first_word,
                  uint64_t words)
{
    for (uint64_t i = first_word; i < first_word + words; i++)
        into->words[i] |= from->words[i];
}

SPECIALISED uint64_t hash_key(const struct filter_shape *shape, enum hash_scheme scheme,
                              uint64_t key)
{
    const uint64_t hash = hash_remix(shape->seed, key);
    return scheme == HASH_32BIT ? hash_remix(~shape->seed, hash_reduce(hash, shape->hash_values))
                                : hash;
}

/* The index-th position of a key, whose hash it moves on to the next. */
SPECIALISED uint64_t take_position(uint64_t bits, enum hash_scheme scheme, uint64_t *hash,
                                   unsigned index)
{
    const uint64_t position = hash_reduce(*hash, bits);
    if (scheme == HASH_DOUBLE)
        return (position + index * hash_reduce(hash_advance(*hash), bits)) % bits;
    *hash = hash_advance(*hash);
    return position;
}

static inline void set_bit(uint64_t *words, uint64_t position)
{
    words[position / 64] |= UINT64_C(1) << position % 64;
}

static inline uint64_t get_bit(const uint64_t *words, uint64_t position)
{
    return words[position / 64] >> position % 64 & 1;
}

SPECIALISED void insert(struct filter *filter, enum hash_scheme scheme, uint64_t first,
                        uint64_t count)
{
    const struct filter_shape shape = filter->shape;
    uint64_t *const words = filter->words;
    if (shape.bits <= CACHED_BITS) {
        for (uint64_t key = first; key < first + count; key++) {
            uint64_t hash = hash_key(&shape, scheme, key);
            for (unsigned i = 0; i < shape.hashes; i++)
                set_bit(words, take_position(shape.bits, scheme, &hash, i));
        }
        return;
    }

    /* Each write waits in a ring while its cache line is fetched.  The ring starts out full of a
     * position that is due to be set anyway. */
    uint64_t ring[WRITES_IN_FLIGHT];
    for (unsigned slot = 0; slot < WRITES_IN_FLIGHT; slot++)
        ring[slot] = hash_reduce(hash_key(&shape, scheme, first), shape.bits);
    size_t next = 0;
    for (uint64_t key = first; key < first + count; key++) {
        uint64_t hash = hash_key(&shape, scheme, key);
        for (unsigned i = 0; i < shape.hashes; i++) {
            const uint64_t position = take_position(shape.bits, scheme, &hash, i);
            __builtin_prefetch(&words[position / 64], 1);
            set_bit(words, ring[next]);
            ring[next] = position;
            next = (next + 1) % WRITES_IN_FLIGHT;
        }
    }
    for (unsigned slot = 0; slot < WRITES_IN_FLIGHT; slot++)
        set_bit(words, ring[slot]);
}

/* Tests one position of every key still alive.  Survivors are packed to the front without a
 * branch, because at half fill a branch would be mispredicted half of the time. */
SPECIALISED size_t probe_round(const struct filter *filter, enum hash_scheme scheme,
                               uint64_t *restrict hashes, size_t alive, unsigned index)
{
    const uint64_t bits = filter->shape.bits;
    const uint64_t *const words = filter->words;
    size_t kept = 0;
    if (bits <= CACHED_BITS) {
#pragma GCC unroll 4
        for (size_t i = 0; i < alive; i++) {
            uint64_t hash = hashes[i];
            const uint64_t position = take_position(bits, scheme, &hash, index);
            hashes[kept] = hash;
            kept += get_bit(words, position);
        }
        return kept;
    }

    uint64_t positions[PROBE_BATCH];
    for (size_t i = 0; i < alive; i++) {
        positions[i] = take_position(bits, scheme, &hashes[i], index);
        __builtin_prefetch(&words[positions[i] / 64]);
    }
    for (size_t i = 0; i < alive; i++) {
        hashes[kept] = hashes[i];
        kept += get_bit(words, positions[i]);
    }
    return kept;
}

SPECIALISED uint64_t count_maybes(const struct filter *filter, enum hash_scheme scheme,
                                  uint64_t first, uint64_t stride, uint64_t count)
{
    const struct filter_shape shape = filter->shape;
    uint64_t hashes[PROBE_BATCH];
    uint64_t maybes = 0;
    for (uint64_t done = 0; done < count; done += PROBE_BATCH) {
        size_t alive = min_count(PROBE_BATCH, count - done);

#pragma GCC unroll 4
        for (size_t i = 0; i < alive; i++)
            hashes[i] = hash_key(&shape, scheme, first + (done + i) * stride);
        /* A round only drops keys; min_count lets the static analyser see that. */
        for (unsigned index = 0; index < shape.hashes && alive > 0; index++)
            alive = min_count(alive, probe_round(filter, scheme, hashes, alive, index));
        maybes += alive;
    }
    return maybes;
}

void filter_insert(struct filter *filter, uint64_t first, uint64_t count)
{
    if (count == 0)
        return;
    if (filter->shape.scheme == HASH_IDEAL)
        insert(filter, HASH_IDEAL, first, count);
    else if (filter->shape.scheme == HASH_DOUBLE)
        insert(filter, HASH_DOUBLE, first, count);
    else
        insert(filter, HASH_32BIT, first, count);
}

uint64_t filter_count_maybes(const struct filter *filter, uint64_t first, uint64_t stride,
                             uint64_t count)
{
    if (filter->shape.scheme == HASH_IDEAL)
        return count_maybes(filter, HASH_IDEAL, first, stride, count);
    if (filter->shape.scheme == HASH_DOUBLE)
        return count_maybes(filter, HASH_DOUBLE, first, stride, count);
    return count_maybes(filter, HASH_32BIT, first, stride, count);
}
