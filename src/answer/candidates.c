#include "answer/candidates.h"

#include <math.h>

/* The numbers of `digits` digits, counted from 1: with two, 1.0 is 0, 9.9 is 89, and 0.99 is -1. */
static int64_t per_decade(int digits)
{
    return 9 * (int64_t)decimal_value(1, digits - 1);
}

static double number_at(int64_t index, int digits)
{
    const int64_t each = per_decade(digits);
    const int64_t decade = (index - (index < 0 ? each - 1 : 0)) / each;
    const int64_t whole = each / 9 + index - decade * each;
    return decimal_value((double)whole, (int)decade + 1 - digits);
}

/* Of the greatest such number that is at most the value. */
static int64_t index_below(double value, int digits)
{
    const int64_t each = per_decade(digits);
    const int decade = (int)floor(log10(value));
    int64_t index = decade * each - each / 9 + llround(decimal_value(value, digits - 1 - decade));
    while (number_at(index, digits) > value)
        index--;
    return index;
}

static int64_t index_above(double value, int digits)
{
    const int64_t below = index_below(value, digits);
    return below + (number_at(below, digits) < value);
}

double cut_to_digits(double value, int digits, bool up)
{
    return number_at(up ? index_above(value, digits) : index_below(value, digits), digits);
}

uint64_t round_count_position_above(uint64_t count)
{
    return (uint64_t)index_below(fmax((double)count, 9.9), 2) + 1;
}

uint64_t round_count_at(uint64_t position)
{
    return (uint64_t)number_at((int64_t)position, 2);
}

static uint64_t position_of(const struct scale *scale, double value)
{
    switch (scale->system->takes) {
    case TAKES_WHOLE_BITS_PER_KEY:
        return (uint64_t)ceil(value);
    case TAKES_BITS_PER_KEY:
        return (uint64_t)index_above(fmax(value, 1), scale->digits);
    default:
        return (uint64_t)-index_below(fmin(value, 0.999), scale->digits);
    }
}

struct scale scale_of(const struct system *system, int digits, double tightest)
{
    const struct range accepted = system->accepted;
    struct scale scale = { system, system->takes == TAKES_RATE ? digits : 3, 0, 0 };
    if (system->takes == TAKES_RATE) {
        scale.first = position_of(&scale, accepted.most > 0 ? accepted.most : 0.99);
        scale.last =
            position_of(&scale, cut_to_digits(fmax(accepted.least, tightest), digits, true));
    } else {
        scale.first = position_of(&scale, accepted.least);
        scale.last = position_of(&scale, accepted.most);
    }
    return scale;
}

uint64_t scale_position(const struct scale *scale, const struct setting *setting)
{
    const double value = scale->system->takes == TAKES_RATE ? setting->rate : setting->bits_per_key;
    return max_count(scale->first, min_count(position_of(scale, value), scale->last));
}

void scale_turn(const struct scale *scale, uint64_t position, struct setting *setting)
{
    const struct range wasteful = scale->system->wasteful;
    if (scale->system->takes == TAKES_WHOLE_BITS_PER_KEY) {
        setting->bits_per_key = (double)position;
    } else if (scale->system->takes == TAKES_BITS_PER_KEY) {
        setting->bits_per_key = number_at((int64_t)position, scale->digits);
    } else {
        setting->rate = number_at(-(int64_t)position, scale->digits);
        if (setting->rate >= wasteful.least && setting->rate <= wasteful.most)
            setting->rate = cut_to_digits(wasteful.least, 2, false);
    }
}

bool same_filter(const struct built_filter *a, const struct built_filter *b)
{
    return !a->refusal && !b->refusal && a->bits == b->bits && a->bytes == b->bytes &&
           a->hashes == b->hashes && a->buckets == b->buckets && a->part_keys == b->part_keys &&
           a->unsteady == b->unsteady;
}

static bool try_rate(struct setting *setting, const struct built_filter *filter, double rate)
{
    struct setting other = *setting;
    other.rate = rate;
    if (!(rate < 1) || rate < setting->system->accepted.least)
        return false;
    const struct built_filter built = setting->system->build(&other);
    if (same_filter(&built, filter))
        *setting = other;
    return same_filter(&built, filter);
}

void setting_shorten_rate(struct setting *setting, int fewest, double hint)
{
    const struct built_filter filter = setting->system->build(setting);
    const double rate = setting->rate;
    for (int digits = fewest; digits < 15 && !filter.refusal; digits++) {
        if (hint > 0 && (try_rate(setting, &filter, cut_to_digits(hint, digits, false)) ||
                         try_rate(setting, &filter, cut_to_digits(hint, digits, true))))
            return;
        if (try_rate(setting, &filter, cut_to_digits(rate, digits, false)) ||
            try_rate(setting, &filter, cut_to_digits(rate, digits, true)))
            return;
    }
}
