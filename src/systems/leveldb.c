/* LevelDB, and Pebble, which takes its hashes from it. */
#include "maths/blocks.h"
#include "systems/hashing.h"
#include "systems/list.h"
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
    return built_of(bits, fmax(1, fmin(floor(0.69 * setting->bits_per_key), 30)));
}

static bool is_too_large(const struct setting *setting)
{
    return setting->bits_per_key > INT32_MAX ||
           (double)setting->capacity * setting->bits_per_key > (double)MAX_BITS;
}

static struct built_filter refused(void)
{
    return built_refused("bits per key must fit an int, and the filters 2^62 bits");
}

static uint64_t block_filter_bits(const struct setting *setting, uint64_t keys)
{
    return keys ? multiple_above(max_count(64, keys * (uint64_t)setting->bits_per_key), 8) : 0;
}

/* A database has a filter for each data block.  Bits are one filter's, and bytes are all of theirs.
 */
static struct built_filter build(const struct setting *setting)
{
    if (is_too_large(setting))
        return refused();
    const uint64_t entry = setting->entry_bytes ? setting->entry_bytes : USUAL_ENTRY_BYTES;
    const uint64_t keys =
        max_count(1, min_count(setting->capacity, divide_up(BLOCK_BYTES, entry + ENTRY_OVERHEAD)));
    struct built_filter filter = built_with(setting, block_filter_bits(setting, keys));
    filter.bytes = setting->capacity / keys * filter.bytes +
                   block_filter_bits(setting, setting->capacity % keys) / 8;
    filter.part_keys = keys;
    return filter;
}

/* Entries vary, and the factors of m with them, so the term is fitted to whole databases: b from 4
 * to 40, and 4 to 530 keys a filter.  Where entries have one size it can be 2.5 times too low,
 * and at b = 4 the weak hash adds 6%. */
static struct modelled_rate rate(const struct built_filter *filter, uint64_t items)
{
    (void)items;
    const double bits = (double)filter->bits;
    const double base = finite_rate(filter, filter->part_keys);
    const double term = 0.75 / (bits * (1 + bits / 1500));
    return (struct modelled_rate){ fmin(1, base + term), fmin(1, 1.06 * base + 2.5 * term), true };
}

static struct built_filter build_pebble(const struct setting *setting)
{
    if (is_too_large(setting))
        return refused();
    const uint64_t lines =
        divide_up(setting->capacity * (uint64_t)setting->bits_per_key, CACHE_LINE_BITS);
    return built_with(setting, (lines | 1) * CACHE_LINE_BITS);
}

/* Probes step through one cache line by a stride from a 32-bit hash.  The floor is fitted to ten
 * counts with b from 5 to 30, all within 6%. */
static struct modelled_rate rate_pebble(const struct built_filter *filter, uint64_t items)
{
    const double floor_rate = 0.0024;
    const double rate =
        blocks_even_fill_rate(items, divide_up(filter->bits, CACHE_LINE_BITS), filter->hashes) +
        floor_rate + (double)items / 0x1p32;
    return (struct modelled_rate){ fmin(1, rate), fmin(1, rate + 0.06 * floor_rate), true };
}

const struct system leveldb_system = {
    ENGINE,
    .id = "leveldb",
    .version = "LevelDB 1.23",
    .container = "database",
    .build = build,
    .rate = rate,
    .accepted = { 1, 100 },
    .usual_entry_bytes = USUAL_ENTRY_BYTES,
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
    .rate = rate_pebble,
    .accepted = { 1, 30 },
    .padding_bytes = 127,
    .line = "opts.Levels[0].FilterPolicy = bloom.FilterPolicy({b})",
    .trap_applies = APPLIES_TO_ESTIMATES,
    .beside_line = "Pebble's Get skips the filters of its last level, where most data lies.",
    .trap = "No setting gets below about 0.24%.",
};
