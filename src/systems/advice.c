#include "systems/advice.h"

#include "maths/classic.h"
#include "maths/numeric.h"

#include <math.h>

/* Settings are tried at two significant digits: 90 of them to a decade. */
#define RUNGS_PER_DECADE 90
#define TIGHTEST_RUNG (UINT64_C(40) * RUNGS_PER_DECADE)
#define LARGEST_CAPACITY_RUNG (UINT64_C(14) * RUNGS_PER_DECADE)

struct trial {
    struct setting setting;
    uint64_t inserted;
    double target;
    uint64_t budget_bytes;
};

static bool meets(const struct deployment *deployment, double target)
{
    return !deployment->filter.refusal && !deployment->overflows && deployment->rate <= target;
}

/* Searches move toward larger filters, so a refusal or a cap ends one as surely as success. */
static bool settles(const struct trial *trial, const struct setting *setting)
{
    const struct deployment deployment = deploy(setting, trial->inserted);
    return deployment.filter.refusal || deployment.filter.capped ||
           meets(&deployment, trial->target);
}

static double steps_per_bit(const struct system *system)
{
    return system->whole_bits_per_key ? 1 : 1000;
}

static uint64_t most_steps(const struct system *system)
{
    return system->whole_bits_per_key ? INT32_MAX : 100000;
}

static double textbook_bits_per_key(double target)
{
    return ceil(classic_bits_per_item(target));
}

/* The least bits per key that pass, in the system's steps, or one step past its most. */
static uint64_t least_steps(search_test *passes, const struct trial *trial)
{
    const double per_bit = steps_per_bit(trial->setting.system);
    const uint64_t most = most_steps(trial->setting.system);
    const double guess = textbook_bits_per_key(trial->target) * per_bit;
    return passes(most, trial)
               ? search_least(passes, trial, (uint64_t)per_bit, (uint64_t)guess, most)
               : most + 1;
}

static bool bits_per_key_settle(uint64_t steps, const void *context)
{
    const struct trial *trial = context;
    struct setting setting = trial->setting;
    setting.knob = (double)steps / steps_per_bit(setting.system);
    return settles(trial, &setting);
}

/* The least bits per key that meet the target, or else what the textbook would take. */
static struct deployment least_bits_per_key(const struct system *system, uint64_t items,
                                            double target)
{
    const struct trial trial = { { system, items, 0, 0 }, items, target, 0 };
    const uint64_t steps = min_count(least_steps(bits_per_key_settle, &trial), most_steps(system));
    struct setting setting = { system, items, (double)steps / steps_per_bit(system), 0 };
    const struct deployment least = deploy(&setting, items);
    if (meets(&least, target) || !system->whole_bits_per_key)
        return least;
    setting.knob = textbook_bits_per_key(target);
    return deploy(&setting, items);
}

static uint64_t items_held(const struct usage *usage)
{
    return usage->inserted ? usage->inserted : usage->textbook->items;
}

static struct deployment deploy_as_planned(const struct system *system, const struct usage *usage)
{
    const struct textbook *textbook = usage->textbook;
    struct setting setting = { system, textbook->items, textbook_aim(textbook), usage->growth };
    if (system->sized_by == BY_BITS_PER_KEY) {
        if (textbook->request.solved == SOLVED_MEMORY)
            return least_bits_per_key(system, textbook->items, textbook_aim(textbook));
        const double given = textbook->request.bits_per_item > 0 ? textbook->request.bits_per_item
                                                                 : textbook->bits_per_item;
        /* A figure that we derived is cut to the thousandths that RocksDB reads. */
        const double per_bit = steps_per_bit(system);
        setting.knob =
            textbook->request.bits_per_item > 0 && !system->whole_bits_per_key
                ? given
                : precise_floor(precise_times(precise_meant(given), precise_of(per_bit))).high /
                      per_bit;
    }
    return deploy(&setting, items_held(usage));
}

struct assessment advice_assess(const struct system *system, const struct usage *usage)
{
    const struct deployment deployment = deploy_as_planned(system, usage);
    const bool fails = deployment.filter.refusal || deployment.overflows;
    return (struct assessment){
        deployment,
        fails ? VERDICT_MISSED : verdict_of(deployment.rate, textbook_aim(usage->textbook)),
        textbook_has_budget(usage->textbook) && deployment.total_bytes > usage->textbook->bytes,
    };
}

/* Rungs 0, 1, 2, ... are 0.99, 0.98, 0.97, ... 0.10, 0.099, ... */
static double rate_at_rung(uint64_t rung)
{
    return decimal_value(99 - (int)(rung % RUNGS_PER_DECADE), -2 - (int)(rung / RUNGS_PER_DECADE));
}

static bool rung_is_within(uint64_t rung, const void *rate)
{
    return rate_at_rung(rung) <= *(const double *)rate;
}

static bool rate_rung_settles(uint64_t rung, const void *context)
{
    const struct trial *trial = context;
    struct setting setting = trial->setting;
    setting.knob = rate_at_rung(rung);
    return settles(trial, &setting);
}

/* Rungs 0, 1, 2, ... are 10, 11, 12, ... 99, 100, 110, ... */
static uint64_t capacity_at_rung(uint64_t rung)
{
    return (uint64_t)decimal_value(10 + (int)(rung % RUNGS_PER_DECADE),
                                   (int)(rung / RUNGS_PER_DECADE));
}

static bool capacity_rung_settles(uint64_t rung, const void *context)
{
    const struct trial *trial = context;
    struct setting setting = trial->setting;
    setting.items = capacity_at_rung(rung);
    return setting.items > trial->setting.items && settles(trial, &setting);
}

