/* The Rust crates bloomfilter and fastbloom, and Valkey, which chains the former's filters. */
#include "systems/list.h"
#include "systems/outcome.h"
#include "systems/probing/probing.h"
#include "systems/redis.h"
#include "systems/sizing.h"

#include <math.h>

#define VALKEY_LIMIT_BYTES (UINT64_C(1) << 27)
#define VALKEY_HEADER_BYTES 512 /* generous, as the source says only that it is small */
#define VALKEY_TOO_LARGE "it would pass bf.bloom-memory-usage-limit, 128 MiB by default"

static uint64_t bits_in_whole_bytes(uint64_t items, double rate)
{
    return 8 * (uint64_t)ceil(formula_bits(items, rate) / 8);
}

static struct built_filter bloomfilter(uint64_t capacity, double rate)
{
    const uint64_t bits = bits_in_whole_bytes(capacity, rate);
    return built_of(bits, nearest_hashes((double)bits, capacity));
}

static struct built_filter build_bloomfilter(const struct setting *setting)
{
    return bloomfilter(setting->capacity, setting->rate);
}

static struct built_filter build_fastbloom(const struct setting *setting)
{
    const uint64_t bits = multiple_above(bits_in_whole_bytes(setting->capacity, setting->rate), 64);
    return built_of(bits, fmax(1, round((LN2 * (double)bits) / (double)setting->capacity)));
}

/* The server's limit on one filter.  Raised, it is the next power of two that holds this one. */
static uint64_t valkey_limit(const struct setting *setting)
{
    const uint64_t needed = build_bloomfilter(setting).bytes + VALKEY_HEADER_BYTES;
    return max_count(VALKEY_LIMIT_BYTES, setting->limit_raised ? power_of_two_above(needed) : 0);
}

static struct built_filter build_valkey(const struct setting *setting)
{
    const struct built_filter first = build_bloomfilter(setting);
    return first.bytes + VALKEY_HEADER_BYTES > valkey_limit(setting)
               ? built_refused(VALKEY_TOO_LARGE)
               : first;
}

static double first_rate(const struct setting *setting)
{
    return setting->rate;
}

static const struct chain_rule valkey_chain = { first_rate, bloomfilter, 0.5, 2 };

static void grow_valkey(struct outcome *outcome)
{
    outcome_grow_chain(outcome);
    const uint64_t overhead = (uint64_t)outcome->sub_filters * VALKEY_HEADER_BYTES;
    if (outcome->total_bytes + overhead > valkey_limit(&outcome->setting))
        *outcome = outcome_refused(&outcome->setting, VALKEY_TOO_LARGE);
}

static struct sentence write_valkey(const struct setting *setting)
{
    const struct sentence reserve = redis_write_reserve(setting);
    if (!setting->limit_raised)
        return reserve;
    struct sentence line = sentence_of("CONFIG SET bf.bloom-memory-usage-limit %s\n",
                                       format_digits(valkey_limit(setting)).s);
    sentence_add(&line, "%s", reserve.s);
    return line;
}

const struct system rust_bloomfilter_system = {
    .id = "rust-bloomfilter",
    .aliases = "rust",
    .version = "bloomfilter 3.0.1",
    .kind = KIND_LIBRARY,
    .counts = "items",
    .build = build_bloomfilter,
    .probing = &second_apart_probing,
    .variant = &rust_fastbloom_system,
    .line = "Bloom::new_for_fp_rate({n}, {p})",
    .trap_applies = APPLIES_TO_ESTIMATES,
    .trap = "Double hashing sets a floor under the rate of a small filter.",
};

const struct system rust_fastbloom_system = {
    .id = "rust-fastbloom",
    .aliases = "fastbloom",
    .version = "fastbloom 0.17.0",
    .kind = KIND_LIBRARY,
    .counts = "items",
    .build = build_fastbloom,
    .probing = &rotate_add_probing,
    .padding_bytes = 7,
    .line = "BloomFilter::with_false_pos({p}).expected_items({n})",
    .trap = "It takes k from the padded size, so a tiny filter gets many hashes.",
};

const struct system valkey_system = {
    .id = "valkey",
    .aliases = "valkey-bloom",
    .version = "valkey-bloom",
    .unmeasured = "pre-release",
    .kind = KIND_SERVER,
    .counts = "items",
    .under_load = GROWS,
    .takes_growth = true,
    .build = build_valkey,
    .probing = &second_apart_probing,
    .grow = grow_valkey,
    .chain = &valkey_chain,
    .write_line = write_valkey,
    .has_server_limit = true,
    .trap = "It stops at 128 MiB by default, and a grown filter tends to twice the rate.",
};
