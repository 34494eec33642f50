/* Size rules of libraries that a program links, and of Redis. */
#include "maths/numeric.h"
#include "systems/rules.h"

#include <math.h>

/* libbloom and Redis spell these out to 15 digits, and the difference changes results. */
#define SHORT_LN2 0.693147180559945
#define SHORT_LN2_SQUARED 0.480453013918201

#define REDIS_MAX_ITEMS (UINT64_C(1) << 30)
#define REDIS_MAX_RATE 0.25
#define PYBLOOM_TIGHTENING 0.9

struct built size_guava(uint64_t items, double knob)
{
    return built_in_java_words((uint64_t)textbook_bits(items, knob),
                               fmax(1, round(-log(knob) / LN2)));
}

struct built size_spark(uint64_t items, double knob)
{
    const double bits = floor(textbook_bits(items, knob));
    return built_in_java_words((uint64_t)bits, nearest_hashes(bits, items));
}

/* Guava took k from the rounded size, as Spark still does. */
struct built size_guava_31(uint64_t items, double knob)
{
    return size_spark(items, knob);
}

static double short_bits_per_item(double rate)
{
    return -log(rate) / SHORT_LN2_SQUARED;
}

static double short_hashes(double rate)
{
    return ceil(SHORT_LN2 * short_bits_per_item(rate));
}

static struct built redis_link(uint64_t items, double rate)
{
    const double bits = fmax(1, (double)items * short_bits_per_item(rate));
    return built_in_words((uint64_t)bits, short_hashes(rate));
}

static struct built redis_reserve(uint64_t items, double rate)
{
    return items > REDIS_MAX_ITEMS ? built_refused("the capacity may not pass 2^30")
                                   : redis_link(items, rate);
}

static double redis_first_rate(double asked)
{
    return fmin(asked, REDIS_MAX_RATE) / 2;
}

const struct chain_rule redis_chain = {
    redis_link, redis_first_rate, 0.5, 2, 32768, " EXPANSION "
};

struct built size_redis(uint64_t items, double knob)
{
    return redis_reserve(items, redis_first_rate(knob));
}

struct built size_redis_nonscaling(uint64_t items, double knob)
{
    return redis_reserve(items, fmin(knob, REDIS_MAX_RATE));
}

struct built size_pybloom(uint64_t items, double knob)
{
    const double slices = fmax(1, ceil(log(1 / knob) / LN2));
    const double slice_bits = ceil(((double)items * -log(knob)) / (slices * (LN2 * LN2)));
    return built_of((uint64_t)slices * (uint64_t)slice_bits, slices);
}

static double pybloom_first_rate(double asked)
{
    return asked * PYBLOOM_TIGHTENING;
}

const struct chain_rule pybloom_chain = { size_pybloom, pybloom_first_rate, PYBLOOM_TIGHTENING, 4,
                                          UINT64_MAX,   ", mode=" };

struct built size_pybloom_scalable(uint64_t items, double knob)
{
    return size_pybloom(items, pybloom_first_rate(knob));
}

static struct built libbloom_filter(uint64_t items, double bits, double rate)
{
    if (items < 1000)
        return built_refused("it needs at least 1,000 items");
    if (bits < 1)
        return built_refused("the size rounds down to 0 bits, which it does not check");
    return built_of((uint64_t)bits, short_hashes(rate));
}

struct built size_libbloom(uint64_t items, double knob)
{
    const double bits = (double)items * short_bits_per_item(knob);
    if (items > INT32_MAX || bits >= 0x1p31)
        return built_refused("items and bits must each stay below 2^31");
    return libbloom_filter(items, bits, knob);
}

struct built size_libbloom_2(uint64_t items, double knob)
{
    if (items > UINT32_MAX)
        return built_refused("items must stay below 2^32");
    return libbloom_filter(
        items,
        precise_floor(precise_times(precise_of_count(items), precise_of(short_bits_per_item(knob))))
            .high,
        knob);
}

struct built size_go_bloom(uint64_t items, double knob)
{
    const double bits = ceil(textbook_bits(items, knob));
    struct built filter = built_of((uint64_t)bits, ceil((LN2 * bits) / (double)items));
    filter.bytes = multiple_above(filter.bytes, 8); /* padding that is not indexed */
    return filter;
}

struct built size_npm_bloom_filters(uint64_t items, double knob)
{
    const double bits = ceil(textbook_bits(items, knob));
    if (bits > 0x1p35)
        return built_refused("Node.js 20 allows no array above 4 GiB");
    return built_of((uint64_t)bits, ceil(bits / (double)items * LN2));
}

static uint64_t bits_in_whole_bytes(uint64_t items, double rate)
{
    return 8 * (uint64_t)ceil(textbook_bits(items, rate) / 8);
}

struct built size_rust_bloomfilter(uint64_t items, double knob)
{
    const uint64_t bits = bits_in_whole_bytes(items, knob);
    return built_of(bits, nearest_hashes((double)bits, items));
}

struct built size_rust_fastbloom(uint64_t items, double knob)
{
    const uint64_t bits = multiple_above(bits_in_whole_bytes(items, knob), 64);
    return built_of(bits, fmax(1, round((LN2 * (double)bits) / (double)items)));
}
