#include "systems/deploy.h"

#include "maths/numeric.h"
#include "systems/rules.h"

static void add_link(struct deployment *deployment, uint64_t held)
{
    const struct modelled link = deployment->setting.system->rate(&deployment->filter, held);
    deployment->links++;
    deployment->total_bits += deployment->filter.bits;
    deployment->total_bytes += deployment->filter.bytes;
    deployment->rate = either_chance(deployment->rate, link.rate);
    deployment->estimated |= link.estimated;
}

/* Adds links for the items that the first one could not take; returns why it cannot, or NULL. */
static const char *grow(struct deployment *deployment, uint64_t left)
{
    const struct setting *setting = &deployment->setting;
    const struct chain_rule *chain = setting->system->chain;
    const uint64_t growth = setting->growth ? setting->growth : chain->default_growth;
    if (growth > chain->max_growth)
        return "the growth factor may not pass 32,768";
    if (growth == 1 && divide_up(left, setting->items) >= MAX_LINKS)
        return "the chain would pass 1,000 links, the most that is modelled";

    uint64_t capacity = setting->items;
    double rate = chain->first_rate(setting->knob);
    while (left > 0) {
        rate *= chain->tightening;
        if (rate < RATE_FLOOR)
            return "the next link's rate would fall below 1e-300";
        if (capacity > MAX_BITS / growth ||
            textbook_bits(capacity * growth, rate) + (double)deployment->total_bits >
                (double)MAX_BITS)
            return "the chain would pass 2^62 bits";
        capacity *= growth;
        deployment->filter = chain->link(capacity, rate);
        add_link(deployment, min_count(left, capacity));
        left -= min_count(left, capacity);
    }
    return NULL;
}

struct deployment deploy(const struct setting *setting, uint64_t inserted)
{
    const struct system *system = setting->system;
    struct deployment deployment = { .setting = *setting,
                                     .filter = system->size(setting->items, setting->knob) };
    if (deployment.filter.refusal)
        return deployment;

    uint64_t held = system->sized_by == BY_CAPACITY ? inserted : setting->items;
    if (system->chain || system->stops_when_full)
        held = min_count(held, setting->items);
    deployment.overflows = system->stops_when_full && held < inserted;
    add_link(&deployment, held);
    deployment.estimated |= system->unmeasured;

    const char *refusal = system->chain ? grow(&deployment, inserted - held) : NULL;
    if (refusal)
        return (struct deployment){ .setting = *setting, .filter = built_refused(refusal) };
    return deployment;
}
