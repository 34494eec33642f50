#include "answer/capacity.h"

#include "answer/walk.h"
#include "maths/classic.h"
#include "maths/round_numbers.h"
#include "maths/search.h"
#include "maths/verdict.h"
#include "systems/outcome.h"

#include <math.h>

#define ROUGH_DIGITS 2
#define TINY_ROOM_BITS 4096
#define TINIEST_ROOM_BITS 512 /* for a chart, which asks for many points */
#define TINY_ROOM_TARGET 0.1  /* at a looser one, even that room holds many */
#define UNEVEN_SHARE 0.2      /* how far rounding can move the most items, and at least how many */
#define UNEVEN_ITEMS 8

static struct requirement for_items(const struct requirement *required, uint64_t items)
{
    struct requirement changed = *required;
    changed.setting.capacity = items;
    return changed;
}

static double room_bits(const struct requirement *required)
{
    return required->setting.bits ? (double)required->setting.bits
                                  : 8 * (double)required->room_bytes;
}

struct outcome fit_to_capacity(const struct requirement *required)
{
    if (!required->setting.bits)
        return fit_target(required);
    /* The textbook takes k from the target here, and the capacity from that k. */
    struct requirement textbook = *required;
    if (!textbook.setting.hashes)
        textbook.setting.hashes = classic_hashes_for_rate(required->target);
    const struct outcome usual = fit_given(&textbook);
    return fit_will_do(required, &usual) ? usual : fit_given(required);
}

static bool holds(const struct requirement *required, uint64_t items)
{
    const struct requirement trial = for_items(required, items);
    if (!could_reach(trial.setting.system, items, room_bits(&trial), NEAR_MISS * trial.target))
        return false;
    const struct outcome outcome =
        trial.setting.bits ? fit_to_capacity(&trial) : fit_smallest(&trial);
    return fit_will_do(&trial, &outcome);
}

static uint64_t rough_count(uint64_t position)
{
    return (uint64_t)round_number_at((int64_t)position, ROUGH_DIGITS);
}

static bool is_too_many(uint64_t position, const void *context)
{
    return !holds(context, rough_count(position));
}

/* Most sizes are nearly in proportion to the items. */
static double guess_items(const struct requirement *required)
{
    const double usual =
        fmax(1, fmin(room_bits(required) / classic_bits_per_item(required->target), MAX_ITEMS));
    const struct requirement trial = for_items(required, (uint64_t)usual);
    const uint64_t bytes = fit_smallest(&trial).total_bytes;
    return bytes ? usual * (double)required->room_bytes / (double)bytes : usual;
}

/* The size is the user's, and the textbook fills it just to the target. */
static uint64_t textbook_capacity(const struct requirement *required)
{
    const struct setting *setting = &required->setting;
    const unsigned hashes =
        setting->hashes ? setting->hashes : classic_hashes_for_rate(required->target);
    const uint64_t bits = setting->system->build(setting).bits;
    return bits ? min_count(classic_capacity(bits, required->target, hashes), MAX_ITEMS) : 0;
}

static uint64_t rough_position(double count)
{
    return (uint64_t)round_index_above(fmax(count, 1), ROUGH_DIGITS);
}

/* In a tiny filter the counts that do well lie scattered, but are few enough to try. */
static uint64_t try_each_count(const struct requirement *required, uint64_t limit)
{
    uint64_t items = min_count(
        limit, (uint64_t)fmin(room_bits(required) / -log2(required->target) + 1, TINY_ROOM_BITS));
    while (items > 0 && !holds(required, items))
        items--;
    return items;
}

struct grid {
    const struct requirement *required;
    uint64_t step;
};

static bool step_is_too_many(uint64_t steps, const void *context)
{
    const struct grid *grid = context;
    return !holds(grid->required, steps * grid->step);
}

/* The most items in whole steps of the slack, or else one if that fits. */
static uint64_t capacity_in_haste(const struct requirement *required, uint64_t limit,
                                  struct haste haste)
{
    const struct grid grid = { required, (uint64_t)fmax(1, fmin(haste.slack, (double)limit)) };
    const uint64_t guess = (uint64_t)fmin(haste.guess, (double)limit) / grid.step + 1;
    const uint64_t steps = search_least(step_is_too_many, &grid, 1, guess, limit / grid.step) - 1;
    if (steps == 0 && room_bits(required) <= TINIEST_ROOM_BITS)
        return try_each_count(required, limit);
    return steps ? steps * grid.step : grid.step > 1 && holds(required, 1);
}

uint64_t capacity_of_room(const struct requirement *required, struct haste haste)
{
    const uint64_t limit = required->setting.bits ? textbook_capacity(required) : MAX_ITEMS;
    if (limit == 0 || (required->setting.bits && holds(required, limit)))
        return limit;
    if (haste.guess == 0)
        haste.guess = required->setting.bits ? (double)limit : guess_items(required);
    if (haste.slack > 0)
        return capacity_in_haste(required, limit, haste);
    if (room_bits(required) <= TINY_ROOM_BITS && required->target <= TINY_ROOM_TARGET)
        return try_each_count(required, limit);
    const uint64_t end = search_least(is_too_many, required, 0, rough_position(haste.guess),
                                      rough_position((double)limit));
    const double margin = UNEVEN_SHARE * (double)rough_count(end) + UNEVEN_ITEMS;
    const double sure = (end ? (double)rough_count(end - 1) : 0) - margin;
    const double hopeless = (double)rough_count(end) + margin;

    /* Near the end, one item more can do better by its rounding.  Halving the whole range, and not
     * only this part of it, tries the same counts in any room, so more room never gives fewer. */
    uint64_t most = 0;
    for (uint64_t too_many = limit + 1; too_many - most > 1;) {
        const uint64_t middle = most + (too_many - most) / 2;
        const bool fits =
            (double)middle <= sure || ((double)middle < hopeless && holds(required, middle));
        *(fits ? &most : &too_many) = middle;
    }
    return most;
}

static bool default_call_is_too_large(uint64_t items, const void *context)
{
    const struct requirement required = for_items(context, items);
    const struct outcome call = fit_default_call(&required);
    return call.filter.refusal || call.total_bytes > required.room_bytes;
}

uint64_t capacity_of_default_call(const struct requirement *required)
{
    const double guess = room_bits(required) / classic_bits_per_item(required->target);
    return search_least(default_call_is_too_large, required, 1, (uint64_t)fmin(guess, MAX_ITEMS),
                        MAX_ITEMS) -
           1;
}
