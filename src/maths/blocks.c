#include "maths/blocks.h"

#include "maths/numeric.h"

#include <math.h>
#include <stdbool.h>

#define SATURATED_KEYS 4000 /* a mean load above this leaves no clear bit to speak of */
#define SATURATED_THROWS 20480U
#define NEGLIGIBLE 1e-17
#define DEVIATIONS_BELOW 9 /* fewer keys than that are a negligible chance */

/* The mean of a block's rate over the binomial number of keys in the block that is probed.  Each
 * weight follows from the last, and they are normalised, so no factorial is needed. */
struct mixture {
    uint64_t keys, items; /* the next rate to be added is for `keys` */
    double other_blocks;
    double weight, total, sum;
};

static struct mixture mixture_of(uint64_t items, uint64_t blocks)
{
    const double load = (double)items / (double)blocks;
    const uint64_t keys = blocks == 1 || load > SATURATED_KEYS
                              ? items
                              : (uint64_t)fmax(0, load - DEVIATIONS_BELOW * sqrt(load));
    return (struct mixture){ keys, items, (double)(blocks - 1), .weight = 1 };
}

/* False once more keys no longer tell. */
static inline bool mixture_add(struct mixture *mixture, double rate)
{
    mixture->total += mixture->weight;
    mixture->sum += mixture->weight * rate;
    if (mixture->keys == mixture->items)
        return false;
    const double left = (double)(mixture->items - mixture->keys);
    mixture->keys++;
    mixture->weight *= left / ((double)mixture->keys * mixture->other_blocks);
    return mixture->weight > mixture->sum * NEGLIGIBLE;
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

static void extend_table(struct block_table *table, unsigned hashes)
{
    if (table->known == 0)
        choose_probes(table->clear, hashes);
    else
        store_key(table->clear, hashes);
    table->rate[table->known++] = fmin(table->clear[0], 1);
}

double blocks_cache_line_rate(uint64_t items, uint64_t blocks, unsigned hashes)
{
    static struct block_table tables[CACHE_LINE_MAX_HASHES];
    struct block_table *table = &tables[hashes - 1];
    struct mixture mixture = mixture_of(items, blocks);
    for (bool more = true; more;) {
        const bool full = mixture.keys * hashes > SATURATED_THROWS;
        while (!full && table->known <= mixture.keys)
            extend_table(table, hashes);
        more = mixture_add(&mixture, full ? 1 : table->rate[mixture.keys]);
    }
    return mixture.sum / mixture.total;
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

/* For blocks in which a key leaves each clear bit clear with the chance `spared`. */
static double rate_by_fill(uint64_t items, uint64_t blocks, unsigned hashes, double spared)
{
    struct mixture mixture = mixture_of(items, blocks);
    double clear = pow(spared, (double)mixture.keys);
    while (mixture_add(&mixture, whole_power(1 - clear, hashes)))
        clear *= spared;
    return mixture.sum / mixture.total;
}

double blocks_even_fill_rate(uint64_t items, uint64_t blocks, unsigned hashes)
{
    return rate_by_fill(items, blocks, hashes, whole_power(1 - 1.0 / CACHE_LINE_BITS, hashes));
}

double blocks_split_rate(uint64_t items, uint64_t blocks, unsigned lanes)
{
    return rate_by_fill(items, blocks, lanes, 1 - 1.0 / 32);
}
