/* pybloom_live, whose filters have one slice for each hash. */
#include "systems/list.h"
#include "systems/outcome.h"
#include "systems/probing/probing.h"
#include "systems/sizing.h"

#include <math.h>

#define TIGHTENING 0.9
#define PYBLOOM                                                                                    \
    .version = "pybloom_live 4.0.0", .kind = KIND_LIBRARY, .counts = "items",                      \
    .probing = &sliced_probing, .padding_bytes = 2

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

static double first_rate(const struct setting *setting)
{
    return setting->rate * TIGHTENING;
}

static struct built_filter build_scalable(const struct setting *setting)
{
    return in_slices(setting->capacity, first_rate(setting));
}

static const struct chain_rule chain = { first_rate, in_slices, TIGHTENING, 4 };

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
    .under_load = GROWS,
    .takes_growth = true,
    .build = build_scalable,
    .grow = outcome_grow_chain,
    .chain = &chain,
    .write_line = write_scalable,
    .family = &pybloom_system,
    .trap_applies = APPLIES_ALWAYS,
    .trap = "As it grows, its rate climbs toward 9 times the one asked.",
};
