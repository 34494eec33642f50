/* The rule of Go's bloom: two starts and two strides, paired in all four ways. */
#include "systems/probing/loops.h"
#include "systems/probing/strides.h"

#include <math.h>

SPECIALISED uint64_t four_words(const struct array_layout *array, struct key_hash *key, uint64_t i)
{
    const uint64_t start = i % 2 ? key->b : key->a;
    const uint64_t stride = hash_remix((i + 1) % 4 < 2 ? key->a : key->b, 0);
    return modulo(start + i * stride, array->bits);
}
COMPILE_LOOPS(four_words, READS_A_AND_B);

/* Half of the probes have each stride, in two runs that take four steps at a time.  So each half is
 * a small case of double hashing, whose cycles are likelier if 2 or 4 divides m. */
static struct modelled_rate rate(const struct probing *probing, const struct built_filter *filter,
                                 uint64_t items)
{
    const struct strides s = strides_of(probing, filter->bits, filter->hashes, (double)items);
    struct strides half = s;
    half.hashes /= 2;
    half.runs = 2;
    half.stalled_hit *= s.fill;
    const double excess = strides_excess(&half);
    return strides_rate(&s, s.ideal, excess * (2 * sqrt(s.ideal) + excess) + strides_repeats(&s));
}

const struct probing four_words_probing = {
    .name = "two starts and two strides",
    .loops = &four_words_loops,
    .rate = rate,
    .word_bits = 64,
    .fit = &four_words_fit,
    .power_of_two_fit = &four_words_2_fit,
};
