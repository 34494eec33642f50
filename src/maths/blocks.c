#include "maths/blocks.h"

#include "maths/numeric.h"

#include <math.h>

#define SATURATED_KEYS 4000 /* a mean load above this leaves no clear bit to speak of */
#define SATURATED_THROWS 20480U
#define NEGLIGIBLE 1e-17
#define FULL_LANE_KEYS 1280U

typedef double block_rate(uint64_t keys, unsigned hashes);

/* The mean of rate(j) over the binomial number j of keys in the probed block. */
static inline double mix_over_blocks(block_rate *rate, uint64_t items, uint64_t blocks,
                                     unsigned hashes)
{
    const double load = (double)items / (double)blocks;
    if (load > SATURATED_KEYS)
        return 1;
    if (blocks == 1)
        return rate(items, hashes);

    /* Weights are built outward from the peak and normalised, so no factorial is needed. */
    const uint64_t peak = items / blocks;
    const double others = (double)(blocks - 1);
    double total = 1;
    double sum = rate(peak, hashes);
    double weight = 1;
    for (uint64_t j = peak; j < items && weight > sum * NEGLIGIBLE; j++) {
        weight *= (double)(items - j) / ((double)(j + 1) * others);
        total += weight;
        sum += weight * rate(j + 1, hashes);
    }
    weight = 1;
    for (uint64_t j = peak; j > 0 && weight > NEGLIGIBLE; j--) {
        weight *= (double)j * others / (double)(items - j + 1);
        total += weight;
        sum += weight * rate(j - 1, hashes);
    }
    return sum / total;
}

/* The rate of one block by number of keys, worked out only as far as it has been asked for. */
struct block_table {
    unsigned known;
    double clear[CACHE_LINE_MAX_HASHES + 2]; /* law of how many probed bits are still clear */
    double rate[SATURATED_THROWS + 1];
};

static void choose_probes(double *clear, unsigned hashes)
{
    clear[0] = 1;
    for (unsigned probe = 0; probe < hashes; probe++) {
        for (unsigned u = probe + 1; u > 0; u--)
            clear[u] = (clear[u] * u + clear[u - 1] * (CACHE_LINE_BITS + 1 - u)) / CACHE_LINE_BITS;
        clear[0] = 0;
    }
}

static void store_key(double *clear, unsigned hashes)
{
    for (unsigned thrown = 0; thrown < hashes; thrown++) {
        for (unsigned u = 0; u <= hashes; u++)
            clear[u] =
                (clear[u] * (CACHE_LINE_BITS - u) + clear[u + 1] * (u + 1)) / CACHE_LINE_BITS;
    }
}

static double one_cache_line_rate(uint64_t keys, unsigned hashes)
{
    static struct block_table tables[CACHE_LINE_MAX_HASHES];
    struct block_table *table = &tables[hashes - 1];
    if (keys * hashes > SATURATED_THROWS)
        return 1;
    for (; table->known <= keys; table->known++) {
        if (table->known == 0)
            choose_probes(table->clear, hashes);
        else
            store_key(table->clear, hashes);
        table->rate[table->known] = fmin(table->clear[0], 1);
    }
    return table->rate[keys];
}

static double whole_power(double base, unsigned exponent)
{
    double power = 1;
    for (; exponent > 0; exponent /= 2) {
        power *= exponent % 2 ? base : 1;
        base *= base;
    }
    return power;
}

static double one_even_line_rate(uint64_t keys, unsigned hashes)
{
    static double fills[SATURATED_THROWS];
    const uint64_t throws = keys * hashes;
    if (throws >= SATURATED_THROWS)
        return 1;
    if (fills[throws] == 0)
        fills[throws] = at_least_once(1.0 / CACHE_LINE_BITS, (double)throws);
    return whole_power(fills[throws], hashes);
}

static double one_split_block_rate(uint64_t keys, unsigned lanes)
{
    static double lane_fills[FULL_LANE_KEYS];
    if (keys >= FULL_LANE_KEYS)
        return 1;
    if (lane_fills[keys] == 0)
        lane_fills[keys] = at_least_once(1.0 / 32, (double)keys);
    return whole_power(lane_fills[keys], lanes);
}

double blocks_even_fill_rate(uint64_t items, uint64_t blocks, unsigned hashes)
{
    return mix_over_blocks(one_even_line_rate, items, blocks, hashes);
}

double blocks_cache_line_rate(uint64_t items, uint64_t blocks, unsigned hashes)
{
    return mix_over_blocks(one_cache_line_rate, items, blocks, hashes);
}

double blocks_split_rate(uint64_t items, uint64_t blocks, unsigned lanes)
{
    return mix_over_blocks(one_split_block_rate, items, blocks, lanes);
}
