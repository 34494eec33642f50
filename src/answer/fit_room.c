/* From a capacity and a memory to the setting with the lowest rate. */
#include "answer/fit.h"

#include "answer/candidates.h"
#include "maths/classic.h"
#include "maths/search.h"
#include "systems/outcome.h"

#include <limits.h>
#include <math.h>

#define SMALLER_SIZES_TRIED 2
#define WORSE_STEPS_TRIED 2
#define TINY_BITS 2048
#define FACTORS_MATTER_BITS (UINT64_C(1) << 32)

/* A walk down a scale, and the largest filter that is wanted from its next step. */
struct descent {
    struct setting setting;
    struct scale scale;
    uint64_t items;
    uint64_t most_bytes;
    unsigned most_hashes;
    uint64_t end; /* the first position that is known to be too tight */
    struct outcome latest;
};

static bool is_too_tight(uint64_t position, const void *context)
{
    const struct descent *descent = context;
    struct setting setting = descent->setting;
    scale_turn(&descent->scale, position, &setting);
    const struct built_filter filter = setting.system->build(&setting);
    if (filter.refusal)
        return !filter.too_small;
    return filter.capped || filter.bytes > descent->most_bytes ||
           filter.hashes > descent->most_hashes;
}

/* To the tightest setting that is wanted, if there is one. */
static bool descend(struct descent *descent, uint64_t guess)
{
    const uint64_t first = descent->scale.first;
    if (descent->end > first)
        descent->end = search_least(is_too_tight, descent, first, guess, descent->end - 1);
    if (descent->end == first)
        return false;
    struct setting setting = descent->setting;
    scale_turn(&descent->scale, --descent->end, &setting);
    descent->latest = outcome_at(&setting, descent->items);
    return !descent->latest.filter.refusal;
}

static void keep_better(struct outcome *best, const struct outcome *looser)
{
    if (!looser->filter.unsteady &&
        (best->filter.unsteady || looser->modelled.rate <= best->modelled.rate))
        *best = *looser;
}

/* A k that was rounded up, or that suits a size before its padding, can be too many. */
static void try_fewer_hashes(struct descent descent, struct outcome *best)
{
    /* Under a floor the rate can stay level over many steps before it falls. */
    const int patience = descent.latest.total_bits >= TINY_BITS ? 0
                         : descent.latest.modelled.estimated    ? INT_MAX
                                                                : WORSE_STEPS_TRIED;
    const uint64_t bytes = descent.latest.total_bytes;
    for (int worse = 0; worse <= patience && descent.latest.filter.hashes > 1;) {
        const double before = descent.latest.modelled.rate;
        descent.most_hashes = descent.latest.filter.hashes - 1;
        /* One hash fewer is about twice the rate. */
        struct setting looser = descent.latest.setting;
        looser.rate = fmin(2 * looser.rate, 0.5);
        if (!descend(&descent,
                     looser.rate > 0 ? scale_position(&descent.scale, &looser) : descent.end))
            return;
        worse = descent.latest.modelled.rate <= before ? 0 : worse + 1;
        keep_better(best, &descent.latest);
        if (descent.latest.total_bytes != bytes && (worse > 0 || patience > 0))
            return;
    }
}

/* A smaller size can do better too, if it has kinder factors. */
static struct outcome best_from(struct descent descent)
{
    const struct system *system = descent.setting.system;
    struct outcome best = descent.latest;
    if (system->takes == TAKES_WHOLE_BITS_PER_KEY) {
        while (descend(&descent, descent.end))
            keep_better(&best, &descent.latest);
        return best;
    }
    for (int tried = 0;; tried++) {
        if (!system->fixed_hashes)
            try_fewer_hashes(descent, &best);
        const bool doubtful = best.filter.unsteady ||
                              (best.modelled.estimated && best.total_bits < FACTORS_MATTER_BITS);
        descent.most_bytes = descent.latest.total_bytes - 1;
        if (!doubtful || tried == SMALLER_SIZES_TRIED || descent.latest.total_bytes == 0 ||
            !descend(&descent, descent.end))
            return best;
        keep_better(&best, &descent.latest);
    }
}

