/* RedisBloom's Bloom filters. */
#include "systems/redis.h"

#include "systems/list.h"
#include "systems/outcome.h"
#include "systems/probing/probing.h"
#include "systems/sizing.h"

#include <math.h>

#define MOST_ITEMS (UINT64_C(1) << 30)
#define MOST_GROWTH 32768
#define LOOSEST_RATE 0.25
#define RESERVE "BF.RESERVE {K} {p} {n}"
#define REDIS                                                                                      \
    .version = "RedisBloom 8.8.0", .kind = KIND_SERVER, .counts = "items",                         \
    .probing = &wrapped_64_probing, .accepted = { 0, LOOSEST_RATE }, .padding_bytes = 7

static struct built_filter sub_filter(uint64_t capacity, double rate)
{
    const double bits_per_item = -log(rate) / SHORT_LN2_SQUARED;
    const double bits = fmax(1, (double)capacity * bits_per_item);
    return built_of(multiple_above((uint64_t)bits, 64), ceil(SHORT_LN2 * bits_per_item));
}

static struct built_filter reserve(uint64_t capacity, double rate)
{
    return capacity > MOST_ITEMS ? built_refused("the capacity may not pass 2^30")
                                 : sub_filter(capacity, rate);
}

static double first_rate(const struct setting *setting)
{
    return fmin(setting->rate, LOOSEST_RATE) / 2;
}

static struct built_filter build(const struct setting *setting)
{
    return setting->growth > MOST_GROWTH ? built_refused("the growth factor may not pass 32,768")
                                         : reserve(setting->capacity, first_rate(setting));
}

static struct built_filter build_nonscaling(const struct setting *setting)
{
    return reserve(setting->capacity, fmin(setting->rate, LOOSEST_RATE));
}

static const struct chain_rule chain = { first_rate, sub_filter, 0.5, 2 };

struct sentence redis_write_reserve(const struct setting *setting)
{
    struct sentence line = setting_fill_in(setting, RESERVE);
    if (setting->growth)
        sentence_add(&line, " EXPANSION %s", format_digits(setting->growth).s);
    return line;
}

const struct system redis_system = {
    REDIS,
    .id = "redis",
    .aliases = "redisbloom redis-stack",
    .under_load = GROWS,
    .takes_growth = true,
    .build = build,
    .grow = outcome_grow_chain,
    .chain = &chain,
    .write_line = redis_write_reserve,
    .variant = &redis_nonscaling_system,
    .trap_applies = APPLIES_ALWAYS,
    .trap = "It is sized for half the rate asked, to leave room to grow.",
};

const struct system redis_nonscaling_system = {
    REDIS,
    .id = "redis-nonscaling",
    .under_load = REJECTS,
    .build = build_nonscaling,
    .line = RESERVE " NONSCALING",
    .variant = &redis_system,
    .family = &redis_system,
    .trap_applies = APPLIES_ALWAYS,
    .trap = "Once full it answers new items with an error. It caps the rate at 25%.",
};
