#include "maths/search.h"

#include "maths/numeric.h"

#include <float.h>
#include <math.h>

struct bracket bracket_of(uint64_t low, uint64_t guess, uint64_t high, uint64_t first_stride)
{
    return (struct bracket){ low, high + 1, max_count(low, min_count(guess, high)),
                             .stride = first_stride };
}

/* Strides double away from the guess until the answer is passed; then this is bisection. */
void bracket_narrow(struct bracket *b, bool probe_passes)
{
    *(probe_passes ? &b->has_passed : &b->has_failed) = true;
    *(probe_passes ? &b->end : &b->low) = b->probe + !probe_passes;
    const uint64_t stride = min_count(b->stride, b->end - b->low);
    if (b->has_passed && b->has_failed)
        b->probe = b->low + (b->end - b->low) / 2;
    else
        b->probe = probe_passes ? b->end - stride : b->probe + stride;
    b->stride = 2 * min_count(stride, MAX_BITS);
}

uint64_t search_least(search_test *passes, const void *context, uint64_t low, uint64_t guess,
                      uint64_t high)
{
    struct bracket bracket = bracket_of(low, guess, high, 1);
    while (bracket.low < bracket.end)
        bracket_narrow(&bracket, passes(bracket.probe, context));
    return bracket.end;
}

struct curve {
    double (*rate)(unsigned hashes, const void *context);
    const void *context;
};

static bool next_hash_is_no_better(uint64_t hashes, const void *context)
{
    const struct curve *curve = context;
    return curve->rate((unsigned)hashes + 1, curve->context) >=
           curve->rate((unsigned)hashes, curve->context);
}

unsigned search_best_hashes(double (*rate)(unsigned hashes, const void *context),
                            const void *context, unsigned least, unsigned guess, unsigned most)
{
    const struct curve curve = { rate, context };
    return (unsigned)search_least(next_hash_is_no_better, &curve, least, guess, most - 1);
}

struct trial {
    const struct filter_family *family;
    uint64_t size;
    unsigned hashes;
    double target;
};

static double rate_at_size(unsigned hashes, const void *context)
{
    const struct trial *trial = context;
    return trial->family->rate(trial->family->items, trial->size, hashes);
}

unsigned family_best_hashes(const struct filter_family *family, uint64_t size, unsigned guess)
{
    const struct trial trial = { .family = family, .size = size };
    return search_best_hashes(rate_at_size, &trial, family->min_hashes, guess, family->max_hashes);
}

static bool size_meets_target(uint64_t size, const void *context)
{
    const struct trial *trial = context;
    /* A rate can equal its target (n = 1, m = 100, k = 1 is 1%); rounding must not break the tie.
     * The slack stays far below what one more unit of size is worth. */
    const double slack = 4 * DBL_EPSILON + 1e-12 / (double)size;
    return trial->family->rate(trial->family->items, size, trial->hashes) <=
           trial->target * (1 + slack);
}

struct sizing search_smallest(const struct filter_family *family, double target,
                              uint64_t size_guess, unsigned hashes_guess)
{
    struct trial trial = { .family = family, .target = target };
    trial.hashes =
        (unsigned)clamp_int((int)hashes_guess, (int)family->min_hashes, (int)family->max_hashes);
    uint64_t size = search_least(size_meets_target, &trial, 1, size_guess, family->max_size);

    /* Shrink for as long as another k meets the target in less room. */
    while (size > 1) {
        trial.hashes = family_best_hashes(family, size - 1, trial.hashes);
        if (!size_meets_target(size - 1, &trial))
            break;
        size = search_least(size_meets_target, &trial, 1, size - 1, size - 1);
    }
    if (size > family->max_size)
        return (struct sizing){ 0 };

    const unsigned hashes = family_best_hashes(family, size, trial.hashes);
    return (struct sizing){ size, hashes, fmin(family->rate(family->items, size, hashes), target) };
}
