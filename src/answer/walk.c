#include "answer/walk.h"

#include "maths/classic.h"
#include "maths/search.h"
#include "systems/outcome.h"
#include "systems/probing/probing.h"

#include <limits.h>
#include <math.h>

#define TIE (1 + 1e-12)
#define TINY_BITS 2048 /* below this, padding lets one size have many numbers of hashes */
#define WORSE_HASHES_TRIED 2
#define SMALLER_SIZES_TRIED 4

struct walk {
    const struct candidates *candidates;
    struct goal goal;    /* a rate of 0 for none */
    uint64_t most_bytes; /* of all the filters */
    unsigned most_hashes;
    uint64_t position;
    struct outcome here; /* at that position, after a step back */
};

bool outcome_reaches(const struct outcome *outcome, struct goal goal)
{
    if (outcome->filter.refusal || outcome->filter.unsteady || outcome->rejects)
        return false;
    const struct modelled_rate mean = split_mean_rate(goal.split, outcome);
    const struct modelled_rate full = outcome->modelled;
    return (goal.surely ? fmax(mean.at_most, full.at_most) : fmax(mean.rate, full.rate)) <=
           goal.rate * TIE;
}

bool could_reach(const struct system *system, uint64_t items, double bits, double rate)
{
    return system->has_no_fill ||
           (classic_ideal_rate((double)items, bits) <= rate * TIE &&
            classic_collision_rate((double)items, system->probing->key_bits) <= rate);
}

static bool is_too_large(const struct walk *walk, const struct setting *setting,
                         const struct built_filter *filter)
{
    if (filter->refusal)
        return !filter->too_small;
    return filter->capped || filter->hashes > walk->most_hashes ||
           (walk->most_bytes < UINT64_MAX &&
            split_bytes(walk->goal.split, setting, filter->bytes) > walk->most_bytes);
}

enum standing { FALLS_SHORT, REACHES, TOO_LARGE };

struct step {
    enum standing standing;
    bool fits; /* the goal's room */
};

static struct step step_to(const struct walk *walk, uint64_t position)
{
    const struct goal goal = walk->goal;
    const struct setting setting = candidate_at(walk->candidates, position);
    const struct built_filter filter = setting.system->build(&setting);
    if (is_too_large(walk, &setting, &filter))
        return (struct step){ TOO_LARGE, false };
    const bool fits =
        goal.room_bytes && split_bytes(goal.split, &setting, filter.bytes) <= goal.room_bytes;
    const uint64_t items = goal.split->each;
    const double bits = 8 * (double)filter.bytes;
    /* Cutting an array into parts cannot better it. */
    if (goal.rate == 0 || !could_reach(setting.system, items, bits, goal.rate) ||
        (filter.parts.keys && classic_ideal_rate((double)items, bits) > goal.rate * TIE))
        return (struct step){ FALLS_SHORT, fits };
    const struct outcome outcome = outcome_holding(&setting, &filter, items);
    return (struct step){ outcome_reaches(&outcome, goal) ? REACHES : FALLS_SHORT, fits };
}

/* The first candidate up to `last` that does not fall short, or else last + 1.  The search assumes
 * that no later one would.  Whole bits per key are few, and bring hashes that can make it worse, so
 * there each is tried for a rate.  The goal's room can stop the search but never steers it, so that
 * what is found in one room is found in any larger. */
static uint64_t find_end(const struct walk *walk, uint64_t guess, uint64_t last, uint64_t stride)
{
    const bool tries_each =
        walk->candidates->knob == KNOB_WHOLE_BITS_PER_KEY && walk->goal.rate > 0;
    struct bracket bracket = bracket_of(walk->candidates->first, guess, last, stride);
    while (bracket.low < bracket.end) {
        bracket.probe = tries_each ? bracket.low : bracket.probe;
        const struct step step = step_to(walk, bracket.probe);
        if (walk->goal.room_bytes && step.standing == (step.fits ? REACHES : FALLS_SHORT))
            return bracket.probe;
        bracket_narrow(&bracket, step.standing != FALLS_SHORT);
    }
    return bracket.end;
}

static struct outcome outcome_at_position(const struct walk *walk, uint64_t position)
{
    const struct setting setting = candidate_at(walk->candidates, position);
    return outcome_at(&setting, walk->goal.split->each);
}

