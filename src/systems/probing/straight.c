/* Double hashing whose sum is taken modulo m alone. */
#include "systems/probing/loops.h"
#include "systems/probing/strides.h"
#include "systems/probing/uneven.h"

#include <math.h>

/* Gives a, and moves it on by b.  Both are already below m. */
SPECIALISED uint64_t take_step(const struct array_layout *array, struct key_hash *key)
{
    const uint64_t position = key->a;
    key->a = min_count(position + key->b, position + key->b - array->bits.value);
    return position;
}

SPECIALISED uint64_t straight(const struct array_layout *array, struct key_hash *key, uint64_t i)
{
    if (i == 0)
        *key = (struct key_hash){ hash_reduce(key->a, array->bits.value),
                                  hash_reduce(key->b, array->bits.value) };
    return take_step(array, key);
}
COMPILE_LOOPS(straight, READS_A_AND_B);

SPECIALISED uint64_t one_word(const struct array_layout *array, struct key_hash *key, uint64_t i)
{
    if (i == 0)
        *key = hash_key(hash_advance(1), (uint32_t)key->a);
    return straight(array, key, i);
}
COMPILE_LOOPS(one_word, READS_A_AND_B);

SPECIALISED uint64_t straight_32(const struct array_layout *array, struct key_hash *key, uint64_t i)
{
    if (i == 0)
        *key = (struct key_hash){ modulo(key->a & array->word_mask, array->bits),
                                  modulo(key->b & array->word_mask, array->bits) };
    return take_step(array, key);
}
COMPILE_LOOPS(straight_32, READS_A_AND_B);

/* a + i b + (i^3 - i) / 6, by its differences. */
SPECIALISED uint64_t cube(const struct array_layout *array, struct key_hash *key, uint64_t i)
{
    if (i == 0)
        *key = (struct key_hash){ key->a & array->word_mask, key->b & array->word_mask };
    const uint64_t sum = key->a;
    *key = (struct key_hash){ sum + key->b, key->b + i + 1 };
    return modulo(sum, array->bits);
}
COMPILE_LOOPS(cube, READS_A_AND_B);

/* The sum hardly ever changes sign, so folding it leaves a straight stride. */
SPECIALISED uint64_t widened(const struct array_layout *array, struct key_hash *key, uint64_t i)
{
    const int64_t sum =
        (int64_t)INT32_MAX * (int32_t)key->a + (int64_t)(i + 1) * (int32_t)(key->a >> 32);
    return modulo((uint64_t)(sum ^ sum >> 63), array->bits);
}
COMPILE_LOOPS(widened, READS_A);

static struct modelled_rate straight_32_rate(const struct probing *probing,
                                             const struct built_filter *filter, uint64_t items)
{
    const struct strides s = strides_of(probing, filter->bits, filter->hashes, (double)items);
    const double excess = fmax(strides_excess(&s), strides_excess_32(&s));
    return strides_rate(&s, s.ideal, fmax(0, low_end_rate(filter, items) - s.ideal) + excess);
}

static struct modelled_rate cube_rate(const struct probing *probing,
                                      const struct built_filter *filter, uint64_t items)
{
    const struct strides s = strides_of(probing, filter->bits, filter->hashes, (double)items);
    return strides_rate(&s, s.ideal,
                        fmax(0, low_end_rate(filter, items) - s.ideal) + strides_excess(&s));
}

static struct modelled_rate widened_rate(const struct probing *probing,
                                         const struct built_filter *filter, uint64_t items)
{
    const struct strides s = strides_of(probing, filter->bits, filter->hashes, (double)items);
    return strides_rate(&s, s.ideal, fmax(strides_excess(&s), strides_excess_32(&s)));
}

const struct probing double_probing = {
    .name = "double",
    .loops = &straight_loops,
    .rate = wide_stride_rate,
    .word_bits = 64,
    .fit = &straight_fit,
};

const struct probing one_word_stride_probing = {
    .name = "a stride from one 32-bit hash",
    .loops = &one_word_loops,
    .rate = wide_stride_rate,
    .word_bits = 64,
    .key_bits = 32,
    .fit = &straight_fit,
};

const struct probing straight_32_probing = {
    .name = "a 32-bit stride",
    .loops = &straight_32_loops,
    .rate = straight_32_rate,
    .word_bits = 32,
    .fit = &straight_fit,
};

const struct probing cube_probing = {
    .name = "a 32-bit stride and a cube",
    .loops = &cube_loops,
    .rate = cube_rate,
    .word_bits = 32,
    .key_bits = 64,
    .fit = &cube_fit,
};

const struct probing widened_probing = {
    .name = "a 32-bit stride from a widened start",
    .loops = &widened_loops,
    .rate = widened_rate,
    .word_bits = 64,
    .fit = &straight_fit,
};