static struct outcome with_round_rate(const struct outcome *best, uint64_t items)
{
    struct setting setting = best->setting;
    setting_shorten_rate(&setting, 1, fmax(best->modelled.rate, MIN_TARGET));

    /* A filter of the size that the default gives most likely is the default's. */
    struct setting usual = setting;
    usual.rate = setting.system->usual_rate;
    const bool is_usual =
        usual.rate > 0 && setting.system->build(&usual).bytes == best->total_bytes;
    return outcome_at(is_usual ? &usual : &setting, items);
}

/* The first step, to the tightest setting that fits the room. */
static bool begin_descent(struct descent *descent, const struct need *need, int digits,
                          double tightest)
{
    const struct system *system = need->setting.system;
    *descent = (struct descent){ .setting = need->setting,
                                 .scale = scale_of(system, digits, tightest),
                                 .items = need->setting.capacity,
                                 .most_bytes = need->room_bytes,
                                 .most_hashes = UINT_MAX };
    descent->setting.capacity = max_count(descent->items, system->least_capacity);
    descent->end = descent->scale.last + 1;
    const double bits_each = 8 * (double)need->room_bytes / (double)descent->setting.capacity;
    const struct setting by_formula = { .rate = fmax(classic_ideal_rate(1, bits_each), tightest),
                                        .bits_per_key = fmin(bits_each, system->accepted.most) };
    return descend(descent, scale_position(&descent->scale, &by_formula));
}

struct outcome fit_room(const struct need *need)
{
    struct descent descent;
    if (!begin_descent(&descent, need, 3, MIN_TARGET)) {
        scale_turn(&descent.scale, descent.scale.first, &descent.setting);
        return outcome_at(&descent.setting, descent.items);
    }
    const struct outcome best = best_from(descent);
    return need->setting.system->takes == TAKES_RATE ? with_round_rate(&best, descent.items) : best;
}

static bool capacity_is_too_large(uint64_t position, const void *context)
{
    const struct need *need = context;
    struct setting setting = need->setting;
    setting.capacity = round_count_at(position);
    const struct built_filter filter = setting.system->build(&setting);
    return filter.refusal || filter.bytes > need->room_bytes;
}

static bool largest_capacity_meets(const struct need *need, const struct outcome *plain)
{
    struct need enlarged = *need;
    enlarged.setting = plain->setting;
    const uint64_t first = round_count_position_above(need->setting.capacity);
    const uint64_t end = search_least(capacity_is_too_large, &enlarged, first, first,
                                      round_count_position_above(MAX_ITEMS));
    enlarged.setting.capacity = round_count_at(end - 1);
    const struct outcome outcome = outcome_at(&enlarged.setting, need->setting.capacity);
    return end > first && outcome_meets(&outcome, need->target);
}

bool fit_could_mend(const struct need *need, const struct outcome *plain)
{
    const struct system *system = need->setting.system;
    struct descent descent;
    bool descending = begin_descent(&descent, need, 2, TIGHTEST_MEND);
    while (descending && !outcome_meets(&descent.latest, need->target)) {
        /* A tiny filter can do better with fewer bits a key, though never better than the ideal. */
        const double ideal =
            classic_ideal_rate((double)descent.items, 8 * (double)descent.latest.total_bytes);
        const bool may_do_better = system->takes == TAKES_WHOLE_BITS_PER_KEY &&
                                   descent.latest.filter.bits < TINY_BITS && ideal < need->target;
        descending = may_do_better && descend(&descent, descent.end);
    }
    return descending || (plain && plain->modelled.estimated && system_can_enlarge(system) &&
                          largest_capacity_meets(need, plain));
}
