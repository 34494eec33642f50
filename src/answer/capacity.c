#include "answer/capacity.h"

#include "answer/requirement.h"
#include "answer/walk.h"
#include "maths/classic.h"
#include "maths/round_numbers.h"
#include "maths/search.h"
#include "maths/verdict.h"

#include <float.h>
#include <math.h>

#define ROUGH_DIGITS 2
#define FEW_ITEMS 400 /* below which the counts that fit a room have gaps between them */
#define WIDEST_GAP 8
#define WIDEST_GAP_OF_A_STORE 100 /* where the keys alone fix the size */

/* Counts here are in the split's steps: of several files, what each one holds. */
struct search {
    const struct question *question;
    const struct requirement *required;
    double room_bits; /* for that count: one filter's, or all of a table's */
    uint64_t limit;
    double hopeless; /* no filter of any design holds more in that room */
    bool minds_last; /* whether the rate of a table's last group counts */
};

static struct search search_of(const struct question *question, const struct requirement *required)
{
    const uint64_t shares = required->split.kind == SPLIT_TABLE ? 1 : required->split.filters;
    const uint64_t bytes = required->room_bytes / shares;
    const double room_bits =
        required->setting.bits ? (double)required->setting.bits : 8 * (double)bytes;
    return (struct search){ question, required, room_bits,
                            .limit = split_most_items(question) / split_step(question),
                            .hopeless =
                                room_bits / fmax(-log2(NEAR_MISS * required->target), DBL_MIN) };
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
    if ((double)items > search->hopeless)
        return false;
    const struct requirement trial = for_items(search, items);
    const double filters =
        trial.split.kind == SPLIT_TABLE ? split_in_full_filters(&trial.split) : 1;
    if (!could_reach(trial.setting.system, trial.split.each, search->room_bits / filters,
                     NEAR_MISS * trial.target))
        return false;
    if (trial.setting.bits) {
        const struct outcome outcome = fit_to_capacity(&trial);
        return fit_will_do(&trial, &outcome);
    }
    if (trial.setting.system->under_load != FOLLOWS_THE_KEYS && trial.split.kind != SPLIT_TABLE)
        return !fit_any(&trial).filter.refusal;

    if (fit_any_near(&trial).filter.refusal)
        return false;
    if (!fit_any(&trial).filter.refusal)
        return true;

    /* Just above a floor, coming near is the most that any room can do, or saves much of it. */
    struct requirement roomy = trial;
    struct requirement smaller = trial;
    roomy.room_bytes = UNLIMITED_ROOM;
    smaller.room_bytes = (uint64_t)((double)trial.room_bytes / MUCH_LARGER);
    return fit_any(&roomy).filter.refusal || !fit_any_near(&smaller).filter.refusal;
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

/* Between a count that holds and one that does not. */
static uint64_t bisect(const struct search *search, uint64_t most, uint64_t too_many, double slack)
{
    while ((double)(too_many - most) > fmax(1, slack)) {
        const uint64_t middle = most + (too_many - most) / 2;
        *(holds(search, middle) ? &most : &too_many) = middle;
    }
    return most;
}

static uint64_t most_that_hold(const struct search *search, double slack)
{
    const struct requirement *required = search->required;
    const uint64_t limit = search->limit;
    const bool may_all_fit = required->setting.bits || search->question->rows;
    if (limit == 0 || (may_all_fit && holds(search, limit)))
        return limit;

    /* Halving the whole range tries the same counts in any room, so more room never gives fewer. */
    const uint64_t most = bisect(search, 0, limit + 1, slack);
    if (slack > 0 && most > 0)
        return most;
    const bool scatters = required->setting.system->under_load == FOLLOWS_THE_KEYS && slack == 0;
    const uint64_t last = min_count(most + (scatters ? WIDEST_GAP_OF_A_STORE : WIDEST_GAP),
                                    min_count(limit, FEW_ITEMS));
    for (uint64_t items = last; items > most; items--) {
        if (holds(search, items))
            return items;
    }
    return most;
}

/* A table's last group is at its worst just before it doubles, and can then spoil the mean. */
static uint64_t at_or_below(const struct search *search, uint64_t items, double slack)
{
    uint64_t enough = items;
    uint64_t too_many = items + 1;
    while (enough > 0 && !holds(search, enough)) {
        too_many = enough;
        enough = enough > 1 ? (uint64_t)round_down_to_digits((double)enough - 1, ROUGH_DIGITS) : 0;
    }
    return bisect(search, enough, too_many, slack);
}

uint64_t capacity_of_room(const struct question *question, const struct requirement *required,
                          double slack)
{
    struct search search = search_of(question, required);
    const double step = (double)split_step(question);
    if (required->setting.bits)
        search.limit = min_count(search.limit, textbook_capacity(required));
    const uint64_t most = most_that_hold(&search, slack / step);
    search.minds_last = true;
    return split_step(question) *
           (required->split.kind == SPLIT_TABLE ? at_or_below(&search, most, slack) : most);
}

static bool default_call_is_too_large(const struct search *search, uint64_t items)
{
    const struct requirement required = for_items(search, items);
    const struct outcome call = fit_default_call(&required);
    return call.filter.refusal || fit_bytes(&required, &call) > required.room_bytes;
}

uint64_t capacity_of_default_call(const struct question *question,
                                  const struct requirement *required, double slack)
{
    const struct search search = search_of(question, required);
    const double guess =
        fmin(search.room_bits / classic_bits_per_item(required->target), MAX_ITEMS);
    const uint64_t near_enough = (uint64_t)fmin(slack / (double)split_step(question), MAX_ITEMS);
    struct bracket bracket = bracket_of(1, (uint64_t)guess, search.limit, near_enough + 1);
    while (bracket.end - bracket.low > (bracket.low > 1 ? near_enough : 0))
        bracket_narrow(&bracket, default_call_is_too_large(&search, bracket.probe));
    return split_step(question) * (bracket.low - 1);
}
