#include "systems/outcome.h"

#include "systems/probing/probing.h"
#include "systems/quoting.h"
#include "systems/sizing.h"

#include <math.h>
#include <string.h>

#define REMEMBERED_RATES 8191
#define VISIBLE_DOUBT 1.00025
#define MOST_FOR_LONGER_PARTS 1.35 /* so that the rate stays near that of entries of one size */

struct outcome outcome_refused(const struct setting *setting, const char *why)
{
    return (struct outcome){ .setting = *setting, .filter = built_refused(why) };
}

/* Searches and curves come back to the same filters again and again. */
static struct modelled_rate remembered_rate(const struct probing *probing,
                                            const struct built_filter *filter, uint64_t items)
{
    static struct memo {
        const struct probing *probing;
        uint64_t items, bits;
        unsigned hashes;
        struct modelled_rate modelled;
    } memos[REMEMBERED_RATES];
    if (filter->fixed_rate > 0 || filter->buckets > 0)
        return probing->rate(probing, filter, items);
    struct memo *memo =
        &memos[(items * 101 + filter->bits * 23 + filter->hashes) % REMEMBERED_RATES];
    if (memo->probing != probing || memo->items != items || memo->bits != filter->bits ||
        memo->hashes != filter->hashes)
        *memo = (struct memo){ probing, items, filter->bits, filter->hashes,
                               probing->rate(probing, filter, items) };
    return memo->modelled;
}

/* Returns how many kinds of array the filter has.  A lookup tests one part, and meets each as often
 * as its share of the keys. */
static unsigned find_parts(const struct built_filter *filter, uint64_t items,
                           struct loaded_array arrays[2])
{
    const struct filter_parts *parts = &filter->parts;
    if (parts->keys == 0) {
        arrays[0] = (struct loaded_array){ filter->bits, items, filter->hashes, 1 };
        return 1;
    }
    const uint64_t left = items % parts->keys;
    const double share = (double)left / (double)items;
    unsigned count = 0;
    if (items >= parts->keys)
        arrays[count++] =
            (struct loaded_array){ parts->bits, parts->keys, filter->hashes, 1 - share };
    if (left > 0)
        arrays[count++] = (struct loaded_array){ parts->last_bits ? parts->last_bits : parts->bits,
                                                 left, filter->hashes, share };
    return count;
}

/* Where entries differ in size, about half of the parts hold a key more.  Their m has other
 * factors, and may be much worse. */
static struct modelled_rate with_longer_parts(const struct probing *probing,
                                              const struct built_filter *filter,
                                              struct modelled_rate even)
{
    const struct built_filter part = built_of(filter->parts.longer_bits, filter->hashes);
    const struct modelled_rate longer = remembered_rate(probing, &part, filter->parts.keys + 1);
    return (struct modelled_rate){ fmax(even.rate, fmin((even.rate + longer.rate) / 2,
                                                        MOST_FOR_LONGER_PARTS * even.rate)),
                                   fmax(even.at_most, (even.at_most + longer.at_most) / 2), true };
}

static struct modelled_rate filter_rate(const struct probing *probing,
                                        const struct built_filter *filter, uint64_t items)
{
    if (items == 0 || filter->bits == 0)
        return rate_known(filter->bits == 0);
    if (filter->parts.keys == 0)
        return remembered_rate(probing, filter, items);
    struct loaded_array parts[2];
    struct modelled_rate mean = rate_known(0);
    for (unsigned i = find_parts(filter, items, parts); i-- > 0;) {
        const struct built_filter part = built_of(parts[i].bits, parts[i].hashes);
        const struct modelled_rate own = remembered_rate(probing, &part, parts[i].items);
        mean.rate += parts[i].share * own.rate;
        mean.at_most += parts[i].share * own.at_most;
    }
    /* A small last part is often an estimate, of too few of the lookups to show. */
    mean.estimated = mean.at_most > mean.rate * VISIBLE_DOUBT;
    const bool varies = filter->parts.longer_bits > 0 && items > filter->parts.keys;
    return varies ? with_longer_parts(probing, filter, mean) : mean;
}

static void add_sub_filter(struct outcome *outcome, uint64_t items)
{
    const struct modelled_rate sub_filter =
        filter_rate(outcome->setting.system->probing, &outcome->filter, items);
    struct modelled_rate *all = &outcome->modelled;
    *all = (struct modelled_rate){ either_chance(all->rate, sub_filter.rate),
                                   either_chance(all->at_most, sub_filter.at_most),
                                   all->estimated || sub_filter.estimated };
    outcome->sub_filters++;
    outcome->total_bits += outcome->filter.bits;
    outcome->total_bytes += outcome->filter.bytes;
}

