#include "answer/candidates.h"

#include "maths/round_numbers.h"

#include <math.h>

#define BITS_PER_KEY_DIGITS 3
#define CAPACITY_DIGITS 2
#define CAPACITIES_TRIED 16
#define FEWEST_TO_ADD_TO 32
#define LOOSEST_RATE 0.99
#define STRIDES_A_DECADE 14

static uint64_t position_of(const struct candidates *candidates, double value)
{
    if (candidates->knob == KNOB_RATE)
        return (uint64_t)-round_index_below(fmin(value, 0.999), candidates->digits);
    if (candidates->knob == KNOB_WHOLE_BITS_PER_KEY)
        return (uint64_t)ceil(value);
    return (uint64_t)round_index_above(fmax(value, 1), candidates->digits);
}

struct candidates candidates_of(const struct setting *base, int digits, double tightest)
{
    const struct system *system = base->system;
    const struct range accepted = system->accepted;
    if (system->takes == TAKES_SIZE)
        return (struct candidates){ *base, KNOB_SIZE, .first = base->bits, .last = MAX_BITS };

    struct candidates candidates = { *base, KNOB_RATE, .digits = digits };
    if (system->takes == TAKES_RATE) {
        candidates.first =
            position_of(&candidates, accepted.most > 0 ? accepted.most : LOOSEST_RATE);
        candidates.last =
            position_of(&candidates, round_up_to_digits(fmax(accepted.least, tightest), digits));
        return candidates;
    }
    candidates.knob =
        system->takes == TAKES_BITS_PER_KEY ? KNOB_BITS_PER_KEY : KNOB_WHOLE_BITS_PER_KEY;
    candidates.digits = BITS_PER_KEY_DIGITS;
    candidates.first = position_of(&candidates, accepted.least);
    candidates.last = position_of(&candidates, accepted.most);
    return candidates;
}

struct candidates candidates_enlarged(const struct setting *base)
{
    struct candidates candidates = { *base, KNOB_CAPACITY, .digits = CAPACITY_DIGITS };
    /* From 10 up, every number of two digits is whole. */
    candidates.first = position_of(&candidates, fmax((double)base->capacity + 1, 10));
    candidates.last = position_of(&candidates, MAX_ITEMS) + 1;
    return candidates;
}

/* An item more in the declared capacity costs next to nothing, and may make m odd. */
static struct setting with_odd_size(struct setting setting)
{
    const bool applies = setting.system->odd_below_bits && setting.capacity >= FEWEST_TO_ADD_TO;
    for (int tried = 0; applies && tried < CAPACITIES_TRIED; tried++) {
        struct setting larger = setting;
        larger.capacity += (uint64_t)tried;
        const uint64_t bits = setting.system->build(&larger).bits;
        if (bits == 0 || bits >= setting.system->odd_below_bits)
            break;
        if (bits % 2)
            return larger;
    }
    return setting;
}

struct setting candidate_at(const struct candidates *candidates, uint64_t position)
{
    struct setting setting = candidates->base;
    const struct range wasteful = setting.system->wasteful;
    switch (candidates->knob) {
    case KNOB_RATE:
        setting.rate = round_number_at(-(int64_t)position, candidates->digits);
        if (setting.rate >= wasteful.least && setting.rate <= wasteful.most)
            setting.rate = round_down_to_digits(wasteful.least, 2);
        break;
    case KNOB_BITS_PER_KEY:
        setting.bits_per_key = round_number_at((int64_t)position, candidates->digits);
        break;
    case KNOB_WHOLE_BITS_PER_KEY:
        setting.bits_per_key = (double)position;
        break;
    case KNOB_SIZE:
        setting.bits = position;
        break;
    case KNOB_CAPACITY:
        setting.capacity = (uint64_t)round_number_at((int64_t)position, candidates->digits);
    }
    return with_odd_size(setting);
}

uint64_t candidate_position(const struct candidates *candidates, const struct setting *setting)
{
    if (candidates->knob == KNOB_SIZE || candidates->knob == KNOB_CAPACITY)
        return candidates->first; /* these start from the setting */
    const double value = candidates->knob == KNOB_RATE ? setting->rate : setting->bits_per_key;
    return max_count(candidates->first,
                     min_count(position_of(candidates, value), candidates->last));
}

uint64_t candidates_stride(const struct candidates *candidates)
{
    if (candidates->knob == KNOB_SIZE)
        return candidates->first / STRIDES_A_DECADE + 1;
    return (uint64_t)round_numbers_per_decade(candidates->digits) / STRIDES_A_DECADE;
}

bool same_filter(const struct built_filter *a, const struct built_filter *b)
{
    return !a->refusal && !b->refusal && a->bits == b->bits && a->bytes == b->bytes &&
           a->hashes == b->hashes && a->buckets == b->buckets && a->parts.keys == b->parts.keys &&
           a->unsteady == b->unsteady;
}

/* Takes a rounding of the rate, down or else up, if that builds the same filter. */
static bool try_rounding(struct setting *setting, const struct built_filter *filter, double rate,
                         int digits)
{
    const int64_t below = round_index_below(rate, digits);
    for (int64_t index = below; index <= below + 1; index++) {
        struct setting other = *setting;
        other.rate = round_number_at(index, digits);
        if (!(other.rate < 1) || other.rate < setting->system->accepted.least)
            continue;
        const struct built_filter built = setting->system->build(&other);
        if (same_filter(&built, filter)) {
            *setting = other;
            return true;
        }
    }
    return false;
}

void setting_shorten_rate(struct setting *setting, int fewest, double hint)
{
    const struct built_filter filter = setting->system->build(setting);
    for (int digits = fewest; digits < 15 && !filter.refusal; digits++) {
        if ((hint > 0 && try_rounding(setting, &filter, hint, digits)) ||
            try_rounding(setting, &filter, setting->rate, digits))
            return;
    }
}
