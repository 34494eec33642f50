/* Inserting and probing in bulk.  The loops are written once and compiled for each rule, so that
 * no position pays for a call. */
#ifndef SYSTEMS_PROBING_LOOPS_H
#define SYSTEMS_PROBING_LOOPS_H

#include "maths/blocks.h"
#include "maths/random.h"
#include "systems/probing/probing.h"

#define CACHED_BITS (UINT64_C(1) << 23) /* up to here prefetching costs more than it saves */
#define WRITES_IN_FLIGHT 256U
#define READS_IN_FLIGHT 64U
#define PROBE_BATCH 1024U
#define SPECIALISED static inline __attribute__((always_inline))

struct divisor {
    uint64_t value, reciprocal;
};

/* What a rule knows of the array. */
struct array_layout {
    struct divisor bits, slice, lines; /* m, m / k and m / 512 */
    unsigned narrowing;
    unsigned spare_bits; /* of 64, that a hash value does not have */
    uint64_t word_mask;
};

/* Two independent hash values.  A rule may move them on from one position to the next. */
struct key_hash {
    uint64_t a, b;
};

/* A key's i-th position.  It is asked for i = 0, 1, 2, ... in turn. */
typedef uint64_t position_rule(const struct array_layout *array, struct key_hash *key, uint64_t i);

enum words_read { READS_A, READS_A_AND_B };

SPECIALISED struct divisor divisor_of(uint64_t value)
{
    return (struct divisor){ value, UINT64_MAX / value };
}

/* By two multiplications, whose quotient is at most 1 too low. */
SPECIALISED uint64_t modulo(uint64_t number, struct divisor divisor)
{
    const uint64_t rest = number - hash_reduce(number, divisor.reciprocal) * divisor.value;
    return min_count(rest, rest - divisor.value);
}

SPECIALISED struct array_layout layout_of(const struct filter_shape *shape)
{
    const int spare_bits = min_int(64 - (int)shape->probing->word_bits + (int)shape->narrowing, 63);
    return (struct array_layout){
        .bits = divisor_of(shape->bits),
        .slice = divisor_of(max_count(1, shape->bits / shape->hashes)),
        .lines = divisor_of((shape->bits - 1) / CACHE_LINE_BITS + 1),
        .narrowing = shape->narrowing,
        .spare_bits = (unsigned)spare_bits,
        .word_mask = UINT64_MAX >> spare_bits,
    };
}

SPECIALISED struct key_hash hash_key(uint64_t seed, uint64_t key)
{
    return (struct key_hash){ hash_remix(seed, key), hash_remix(~seed, key) };
}

SPECIALISED void set_bit(uint64_t *words, uint64_t position)
{
    words[position / 64] |= UINT64_C(1) << position % 64;
}

SPECIALISED uint64_t get_bit(const uint64_t *words, uint64_t position)
{
    return words[position / 64] >> position % 64 & 1;
}

/* Keys that are worked on together. */
struct batch {
    uint64_t a[PROBE_BATCH], b[PROBE_BATCH];
};

SPECIALISED struct key_hash batch_key(const struct batch *batch, enum words_read reads, size_t at)
{
    return (struct key_hash){ batch->a[at], reads == READS_A ? 0 : batch->b[at] };
}

SPECIALISED void batch_put(struct batch *batch, enum words_read reads, size_t at,
                           struct key_hash key)
{
    batch->a[at] = key.a;
    if (reads == READS_A_AND_B)
        batch->b[at] = key.b;
}

/* The i-th position of a key in the batch, whose cache line is then on its way. */
SPECIALISED uint64_t fetch_position(position_rule *rule, enum words_read reads,
                                    const struct array_layout *array, const uint64_t *words,
                                    struct batch *restrict batch, size_t at, uint64_t i)
{
    struct key_hash key = batch_key(batch, reads, at);
    const uint64_t position = rule(array, &key, i);
    batch_put(batch, reads, at, key);
    __builtin_prefetch(&words[position / 64]);
    return position;
}

/* Each write waits while its cache line is fetched, until the next key in its slot.  The keys take
 * turns: a run of one key's strides would make the processor fetch on, into another thread's array.
 */
