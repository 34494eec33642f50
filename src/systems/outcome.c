#include "systems/outcome.h"

#include "systems/sizing.h"

#include <string.h>

#define REMEMBERED_RATES 1021

struct outcome outcome_refused(const struct setting *setting, const char *why)
{
    return (struct outcome){ .setting = *setting, .filter = built_refused(why) };
}

/* Searches and curves come back to the same filters again and again. */
static struct modelled_rate remembered_rate(rate_model *model, const struct built_filter *filter,
                                            uint64_t items)
{
    static struct memo {
        rate_model *model;
        uint64_t items, bits, parts;
        unsigned hashes;
        struct modelled_rate modelled;
    } memos[REMEMBERED_RATES];
    const uint64_t parts = filter->part_keys + filter->buckets;
    struct memo *memo =
        &memos[(items * 101 + filter->bits * 23 + filter->hashes) % REMEMBERED_RATES];
    if (memo->model != model || memo->items != items || memo->bits != filter->bits ||
        memo->parts != parts || memo->hashes != filter->hashes || filter->fixed_rate > 0)
        *memo = (struct memo){ model, items,          filter->bits,
                               parts, filter->hashes, model(filter, items) };
    return memo->modelled;
}

static void add_sub_filter(struct outcome *outcome, uint64_t items)
{
    struct modelled_rate sub_filter = { .rate = outcome->filter.bits == 0 };
    sub_filter.at_most = sub_filter.rate;
    if (items > 0 && outcome->filter.bits > 0)
        sub_filter = remembered_rate(outcome->setting.system->rate, &outcome->filter, items);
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
    struct outcome outcome = { .setting = *setting, .filter = *filter };
    if (!filter->refusal)
        add_sub_filter(&outcome, items);
    return outcome;
}

struct outcome outcome_at(const struct setting *setting, uint64_t items)
{
    const struct system *system = setting->system;
    struct setting counted = *setting;
    if (system->under_load == FOLLOWS_THE_KEYS ||
        (system->under_load == OVERFILLS_OR_SHRINKS && items < setting->capacity))
        counted.capacity = items;
    if (system->under_load == FOLLOWS_THE_KEYS)
        setting = &counted;

    const struct built_filter filter = system->build(&counted);
    if (system->under_load == GROWS && !filter.refusal) {
        struct outcome outcome = { .setting = *setting, .filter = filter };
        system->grow(&outcome, items);
        return outcome;
    }
    const bool rejects = system->under_load == REJECTS && items > setting->capacity;
    struct outcome outcome = outcome_holding(setting, &filter, rejects ? setting->capacity : items);
    outcome.rejects = rejects && !filter.refusal;
    return outcome;
}

/* Returns why the chain cannot take the items, or NULL. */
static const char *add_sub_filters(struct outcome *outcome, uint64_t left,
                                   const struct chain_rule *rule, double rate)
{
    const uint64_t growth =
        outcome->setting.growth ? outcome->setting.growth : rule->default_growth;
    uint64_t capacity = outcome->setting.capacity;
    if (growth == 1 && divide_up(left, capacity) > MAX_SUB_FILTERS)
        return "the chain would pass 1,000 sub-filters, the most that is modelled";
    for (;;) {
        add_sub_filter(outcome, min_count(left, capacity));
        left -= min_count(left, capacity);
        if (left == 0)
            return NULL;
        rate *= rule->tightening;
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

void outcome_grow_chain(struct outcome *outcome, uint64_t items, const struct chain_rule *rule,
                        double first_rate)
{
    const char *refusal = add_sub_filters(outcome, items, rule, first_rate);
    if (refusal)
        *outcome = outcome_refused(&outcome->setting, refusal);
}

static struct text slot_text(const struct setting *setting, char slot)
{
    if (slot == 'n')
        return format_digits(setting->capacity);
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
        if (slot)
            sentence_add(&line, "%s", slot_text(setting, pattern[1]).s);
        else
            sentence_add(&line, "%.*s", literal, pattern);
        pattern += slot ? 3 : literal;
    }
    return line;
}

struct sentence setting_line(const struct setting *setting)
{
    const struct system *system = setting->system;
    return system->write_line ? system->write_line(setting)
                              : setting_fill_in(setting, system->line);
}
