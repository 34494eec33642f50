/* HBase, whose filter is a series of chunks, each for one range of rows. */
#include "systems/list.h"
#include "systems/probing/probing.h"
#include "systems/sizing.h"

#include <math.h>

#define CHUNK_BITS (UINT64_C(1) << 20)

static struct built_filter build(const struct setting *setting)
{
    const double rate = (float)setting->rate;
    if (rate >= 1)
        return built_too_small();
    const double first_guess = floor((double)CHUNK_BITS * (LN2 * LN2 / -log(rate)));
    const double hashes = ceil(LN2 * floor((double)CHUNK_BITS / first_guess));
    if (hashes < 1)
        return built_too_small();
    const uint64_t keys = (uint64_t)(-(double)CHUNK_BITS / hashes * log(1 - pow(rate, 1 / hashes)));

    const uint64_t left = setting->capacity % keys;
    uint64_t last_bits = left ? CHUNK_BITS : 0;
    for (uint64_t room = keys; last_bits >= 16 && room > 2 * left; room /= 2)
        last_bits /= 2;
    struct built_filter filter =
        built_of(setting->capacity / keys * CHUNK_BITS + last_bits, hashes);
    filter.parts = (struct filter_parts){ keys, CHUNK_BITS, last_bits, 0 };
    return filter;
}

const struct system hbase_system = {
    .id = "hbase",
    .version = "HBase",
    .unmeasured = "unmeasured",
    .kind = KIND_SERVER,
    .counts = "rows",
    .container = "store file",
    .under_load = FOLLOWS_THE_KEYS,
    .build = build,
    .probing = &absolute_32_probing,
    .accepted = { 1e-30, 0.6 },
    .has_no_fill = true,
    .line = "alter 't', {NAME => 'cf', BLOOMFILTER => 'ROW', CONFIGURATION => "
            "{'io.storefile.bloom.error.rate' => '{p}'}}",
    .beside_line = "Old files keep their old filters until major_compact 't', 'cf' has run. With "
                   "ROWCOL, n counts row and column pairs, and HBase about halves the rate first.",
    .trap = "It comes in chunks of 128 KiB. ROWCOL counts pairs, and halves the rate.",
};
