/* From a capacity and a target to a setting. */
#include "answer/fit.h"

#include "answer/candidates.h"
#include "maths/classic.h"
#include "maths/textbook.h"
#include "systems/outcome.h"

#include <math.h>

#define MOST_PLAIN_DIGITS 4  /* a rate with more was computed, not typed */
#define WORTH_ENLARGING 1.25 /* growth in bytes from which a larger capacity may be cheaper */
#define TIE (1 + 1e-12)

bool outcome_serves(const struct outcome *outcome, double target)
{
    return !outcome->filter.refusal && !outcome->filter.unsteady && !outcome->rejects &&
           (target == 0 || outcome->modelled.rate <= target * NEAR_MISS);
}

bool outcome_meets(const struct outcome *outcome, double goal)
{
    return outcome_serves(outcome, 0) && outcome->modelled.at_most <= goal * TIE;
}

/* One walk from a setting toward larger filters. */
struct walk {
    struct setting setting;
    struct scale scale;
    uint64_t items;
    double goal;
    struct outcome latest; /* neighbouring settings often build the same filter */
    double lowest;         /* of the rates met on the way */
};

/* A refusal or a cap ends a walk as surely as success. */
static bool ends_walk(struct walk *walk, const struct setting *setting)
{
    const struct built_filter filter = setting->system->build(setting);
    if (filter.refusal)
        return !filter.too_small;
    if (!same_filter(&filter, &walk->latest.filter) || filter.hashes == 0) {
        walk->latest = outcome_holding(setting, &filter, walk->items);
        walk->lowest = fmin(walk->lowest, walk->latest.modelled.at_most);
    }
    return filter.capped || outcome_meets(&walk->latest, walk->goal);
}

static bool position_ends_walk(uint64_t position, const void *context)
{
    struct walk *walk = *(struct walk *const *)context;
    struct setting setting = walk->setting;
    scale_turn(&walk->scale, position, &setting);
    return ends_walk(walk, &setting);
}

static bool capacity_ends_walk(uint64_t position, const void *context)
{
    struct walk *walk = *(struct walk *const *)context;
    struct setting setting = walk->setting;
    setting.capacity = round_count_at(position);
    return ends_walk(walk, &setting);
}

static bool size_ends_walk(uint64_t bits, const void *context)
{
    struct walk *walk = *(struct walk *const *)context;
    struct setting setting = walk->setting;
    setting.bits = bits;
    return ends_walk(walk, &setting);
}

static struct outcome tighten(struct walk *walk)
{
    const struct scale *scale = &walk->scale;
    const enum takes takes = scale->system->takes;
    uint64_t position = scale_position(scale, &walk->setting);
    if (takes == TAKES_WHOLE_BITS_PER_KEY) {
        /* More bits bring more hashes, which can make it worse: try each. */
        for (position = scale->first;
             position < scale->last && !position_ends_walk(position, &walk);)
            position++;
    } else {
        position =
            search_least(position_ends_walk, &walk, takes == TAKES_RATE ? position : scale->first,
                         position, scale->last);
    }
    struct setting setting = walk->setting;
    scale_turn(scale, min_count(position, scale->last), &setting);
    return outcome_at(&setting, walk->items);
}

static struct outcome enlarge(struct walk *walk)
{
    const uint64_t first = round_count_position_above(walk->setting.capacity);
    struct setting setting = walk->setting;
    setting.capacity = round_count_at(search_least(capacity_ends_walk, &walk, first, first,
                                                   round_count_position_above(MAX_ITEMS)));
    return outcome_at(&setting, walk->items);
}

static struct outcome add_bits(struct walk *walk)
{
    struct setting *setting = &walk->setting;
    setting->system->choose_size(setting, walk->goal, true);
    if (setting->bits <= MAX_BITS)
        setting->bits = search_least(size_ends_walk, &walk, setting->bits, setting->bits, MAX_BITS);
    return outcome_at(setting, walk->items);
}

static struct setting setting_for_target(const struct need *need)
{
    struct setting setting = need->setting;
    if (setting.system->takes == TAKES_RATE) {
        setting.rate = need->target;
    } else if (setting.system->takes == TAKES_SIZE) {
        setting.system->choose_size(&setting, need->target, false);
    } else {
        setting.bits_per_key =
            fmin(ceil(classic_bits_per_item(need->target)), setting.system->accepted.most);
    }
    return setting;
}

