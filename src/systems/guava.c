/* Google Guava's BloomFilter. */
#include "systems/list.h"
#include "systems/probing/probing.h"
#include "systems/sizing.h"

#include <math.h>

#define GUAVA                                                                                      \
    .kind = KIND_LIBRARY, .counts = "items", .probing = &wrapped_63_probing, .padding_bytes = 7,   \
    .line = "BloomFilter.create(Funnels.stringFunnel(UTF_8), {n}L, {p})"

static struct built_filter build(const struct setting *setting)
{
    return built_in_java_words((uint64_t)formula_bits(setting->capacity, setting->rate),
                               hashes_for_rate(setting->rate));
}

const struct system guava_system = {
    GUAVA,
    .id = "guava",
    .version = "Guava 33.6.0",
    .build = build,
    .trap_applies = APPLIES_TO_ESTIMATES,
    .trap = "Double hashing sets a floor under the rate of a small filter.",
};

const struct system guava_31_system = {
    GUAVA,
    .id = "guava-31",
    .version = "Guava 31.1 and 33.2.1",
    .build = build_with_k_from_bits,
    .family = &guava_system,
    .trap_applies = APPLIES_TO_ESTIMATES,
    .trap = "As guava, floor included, but a tiny filter may get one hash fewer.",
};
