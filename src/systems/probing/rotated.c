/* LevelDB's rule, whose stride is the key's one 32-bit hash, rotated; and Pebble's, which keeps it
 * within a cache line. */
#include "maths/classic.h"
#include "systems/probing/loops.h"
#include "systems/probing/strides.h"

#include <math.h>

SPECIALISED uint32_t rotated_sum(uint32_t hash, uint64_t i)
{
    return hash + (uint32_t)i * (hash << 15 | hash >> 17);
}

SPECIALISED uint64_t rotated(const struct array_layout *array, struct key_hash *key, uint64_t i)
{
    return modulo(rotated_sum((uint32_t)key->a, i), array->bits);
}
COMPILE_LOOPS(rotated, READS_A);

SPECIALISED uint64_t rotated_line(const struct array_layout *array, struct key_hash *key,
                                  uint64_t i)
{
    if (i == 0) {
        /* A scale model's hash is narrower, and the bits that it lacks follow from the others. */
        const uint64_t hash = key->a & array->word_mask;
        key->a = hash | (hash_remix(0, hash) & ~array->word_mask);
        key->b = CACHE_LINE_BITS * modulo(hash, array->lines);
    }
    return key->b + rotated_sum((uint32_t)key->a, i) % CACHE_LINE_BITS;
}
COMPILE_LOOPS(rotated_line, READS_A_AND_B);

/* Rotating a word multiplies it modulo 2^32 - 1.  So modulo any factor that m shares with that
 * number, the start fixes the stride, and two keys have both in common that much more often. */
static double shared_factor(uint64_t bits)
{
    static const unsigned primes[] = { 3, 5, 17, 257, 65537 };
    double factor = 1;
    for (size_t i = 0; i < COUNT_OF(primes); i++)
        factor *= bits % primes[i] ? 1 : primes[i];
    return factor;
}

/* For the same reason, the second probe misses one remainder in 3 and the fourth one in 5, if that
 * divides m.  The squares of their shares sum to 1.5 and 1.39 times those of even ones. */
static double uneven_probes(const struct strides *s)
{
    const uint64_t bits = (uint64_t)s->bits;
    const double unevenness =
        (bits % 3 == 0 && s->hashes > 1 ? 0.5 : 0) + (bits % 5 == 0 && s->hashes > 3 ? 0.39 : 0);
    return 1 + unevenness * (1 - s->fill) / s->fill * s->items / s->bits;
}

static struct modelled_rate rate(const struct probing *probing, const struct built_filter *filter,
                                 uint64_t items)
{
    const struct strides s = strides_of(probing, filter->bits, filter->hashes, (double)items);
    const double retraces = fitted_value(&s.fit->tied_retraces, &s) * (1 - s.ideal) *
                            pow(shared_factor(filter->bits) - 1, s.fit->tie_power) * s.items /
                            (s.bits * s.bits);
    return strides_rate(&s, s.ideal * uneven_probes(&s),
                        strides_excess(&s) + (filter->hashes > 1 ? retraces : 0));
}

/* Hashes that differ by a multiple of m have one line and one start.  They have one stride too if
 * their bits 17 to 25 agree, as they often do where a small multiple of m is near one of 2^26.
 * Euclid's algorithm finds those multiples.  This is how many more hashes are so tied to one than
 * by chance. */
static double tied_hashes(uint64_t bits)
{
    double most = 0;
    uint64_t gaps[2] = { UINT64_C(1) << 26, bits % (UINT64_C(1) << 26) };
    double multiples[2] = { 0, 1 };
    for (;;) {
        const double in_range = 0x1p32 / ((double)bits * multiples[1]);
        const double in_stride = 0x1p17 / fmax((double)gaps[1], 1);
        const double least = fmin(in_range, in_stride);
        most = fmax(most, least - least * least / (3 * fmax(in_range, in_stride)) - 1);
        if (gaps[1] == 0 || in_range <= 1)
            return fmax(0, most - 0x1p32 / (double)bits / CACHE_LINE_BITS);
        const uint64_t times = gaps[0] / gaps[1];
        const uint64_t gap = gaps[0] - times * gaps[1];
        const double multiple = multiples[0] + (double)times * multiples[1];
        gaps[0] = gaps[1];
        gaps[1] = gap;
        multiples[0] = multiples[1];
        multiples[1] = multiple;
    }
}

/* Each line is a small filter with a straight stride. */
static struct modelled_rate line_rate(const struct probing *probing,
                                      const struct built_filter *filter, uint64_t items)
{
    const uint64_t lines = divide_up(filter->bits, CACHE_LINE_BITS);
    struct strides s =
        strides_of(probing, CACHE_LINE_BITS, filter->hashes, (double)items / (double)lines);
    s.ideal = blocks_even_fill_rate(items, lines, filter->hashes);
    s.floor = classic_collision_rate((double)items, probing->key_bits);
    /* Ties leave a line few strides, so a key also joins others one step along. */
    const double ties = tied_hashes(filter->bits) * (1 + s.fill);
    const double tied = classic_collision_rate((double)items * ties, 32);
    return strides_rate(&s, s.ideal,
                        strides_excess(&s) + (filter->hashes > 1 ? tied * (1 - s.ideal) : 0));
}

const struct probing rotated_probing = {
    .name = "one 32-bit hash, rotated for a stride",
    .loops = &rotated_loops,
    .rate = rate,
    .word_bits = 32,
    .key_bits = 32,
    .fit = &rotated_fit,
    .power_of_two_fit = &straight_fit,
};

const struct probing rotated_line_probing = {
    .name = "one 32-bit hash, rotated within a cache line",
    .loops = &rotated_line_loops,
    .rate = line_rate,
    .word_bits = 32,
    .key_bits = 32,
    .block_bits = CACHE_LINE_BITS,
    .fit = &line_fit,
};
