/* Double hashing whose sum wraps at the width of a word, before it is taken modulo m. */
#include "systems/probing/loops.h"
#include "systems/probing/strides.h"

#define WRAPPED .loops = &wrapped_loops, .fit = &wrapped_fit, .power_of_two_fit = &straight_fit

SPECIALISED uint64_t wrapped(const struct array_layout *array, struct key_hash *key, uint64_t i)
{
    return modulo((key->a + i * key->b) & array->word_mask, array->bits);
}
COMPILE_LOOPS(wrapped, READS_A_AND_B);

/* The crate also reduces the sum modulo 2^64 - 59, which changes 59 values in 2^64. */
SPECIALISED uint64_t second_apart(const struct array_layout *array, struct key_hash *key,
                                  uint64_t i)
{
    return modulo(i == 1 ? key->b : key->a + i * key->b, array->bits);
}
COMPILE_LOOPS(second_apart, READS_A_AND_B);

SPECIALISED uint64_t square(const struct array_layout *array, struct key_hash *key, uint64_t i)
{
    return modulo(key->a + i * key->b + i * i, array->bits);
}
COMPILE_LOOPS(square, READS_A_AND_B);

static struct modelled_rate second_apart_rate(const struct probing *probing,
                                              const struct built_filter *filter, uint64_t items)
{
    struct strides s = strides_of(probing, filter->bits, filter->hashes, (double)items);
    s.stalled_hit *= s.fill;
    s.apart_hit = s.fill;
    return strides_rate(&s, s.ideal, strides_excess(&s));
}

const struct probing wrapped_32_probing = {
    WRAPPED,
    .name = "a stride that wraps at 32 bits",
    .rate = wrapped_32_rate,
    .word_bits = 32,
};

const struct probing wrapped_63_probing = {
    WRAPPED,
    .name = "a stride that wraps at 63 bits",
    .rate = wide_stride_rate,
    .word_bits = 63,
};

const struct probing wrapped_64_probing = {
    WRAPPED,
    .name = "a stride that wraps at 64 bits",
    .rate = wide_stride_rate,
    .word_bits = 64,
};

const struct probing second_apart_probing = {
    .name = "a stride that is also the second position",
    .loops = &second_apart_loops,
    .rate = second_apart_rate,
    .word_bits = 64,
    .fit = &second_apart_fit,
    .power_of_two_fit = &second_apart_2_fit,
};

const struct probing square_probing = {
    .name = "a stride and a square",
    .loops = &square_loops,
    .rate = wide_stride_rate,
    .word_bits = 64,
    .fit = &square_fit,
    .power_of_two_fit = &square_2_fit,
};
