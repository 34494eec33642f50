#include "answer/fit.h"

#include "answer/walk.h"
#include "maths/classic.h"
#include "maths/round_numbers.h"
#include "maths/search.h"
#include "maths/verdict.h"
#include "systems/outcome.h"

#include <math.h>

#define MOST_TYPED_DIGITS 4 /* a rate with more was computed */
#define CORRECTED_DIGITS 2
#define ROOM_DIGITS 3
#define TIGHTEST_CORRECTION 1e-40
#define FAR_FROM_IDEAL 2 /* times its rate */

/* The rate that the filter itself may have, for it to give `rate` with the hash's collisions. */
static double allowed_rate(const struct requirement *required, double rate)
{
    const double collisions =
        classic_collision_rate((double)required->setting.capacity, required->hash_bits);
    return collisions < rate ? (rate - collisions) / (1 - collisions) : 0;
}

static struct goal sure_goal(const struct requirement *required)
{
    return (struct goal){ allowed_rate(required, required->target), .surely = true,
                          &required->split };
}

static struct goal near_goal(const struct requirement *required)
{
    const double near = fmin(required->target * NEAR_MISS, nextafter(1, 0));
    return (struct goal){ required->target > 0 ? allowed_rate(required, near) : 1, .surely = false,
                          &required->split };
}

static bool comes_near(const struct requirement *required, const struct outcome *outcome)
{
    return outcome_reaches(outcome, near_goal(required));
}

uint64_t fit_bytes(const struct requirement *required, const struct outcome *outcome)
{
    return split_bytes(&required->split, &outcome->setting, outcome->total_bytes);
}

bool fit_will_do(const struct requirement *required, const struct outcome *outcome)
{
    return fit_bytes(required, outcome) <= required->room_bytes && comes_near(required, outcome);
}

static struct setting setting_for(const struct requirement *required, double rate, bool surely)
{
    struct setting setting = required->setting;
    const struct system *system = setting.system;
    if (system->takes == TAKES_RATE)
        setting.rate = rate;
    else if (system->takes == TAKES_SIZE)
        system->choose_size(&setting, rate, surely);
    else
        setting.bits_per_key = fmin(ceil(classic_bits_per_item(rate)), system->accepted.most);
    return setting;
}

/* The nearest that the system does not refuse outright. */
static struct setting accepted(struct setting setting)
{
    const struct system *system = setting.system;
    setting.capacity = max_count(setting.capacity, system->least_capacity);
    if (system->takes == TAKES_RATE) {
        setting.rate = fmax(setting.rate, system->accepted.least);
        if (system->accepted.most > 0)
            setting.rate = fmin(setting.rate, system->accepted.most);
    }
    return setting;
}

/* The smallest filter that reaches the goal, of those that differ from the call in one value.  With
 * `any_setting` it may be looser than the call, and has a digit more. */
static struct outcome corrected(const struct requirement *required, struct goal goal,
                                bool any_setting)
{
    const uint64_t items = required->setting.capacity;
    const struct setting call = accepted(setting_for(required, goal.rate, true));
    if (call.bits > MAX_BITS)
        return outcome_at(&call, items);
    struct candidates candidates =
        candidates_of(&call, any_setting ? ROOM_DIGITS : CORRECTED_DIGITS, TIGHTEST_CORRECTION);
    const uint64_t start = candidate_position(&candidates, &call);
    if (candidates.knob == KNOB_RATE && !any_setting)
        candidates.first = start;
    const struct outcome tightened = walk_to_goal(&candidates, goal);
    const bool reached = outcome_reaches(&tightened, goal);
    const bool is_cheap =
        reached && (goal.room_bytes ? fit_bytes(required, &tightened) <= goal.room_bytes
                                    : (double)tightened.total_bytes <=
                                          MUCH_LARGER * (double)call.system->build(&call).bytes);
    if (is_cheap || !system_can_enlarge(call.system))
        return tightened;

    /* A floor falls slowly with the rate asked, and quickly with the load. */
    const struct setting rounded = candidate_at(&candidates, start);
    if (!tightened.modelled.estimated && !outcome_at(&rounded, items).modelled.estimated)
        return tightened;
    candidates = candidates_enlarged(call.rate == required->target ? &call : &rounded);
    const struct outcome enlarged = walk_to_goal(&candidates, goal);
    const bool is_better = outcome_reaches(&enlarged, goal) &&
                           (!reached || enlarged.total_bytes < tightened.total_bytes);
    return is_better ? enlarged : tightened;
}

static struct outcome call_for_target(const struct requirement *required, bool other_defaults)
{
    /* There is no obvious fraction of a bit to ask for; and a generation needs no room to grow. */
    const struct system *system = required->setting.system;
    if (system->takes == TAKES_BITS_PER_KEY ||
        (system->chain && required->split.kind == SPLIT_WINDOW))
        return corrected(required,
                         (struct goal){ required->target, .surely = true, &required->split }, true);
    struct setting setting = setting_for(required, required->target, false);
    setting.default_call = other_defaults;
    if (setting.rate > 0 && round_down_to_digits(setting.rate, MOST_TYPED_DIGITS) != setting.rate)
        setting_shorten_rate(&setting, ROOM_DIGITS, 0);
    return outcome_at(&setting, setting.capacity);
}

