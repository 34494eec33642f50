#include "model/ladder.h"

#include "maths/numeric.h"

#include <math.h>

#define RUNGS_TO_HALF 90 /* 1e-30 to 0.5 */
#define RATE_RUNGS (RUNGS_TO_HALF + 3)
#define HIT_SHARE_RUNGS (6 * 3 + 3 + 2)

static const int one_two_five[] = { 1, 2, 5 };

static long double count_rung(int index)
{
    return decimal_value(one_two_five[index % 3], index / 3);
}

static long double load_rung(int index)
{
    static const int tenths[] = { 10, 12, 15, 20, 30, 50, 70 };
    return floor(decimal_value(tenths[index % 7], index / 7 - 1));
}

static long double unit_rung(int index)
{
    return index + 1;
}

static long double per_item_rung(int index)
{
    return index ? index : 0.5;
}

static long double binary_rung(int index)
{
    return index ? ldexpl(index % 2 ? 2 : 3, (index - 1) / 2) : 1;
}

static long double width_rung(int index)
{
    return index < 8 ? 8 * (index + 1) : 128;
}

static long double rate_rung(int index)
{
    static const double loose[] = { 0.9, 0.99, 0.999 };
    return index < RUNGS_TO_HALF ? decimal_value(one_two_five[index % 3], index / 3 - 30)
                                 : loose[index - RUNGS_TO_HALF];
}

static long double hit_share_rung(int index)
{
    if (index == 0 || index == HIT_SHARE_RUNGS - 1)
        return index > 0;
    return rate_rung(RATE_RUNGS - (HIT_SHARE_RUNGS - 1) + index);
}

static long double fill_rung(int index)
{
    return decimal_value(min_int(5 * index, 99), -2);
}

const struct ladder ladder_counts = { count_rung, 3 * 18 + 1, false };
const struct ladder ladder_loads = { load_rung, 7 * 18 + 1, false };
const struct ladder ladder_units = { unit_rung, MAX_HASHES, false };
const struct ladder ladder_per_item = { per_item_rung, 1001, true };
const struct ladder ladder_binary = { binary_rung, 2 * 62, false };
const struct ladder ladder_widths = { width_rung, 9, false };
const struct ladder ladder_rates = { rate_rung, RATE_RUNGS, true };
const struct ladder ladder_hit_share = { hit_share_rung, HIT_SHARE_RUNGS, true };
const struct ladder ladder_fills = { fill_rung, 21, true };

/* The index of the first rung that is at least `value`, or the number of rungs. */
static int rung_reaching(const struct ladder *ladder, long double value)
{
    int low = 0;
    int high = ladder->rungs;
    while (low < high) {
        const int middle = (low + high) / 2;
        if (ladder->rung(middle) < value)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static long double next_rung(const struct ladder *ladder, long double from, int direction)
{
    int index = rung_reaching(ladder, from) - (direction < 0);
    while (direction > 0 && index < ladder->rungs && ladder->rung(index) <= from)
        index++;
    return index >= 0 && index < ladder->rungs ? ladder->rung(index) : from;
}

static long double tenfold(const struct ladder *ladder, long double from, int direction,
                           long double least, long double most)
{
    const long double to = ladder->fractional
                               ? decimal_value(decimal_meant((double)from), direction)
                           : direction > 0 ? from * 10
                                           : roundl(from / 10);
    if (to == from)
        return next_rung(ladder, from, direction);
    /* Where the limit is no round value, as 100% is not a rate, stop at the last rung. */
    if (to > most)
        return fmaxl(from,
                     fminl(most, ladder->fractional ? ladder->rung(ladder->rungs - 1) : most));
    return fmaxl(to, least);
}

long double ladder_step(const struct ladder *ladder, struct anchors *anchors, long double from,
                        struct stride stride, long double least, long double most)
{
    const int direction = stride.direction;
    long double to = stride.tenfold ? tenfold(ladder, from, direction, least, most)
                                    : fmaxl(least, fminl(next_rung(ladder, from, direction), most));

    const long double known[] = { anchors->first, anchors->latest };
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (known[i] == 0 || (known[i] - from) * direction <= 0)
            continue;
        if (stride.tenfold ? tenfold(ladder, known[i], -direction, least, most) == from
                           : to == from || (to - known[i]) * direction > 0)
            to = known[i];
    }

    if (to == from)
        return to;
    const int index = rung_reaching(ladder, from);
    const bool on_ladder = index < ladder->rungs && ladder->rung(index) == from;
    if (anchors->first == 0)
        anchors->first = from;
    else if (stride.tenfold || (!on_ladder && from != anchors->first))
        anchors->latest = from;
    return to;
}
