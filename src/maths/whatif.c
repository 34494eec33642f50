#include "maths/whatif.h"

#include "maths/classic.h"

#include <math.h>

double whatif_wrong_lookups(double rate, double hit_share)
{
    return (1 - hit_share) * rate;
}

double whatif_wrong_maybes(double rate, double hit_share)
{
    const double wrong = whatif_wrong_lookups(rate, hit_share);
    return wrong > 0 ? wrong / (wrong + hit_share) : 0;
}

/* Sets the fill and returns the items behind it, or infinity if no bit is clear. */
static double find_load(const struct textbook *textbook, const struct scenario *scenario,
                        double *fill)
{
    const double bits = (double)textbook->bits;
    if (scenario->source == LOAD_AS_PLANNED || scenario->source == LOAD_INSERTED) {
        const uint64_t items =
            scenario->source == LOAD_INSERTED ? scenario->inserted : textbook->items;
        *fill = classic_fill((double)items, bits, textbook->hashes);
        return (double)items;
    }
    *fill = scenario->source == LOAD_FILL ? scenario->fill : (double)scenario->bits_set / bits;
    return *fill < 1 ? classic_items_from_fill(*fill, bits, textbook->hashes) : HUGE_VAL;
}

static void suggest_hashes(const struct textbook *textbook, double items, struct outcome *outcome)
{
    const double bits = (double)textbook->bits;
    const unsigned best = classic_best_hashes(items, bits);
    const double rate = either_chance(classic_rate(items, bits, best), outcome->collision_rate);
    if (rate < 0.95 * outcome->rate) {
        outcome->better_hashes = best;
        outcome->better_rate = rate;
    }
}

bool whatif_answer(const struct textbook *textbook, const struct scenario *scenario,
                   struct outcome *outcome)
{
    *outcome = (struct outcome){ 0 };
    const double items = find_load(textbook, scenario, &outcome->fill);
    if (isinf(items))
        return false;
    outcome->inserted = (wide_count)round(items);
    outcome->estimated = scenario->source == LOAD_FILL || scenario->source == LOAD_BITS_SET;

    if (items > 0) {
        outcome->filter_rate = fmax(pow(outcome->fill, textbook->hashes), RATE_FLOOR);
        if (scenario->hash_bits)
            outcome->collision_rate = -expm1(-ldexp(items, -(int)scenario->hash_bits));
        outcome->rate = either_chance(outcome->filter_rate, outcome->collision_rate);
        suggest_hashes(textbook, items, outcome);
    }

    const double filters = (double)scenario->filters;
    outcome->any_filter_rate = at_least_once(outcome->rate, filters);
    outcome->per_filter_target = at_least_once(textbook_aim(textbook), 1 / filters);
    outcome->total_bytes = (wide_count)textbook->bytes * scenario->filters;
    outcome->wrong_share_of_lookups = whatif_wrong_lookups(outcome->rate, scenario->hit_share);
    outcome->wrong_share_of_maybes = whatif_wrong_maybes(outcome->rate, scenario->hit_share);
    outcome->exact_set_bytes = outcome->inserted * scenario->key_bytes;
    return true;
}