struct outcome outcome_holding(const struct setting *setting, const struct built_filter *filter,
                               uint64_t items)
{
    struct outcome outcome = { .setting = *setting, .filter = *filter, .items = items };
    if (!filter->refusal)
        add_sub_filter(&outcome, items);
    return outcome;
}

/* A key that already tests positive is not counted, so it takes more keys than the capacity to fill
 * a filter.  While the rate climbs as the e-th power of the keys, its mean is 1 / (e + 1) of its
 * last value. */
static uint64_t keys_to_fill(const struct built_filter *filter, uint64_t capacity)
{
    double keys = (double)capacity;
    for (int round = 0; round < 3; round++) {
        const double load = keys * filter->hashes / (double)filter->bits;
        const double fill = -expm1(-load);
        const double power = filter->hashes * load * (1 - fill) / fill;
        const double uncounted = fmin(pow(fill, filter->hashes) / (power + 1), 0.5);
        keys = (double)capacity / (1 - uncounted);
        if (uncounted < 1e-3)
            break;
    }
    return max_count(capacity, (uint64_t)round(keys));
}

uint64_t setting_most_values(const struct setting *setting)
{
    return setting->rows ? min_count(setting->group_rows, setting->rows) : setting->capacity;
}

uint64_t setting_unusual_group(const struct setting *setting)
{
    const struct group_size size = setting->system->group_size(setting->entry_bytes);
    if (setting->group_rows)
        return setting->group_rows == size.usual ? 0 : setting->group_rows;
    /* One filter holds n values only if it covers that many rows. */
    const bool needs_more =
        setting->capacity > size.usual && setting->system->grouping == GROUPS_BY_ROWS;
    return needs_more ? multiple_above(setting->capacity, size.step) : 0;
}

struct built_filter setting_build_for(const struct setting *setting, uint64_t items)
{
    struct setting counted = *setting;
    if (setting->system->under_load == FOLLOWS_THE_KEYS)
        counted.capacity = items;
    else if (setting->system->under_load == OVERFILLS_OR_SHRINKS)
        counted.capacity = min_count(items, setting_most_values(setting));
    return setting->system->build(&counted);
}

struct outcome outcome_at(const struct setting *setting, uint64_t items)
{
    const struct system *system = setting->system;
    const struct built_filter filter = setting_build_for(setting, items);
    if (system->under_load == GROWS && !filter.refusal) {
        struct outcome outcome = { .setting = *setting, .filter = filter, .items = items };
        system->grow(&outcome);
        return outcome;
    }
    const bool rejects =
        system->under_load == REJECTS && items > setting->capacity && !filter.refusal;
    struct outcome outcome = outcome_holding(
        setting, &filter,
        rejects ? min_count(items, keys_to_fill(&filter, setting->capacity)) : items);
    outcome.rejects = rejects;
    if (system->under_load == FOLLOWS_THE_KEYS)
        outcome.setting.capacity = items;
    return outcome;
}

static uint64_t growth_of(const struct setting *setting)
{
    return setting->growth ? setting->growth : setting->system->chain->default_growth;
}

/* Whether the items are the capacities so far and one more, which is the count that a filter itself
 * reports as it grows. */
static bool is_count_at_growth(const struct setting *setting, uint64_t items)
{
    const uint64_t growth = growth_of(setting);
    if (growth == 1)
        return items > 1 && (items - 1) % setting->capacity == 0;
    wide_count room = setting->capacity;
    while (room + 1 < items)
        room = room * growth + setting->capacity;
    return room + 1 == items;
}

