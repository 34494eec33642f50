#include "answer/capacity.h"

#include "answer/requirement.h"
#include "answer/walk.h"
#include "maths/classic.h"
#include "maths/round_numbers.h"
#include "maths/search.h"
#include "maths/verdict.h"

#include <math.h>

#define ROUGH_DIGITS 2
#define TINY_ROOM_BITS 4096
#define TINIEST_ROOM_BITS 512 /* for a chart, which asks for many points */
#define TINY_ROOM_TARGET 0.1  /* at a looser one, even that room holds many */
#define UNEVEN_SHARE 0.2      /* how far rounding can move the most items, and at least how many */
#define UNEVEN_ITEMS 8

/* Counts here are in the split's steps: of several files, what each one holds. */
struct search {
    const struct question *question;
    const struct requirement *required;
    double room_bits; /* for that count: one filter's, or all of a table's */
    uint64_t limit;
    uint64_t grid;   /* the counts that step_is_too_many tries are multiples of this */
    bool minds_last; /* whether the rate of a table's last group counts */
};

static struct search search_of(const struct question *question, const struct requirement *required)
{
    const uint64_t shares = required->split.kind == SPLIT_TABLE ? 1 : required->split.filters;
    const uint64_t bytes = required->room_bytes / shares;
    return (struct search){ question, required,
                            required->setting.bits ? (double)required->setting.bits
                                                   : 8 * (double)bytes,
                            split_most_items(question) / split_step(question), .grid = 1 };
}

