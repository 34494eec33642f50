/* Measures the small filters that tests/rates/fit.c fits its constants to, in about twenty minutes.
 * Each line has a subject, m, k, n, the rate and its relative deviation.  Usage: sample SEED */
#include "rates/multiples.h"
#include "rates/simulate.h"
#include "rates/subjects.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define WANTED_DEVIATION 0.02
#define FIRST_PROBES 300000
#define MOST_PROBES 4e7
#define LARGE_FILTERS 200
#define LARGE_BITS (UINT64_C(1) << 21)
#define ENLARGEMENT (UINT64_C(1) << 26)
#define BUDGET_BYTES (UINT64_C(1) << 28)

static uint64_t draw_bits(uint64_t *seed, enum sizes sizes, double bits)
{
    if (sizes == POWERS_OF_TWO)
        return power_of_two_above((uint64_t)(bits * 0.7));
    if (sizes == ODD_SIZES)
        return (uint64_t)bits | 1;
    if (sizes == ODD_LINES)
        return ((uint64_t)(bits / 512) | 1) * 512;
    for (unsigned tried = 0;; tried++) {
        const uint64_t drawn =
            multiple_above(draw_factors(seed, bits + tried), sizes == WHOLE_BYTES  ? 8
                                                             : sizes == EVEN_SIZES ? 2
                                                                                   : 1);
        if (sizes == ANY_SIZE || drawn != power_of_two_above(drawn))
            return drawn;
    }
}

/* Half of the filters are near their capacity, and the rest at 8% to 330% of it. */
static struct loaded_array draw_array(uint64_t *seed, const struct subject *subject)
{
    const double hashes = floor(2 + (subject->most_hashes - 1) *
                                        pow(draw_share(seed), subject->most_hashes > 30 ? 2.3 : 1));
    const double capacity = draw_scale(seed, 4, subject->most_items);
    const uint64_t bits = draw_bits(seed, subject->sizes, fmax(24, capacity * hashes / LN2));
    const double load =
        draw_share(seed) < 0.5 ? draw_scale(seed, 0.5, 1.3) : draw_scale(seed, 0.08, 3.3);
    const double items = ceil(load * (double)bits * LN2 / hashes);
    return (struct loaded_array){ bits, (uint64_t)items, (unsigned)hashes, 1 };
}

static double deviation_of(const struct measurement *result)
{
    return sqrt(result->totals.widening * (1 - result->rate) /
                fmax(1, (double)result->totals.false_positives));
}

static void print_row(const struct subject *subject, const struct loaded_array *array,
                      struct counted_rate counted)
{
    printf("%s\t%.0f\t%u\t%.0f\t%.4g\t%.3g\n", subject->name, (double)array->bits, array->hashes,
           (double)array->items, counted.rate, counted.deviation);
    fflush(stdout);
}

static void sample_large(uint64_t *seed, const struct subject *subject)
{
    const unsigned twos = subject->sizes == ODD_SIZES ? 0 : (unsigned)draw_scale(seed, 1, 9);
    const uint64_t odd = (uint64_t)draw_scale(seed, (double)LARGE_BITS / 2, LARGE_BITS) >> twos | 1;
    const bool is_power = subject->sizes == POWERS_OF_TWO;
    struct loaded_array array = { .bits = is_power ? LARGE_BITS : odd << twos,
                                  .hashes = (unsigned)draw_scale(seed, 4, 50) };
    array.items = (uint64_t)(draw_scale(seed, 0.1, 2) * (double)array.bits * LN2 / array.hashes);
    const struct counted_rate counted = count_by_multiples(&array, *seed);
    const uint64_t factor = ENLARGEMENT + !is_power;
    array.bits *= factor;
    array.items *= factor;
    if (counted.deviation < 0.2)
        print_row(subject, &array, counted);
}

static void sample(uint64_t *seed, const struct subject *subject)
{
    static struct specimen specimen = { .arrays.count = 1 };
    const struct loaded_array array = draw_array(seed, subject);
    specimen.probing = subject->probing;
    specimen.arrays.of[0] = array;
    struct measurement result = simulate(&specimen, FIRST_PROBES, *seed, BUDGET_BYTES);
    const double more = pow(deviation_of(&result) / WANTED_DEVIATION, 2);
    const double probes = result.rate > 0 ? fmin(FIRST_PROBES * more, MOST_PROBES) : MOST_PROBES;
    if (more > 1)
        result = simulate(&specimen, (uint64_t)probes, *seed + 1, BUDGET_BYTES);
    print_row(subject, &array, (struct counted_rate){ result.rate, deviation_of(&result) });
}

int main(int argc, char *argv[])
{
    if (argc != 2)
        return EXIT_FAILURE;
    uint64_t seed = strtoull(argv[1], NULL, 10);
    for (size_t i = 0; i < COUNT_OF(subjects); i++) {
        for (unsigned filter = 0; filter < subjects[i].filters; filter++)
            sample(&seed, &subjects[i]);
        for (unsigned filter = 0; subjects[i].terms & MULTIPLES && filter < LARGE_FILTERS; filter++)
            sample_large(&seed, &subjects[i]);
    }
    return EXIT_SUCCESS;
}