static bool tighten(const struct trial *trial, struct deployment *mended)
{
    struct setting setting = trial->setting;
    const uint64_t first = search_least(rung_is_within, &setting.knob, 0, 0, TIGHTEST_RUNG);
    setting.knob =
        rate_at_rung(search_least(rate_rung_settles, trial, first, first, TIGHTEST_RUNG));
    *mended = deploy(&setting, trial->inserted);
    return meets(mended, trial->target);
}

static bool enlarge(const struct trial *trial, struct deployment *mended)
{
    struct setting setting = trial->setting;
    setting.items =
        capacity_at_rung(search_least(capacity_rung_settles, trial, 0, 0, LARGEST_CAPACITY_RUNG));
    *mended = deploy(&setting, trial->inserted);
    return meets(mended, trial->target);
}

static bool mend(const struct system *system, const struct usage *usage, struct deployment *mended)
{
    const double target = textbook_aim(usage->textbook);
    if (system->sized_by == BY_BITS_PER_KEY) {
        *mended = least_bits_per_key(system, usage->textbook->items, target);
        return meets(mended, target);
    }

    /* Start from a setting that the system accepts, with room for all the items. */
    struct trial trial = {
        { system, usage->textbook->items, target, usage->growth }, items_held(usage), target, 0
    };
    const bool declares = system->sized_by == BY_CAPACITY;
    if (declares && (!system->chain || usage->growth == 1))
        trial.setting.items = max_count(trial.setting.items, trial.inserted);
    trial.setting.items = max_count(trial.setting.items, system->min_capacity);
    if (system->size(trial.setting.items, target).refusal)
        trial.setting.knob = fmin(target, 0.25);

    *mended = deploy(&trial.setting, trial.inserted);
    return meets(mended, target) || tighten(&trial, mended) ||
           (declares && enlarge(&trial, mended));
}

bool advice_mend(const struct system *system, const struct usage *usage, struct deployment *mended)
{
    return mend(system, usage, mended) ||
           (system->roomier && mend(system_find(system->roomier), usage, mended));
}

static bool capacity_is_over_budget(uint64_t items, const void *context)
{
    const struct trial *trial = context;
    const struct system *system = trial->setting.system;
    const struct built filter =
        system->size(max_count(items, system->min_capacity), trial->setting.knob);
    return filter.refusal || filter.capped || filter.bytes > trial->budget_bytes;
}

/* The largest n whose filter, at the trial's knob, is within the budget. */
static uint64_t capacity_in_budget(const struct trial *trial)
{
    const double knob = trial->setting.knob;
    const double bits_each =
        trial->setting.system->sized_by == BY_BITS_PER_KEY ? knob : classic_bits_per_item(knob);
    const double guess = fmin(8 * (double)trial->budget_bytes / bits_each, (double)MAX_ITEMS);
    return search_least(capacity_is_over_budget, trial, 1, (uint64_t)guess, MAX_ITEMS) - 1;
}

static double rate_under_load(uint64_t items, const void *setting)
{
    return deploy(setting, items).rate;
}

static double rate_when_sized_for(uint64_t items, const void *context)
{
    struct setting setting = *(const struct setting *)context;
    setting.items = items;
    return rate_under_load(items, &setting);
}

static struct setting fill_budget(struct trial trial, uint64_t steps)
{
    trial.setting.knob = (double)steps / steps_per_bit(trial.setting.system);
    trial.setting.items = capacity_in_budget(&trial);
    return trial.setting;
}

static bool full_budget_settles(uint64_t steps, const void *context)
{
    const struct trial *trial = context;
    const struct setting setting = fill_budget(*trial, steps);
    return setting.items == 0 || rate_under_load(setting.items, &setting) <= trial->target;
}

/* The budget is filled at the least bits per key that will do.  One step less may still hold
 * more, short of filling it, where the rate rises with the number of keys. */
static uint64_t keys_that_fit(const struct trial *trial)
{
    const struct system *system = trial->setting.system;
    const uint64_t steps = least_steps(full_budget_settles, trial);
    const uint64_t filled = steps <= most_steps(system) ? fill_budget(*trial, steps).items : 0;
    if ((double)steps == steps_per_bit(system))
        return filled;
    const struct setting leaner = fill_budget(*trial, steps - 1);
    if (filled > 0 && rate_when_sized_for(filled + 1, &leaner) > trial->target)
        return filled;
    return max_count(
        filled, search_crossing(rate_when_sized_for, &leaner, trial->target, leaner.items) - 1);
}

uint64_t advice_items_that_fit(const struct system *system, const struct textbook *textbook)
{
    const double target = textbook->request.target;
    struct trial trial = { { system, 0, target, 0 }, 0, target, textbook->bytes };
    if (system->sized_by == BY_BITS_PER_KEY)
        return keys_that_fit(&trial);

    const uint64_t items = capacity_in_budget(&trial);
    if (items == 0)
        return 0;
    trial.setting.items = max_count(items, system->min_capacity);
    trial.inserted = items;
    if (verdict_of(deploy(&trial.setting, items).rate, target) != VERDICT_MISSED)
        return items;

    /* The largest filter misses when full: load it less, or ask for a tighter rate. */
    if (system->sized_by == BY_CAPACITY)
        return search_crossing(rate_under_load, &trial.setting, target, items) - 1;
    struct deployment mended;
    if (!tighten(&trial, &mended))
        return 0;
    trial.setting = mended.setting;
    return min_count(items, capacity_in_budget(&trial));
}
