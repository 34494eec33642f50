#include "maths/plan.h"

#include "maths/classic.h"
#include "maths/exact.h"
#include "maths/numeric.h"

#include <math.h>

#define NEAR_MISS 1.05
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
    if (target == 0 || rate <= target || !rates_differ(rate, target))
        return VERDICT_MET;
    return rate <= target * NEAR_MISS ? VERDICT_NEAR : VERDICT_MISSED;
}

long double plan_textbook_bits(uint64_t items, double target, unsigned hashes)
{
    return whole_above(items * (hashes ? classic_bits_per_item_at(target, hashes)
                                       : classic_bits_per_item(target)));
}

static unsigned hashes_for_capacity(const struct request *request)
{
    return request->hashes ? request->hashes : classic_hashes_for_rate(request->target);
}

static long double capacity(const struct request *request, long double bits)
{
    return whole_below(bits /
                       classic_bits_per_item_at(request->target, hashes_for_capacity(request)));
}

/* Everything that follows from n, m and k. */
static void describe(struct plan *plan)
{
    const struct request *request = &plan->request;
    const double items = (double)plan->items;
    const double bits = (double)plan->bits;
    plan->bytes = divide_up(plan->bits, 8);
    plan->bits_per_item = bits / items;
    plan->ideal_hashes = classic_ideal_hashes(items, bits);
    plan->fill = classic_fill(items, bits, plan->hashes);
    plan->rate = classic_rate(items, bits, plan->hashes);
    plan->exact_rate = fmax(plan->rate, (double)exact_rate(plan->items, plan->bits, plan->hashes));
    plan->verdict = verdict_of(plan->exact_rate, request->target);

    if (request->solved == SOLVED_MEMORY || plan->verdict != VERDICT_MET)
        plan->guaranteed = exact_guarantee(plan->items, request->target, request->hashes);
    if (request->solved == SOLVED_RATE && request->target > 0)
        plan->items_at_target = (uint64_t)fminl(capacity(request, plan->bits), MAX_ITEMS);

    /* In a large filter the standard rate ranks each k just as the exact one does. */
    const unsigned best = plan->items > 10000 ? classic_best_hashes(items, bits)
                                              : exact_best_hashes(plan->items, plan->bits);
    if (best != plan->hashes) {
        plan->better_rate = (double)exact_rate(plan->items, plan->bits, best);
        if (plan->better_rate < plan->exact_rate * CLEARLY_LOWER)
            plan->better_hashes = best;
    }
}

enum plan_status plan_solve(const struct request *request, struct plan *plan)
{
    long double items = request->items;
    long double bits = request->bits;
    if (request->solved == SOLVED_MEMORY)
        bits = plan_textbook_bits(request->items, request->target, request->hashes);
    else if (request->bits_per_item > 0)
        bits = whole_above(items * decimal_meant(request->bits_per_item));
    if (!(bits <= MAX_BITS))
        return PLAN_TOO_MANY_BITS;

    unsigned hashes = request->hashes;
    if (request->solved == SOLVED_ITEMS) {
        hashes = hashes_for_capacity(request);
        items = capacity(request, bits);
        if (!(items >= 1))
            return PLAN_NO_ITEM_FITS;
        if (items > MAX_ITEMS)
            return PLAN_TOO_MANY_ITEMS;
    }

    *plan = (struct plan){
        .request = *request,
        .items = (uint64_t)items,
        .bits = (uint64_t)bits,
        .hashes = hashes ? hashes : classic_auto_hashes((double)items, (double)bits),
    };
    describe(plan);
    return PLAN_OK;
}

double plan_aim(const struct plan *plan)
{
    if (plan->request.target > 0)
        return plan->request.target;
    return fmax(MIN_TARGET, fmin(plan->rate, LOOSEST_AIM));
}

double plan_nominal_rate(const struct plan *plan)
{
    const bool textbook = plan->request.solved == SOLVED_MEMORY && plan->request.hashes == 0;
    return textbook ? plan->request.target : plan->rate;
}

bool plan_has_budget(const struct plan *plan)
{
    return plan->request.solved != SOLVED_MEMORY && plan->request.target > 0;
}
