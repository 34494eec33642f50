/* Rules whose positions are as good as independent.  The width of the hash sets their floor. */
#include "maths/classic.h"
#include "maths/exact.h"
#include "systems/probing/loops.h"
#include "systems/probing/strides.h"

#include <math.h>

SPECIALISED uint64_t multiplied(const struct array_layout *array, struct key_hash *key, uint64_t i)
{
    (void)i;
    const uint64_t position = hash_reduce(key->a, array->bits.value);
    key->a = hash_advance(key->a);
    return position;
}
COMPILE_LOOPS(multiplied, READS_A);

SPECIALISED uint64_t remixed(const struct array_layout *array, struct key_hash *key, uint64_t i)
{
    if (i == 0)
        key->a = hash_remix(0, key->a & array->word_mask);
    return multiplied(array, key, i);
}
COMPILE_LOOPS(remixed, READS_A);

SPECIALISED uint64_t rotate_add(const struct array_layout *array, struct key_hash *key, uint64_t i)
{
    if (i == 0)
        key->b = key->a * UINT64_C(0x517cc1b727220a95);
    const uint64_t position = hash_reduce(key->a, array->bits.value);
    key->a = (key->a << 5 | key->a >> 59) + key->b;
    return position;
}
COMPILE_LOOPS(rotate_add, READS_A_AND_B);

SPECIALISED uint64_t byte_and_bit(const struct array_layout *array, struct key_hash *key,
                                  uint64_t i)
{
    (void)i;
    const uint64_t byte = hash_reduce(key->a | 1, array->bits.value / 8);
    key->a = hash_advance(key->a | 1);
    return 8 * byte + key->a / 8 % 8;
}
COMPILE_LOOPS(byte_and_bit, READS_A);

static struct modelled_rate rate(const struct probing *probing, const struct built_filter *filter,
                                 uint64_t items)
{
    const double ideal = ideal_rate(filter, items);
    return rate_beyond(
        ideal, either_chance(ideal, classic_collision_rate((double)items, probing->key_bits)));
}

/* The bit within the byte comes from the hash's six lowest bits, and so has few patterns. */
static struct modelled_rate byte_and_bit_rate(const struct probing *probing,
                                              const struct built_filter *filter, uint64_t items)
{
    struct strides s = strides_of(probing, filter->bits, filter->hashes, (double)items);
    s.ideal = ideal_rate(filter, items);
    return strides_rate(&s, s.ideal, strides_repeats(&s));
}

/* The standard rate, which a reader can check against a book, unless it is visibly too low. */
static struct modelled_rate textbook_rate(const struct probing *probing,
                                          const struct built_filter *filter, uint64_t items)
{
    (void)probing;
    const double standard = classic_rate((double)items, (double)filter->bits, filter->hashes);
    const double exact = filter->hashes <= MAX_HASHES
                             ? fmax(standard, exact_rate(items, filter->bits, filter->hashes))
                             : standard;
    return (struct modelled_rate){ rate_beyond(standard, exact).estimated ? exact : standard, exact,
                                   false };
}

const struct probing ideal_probing = {
    .name = "ideal",
    .loops = &multiplied_loops,
    .rate = textbook_rate,
    .word_bits = 64,
};

const struct probing hash_32_probing = {
    .name = "32bit",
    .loops = &remixed_loops,
    .rate = rate,
    .word_bits = 32,
    .key_bits = 32,
};

const struct probing hash_64_probing = {
    .name = "one 64-bit hash, remixed",
    .loops = &multiplied_loops,
    .rate = rate,
    .word_bits = 64,
    .key_bits = 64,
};

const struct probing rotate_add_probing = {
    .name = "one 64-bit hash, rotated and added",
    .loops = &rotate_add_loops,
    .rate = rate,
    .word_bits = 64,
    .key_bits = 64,
};

const struct probing byte_and_bit_probing = {
    .name = "one 63-bit hash, multiplied",
    .loops = &byte_and_bit_loops,
    .rate = byte_and_bit_rate,
    .word_bits = 64,
    .key_bits = 63,
    .fit = &byte_and_bit_fit,
};