static struct requirement for_items(const struct search *search, uint64_t items)
{
    struct requirement changed =
        requirement_for(search->question, items * split_step(search->question));
    changed.room_bytes = search->required->room_bytes;
    changed.setting.bits = search->required->setting.bits;
    changed.split.rated_as_full = !search->minds_last;
    return changed;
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

static bool holds(const struct search *search, uint64_t items)
{
    const struct requirement trial = for_items(search, items);
    const double filters =
        trial.split.kind == SPLIT_TABLE ? split_in_full_filters(&trial.split) : 1;
    if (!could_reach(trial.setting.system, trial.split.each, search->room_bits / filters,
                     NEAR_MISS * trial.target))
        return false;
    struct outcome outcome = trial.setting.bits ? fit_to_capacity(&trial) : fit_smallest(&trial);
    /* Just above a floor, only a handful of keys are sure to meet the target. */
    if (outcome.filter.refusal && trial.setting.system->levels)
        outcome = fit_lowest_rate(&trial);
    return fit_will_do(&trial, &outcome);
}

static uint64_t rough_count(uint64_t position)
{
    return (uint64_t)round_number_at((int64_t)position, ROUGH_DIGITS);
}

static bool is_too_many(uint64_t position, const void *context)
{
    const struct search *search = context;
    return !holds(search, min_count(rough_count(position), search->limit));
}

/* Most sizes are nearly in proportion to the items. */
static double guess_items(const struct search *search)
{
    const struct requirement *required = search->required;
    const double usual = fmax(1, fmin(search->room_bits / classic_bits_per_item(required->target),
                                      (double)search->limit));
    const struct requirement trial = for_items(search, (uint64_t)usual);
    const struct outcome smallest = fit_smallest(&trial);
    const uint64_t bytes = fit_bytes(&trial, &smallest);
    return bytes ? usual * (double)required->room_bytes / (double)bytes : usual;
}

/* The size is the user's, and the textbook fills it just to the target. */
static uint64_t textbook_capacity(const struct requirement *required)
{
    const struct setting *setting = &required->setting;
    const unsigned hashes =
        setting->hashes ? setting->hashes : classic_hashes_for_rate(required->target);
    const uint64_t bits = setting->system->build(setting).bits;
    return bits ? classic_capacity(bits, required->target, hashes) : 0;
}

static uint64_t rough_position(double count)
{
    return (uint64_t)round_index_above(fmax(count, 1), ROUGH_DIGITS);
}

/* In a tiny filter the counts that do well lie scattered, but are few enough to try. */
static uint64_t try_each_count(const struct search *search, uint64_t known)
{
    const double bits = fmin(search->room_bits, TINY_ROOM_BITS);
    uint64_t items = min_count(
        search->limit, (uint64_t)fmin(bits / -log2(search->required->target) + 1, TINY_ROOM_BITS));
    while (items > known && !holds(search, items))
        items--;
    return max_count(items, known);
}

static bool step_is_too_many(uint64_t steps, const void *context)
{
    const struct search *search = context;
    return !holds(search, steps * search->grid);
}

/* The most items in whole steps of the slack, or else one if that fits. */
static uint64_t capacity_in_haste(struct search search, struct haste haste)
{
    const double limit = (double)search.limit;
    search.grid = (uint64_t)fmax(1, fmin(haste.slack, limit));
    const uint64_t guess = (uint64_t)fmin(haste.guess, limit) / search.grid + 1;
    const uint64_t steps =
        search_least(step_is_too_many, &search, 1, guess, search.limit / search.grid) - 1;
    if (steps == 0 && search.room_bits <= TINIEST_ROOM_BITS)
        return try_each_count(&search, 0);
    return steps ? steps * search.grid : search.grid > 1 && holds(&search, 1);
}

static uint64_t most_that_hold(const struct search *search, struct haste haste)
{
    const struct requirement *required = search->required;
    const uint64_t limit = search->limit;
    const bool may_all_fit = required->setting.bits || search->question->rows;
    if (limit == 0 || (may_all_fit && holds(search, limit)))
        return limit;
    if (haste.guess == 0)
        haste.guess = required->setting.bits ? (double)limit : guess_items(search);
    if (haste.slack > 0)
        return capacity_in_haste(*search, haste);
    const double tiny_bits = required->target <= TINY_ROOM_TARGET ? TINY_ROOM_BITS : 0;
    if (search->room_bits <= tiny_bits)
        return try_each_count(search, 0);
    const uint64_t end = search_least(is_too_many, search, 0, rough_position(haste.guess),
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
            (double)middle <= sure || ((double)middle < hopeless && holds(search, middle));
        *(fits ? &most : &too_many) = middle;
    }
    /* A room that is only just past tiny holds no fewer than a tiny one. */
    return search->room_bits <= 2 * tiny_bits ? try_each_count(search, most) : most;
}

/* A table's last group is at its worst just before it doubles, and can then spoil the mean. */
static uint64_t at_or_below(const struct search *search, uint64_t items)
{
    uint64_t enough = items;
    while (enough > 0 && !holds(search, enough)) {
        items = enough - 1;
        enough = items ? rough_count((uint64_t)round_index_below((double)items, ROUGH_DIGITS)) : 0;
    }
    return search_least(step_is_too_many, search, enough + 1, (enough + items) / 2, items) - 1;
}

uint64_t capacity_of_room(const struct question *question, const struct requirement *required,
                          struct haste haste)
{
    struct search search = search_of(question, required);
    const double step = (double)split_step(question);
    if (required->setting.bits)
        search.limit = min_count(search.limit, textbook_capacity(required));
    const uint64_t most =
        most_that_hold(&search, (struct haste){ haste.guess / step, haste.slack / step });
    search.minds_last = true;
    return split_step(question) *
           (required->split.kind == SPLIT_TABLE ? at_or_below(&search, most) : most);
}

static bool default_call_is_too_large(uint64_t items, const void *context)
{
    const struct requirement required = for_items(context, items);
    const struct outcome call = fit_default_call(&required);
    return call.filter.refusal || fit_bytes(&required, &call) > required.room_bytes;
}

uint64_t capacity_of_default_call(const struct question *question,
                                  const struct requirement *required)
{
    const struct search search = search_of(question, required);
    const double guess =
        fmin(search.room_bits / classic_bits_per_item(required->target), MAX_ITEMS);
    return split_step(question) *
           (search_least(default_call_is_too_large, &search, 1, (uint64_t)guess, search.limit) - 1);
}