struct outcome fit_default_call(const struct requirement *required)
{
    return call_for_target(required, true);
}

static bool is_wasteful(const struct outcome *call)
{
    const struct range wasteful = call->setting.system->wasteful;
    return wasteful.most > 0 && call->setting.rate >= wasteful.least &&
           call->setting.rate <= wasteful.most;
}

/* The filter with the lowest rate of all.  Each point of a chart asks for it, for the same keys.
 * Only the main thread solves, so there is no lock. */
static struct outcome best_in_any_room(struct setting setting)
{
    static struct setting best;
    const uint64_t items = setting.capacity;
    if (best.system != setting.system || best.capacity != items) {
        const struct requirement alone = { { setting.system, .capacity = items },
                                           { SPLIT_FILES, 1, items, items, .holders = 1 },
                                           .room_bytes = UNLIMITED_ROOM };
        best = fit_room(&alone).setting;
    }
    setting.rate = best.rate;
    setting.bits_per_key = best.bits_per_key;
    return outcome_at(&setting, items);
}

/* Where few keys fix a filter's size, the settings that do well lie scattered, and a walk from the
 * call can pass them all.  The one with the lowest rate shows whether there are any. */
static struct outcome corrected_to_near(const struct requirement *required)
{
    const struct system *system = required->setting.system;
    const struct outcome near = corrected(required, near_goal(required), true);
    const bool is_scattered = system->under_load == FOLLOWS_THE_KEYS &&
                              system->takes != TAKES_WHOLE_BITS_PER_KEY &&
                              required->setting.capacity < ITEMS_PAST_PADDING;
    return is_scattered && !comes_near(required, &near) ? best_in_any_room(required->setting)
                                                        : near;
}

static struct outcome fit_in_any_room(const struct requirement *required)
{
    const struct outcome call = call_for_target(required, false);
    if (comes_near(required, &call) && !is_wasteful(&call))
        return call;
    if (call.filter.refusal && call.setting.system->takes == TAKES_RATE) {
        const struct setting setting = accepted(call.setting);
        const struct outcome nearest = outcome_at(&setting, required->setting.capacity);
        if (comes_near(required, &nearest))
            return nearest;
    }
    if (near_goal(required).rate == 0)
        return call;
    const struct outcome near = corrected_to_near(required);
    const bool is_hopeless =
        !comes_near(required, &near) && call.setting.system->takes != TAKES_RATE;
    const struct goal goal = sure_goal(required);
    const struct outcome sure =
        goal.rate > 0 && !is_hopeless ? corrected(required, goal, false) : near;
    if (outcome_reaches(&sure, goal))
        return sure;
    if (!comes_near(required, &near))
        return call.filter.refusal && sure.filter.refusal ? sure : call;
    /* The 5% are spent only as far as they save much memory. */
    struct requirement modest = *required;
    modest.room_bytes =
        (uint64_t)fmin(MUCH_LARGER * (double)fit_bytes(required, &near), (double)MAX_BITS);
    const struct outcome best = fit_room(&modest);
    return comes_near(required, &best) && best.modelled.rate < near.modelled.rate ? best : near;
}

/* `best` is the best in the room at the true capacity. */
static struct outcome with_any_capacity(const struct requirement *required, struct outcome best)
{
    const double bits = 8 * (double)required->room_bytes / split_in_full_filters(&required->split);
    const bool is_on_a_floor =
        best.modelled.estimated &&
        best.modelled.rate >
            FAR_FROM_IDEAL * classic_ideal_rate((double)required->split.each, bits);
    if (!is_on_a_floor || !system_can_enlarge(best.setting.system))
        return best;
    /* A lower rate would add hashes, which do not lower a floor.  More items add only room. */
    struct setting base = required->setting;
    base.rate = round_down_to_digits(fmax(best.modelled.rate, MIN_TARGET), 1);
    base = accepted(base);
    const struct candidates candidates = candidates_enlarged(&base);
    const struct outcome enlarged =
        walk_to_room(&candidates, &required->split, required->room_bytes);
    const bool is_better = !enlarged.filter.refusal && !enlarged.filter.unsteady &&
                           fit_bytes(required, &enlarged) <= required->room_bytes &&
                           enlarged.modelled.rate < best.modelled.rate;
    return is_better ? enlarged : best;
}

