/* Half of a 64-bit hash picks a block, and the other half all the bits in it.  So the floor follows
 * the keys in a block, and not those in the filter. */
#include "maths/classic.h"
#include "systems/probing/loops.h"

#include <math.h>

#define SPAN_32 0x1p32

SPECIALISED uint64_t cache_line(const struct array_layout *array, struct key_hash *key, uint64_t i)
{
    if (i == 0)
        key->a = CACHE_LINE_BITS * hash_reduce(key->a << 32, array->lines.value);
    const uint64_t position = key->a + ((uint32_t)key->b >> 23);
    key->b *= 0x9e3779b9;
    return position;
}
COMPILE_LOOPS(cache_line, READS_A_AND_B);

SPECIALISED uint64_t split_block(const struct array_layout *array, struct key_hash *key, uint64_t i)
{
    static const uint32_t salts[SPLIT_BLOCK_HASHES] = { 0x47b6137b, 0x44974d91, 0x8824ad5b,
                                                        0xa2b7289d, 0x705495c7, 0x2df1424b,
                                                        0x9efc4947, 0x5c6bfb31 };
    const uint64_t block = (key->a >> 32) * divide_up(array->bits.value, SPLIT_BLOCK_BITS) >> 32;
    const uint64_t lane = i % SPLIT_BLOCK_HASHES;
    return SPLIT_BLOCK_BITS * block + 32 * lane + ((uint32_t)key->a * salts[lane] >> 27);
}
COMPILE_LOOPS(split_block, READS_A);

/* Multiplying by 0x9e3779b9 walks through the 32-bit values, so a key may also join a stored key's
 * walk some steps before or after its start.  And 8 values stand still, 8 have a period of 2, and
 * 16 a period of 4. */
static double cache_line_floor(double keys, unsigned hashes)
{
    const double fill = classic_fill(keys, CACHE_LINE_BITS, hashes);
    const double fill_with_key = classic_fill(keys + 1, CACHE_LINE_BITS, hashes);
    const double joins = fmin((1 + fill_with_key) / (1 - fill_with_key), hashes);
    return (keys * joins + 8 * fill * (1 + fill + 2 * fill * fill * fill)) / SPAN_32;
}

static struct modelled_rate cache_line_rate(const struct probing *probing,
                                            const struct built_filter *filter, uint64_t items)
{
    (void)probing;
    if (filter->hashes == 0)
        return rate_known(filter->fixed_rate); /* a ribbon, which RocksDB may build in its place */
    if (filter->hashes > CACHE_LINE_MAX_HASHES)
        return rate_known(ideal_rate(filter, items)); /* no filter of RocksDB's has so many */
    const uint64_t lines = divide_up(filter->bits, CACHE_LINE_BITS);
    const double ideal = blocks_cache_line_rate(items, lines, filter->hashes);
    const double least = cache_line_floor((double)items / (double)lines, filter->hashes);
    return rate_beyond(ideal, either_chance(ideal, fmin(least, 1)));
}

static struct modelled_rate split_block_rate(const struct probing *probing,
                                             const struct built_filter *filter, uint64_t items)
{
    (void)probing;
    const uint64_t blocks = divide_up(filter->bits, SPLIT_BLOCK_BITS);
    const double ideal = blocks_split_rate(items, blocks, filter->hashes);
    const double least = classic_collision_rate((double)items / (double)blocks, 32);
    return rate_beyond(ideal, either_chance(ideal, least));
}

const struct probing cache_line_probing = {
    .name = "a 32-bit hash, multiplied within a cache line",
    .loops = &cache_line_loops,
    .rate = cache_line_rate,
    .word_bits = 32,
    .block_bits = CACHE_LINE_BITS,
};

const struct probing split_block_probing = {
    .name = "one bit in each word of a block",
    .loops = &split_block_loops,
    .rate = split_block_rate,
    .word_bits = 32,
    .block_bits = SPLIT_BLOCK_BITS,
};
