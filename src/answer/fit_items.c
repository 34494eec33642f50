/* From a memory and a target to the most items. */
#include "answer/fit.h"

#include "maths/classic.h"
#include "maths/exact.h"
#include "systems/outcome.h"

#include <math.h>

#define PROPORTIONAL_STEPS 4

struct outcome fit_given_for_target(const struct need *need)
{
    struct setting setting = need->setting;
    if (!setting.hashes)
        setting.hashes = classic_hashes_for_rate(need->target);
    const struct outcome usual = outcome_at(&setting, setting.capacity);
    if (need->setting.hashes || usual.filter.refusal || outcome_serves(&usual, need->target))
        return usual;
    setting.hashes = exact_best_hashes(setting.capacity, usual.filter.bits);
    return outcome_at(&setting, setting.capacity);
}

/* The answer lies from `low`, which fits or is 0, to just below `end`. */
struct bracket {
    struct need need;
    uint64_t low, end;
    double slack;
    bool forecasting; /* in place of working out each answer */
};

static bool is_settled(const struct bracket *bracket)
{
    return (double)(bracket->end - bracket->low - 1) <= bracket->slack * (double)bracket->low;
}

/* Narrows the bracket.  Returns the bytes that so many items take, or 0 if that is not known. */
static uint64_t probe(struct bracket *bracket, uint64_t items)
{
    struct need *need = &bracket->need;
    need->setting.capacity = max_count(bracket->low + 1, min_count(items, bracket->end - 1));
    if (bracket->forecasting && need->setting.system->takes == TAKES_BITS_PER_KEY) {
        /* Here even the plain call takes a search. */
        *(fit_could_mend(need, NULL) ? &bracket->low : &bracket->end) = need->setting.capacity;
        return 0;
    }
    const struct outcome outcome = need->setting.bits     ? fit_given_for_target(need)
                                   : bracket->forecasting ? fit_plain(need, false)
                                                          : fit_target(need);
    const bool serves = outcome_serves(&outcome, need->target);
    bool fits = outcome.total_bytes <= need->room_bytes;
    if (!serves)
        fits = fits && bracket->forecasting && fit_could_mend(need, &outcome);
    *(fits ? &bracket->low : &bracket->end) = need->setting.capacity;
    return serves ? outcome.total_bytes : 0;
}

static void narrow(struct bracket *bracket, uint64_t guess, uint64_t stride)
{
    /* Most sizes are nearly in proportion to n. */
    for (int step = 1; !is_settled(bracket); step++) {
        const uint64_t bytes = probe(bracket, guess);
        guess = bracket->need.setting.capacity;
        const double next =
            bytes ? (double)guess * (double)bracket->need.room_bytes / (double)bytes : 0;
        if (bytes)
            stride = (uint64_t)fmin(fabs(next - (double)guess), (double)stride);
        if (stride <= 1 || next <= (double)bracket->low || next >= (double)bracket->end ||
            step == PROPORTIONAL_STEPS)
            break;
        guess = (uint64_t)next;
    }

    /* Strides grow away from the guess until they have passed the answer; then it is bisection. */
    const bool upward = bracket->low == guess;
    stride = max_count(stride, 1 + (uint64_t)(bracket->slack * (double)guess));
    for (; !is_settled(bracket) && stride < (bracket->end - bracket->low) / 2; stride *= 8)
        probe(bracket, upward ? bracket->low + stride : bracket->end - stride);
    while (!is_settled(bracket)) {
        const bool wide = bracket->end / 4 > bracket->low;
        probe(bracket, wide ? (uint64_t)sqrt(((double)bracket->low + 1) * (double)bracket->end)
                            : bracket->low + (bracket->end - bracket->low) / 2);
    }
}

/* The size is the user's, and the textbook fills it just to the target. */
static uint64_t fill_given_size(const struct need *need, double slack)
{
    const struct setting *setting = &need->setting;
    const unsigned hashes =
        setting->hashes ? setting->hashes : classic_hashes_for_rate(need->target);
    const uint64_t bits = setting->system->build(&(struct setting){ .bits = setting->bits }).bits;
    const uint64_t most =
        bits ? min_count(classic_capacity(bits, need->target, hashes), MAX_ITEMS) : 0;
    struct bracket bracket = { *need, 0, most + 1, slack, false };
    narrow(&bracket, most, 1);
    return bracket.low;
}

uint64_t fit_about_most_items(const struct need *need, uint64_t guess, double slack)
{
    if (need->setting.bits)
        return fill_given_size(need, slack);
    struct bracket bracket = { *need, 0, MAX_ITEMS + 1, slack, true };
    narrow(&bracket, guess, guess / (slack > 0 ? 100 : 4));
    return bracket.low;
}

uint64_t fit_most_items(const struct need *need)
{
    const double usual = 8 * (double)need->room_bytes / classic_bits_per_item(need->target);
    const uint64_t forecast = fit_about_most_items(need, (uint64_t)fmin(usual, MAX_ITEMS), 0);
    if (need->setting.bits)
        return forecast;
    struct bracket bracket = { *need, 0, MAX_ITEMS + 1, 0, false };
    narrow(&bracket, forecast, 1);
    return bracket.low;
}
