/* libbloom, for C. */
#include "systems/list.h"
#include "systems/probing/probing.h"
#include "systems/sizing.h"

#include <math.h>

#define LEAST_ITEMS 1000
#define LIBBLOOM .kind = KIND_LIBRARY, .counts = "items", .least_capacity = LEAST_ITEMS

static double bits_per_item(const struct setting *setting)
{
    return -log(setting->rate) / SHORT_LN2_SQUARED;
}

static struct built_filter built_with(const struct setting *setting, uint64_t bits)
{
    if (setting->capacity < LEAST_ITEMS)
        return built_refused("it needs at least 1,000 items");
    return bits ? built_of(bits, ceil(SHORT_LN2 * bits_per_item(setting))) : built_too_small();
}

static struct built_filter build(const struct setting *setting)
{
    const double bits = (double)setting->capacity * bits_per_item(setting);
    if (setting->capacity > INT32_MAX || bits >= 0x1p31)
        return built_refused("items and bits must each stay below 2^31");
    return built_with(setting, (uint64_t)bits);
}

/* Version 2 multiplies in more digits than a double has. */
static struct built_filter build_2(const struct setting *setting)
{
    if (setting->capacity > UINT32_MAX)
        return built_refused("items must stay below 2^32");
    return built_with(
        setting, precise_count(precise_floor(precise_times(precise_of_count(setting->capacity),
                                                           precise_of(bits_per_item(setting))))));
}

const struct system libbloom_system = {
    LIBBLOOM,
    .id = "libbloom",
    .version = "libbloom 1.6",
    .build = build,
    .probing = &wrapped_32_probing,
    .variant = &libbloom_2_system,
    .line = "bloom_init(&bloom, {n}, {p});",
    .trap_applies = APPLIES_TO_ESTIMATES,
    .trap = "Its 32-bit double hashing hurts small filters, and those near 2^31 bits.",
};

const struct system libbloom_2_system = {
    LIBBLOOM,
    .id = "libbloom-2",
    .version = "libbloom 2.0",
    .build = build_2,
    .probing = &straight_32_probing,
    .line = "bloom_init2(&bloom, {n}, {p});",
    .family = &libbloom_system,
    .trap_applies = APPLIES_TO_ESTIMATES,
    .trap = "Its 32-bit double hashing hurts small filters, and those past 2^32 bits.",
};
