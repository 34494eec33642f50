#include "maths/textbook.h"

#include "maths/classic.h"
#include "maths/exact.h"
#include "maths/numeric.h"

#include <math.h>

#define CLEARLY_LOWER 0.99
#define LOOSEST_AIM 0.999999

bool rates_differ(double first, double second)
{
    const double unit = pow(10, floor(log10(fmin(first, second))) - 3);
    /* The second test passes over equal rates that sit on a rounding edge. */
    return round(first / unit) != round(second / unit) && fabs(first - second) > unit / 100;
}

enum verdict verdict_of(double rate, double target)
{
    if (target == 0)
        return VERDICT_NONE;
    if (rate <= target || !rates_differ(rate, target))
        return VERDICT_MET;
    return rate <= target * NEAR_MISS ? VERDICT_NEAR : VERDICT_MISSED;
}

static unsigned hashes_for_capacity(const struct request *request)
{
    return request->hashes ? request->hashes : classic_hashes_for_rate(request->target);
}

static uint64_t capacity(const struct request *request, uint64_t bits)
{
    return classic_capacity(bits, request->target, hashes_for_capacity(request));
}

uint64_t bits_for_each(uint64_t items, double bits_per_item)
{
    return precise_count(
        precise_ceil(precise_times(precise_of_count(items), precise_meant(bits_per_item))));
}

/* Everything that follows from n, m and k. */
static void describe(struct textbook *textbook)
{
    const struct request *request = &textbook->request;
    const double items = (double)textbook->items;
    const double bits = (double)textbook->bits;
    textbook->bytes = divide_up(textbook->bits, 8);
    textbook->bits_per_item = bits / items;
    textbook->ideal_hashes = classic_ideal_hashes(items, bits);
    textbook->fill = classic_fill(items, bits, textbook->hashes);
    textbook->rate = classic_rate(items, bits, textbook->hashes);
    textbook->exact_rate =
        fmax(textbook->rate, exact_rate(textbook->items, textbook->bits, textbook->hashes));
    textbook->verdict = verdict_of(textbook->exact_rate, request->target);

    if (request->solved == SOLVED_MEMORY || textbook->verdict > VERDICT_MET)
        textbook->guaranteed = exact_guarantee(textbook->items, request->target, request->hashes);
    if (request->solved == SOLVED_RATE && request->target > 0)
        textbook->items_at_target = min_count(capacity(request, textbook->bits), MAX_ITEMS);

    /* In a large filter the standard rate ranks each k just as the exact one does. */
    const unsigned best = textbook->items > 10000
                              ? classic_best_hashes(items, bits)
                              : exact_best_hashes(textbook->items, textbook->bits);
    if (best != textbook->hashes) {
        textbook->better_rate = exact_rate(textbook->items, textbook->bits, best);
        if (textbook->better_rate < textbook->exact_rate * CLEARLY_LOWER)
            textbook->better_hashes = best;
    }
}

enum textbook_status textbook_solve(const struct request *request, struct textbook *textbook)
{
    uint64_t items = request->items;
    uint64_t bits = request->bits;
    if (request->solved == SOLVED_MEMORY)
        bits = classic_bits(request->items, request->target, request->hashes);
    else if (request->bits_per_item > 0)
        bits = bits_for_each(items, request->bits_per_item);
    if (bits > MAX_BITS)
        return TEXTBOOK_TOO_MANY_BITS;

    unsigned hashes = request->hashes;
    if (request->solved == SOLVED_ITEMS) {
        hashes = hashes_for_capacity(request);
        items = capacity(request, bits);
        if (items == 0)
            return TEXTBOOK_NO_ITEM_FITS;
        if (items > MAX_ITEMS)
            return TEXTBOOK_TOO_MANY_ITEMS;
    }

    *textbook = (struct textbook){
        .request = *request,
        .items = items,
        .bits = bits,
        .hashes = hashes ? hashes : classic_auto_hashes((double)items, (double)bits),
    };
    describe(textbook);
    return TEXTBOOK_OK;
}

double textbook_aim(const struct textbook *textbook)
{
    if (textbook->request.target > 0)
        return textbook->request.target;
    return fmax(MIN_TARGET, fmin(textbook->rate, LOOSEST_AIM));
}