/* To the tightest of the earlier candidates that is not too large.  False if there is none. */
static bool step_back(struct walk *walk, uint64_t guess)
{
    const uint64_t first = walk->candidates->first;
    if (walk->position > first)
        walk->position = find_end(walk, guess, walk->position - 1, 1);
    if (walk->position == first)
        return false;
    walk->here = outcome_at_position(walk, --walk->position);
    return !walk->here.filter.refusal;
}

static void keep_better(struct outcome *best, const struct walk *walk)
{
    const struct outcome *looser = &walk->here;
    const struct split *split = walk->goal.split;
    const double rate = split_mean_rate(split, looser).rate;
    const double to_beat = split_mean_rate(split, best).rate;
    const bool is_better =
        rate < to_beat || (rate == to_beat && looser->total_bytes <= best->total_bytes);
    if (!looser->filter.unsteady && (best->filter.unsteady || is_better))
        *best = *looser;
}

/* A k that was rounded up, or that suits a size before its padding, can be too many.  Returns the
 * position to which it went back; an earlier call went to `searched_to`. */
static uint64_t try_fewer_hashes(struct walk walk, struct outcome *best, uint64_t searched_to)
{
    const uint64_t bytes = walk.here.total_bytes;
    /* Under a floor the rate can stay level over many steps before it falls. */
    const int patience = walk.here.total_bits >= TINY_BITS ? 0
                         : walk.here.modelled.estimated    ? INT_MAX
                                                           : WORSE_HASHES_TRIED;
    for (int worse = 0; worse <= patience && walk.here.filter.hashes > 1;) {
        const double before = walk.here.modelled.rate;
        struct setting guess = walk.here.setting;
        guess.rate = fmin(2 * guess.rate, 0.5); /* about what one hash fewer gives */
        walk.most_hashes = walk.here.filter.hashes - 1;
        if (!step_back(&walk, candidate_position(walk.candidates, &guess)))
            break;
        worse = walk.here.modelled.rate <= before ? 0 : worse + 1;
        keep_better(best, &walk);
        if (walk.here.total_bytes != bytes && (worse > 0 || patience > 0))
            break;
        if (patience == 0 && walk.position > searched_to)
            return searched_to; /* it would go the same way again */
    }
    return walk.position;
}

/* The largest filter is not always the best: a smaller may have fewer hashes, or kinder factors. */
static struct outcome best_from_here(struct walk *walk)
{
    struct outcome best = walk->here;
    if (walk->candidates->knob == KNOB_WHOLE_BITS_PER_KEY) {
        while (step_back(walk, walk->position) &&
               could_reach(best.setting.system, best.items, 8 * (double)walk->here.total_bytes,
                           best.modelled.rate))
            keep_better(&best, walk);
        return best;
    }
    uint64_t searched_to = UINT64_MAX;
    for (int tried = 0;; tried++) {
        if (!best.setting.system->fixed_hashes)
            searched_to = try_fewer_hashes(*walk, &best, searched_to);
        const bool depends_on_luck = best.filter.unsteady || best.modelled.estimated;
        walk->most_bytes =
            split_bytes(walk->goal.split, &walk->here.setting, walk->here.total_bytes) - 1;
        if (!depends_on_luck || tried == SMALLER_SIZES_TRIED || walk->here.total_bytes == 0 ||
            !step_back(walk, walk->position))
            return best;
        keep_better(&best, walk);
    }
}

struct outcome walk_to_goal(const struct candidates *candidates, struct goal goal)
{
    const struct walk walk = { candidates, goal, UINT64_MAX, .most_hashes = UINT_MAX };
    const uint64_t end =
        find_end(&walk, candidate_position(candidates, &candidates->base), candidates->last,
                 goal.room_bytes ? candidates_stride(candidates) : 1);
    return outcome_at_position(&walk, min_count(end, candidates->last));
}

struct outcome walk_to_room(const struct candidates *candidates, const struct split *split,
                            uint64_t room_bytes)
{
    struct walk walk = {
        candidates, { .split = split }, .most_bytes = room_bytes, .most_hashes = UINT_MAX
    };
    walk.position =
        find_end(&walk, candidate_position(candidates, &candidates->base), candidates->last, 1);
    return step_back(&walk, walk.position) ? best_from_here(&walk)
                                           : outcome_at_position(&walk, candidates->first);
}
