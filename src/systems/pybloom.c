/* pybloom_live, whose filters have one slice for each hash. */
#include "systems/hashing.h"
#include "systems/list.h"
#include "systems/outcome.h"
#include "systems/sizing.h"

#include <math.h>

#define TIGHTENING 0.9
#define PYBLOOM                                                                                    \
    .version = "pybloom_live 4.0.0", .kind = KIND_LIBRARY, .counts = "items", .rate = rate,        \
    .padding_bytes = 2

static struct built_filter in_slices(uint64_t capacity, double rate)
{
    const double slices = fmax(1, ceil(log(1 / rate) / LN2));
    const double slice_bits = ceil(((double)capacity * -log(rate)) / (slices * (LN2 * LN2)));
    return built_of((uint64_t)slices * (uint64_t)slice_bits, slices);
}

static struct built_filter build(const struct setting *setting)
{
    return in_slices(setting->capacity, setting->rate);
}

static struct built_filter build_scalable(const struct setting *setting)
{
    return in_slices(setting->capacity, setting->rate * TIGHTENING);
}

static void grow(struct outcome *outcome, uint64_t items)
{
    static const struct chain_rule rule = { in_slices, TIGHTENING, 4 };
    outcome_grow_chain(outcome, items, &rule, outcome->setting.rate * TIGHTENING);
}

static struct modelled_rate rate(const struct built_filter *filter, uint64_t items)
{
    const double slice = fmax(1, (double)filter->bits / filter->hashes);
    const double span = slice < 0x1p15 ? 0x1p16 : slice < 0x1p31 ? 0x1p32 : 0x1p64;
    return rate_beyond(
        fmax(pow(at_least_once(1 / slice, (double)items), filter->hashes), RATE_FLOOR),
        pow(biased_hit(span, slice, (double)items), filter->hashes));
}

static struct sentence write_scalable(const struct setting *setting)
{
    struct sentence line =
        setting_fill_in(setting, "ScalableBloomFilter(initial_capacity={n}, error_rate={p}");
    if (setting->growth)
        sentence_add(&line, ", mode=%s", format_digits(setting->growth).s);
    sentence_add(&line, ")");
    return line;
}

const struct system pybloom_system = {
    PYBLOOM,
    .id = "pybloom",
    .aliases = "pybloom-live python",
    .container = "filter",
    .under_load = REJECTS,
    .build = build,
    .variant = &pybloom_scalable_system,
    .line = "BloomFilter(capacity={n}, error_rate={p})",
    .trap_applies = APPLIES_ALWAYS,
    .trap = "Once full it raises an error. Slices under 32,768 bits fill unevenly.",
};

const struct system pybloom_scalable_system = {
    PYBLOOM,
    .id = "pybloom-scalable",
    .container = "filter",
    .under_load = GROWS,
    .takes_growth = true,
    .build = build_scalable,
    .grow = grow,
    .write_line = write_scalable,
    .family = &pybloom_system,
    .trap_applies = APPLIES_ALWAYS,
    .trap = "As it grows, its rate climbs toward 9 times the one asked.",
};