struct outcome fit_target(const struct requirement *required)
{
    const struct outcome usual = fit_in_any_room(required);
    if (required->room_bytes == UNLIMITED_ROOM || fit_will_do(required, &usual))
        return usual;
    const struct outcome best = fit_room(required);
    if (fit_will_do(required, &best))
        return best;
    /* Where the factors of m matter, a lucky size may lie well within the room. */
    struct outcome lucky = fit_any(required);
    if (lucky.filter.refusal)
        lucky = fit_any_near(required);
    if (lucky.filter.refusal)
        lucky = with_any_capacity(required, best);
    return fit_will_do(required, &lucky) ? lucky : usual;
}

static struct outcome any_in_room(const struct requirement *required, struct goal goal)
{
    const struct outcome call = call_for_target(required, false);
    if (fit_will_do(required, &call))
        return call;
    goal.room_bytes = required->room_bytes;
    const struct outcome found = goal.rate > 0 ? corrected(required, goal, true) : call;
    return outcome_reaches(&found, goal) && fit_will_do(required, &found)
               ? found
               : outcome_refused(&call.setting, "no setting meets the target");
}

struct outcome fit_any(const struct requirement *required)
{
    return any_in_room(required, sure_goal(required));
}

struct outcome fit_any_near(const struct requirement *required)
{
    return any_in_room(required, near_goal(required));
}

struct outcome fit_lowest_rate(const struct requirement *required)
{
    const struct split *split = &required->split;
    if (required->setting.system->takes == TAKES_SIZE) {
        struct requirement whole_room = *required;
        whole_room.setting.bits =
            8 * min_count(required->room_bytes / split->filters, MAX_BITS / 8);
        return fit_given(&whole_room);
    }
    struct setting guess = accepted(required->setting);
    const double bits_each =
        8 * (double)required->room_bytes / split_in_full_filters(split) / (double)guess.capacity;
    if (guess.system->takes == TAKES_RATE)
        guess.rate = fmax(classic_ideal_rate(1, bits_each), MIN_TARGET);
    else
        guess.bits_per_key = fmin(bits_each, guess.system->accepted.most);
    const struct candidates candidates = candidates_of(&guess, ROOM_DIGITS, MIN_TARGET);
    return walk_to_room(&candidates, split, required->room_bytes);
}

struct setting fit_shortened(const struct outcome *outcome)
{
    struct setting setting = outcome->setting;
    setting_shorten_rate(&setting, 1, fmax(outcome->modelled.rate, MIN_TARGET));
    return setting;
}

struct outcome fit_room(const struct requirement *required)
{
    const struct outcome best = fit_lowest_rate(required);
    struct setting setting = best.setting;
    if (setting.system->takes != TAKES_RATE || best.filter.refusal)
        return best;

    /* A filter of the size that the system's default gives most likely is the default's. */
    if (setting.system->usual_rate > 0) {
        setting.rate = setting.system->usual_rate;
        const struct outcome usual = outcome_at(&setting, required->setting.capacity);
        const bool meets = required->target == 0 || outcome_reaches(&usual, sure_goal(required));
        if (usual.total_bytes == best.total_bytes && meets)
            return usual;
    }
    setting = fit_shortened(&best);
    const struct outcome shortened = outcome_at(&setting, required->setting.capacity);
    return fit_bytes(required, &shortened) == fit_bytes(required, &best) ? shortened : best;
}

struct outcome fit_room_with_any_capacity(const struct requirement *required)
{
    return with_any_capacity(required, fit_room(required));
}

struct outcome fit_given(const struct requirement *required)
{
    struct setting setting = required->setting;
    if (setting.system->takes == TAKES_WHOLE_BITS_PER_KEY)
        setting.bits_per_key = floor(setting.bits_per_key);
    if (setting.system->takes != TAKES_SIZE || setting.hashes)
        return outcome_at(&setting, setting.capacity);

    setting.hashes = classic_auto_hashes((double)setting.capacity, (double)setting.bits);
    const struct outcome usual = outcome_at(&setting, setting.capacity);
    if (usual.filter.refusal || comes_near(required, &usual))
        return usual;
    setting.hashes = fit_best_hashes(&usual, setting.capacity);
    const struct outcome best = outcome_at(&setting, setting.capacity);
    return comes_near(required, &best) ? best : usual;
}

struct modelled_rate outcome_rate_with_hashes(const struct outcome *outcome, uint64_t items,
                                              unsigned hashes)
{
    struct built_filter filter = outcome->filter;
    filter.hashes = hashes;
    return outcome_holding(&outcome->setting, &filter, items).modelled;
}

struct trial {
    const struct outcome *outcome;
    uint64_t items;
};

static double rate_with_hashes(unsigned hashes, const void *context)
{
    const struct trial *trial = context;
    return outcome_rate_with_hashes(trial->outcome, trial->items, hashes).rate;
}

unsigned fit_best_hashes(const struct outcome *outcome, uint64_t items)
{
    const struct trial trial = { outcome, items };
    const unsigned guess = classic_auto_hashes((double)items, (double)outcome->filter.bits);
    return search_best_hashes(rate_with_hashes, &trial, 1, guess, MAX_HASHES);
}