/* The nearest that the system accepts. */
static struct setting accepted_setting(const struct need *need)
{
    const struct system *system = need->setting.system;
    struct setting setting = system->takes == TAKES_SIZE ? need->setting : setting_for_target(need);
    setting.capacity = max_count(setting.capacity, system->least_capacity);
    if (system->takes == TAKES_RATE) {
        setting.rate = fmax(setting.rate, system->accepted.least);
        if (system->accepted.most > 0)
            setting.rate = fmin(setting.rate, system->accepted.most);
    }
    return setting;
}

static struct walk walk_for(const struct need *need, double goal)
{
    struct walk walk = { .setting = accepted_setting(need),
                         .items = need->setting.capacity,
                         .goal = goal,
                         .latest.filter.refusal = "",
                         .lowest = 1 };
    if (need->setting.system->takes != TAKES_SIZE)
        walk.scale = scale_of(need->setting.system, 2, TIGHTEST_MEND);
    return walk;
}

static struct outcome walk_to_goal(struct walk *walk, const struct outcome *plain)
{
    const struct system *system = walk->setting.system;
    if (system->takes == TAKES_SIZE)
        return add_bits(walk);
    const struct outcome tightened = tighten(walk);

    /* A floor falls slowly with the rate asked, and quickly with the load. */
    const bool has_floor = plain->modelled.estimated || tightened.modelled.estimated;
    if (!has_floor || !system_can_enlarge(system) ||
        (outcome_meets(&tightened, walk->goal) &&
         (double)tightened.total_bytes <= WORTH_ENLARGING * (double)plain->total_bytes))
        return tightened;
    const struct outcome enlarged = enlarge(walk);
    const bool smaller =
        !outcome_meets(&tightened, walk->goal) || enlarged.total_bytes < tightened.total_bytes;
    return outcome_meets(&enlarged, walk->goal) && smaller ? enlarged : tightened;
}

struct outcome fit_plain(const struct need *need, bool default_call)
{
    if (need->setting.system->takes == TAKES_BITS_PER_KEY) {
        struct walk walk = walk_for(need, need->target);
        return tighten(&walk);
    }
    struct setting setting = setting_for_target(need);
    setting.default_call = default_call;
    if (setting.rate > 0 && cut_to_digits(setting.rate, MOST_PLAIN_DIGITS, false) != setting.rate)
        setting_shorten_rate(&setting, 3, 0);
    return outcome_at(&setting, setting.capacity);
}

/* With `settle`, a setting within 5% of the target will do if none meets it. */
static bool mend(const struct need *need, const struct outcome *plain, bool settle,
                 struct outcome *mended)
{
    struct walk walk = walk_for(need, need->target);
    if (walk.setting.system->takes == TAKES_RATE &&
        (plain->filter.refusal || plain->setting.default_call)) {
        *mended = outcome_at(&walk.setting, walk.items);
        if (settle ? outcome_serves(mended, need->target) : outcome_meets(mended, need->target))
            return true;
    }
    *mended = walk_to_goal(&walk, plain);
    if (outcome_meets(mended, walk.goal) || !settle || walk.lowest > need->target * NEAR_MISS)
        return outcome_meets(mended, walk.goal);
    walk = walk_for(need, fmin(need->target * NEAR_MISS, nextafter(1, 0)));
    *mended = walk_to_goal(&walk, plain);
    return outcome_meets(mended, walk.goal);
}

bool fit_mend(const struct need *need, const struct outcome *plain, struct outcome *mended)
{
    return mend(need, plain, false, mended);
}

struct outcome fit_target(const struct need *need)
{
    const struct outcome plain = fit_plain(need, false);
    struct outcome mended;
    if (outcome_serves(&plain, need->target) || need->setting.system->takes == TAKES_BITS_PER_KEY)
        return plain;
    return mend(need, &plain, true, &mended) ? mended : plain;
}

struct outcome fit_given(const struct need *need)
{
    struct setting setting = need->setting;
    if (setting.system->takes == TAKES_WHOLE_BITS_PER_KEY)
        setting.bits_per_key = floor(setting.bits_per_key);
    if (setting.system->takes == TAKES_SIZE && !setting.hashes)
        setting.hashes = classic_auto_hashes((double)setting.capacity, (double)setting.bits);
    return outcome_at(&setting, setting.capacity);
}
