/* Boost.Bloom, in its default layout. */
#include "maths/classic.h"
#include "systems/list.h"
#include "systems/probing/probing.h"
#include "systems/sizing.h"

#include <math.h>

static struct built_filter build(const struct setting *setting)
{
    const double hashes = setting->hashes ? setting->hashes : hashes_for_rate(setting->rate);
    const double bits = floor((double)setting->capacity *
                              classic_bits_per_item_at(setting->rate, (unsigned)hashes));
    return built_of(multiple_above((uint64_t)fmin(bits, 0x1p63), 8), hashes);
}

const struct system boost_bloom_system = {
    .id = "boost-bloom",
    .aliases = "boost",
    .version = "Boost 1.91.0",
    .kind = KIND_LIBRARY,
    .counts = "items",
    .build = build,
    .probing = &byte_and_bit_probing,
    .takes_hashes = true,
    .line = "boost::bloom::filter<std::string, {k}> f({n}, {p});",
    .trap = "You choose k, in the template. A poor one costs memory, not accuracy.",
};
