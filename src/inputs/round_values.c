#include "inputs/round_values.h"

#include "maths/numeric.h"

#include <math.h>

#define STEPS_TO_HALF 90 /* 1e-30 to 0.5 */
#define RATE_STEPS (STEPS_TO_HALF + 3)
#define HIT_SHARE_STEPS (6 * 3 + 3 + 2)

static const int one_two_five[] = { 1, 2, 5 };

static double count_step(int index)
{
    return decimal_value(one_two_five[index % 3], index / 3);
}

static double load_step(int index)
{
    static const int tenths[] = { 10, 12, 15, 20, 30, 50, 70 };
    return floor(decimal_value(tenths[index % 7], index / 7 - 1));
}

static double number_step(int index)
{
    return index;
}

static double per_item_step(int index)
{
    return index ? index : 0.5;
}

static double binary_step(int index)
{
    return index ? ldexp(index % 2 ? 2 : 3, (index - 1) / 2) : 1;
}

static double width_step(int index)
{
    return index < 8 ? 8 * (index + 1) : 128;
}

static double rate_step(int index)
{
    static const double loose[] = { 0.9, 0.99, 0.999 };
    return index < STEPS_TO_HALF ? decimal_value(one_two_five[index % 3], index / 3 - 30)
                                 : loose[index - STEPS_TO_HALF];
}

static double hit_share_step(int index)
{
    if (index == 0 || index == HIT_SHARE_STEPS - 1)
        return index > 0;
    return rate_step(RATE_STEPS - (HIT_SHARE_STEPS - 1) + index);
}

static double fill_step(int index)
{
    return decimal_value(min_int(5 * index, 99), -2);
}

const struct round_values round_counts = { count_step, 3 * 18 + 1, false };
const struct round_values round_loads = { load_step, 7 * 18 + 1, false };
const struct round_values round_numbers = { number_step, 1000001, false };
const struct round_values round_per_item = { per_item_step, 1001, true };
const struct round_values round_binary = { binary_step, 2 * 62, false };
const struct round_values round_widths = { width_step, 9, false };
const struct round_values round_rates = { rate_step, RATE_STEPS, true };
const struct round_values round_hit_shares = { hit_share_step, HIT_SHARE_STEPS, true };
const struct round_values round_fills = { fill_step, 21, true };

/* The index of the first step that is at least `value`, or the number of steps. */
static int step_reaching(const struct round_values *values, double value)
{
    int low = 0;
    int high = values->steps;
    while (low < high) {
        const int middle = (low + high) / 2;
        if (values->step(middle) < value)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static double next_step(const struct round_values *values, double from, int direction)
{
    int index = step_reaching(values, from) - (direction < 0);
    while (direction > 0 && index < values->steps && values->step(index) <= from)
        index++;
    return index >= 0 && index < values->steps ? values->step(index) : from;
}

static double tenfold(const struct round_values *values, double from, int direction, double least,
                      double most)
{
    const double to = values->fractional ? precise_scaled(precise_meant(from), direction).high
                      : direction > 0    ? from * 10
                                         : round(from / 10);
    if (to == from)
        return next_step(values, from, direction);
    /* Where the limit is no round value, as 100% is not a rate, stop at the last step. */
    if (to > most)
        return fmax(from, fmin(most, values->fractional ? values->step(values->steps - 1) : most));
    return fmax(to, least);
}

struct value round_step(const struct round_values *values, struct anchors *anchors,
                        struct value from, struct stride stride, double least, double most)
{
    const int direction = stride.direction;
    const double start = value_number(from);
    const double end = stride.tenfold
                           ? tenfold(values, start, direction, least, most)
                           : fmax(least, fmin(next_step(values, start, direction), most));
    struct value to = values->fractional ? value_of_share(end) : value_of_count((uint64_t)end);

    const struct value known[] = { anchors->first, anchors->latest };
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        const double anchor = value_number(known[i]);
        if (!known[i].given || (anchor - start) * direction <= 0)
            continue;
        if (stride.tenfold
                ? tenfold(values, anchor, -direction, least, most) == start
                : value_number(to) == start || (value_number(to) - anchor) * direction > 0)
            to = known[i];
    }

    if (value_number(to) == start)
        return from;
    const int index = step_reaching(values, start);
    const bool is_round = index < values->steps && values->step(index) == start;
    if (!anchors->first.given)
        anchors->first = from;
    else if (stride.tenfold || (!is_round && start != value_number(anchors->first)))
        anchors->latest = from;
    to.per_item = from.per_item;
    return to;
}
