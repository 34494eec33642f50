/* LevelDB, and Pebble, which takes its hashes from it. */
#include "maths/blocks.h"
#include "systems/list.h"
#include "systems/probing/probing.h"
#include "systems/sizing.h"

#include <math.h>

#define BLOCK_BYTES 4096
#define ENTRY_OVERHEAD 8
#define USUAL_ENTRY_BYTES 116 /* a 16-byte key and a 100-byte value */

#define ENGINE                                                                                     \
    .kind = KIND_ENGINE, .counts = "keys", .takes = TAKES_WHOLE_BITS_PER_KEY,                      \
    .under_load = FOLLOWS_THE_KEYS

static struct built_filter built_with(const struct setting *setting, uint64_t bits)
{
    if (setting->bits_per_key > INT32_MAX ||
        (double)setting->capacity * setting->bits_per_key > (double)MAX_BITS)
        return built_refused("bits per key must fit an int, and the filters 2^62 bits");
    return built_of(bits, fmax(1, fmin(floor(0.69 * setting->bits_per_key), 30)));
}

static uint64_t block_filter_bits(const struct setting *setting, uint64_t keys)
{
    return keys ? multiple_above(max_count(64, keys * (uint64_t)setting->bits_per_key), 8) : 0;
}

/* A database has a filter for each data block.  Bits are one filter's, and bytes are all of theirs.
 */
static struct built_filter build(const struct setting *setting)
{
    const uint64_t entry = setting->entry_bytes ? setting->entry_bytes : USUAL_ENTRY_BYTES;
    const uint64_t keys =
        max_count(1, min_count(setting->capacity, divide_up(BLOCK_BYTES, entry + ENTRY_OVERHEAD)));
    struct built_filter filter = built_with(setting, block_filter_bits(setting, keys));
    filter.parts = (struct filter_parts){ keys, filter.bits,
                                          block_filter_bits(setting, setting->capacity % keys),
                                          block_filter_bits(setting, keys + 1) };
    filter.bytes = setting->capacity / keys * filter.bytes + filter.parts.last_bits / 8;
    return filter;
}

static struct built_filter build_pebble(const struct setting *setting)
{
    const uint64_t lines =
        divide_up(setting->capacity * (uint64_t)setting->bits_per_key, CACHE_LINE_BITS);
    return built_with(setting, (lines | 1) * CACHE_LINE_BITS);
}

const struct system leveldb_system = {
    ENGINE,
    .id = "leveldb",
    .version = "LevelDB 1.23",
    .container = "database",
    .build = build,
    .probing = &rotated_probing,
    .accepted = { 1, 100 },
    .usual_entry_bytes = USUAL_ENTRY_BYTES,
    .entry_assumed =
        "By default an entry is 116 bytes. The rate depends on it: see --entry-size, or What if.",
    .levels = LEVELS,
    .has_no_fill = true,
    .padding_bytes = 7,
    .line = "options.filter_policy = NewBloomFilterPolicy({b});",
    .trap_applies = APPLIES_ALWAYS,
    .trap = "Each 4 KiB block has a tiny filter; a larger block_size lowers their floor.",
};

const struct system pebble_system = {
    ENGINE,
    .id = "pebble",
    .aliases = "cockroachdb",
    .version = "Pebble 2.1.5",
    .container = "SST file",
    .build = build_pebble,
    .probing = &rotated_line_probing,
    .accepted = { 1, 30 },
    .padding_bytes = 127,
    .most_hashes = 30,
    .has_odd_blocks = true,
    .levels = LEVELS_BUT_THE_LAST,
    .line = "opts.Levels[0].FilterPolicy = bloom.FilterPolicy({b})",
    .trap_applies = APPLIES_TO_ESTIMATES,
    .beside_line = "Pebble's Get skips the filters of its last level, where most data lies.",
    .trap = "In a file of many keys, no setting gets below about 0.25%.",
};
