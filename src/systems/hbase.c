/* HBase, whose filter is a series of chunks, each for one range of rows. */
#include "systems/hashing.h"
#include "systems/list.h"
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
    filter.part_keys = keys;
    return filter;
}

/* A lookup tests one chunk, and meets each as often as its share of the rows. */
static struct modelled_rate rate(const struct built_filter *filter, uint64_t items)
{
    const uint64_t left = items % filter->part_keys;
    const struct built_filter full = built_of(CHUNK_BITS, filter->hashes);
    const struct built_filter last =
        built_of(filter->bits - items / filter->part_keys * CHUNK_BITS, filter->hashes);
    const double share = (double)left / (double)items;
    return rate_known((1 - share) * finite_rate(&full, filter->part_keys) +
                      (left ? share * rate_with_ideal_hashing(&last, left).rate : 0));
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
    .rate = rate,
    .accepted = { 1e-30, 0.6 },
    .has_no_fill = true,
    .line = "alter 't', {NAME => 'cf', BLOOMFILTER => 'ROW', CONFIGURATION => "
            "{'io.storefile.bloom.error.rate' => '{p}'}}",
    .beside_line = "Old files keep their old filters until major_compact 't', 'cf' has run. With "
                   "ROWCOL, n counts row and column pairs, and HBase about halves the rate first.",
    .trap = "It comes in chunks of 128 KiB. ROWCOL counts pairs, and halves the rate.",
};
