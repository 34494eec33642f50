/* Numbers that pass for random, drawn from a hash. */
#ifndef MATHS_RANDOM_H
#define MATHS_RANDOM_H

#include "maths/numeric.h"

#define GOLDEN_STEP UINT64_C(0x9E3779B97F4A7C15)

/* A uniform 64-bit number scaled to 0..range-1: a multiplication in place of a division. */
static inline uint64_t hash_reduce(uint64_t hash, uint64_t range)
{
    return (uint64_t)((wide_count)hash * range >> 64);
}

/* The index-th of a stream of unrelated numbers drawn from one hash. */
static inline uint64_t hash_remix(uint64_t hash, uint64_t index)
{
    const uint64_t state = hash + index * GOLDEN_STEP;
    const uint64_t twin = state ^ UINT64_C(0xD1B54A32D192ED03);
    return hash_reduce(state, twin) ^ (state * twin); /* both halves of the product */
}

/* The next of a stream, for one multiplication.  The multiplier is one of Steele and Vigna's, whose
 * successive high bits are spread evenly in many dimensions. */
static inline uint64_t hash_advance(uint64_t hash)
{
    return hash * UINT64_C(0xF1357AEA2E62A9C5);
}

static inline uint64_t hash_position(uint64_t hash, unsigned index, uint64_t bits)
{
    return hash_reduce(hash_remix(hash, index), bits);
}

#endif
