/* One slice of the array for each hash, as in pybloom. */
#include "systems/probing/loops.h"
#include "systems/probing/uneven.h"

#include <math.h>

/* 16, 32 or 64.  With no branch, the compiler takes it out of the loops. */
SPECIALISED int word_bits_for(uint64_t slice)
{
    return 16 << ((slice >> 15 > 0) + (slice >> 31 > 0));
}

SPECIALISED uint64_t sliced(const struct array_layout *array, struct key_hash *key, uint64_t i)
{
    const uint64_t slice = array->slice.value;
    const int spare_bits = 64 - word_bits_for(slice << array->narrowing) + (int)array->narrowing;
    /* Only the high bits of the product are random enough, and 48 are as good as 64. */
    const uint64_t word = key->a >> clamp_int(spare_bits, 16, 63);
    key->a = hash_advance(key->a);
    return i * slice + modulo(word, array->slice);
}
COMPILE_LOOPS(sliced, READS_A);

static struct modelled_rate rate(const struct probing *probing, const struct built_filter *filter,
                                 uint64_t items)
{
    (void)probing;
    const uint64_t slice = max_count(1, filter->bits / filter->hashes);
    const double even = at_least_once(1 / (double)slice, (double)items);
    const double uneven = biased_hit(ldexp(1, word_bits_for(slice)), (double)slice, (double)items);
    return rate_beyond(fmax(pow(even, filter->hashes), RATE_FLOOR), pow(uneven, filter->hashes));
}

const struct probing sliced_probing = {
    .name = "a slice for each hash",
    .loops = &sliced_loops,
    .rate = rate,
    .word_bits = 64,
};