/* Returns why the chain cannot take the items, or NULL.  `arrays` may be NULL. */
static const char *add_sub_filters(struct outcome *outcome, struct filter_arrays *arrays)
{
    const struct chain_rule *rule = outcome->setting.system->chain;
    const uint64_t growth = growth_of(&outcome->setting);
    const bool all_counted = is_count_at_growth(&outcome->setting, outcome->items);
    uint64_t capacity = outcome->setting.capacity;
    double rate = rule->first_rate(&outcome->setting);
    for (uint64_t left = outcome->items;;) {
        /* Only keys that the earlier sub-filters turn away reach this one. */
        const double passing = all_counted ? 1 : 1 - outcome->modelled.rate;
        const uint64_t reaching = (uint64_t)ceil((double)left * passing);
        const uint64_t full =
            reaching > capacity ? keys_to_fill(&outcome->filter, capacity) : capacity;
        const bool overflows = reaching > (all_counted ? capacity : full);
        const uint64_t held = overflows ? full : reaching;
        if (arrays)
            arrays->of[arrays->count++] =
                (struct loaded_array){ outcome->filter.bits, held, outcome->filter.hashes, 1 };
        add_sub_filter(outcome, held);
        if (!overflows)
            return NULL;

        left -= all_counted ? capacity : min_count((uint64_t)((double)full / passing), left - 1);
        rate *= rule->tightening;
        if (outcome->sub_filters == MAX_SUB_FILTERS)
            return "the chain would pass 1,000 sub-filters, the most that is modelled";
        if (rate < RATE_FLOOR)
            return "the next sub-filter's rate would fall below 1e-300";
        if (capacity > MAX_BITS / growth ||
            formula_bits(capacity * growth, rate) + (double)outcome->total_bits > (double)MAX_BITS)
            return "the chain would pass 2^62 bits";
        capacity *= growth;
        outcome->filter = rule->sub_filter(capacity, rate);
        if (outcome->filter.refusal)
            return outcome->filter.refusal;
    }
}

void outcome_grow_chain(struct outcome *outcome)
{
    const char *refusal = add_sub_filters(outcome, NULL);
    if (refusal)
        *outcome = outcome_refused(&outcome->setting, refusal);
}

void outcome_arrays(const struct outcome *outcome, struct filter_arrays *arrays)
{
    const struct setting *setting = &outcome->setting;
    const struct built_filter *filter = &outcome->filter;
    arrays->count = 0;
    arrays->chained = outcome->sub_filters > 1;
    if (!setting->system->probing->loops || filter->bits == 0 || filter->hashes == 0 ||
        outcome->items == 0)
        return;
    if (!arrays->chained) {
        arrays->count = find_parts(filter, outcome->items, arrays->of);
        return;
    }
    struct outcome again = { .setting = *setting,
                             .filter = setting->system->build(setting),
                             .items = outcome->items };
    add_sub_filters(&again, arrays);
}

double arrays_add_rate(const struct filter_arrays *arrays, unsigned index, double before,
                       double rate)
{
    return arrays->chained ? either_chance(before, rate) : before + arrays->of[index].share * rate;
}

static struct text slot_text(const struct setting *setting, char slot)
{
    if (slot == 'n')
        return format_digits(setting->capacity);
    if (slot == 'g') {
        const struct group_size size = setting->system->group_size(setting->entry_bytes);
        const uint64_t rows = setting_unusual_group(setting);
        return format_digits((rows ? rows : size.usual) / size.step);
    }
    if (slot == 'p' || slot == 'b')
        return format_shortest(slot == 'p' ? setting->rate : setting->bits_per_key);
    const struct built_filter filter = setting->system->build(setting);
    return format_digits(slot == 'm' ? filter.bits : slot == 'B' ? filter.bytes : filter.hashes);
}

struct sentence setting_fill_in(const struct setting *setting, const char *pattern)
{
    struct sentence line = { "" };
    while (*pattern) {
        const bool slot = pattern[0] == '{' && pattern[1] && pattern[2] == '}';
        const int literal = 1 + (int)strcspn(pattern + 1, "{");
        if (slot && pattern[1] == 'K')
            sentence_add(&line, "%s", setting_key(setting).s);
        else if (slot)
            sentence_add(&line, "%s", slot_text(setting, pattern[1]).s);
        else
            sentence_add(&line, "%.*s", literal, pattern);
        pattern += slot ? 3 : literal;
    }
    return line;
}

static struct sentence line_as_written(const struct setting *setting)
{
    const struct system *system = setting->system;
    return system->write_line ? system->write_line(setting)
                              : setting_fill_in(setting, system->line);
}

bool setting_takes_its_name(const struct setting *setting)
{
    if (!setting->name)
        return true;
    const bool is_lost =
        setting->system->grouping && strstr(setting_column(setting, '"').s, "\\ufffd");
    return !is_lost && strlen(line_as_written(setting).s) + 1 < sizeof(struct sentence);
}

struct sentence setting_line(const struct setting *setting)
{
    struct setting written = *setting;
    written.name = setting_takes_its_name(setting) ? setting->name : NULL;
    return line_as_written(&written);
}
