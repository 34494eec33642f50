/* Double hashing in Java's signed words, where a negative sum is mirrored to make it a position. */
#include "systems/probing/loops.h"
#include "systems/probing/strides.h"

#define MIRRORED .mirrors = true, .fit = &mirrored_fit, .power_of_two_fit = &mirrored_2_fit

SPECIALISED int64_t signed_sum(const struct array_layout *array, const struct key_hash *key,
                               uint64_t steps)
{
    return (int64_t)((key->a + steps * key->b) << array->spare_bits) >> array->spare_bits;
}

SPECIALISED uint64_t absolute(const struct array_layout *array, struct key_hash *key, uint64_t i)
{
    const int64_t sum = signed_sum(array, key, i);
    return modulo((uint64_t)(sum ^ sum >> 63) + (sum < 0), array->bits);
}
COMPILE_LOOPS(absolute, READS_A_AND_B);

SPECIALISED uint64_t folded(const struct array_layout *array, struct key_hash *key, uint64_t i)
{
    const int64_t sum = signed_sum(array, key, i + 1);
    return modulo((uint64_t)(sum ^ sum >> 63), array->bits);
}
COMPILE_LOOPS(folded, READS_A_AND_B);

const struct probing absolute_32_probing = {
    MIRRORED,
    .name = "a 32-bit stride, without its sign",
    .loops = &absolute_loops,
    .rate = wrapped_32_rate,
    .word_bits = 32,
};

const struct probing absolute_64_probing = {
    MIRRORED,
    .name = "a 64-bit stride, without its sign",
    .loops = &absolute_loops,
    .rate = wide_stride_rate,
    .word_bits = 64,
};

const struct probing folded_probing = {
    MIRRORED,
    .name = "a 32-bit stride, inverted if negative",
    .loops = &folded_loops,
    .rate = wrapped_32_rate,
    .word_bits = 32,
};
