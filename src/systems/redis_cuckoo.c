/* RedisBloom's cuckoo filter.  It takes no rate, so we choose its buckets to meet one. */
#include "systems/list.h"
#include "systems/outcome.h"
#include "systems/probing/probing.h"
#include "systems/redis.h"
#include "systems/sizing.h"

#include <math.h>

#define MOST_CAPACITY (UINT64_C(1) << 30)
#define FINGERPRINTS 255.0
#define DEFAULT_BUCKET_SIZE 2
#define TOLERATED_RISK 0.01

/* The share of slots that fills before a key first finds no place: sure - fall * log2(buckets) lies
 * below every count on Redis (2^8 to 2^19 buckets), and below 99% of simulated runs (2 to 2^22). */
static const struct bucket_kind {
    unsigned slots;
    double sure, fall;
    double usual; /* about the median, at 2^16 buckets */
} kinds[] = {
    { 1, 0.30, 0.009, 0.38 }, { 2, 0.55, 0.014, 0.57 }, { 3, 0.78, 0.006, 0.76 },
    { 4, 0.80, 0.005, 0.80 }, { 6, 0.84, 0.006, 0.85 }, { 8, 0.88, 0.005, 0.88 },
};

double redis_cuckoo_usual_load(double bucket_size)
{
    const struct bucket_kind *kind = &kinds[COUNT_OF(kinds) - 1];
    while (kind > kinds && kind->slots > bucket_size)
        kind--;
    return kind->usual;
}

struct layout {
    uint64_t buckets;
    const struct bucket_kind *kind;
};

static double clashes(double items, uint64_t buckets)
{
    return 2 * items / (FINGERPRINTS * (double)buckets);
}

static bool holds(struct layout layout, uint64_t items)
{
    const struct bucket_kind *kind = layout.kind;
    const double share = kind->sure - kind->fall * __builtin_ctzll(layout.buckets);
    /* With one slot, three keys that share their fingerprint and both buckets cannot all stay. */
    const double alike = clashes((double)items, layout.buckets);
    return (double)items <= share * (double)(layout.buckets * kind->slots) &&
           (kind->slots > 1 || (double)items * alike * alike / 6 <= TOLERATED_RISK);
}

/* The fewest bytes that meet the rate and hold the keys in one sub-filter. */
static struct layout layout_for(const struct setting *setting)
{
    if (setting->default_call)
        return (struct layout){ power_of_two_above(setting->capacity / DEFAULT_BUCKET_SIZE),
                                &kinds[DEFAULT_BUCKET_SIZE - 1] };
    const double wanted = clashes((double)setting->capacity, 1) / -log1p(-setting->rate);
    const uint64_t fewest =
        power_of_two_above((uint64_t)fmax(2, ceil(fmin(wanted, 2.0 * MOST_CAPACITY))));
    struct layout best = { 0, kinds };
    for (const struct bucket_kind *kind = kinds; kind < kinds + COUNT_OF(kinds); kind++) {
        struct layout layout = { max_count(fewest,
                                           power_of_two_above(min_count(
                                               setting->capacity / kind->slots, MOST_CAPACITY))),
                                 kind };
        while (layout.buckets <= MOST_CAPACITY && !holds(layout, setting->capacity))
            layout.buckets *= 2;
        if (!best.buckets || layout.buckets * kind->slots < best.buckets * best.kind->slots)
            best = layout;
    }
    return best;
}

static struct built_filter build(const struct setting *setting)
{
    const struct layout layout = layout_for(setting);
    const uint64_t bytes = layout.buckets * layout.kind->slots;
    if ((setting->default_call ? setting->capacity : bytes) > MOST_CAPACITY)
        return built_refused("the capacity to reserve may not pass 2^30");
    if (setting->default_call && setting->capacity < UINT64_C(2) * DEFAULT_BUCKET_SIZE)
        return built_refused("the capacity must be at least 4");
    struct built_filter filter = built_of(8 * bytes, 2);
    filter.buckets = layout.buckets;
    return filter;
}

static struct modelled_rate rate(const struct probing *probing, const struct built_filter *filter,
                                 uint64_t items)
{
    (void)probing;
    return rate_known(-expm1(-clashes((double)items, filter->buckets)));
}

static const struct probing fingerprints = { .name = "fingerprints", .rate = rate };

/* The rate does not depend on the sub-filters.  Each earlier one ends about half full with one slot
 * a bucket, and 85% with more, which gives the number of sub-filters in all eight counts. */
static void grow(struct outcome *outcome)
{
    const uint64_t items = outcome->items;
    const struct layout layout = layout_for(&outcome->setting);
    const double load = (double)items / (double)outcome->filter.bytes;
    const double sub_filters =
        1 + fmax(0, ceil((load - layout.kind->usual) / (layout.kind->slots > 1 ? 0.85 : 0.5)));
    if (sub_filters > REDIS_CUCKOO_MOST_SUB_FILTERS) {
        *outcome = outcome_refused(&outcome->setting, "adding fails after 32 sub-filters");
        return;
    }
    *outcome = outcome_holding(&outcome->setting, &outcome->filter, items);
    outcome->sub_filters = (unsigned)sub_filters;
    outcome->total_bits *= outcome->sub_filters;
    outcome->total_bytes *= outcome->sub_filters;
    outcome->modelled.estimated = !holds(layout, items);
}

static struct sentence write_line(const struct setting *setting)
{
    if (setting->default_call)
        return setting_fill_in(setting, "CF.RESERVE {K} {n}");
    struct sentence line = setting_fill_in(setting, "CF.RESERVE {K} {B}");
    sentence_add(&line, " BUCKETSIZE %u", layout_for(setting).kind->slots);
    if (setting->kept.has_expansion)
        sentence_add(&line, " EXPANSION %u", setting->kept.expansion);
    return line;
}

const struct system redis_cuckoo_system = {
    .id = "redis-cuckoo",
    .aliases = "cuckoo",
    .version = "RedisBloom 8.8.0, cuckoo",
    .kind = KIND_SERVER,
    .counts = "items",
    .under_load = GROWS,
    .build = build,
    .probing = &fingerprints,
    .grow = grow,
    .write_line = write_line,
    .fixed_hashes = 2,
    .has_no_fill = true,
    .family = &redis_system,
    .trap = "Reserved for just n keys, it doubles before it holds them. It can delete.",
};
