#include "rates/multiples.h"

#include "measure/filter.h"
#include "systems/probing/loops.h"

#include <math.h>
#include <stdlib.h>

#define MOST_PROBES 40000000
#define WANTED_HITS 2000
#define MOST_TWOS 6

/* The bits are sorted by their factors of 2, as far as m has them. */
static int sort_of(uint64_t position, uint64_t bits)
{
    return __builtin_ctzll(position | bits | 1U << MOST_TWOS);
}

static void find_fills(const struct filter *filter, double fills[MOST_TWOS + 1])
{
    double bits[MOST_TWOS + 1] = { 0 };
    for (uint64_t position = 0; position < filter->shape.bits; position++) {
        const int sort = sort_of(position, filter->shape.bits);
        bits[sort]++;
        fills[sort] += (double)get_bit(filter->words, position);
    }
    for (int sort = 0; sort <= MOST_TWOS; sort++)
        fills[sort] /= fmax(1, bits[sort]);
}

static double chance_of(const struct filter *filter, const double *fills, struct divisor bits,
                        struct key_hash key)
{
    const uint64_t hashes = filter->shape.hashes;
    for (uint64_t j = 1; j <= hashes / 2; j++) {
        if (!get_bit(filter->words, modulo(j * key.b & INT64_MAX, bits)))
            return 0;
    }
    double chance = 1;
    for (uint64_t j = 0; j < hashes - hashes / 2; j++)
        chance *= fills[sort_of(modulo((key.a + j * key.b) & INT64_MAX, bits), bits.value)];
    return chance;
}

struct counted_rate count_by_multiples(const struct loaded_array *array, uint64_t seed)
{
    const struct filter_shape shape = { &alternating_probing, array->bits, array->hashes, 0, seed };
    struct filter filter;
    if (!filter_create(&filter, &shape))
        abort();
    filter_insert(&filter, 0, array->items);
    double fills[MOST_TWOS + 1] = { 0 };
    find_fills(&filter, fills);

    const struct divisor bits = divisor_of(array->bits);
    double sum = 0;
    double sum_of_squares = 0;
    uint64_t probes = 0;
    for (; probes < MOST_PROBES && sum * sum <= WANTED_HITS * sum_of_squares; probes++) {
        const double chance =
            chance_of(&filter, fills, bits, hash_key(seed, array->items + probes));
        sum += chance;
        sum_of_squares += chance * chance;
    }
    filter_destroy(&filter);
    return (struct counted_rate){ sum / (double)probes, sum > 0 ? sqrt(sum_of_squares) / sum : 1 };
}
