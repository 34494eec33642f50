/* RocksDB's Bloom and Ribbon filters. */
#include "maths/blocks.h"
#include "maths/classic.h"
#include "systems/list.h"
#include "systems/probing/probing.h"
#include "systems/sizing.h"

#include <math.h>

#define MOST_BYTES ((UINT64_C(1) << 32) - 64)
#define RIBBON_MAX_KEYS 950000000
#define RIBBON_WIDTH 128

#define ROCKSDB                                                                                    \
    .kind = KIND_ENGINE, .counts = "keys", .container = "SST file", .takes = TAKES_BITS_PER_KEY,   \
    .under_load = FOLLOWS_THE_KEYS, .probing = &cache_line_probing, .accepted = { 1, 100 },        \
    .padding_bytes = 63, .most_hashes = 24, .levels = LEVELS

/* A filter policy does nothing until the table factory is given it. */
#define USE_POLICY(policy)                                                                         \
    "BlockBasedTableOptions table_options;\n"                                                      \
    "table_options.filter_policy.reset(" policy ");\n"                                             \
    "options.table_factory.reset(NewBlockBasedTableFactory(table_options));"

static unsigned bloom_hashes(uint64_t millibits)
{
    static const uint64_t limits[] = { 2080,  3580,  5100,  6640,  8300,  10070,
                                       11720, 14001, 16050, 18300, 22001, 25501 };
    for (unsigned i = 0; i < COUNT_OF(limits); i++) {
        if (millibits <= limits[i])
            return i + 1;
    }
    return millibits > 50000 ? 24 : (unsigned)((millibits - 1) / 2000 - 1);
}

static double clamped_bits_per_key(double asked)
{
    return fmax(1, fmin(asked, 100));
}

static struct built_filter build(const struct setting *setting)
{
    if (setting->bits_per_key < 0.5)
        return built_of(0, 0);
    const uint64_t millibits =
        (uint64_t)(1000 * clamped_bits_per_key(setting->bits_per_key) + 0.500001);
    const uint64_t bytes = (uint64_t)(((wide_count)setting->capacity * millibits + 7999) / 8000);
    struct built_filter filter =
        built_of(8 * min_count(multiple_above(bytes, 64), MOST_BYTES), bloom_hashes(millibits));
    filter.capped = bytes > MOST_BYTES;
    return filter;
}

/* The keys that 2^power slots hold. */
static double ribbon_capacity(int power)
{
    static const double measured[] = { 248.851, 499.532, 1001.26, 2003.97, 4005.59,
                                       8000.39, 15966.6, 31828.1, 63447.3, 126506 };
    return power <= 17 ? measured[power - 8]
                       : ldexp(1, power) / (131072.0 / 126506 + 0.0038 * (power - 17));
}

static uint64_t ribbon_slots(double keys)
{
    if (keys <= 248)
        return 256;
    int power = clamp_int(ilogb(keys), 8, 62);
    while (ribbon_capacity(power + 1) <= keys)
        power++;
    const double below = ribbon_capacity(power);
    const double share = (keys - below) / (ribbon_capacity(power + 1) - below);
    return multiple_above((uint64_t)ceil(ldexp(1 + share, power)), RIBBON_WIDTH);
}

/* RocksDB's own estimate for the Bloom filter that the ribbon has to match. */
static double ribbon_target(double bits_per_key, unsigned hashes)
{
    const double keys = CACHE_LINE_BITS / bits_per_key;
    return (classic_rate(keys + sqrt(keys), CACHE_LINE_BITS, hashes) +
            classic_rate(keys - sqrt(keys), CACHE_LINE_BITS, hashes)) /
           2;
}

static struct built_filter build_ribbon(const struct setting *setting)
{
    struct built_filter bloom = build(setting);
    if (bloom.bits > 0 && setting->capacity > RIBBON_MAX_KEYS)
        bloom.fallback = "Over 950 million keys in a file, Ribbon falls back to a Bloom filter.";
    if (bloom.bits == 0 || bloom.fallback)
        return bloom;

    const uint64_t slots = ribbon_slots((double)setting->capacity);
    const double target = ribbon_target(clamped_bits_per_key(setting->bits_per_key), bloom.hashes);
    struct built_filter ribbon = built_of(32 * slots, 0);
    ribbon.fixed_rate = 0x1p-32;
    if (1 / target <= UINT32_MAX) {
        /* Some blocks get one fingerprint bit fewer, which reaches rates between powers of two. */
        const int columns = (int)floor(log2(1 / target)) + 1;
        const double starts = (double)(slots - (RIBBON_WIDTH - 1));
        const double narrow = floor(((ldexp(target, columns) - 1) * starts + 0.5) / RIBBON_WIDTH);
        ribbon = built_of(slots * (uint64_t)columns - RIBBON_WIDTH * (uint64_t)narrow, 0);
        ribbon.fixed_rate = ldexp(1 + RIBBON_WIDTH * narrow / starts, -columns);
    }
    return slots < 1024 && bloom.bytes < ribbon.bytes ? bloom : ribbon;
}

const struct system rocksdb_system = {
    ROCKSDB,
    .id = "rocksdb",
    .version = "RocksDB 7.8.3 and 11.8.1",
    .build = build,
    .variant = &rocksdb_ribbon_system,
    .line = USE_POLICY("NewBloomFilterPolicy({b})"),
    .trap_applies = APPLIES_ALWAYS,
    .trap = "With optimize_filters_for_memory, one file's filter may differ by a third.",
};

const struct system rocksdb_ribbon_system = {
    ROCKSDB,
    .id = "rocksdb-ribbon",
    .aliases = "ribbon",
    .version = "RocksDB 7.8.3 and 11.8.1, Ribbon",
    .build = build_ribbon,
    .has_no_fill = true,
    .line = USE_POLICY("NewRibbonFilterPolicy({b}, -1)"),
    .family = &rocksdb_system,
    .trap_applies = APPLIES_ALWAYS,
    .trap = "It takes about 70% of the bits asked. The -1 applies it to new files too.",
};