SPECIALISED void insert_waiting(position_rule *rule, enum words_read reads,
                                const struct filter_shape *shape, uint64_t *words, uint64_t first,
                                uint64_t count)
{
    const struct array_layout array = layout_of(shape);
    const uint64_t seed = shape->seed;
    const uint64_t hashes = shape->hashes;
    /* The slots start out with a position that is due to be set anyway. */
    uint64_t waiting[WRITES_IN_FLIGHT];
    struct key_hash key = hash_key(seed, first);
    waiting[0] = rule(&array, &key, 0);
    for (size_t at = 1; at < WRITES_IN_FLIGHT; at++)
        waiting[at] = waiting[0];

    struct batch batch;
    for (uint64_t done = 0; done < count; done += WRITES_IN_FLIGHT) {
        const size_t keys = min_count(WRITES_IN_FLIGHT, count - done);
        for (size_t at = 0; at < keys; at++)
            batch_put(&batch, reads, at, hash_key(seed, first + done + at));
        for (uint64_t i = 0; i < hashes; i++) {
#pragma GCC unroll 4
            for (size_t at = 0; at < keys; at++) {
                key = batch_key(&batch, reads, at);
                const uint64_t position = rule(&array, &key, i);
                batch_put(&batch, reads, at, key);
                __builtin_prefetch(&words[position / 64], 1);
                set_bit(words, waiting[at]);
                waiting[at] = position;
            }
        }
    }
    for (size_t at = 0; at < WRITES_IN_FLIGHT; at++)
        set_bit(words, waiting[at]);
}

SPECIALISED void insert_by(position_rule *rule, enum words_read reads,
                           const struct filter_shape *shape, uint64_t *words, uint64_t first,
                           uint64_t count)
{
    if (shape->bits > CACHED_BITS) {
        insert_waiting(rule, reads, shape, words, first, count);
        return;
    }
    const struct array_layout array = layout_of(shape);
    const uint64_t seed = shape->seed;
    const uint64_t hashes = shape->hashes;
    for (uint64_t number = first; number < first + count; number++) {
        struct key_hash key = hash_key(seed, number);
        for (uint64_t i = 0; i < hashes; i++)
            set_bit(words, rule(&array, &key, i));
    }
}

/* Tests the i-th position of every key still alive.  Survivors are packed to the front without a
 * branch, because at half fill a branch would be mispredicted half of the time. */
SPECIALISED size_t probe_round(position_rule *rule, enum words_read reads,
                               const struct array_layout *array, const uint64_t *words,
                               struct batch *restrict batch, size_t alive, uint64_t i)
{
    size_t at = 0;
    size_t kept = 0;
    if (array->bits.value <= CACHED_BITS) {
#pragma GCC unroll 4
        for (; at < alive; at++) {
            struct key_hash key = batch_key(batch, reads, at);
            const uint64_t position = rule(array, &key, i);
            batch_put(batch, reads, kept, key);
            kept += get_bit(words, position);
        }
        return kept;
    }

    /* Lines are fetched for later keys while earlier ones are tested, so memory is never idle. */
    uint64_t positions[PROBE_BATCH];
    const size_t ahead = min_count(READS_IN_FLIGHT, alive);
    for (size_t next = 0; next < ahead; next++)
        positions[next] = fetch_position(rule, reads, array, words, batch, next, i);
#pragma GCC unroll 4
    for (; at + READS_IN_FLIGHT < alive; at++) {
        const size_t next = at + READS_IN_FLIGHT;
        positions[next] = fetch_position(rule, reads, array, words, batch, next, i);
        batch_put(batch, reads, kept, batch_key(batch, reads, at));
        kept += get_bit(words, positions[at]);
    }
#pragma GCC unroll 4
    for (; at < alive; at++) {
        batch_put(batch, reads, kept, batch_key(batch, reads, at));
        kept += get_bit(words, positions[at]);
    }
    return kept;
}

SPECIALISED uint64_t count_maybes_by(position_rule *rule, enum words_read reads,
                                     const struct filter_shape *shape, const uint64_t *words,
                                     uint64_t first, uint64_t stride, uint64_t count)
{
    const struct array_layout array = layout_of(shape);
    const uint64_t seed = shape->seed;
    struct batch batch;
    uint64_t maybes = 0;
    for (uint64_t done = 0; done < count; done += PROBE_BATCH) {
        size_t alive = min_count(PROBE_BATCH, count - done);

#pragma GCC unroll 4
        for (size_t at = 0; at < alive; at++)
            batch_put(&batch, reads, at, hash_key(seed, first + (done + at) * stride));
        /* A round only drops keys; min_count lets the static analyser see that. */
        for (uint64_t i = 0; i < shape->hashes && alive > 0; i++)
            alive = min_count(alive, probe_round(rule, reads, &array, words, &batch, alive, i));
        maybes += alive;
    }
    return maybes;
}

/* Defines `rule`_loops, for a struct probing to point at. */
#define COMPILE_LOOPS(rule, reads)                                                                 \
    static void rule##_insert(const struct filter_shape *shape, uint64_t *words, uint64_t first,   \
                              uint64_t count)                                                      \
    {                                                                                              \
        insert_by(rule, reads, shape, words, first, count);                                        \
    }                                                                                              \
    static uint64_t rule##_count(const struct filter_shape *shape, const uint64_t *words,          \
                                 uint64_t first, uint64_t stride, uint64_t count)                  \
    {                                                                                              \
        return count_maybes_by(rule, reads, shape, words, first, stride, count);                   \
    }                                                                                              \
    static const struct key_loops rule##_loops = { rule##_insert, rule##_count }

#endif
