#include "files/redis_figures.h"

#include "maths/classic.h"
#include "systems/list.h"
#include "systems/outcome.h"
#include "systems/redis.h"
#include "systems/sizing.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#define FILTER_OVERHEAD 32
#define SUB_FILTER_OVERHEAD 64
#define OLD_SUB_FILTER_OVERHEAD 120 /* up to RedisBloom 2.2.18 */
#define MEAN_PADDING_BITS 32
#define LOAD_STEPS 100
#define NEGLIGIBLE_RATE 1e-6
#define TIGHTEST_RATE 1e-100
#define CUCKOO_FILLED_LOAD 0.85 /* within 3% of each rate that was counted on Redis 8.8 */
#define CUCKOO_SPARSE_LOAD 0.25 /* below any at which distinct keys first found no place */

#define CUT_REPLY "This reply is cut short or altered: a figure is missing."
#define UNFITTING_REPLY "The figures of this reply do not fit any filter."

/* Redis does not count a new key that looked present, so it was offered more than it says. */
static double keys_offered(const struct built_filter *filter, double counted)
{
    const double bits = (double)filter->bits;
    if (counted == 0 || classic_rate(counted, bits, filter->hashes) < NEGLIGIBLE_RATE)
        return counted;
    double keys = 0;
    for (int step = 0; step < LOAD_STEPS; step++)
        keys += counted / LOAD_STEPS / fmax(1 - classic_rate(keys, bits, filter->hashes), 1e-9);
    return keys;
}

/* It grows or refuses keys at its capacity, so its design allows any rate that it has. */
static void add_sub_filter(struct whole_filter *whole, struct built_filter filter, double counted)
{
    const double keys = keys_offered(&filter, counted);
    const double bits = (double)filter.bits;
    whole_filter_extend(
        whole, (struct sub_filter){
                   .bits = filter.bits,
                   .bits_set = (uint64_t)round(bits * classic_fill(keys, bits, filter.hashes)),
                   .bytes = filter.bytes,
                   .hashes = filter.hashes,
                   .items = keys / fmax(1 - whole->filter.rate, 1e-9),
                   .rate = found_modelled_rate(whole->origin.system, &filter, keys),
                   .allowed_rate = 1 });
}

/* The sub-filters that a reply to BF.INFO implies. */
struct chain {
    const struct chain_rule *rule;
    unsigned length;
    double first_capacity, growth, tightening;
    double halving; /* the rate that was asked for, over the first sub-filter's */
};

/* Returns its bytes.  `whole` may be NULL. */
static double build_chain(const struct chain *chain, double target, double counted,
                          struct whole_filter *whole)
{
    double bytes = 0;
    double capacity = chain->first_capacity;
    double rate = target / chain->halving;
    for (unsigned i = 0; i < chain->length; i++) {
        const struct built_filter built = chain->rule->sub_filter((uint64_t)capacity, rate);
        if (built.refusal || (bytes += (double)built.bytes) > (double)MAX_BITS / 8)
            return INFINITY;
        if (whole)
            add_sub_filter(whole, built, fmax(0, fmin(capacity, counted)));
        counted -= capacity;
        capacity *= chain->growth;
        rate = fmax(rate * chain->tightening, DBL_TRUE_MIN);
    }
    return bytes;
}

/* The rate that gives about these bytes, if each sub-filter has so many bits of padding.  Each has
 * 1 / ln 2 more bits an item than the last. */
static double rate_for_bytes(const struct chain *chain, double bytes, double padding)
{
    double bits = 8 * bytes - padding * chain->length;
    double items = 0;
    double capacity = chain->first_capacity;
    for (unsigned i = 0; i < chain->length; i++) {
        bits -= i * capacity / LN2;
        items += capacity;
        capacity *= chain->growth;
    }
    return chain->halving * exp(-bits / items * LN2 * LN2);
}

/* The first of 0.1, 0.01, ... 1e-9, times a usual figure, that gives just these bytes; or 0. */
static double round_rate_for_bytes(const struct chain *chain, double bytes)
{
    static const double figures[] = { 1, 2, 5, 2.5, 3 };
    const double least = rate_for_bytes(chain, bytes, -1);
    const double most = rate_for_bytes(chain, bytes, 2 * MEAN_PADDING_BITS);
    for (size_t figure = 0; figure < COUNT_OF(figures); figure++) {
        for (int power = -1; power >= -9; power--) {
            const double rate = decimal_value(figures[figure], power);
            if (rate >= least && rate <= most && build_chain(chain, rate, 0, NULL) == bytes)
                return rate;
        }
    }
    return 0;
}

/* RedisBloom does not give the rate that was asked for, but its Size follows from that. */
static double rate_for_size(const struct chain *chain, double size)
{
    const double bytes = size - FILTER_OVERHEAD - SUB_FILTER_OVERHEAD * chain->length;
    double rate = round_rate_for_bytes(chain, bytes);
    /* An old release's overhead matches too often by chance, unless the capacity is round too. */
    if (rate == 0 && fmod(chain->first_capacity, 100) == 0)
        rate = round_rate_for_bytes(chain, size - FILTER_OVERHEAD -
                                               OLD_SUB_FILTER_OVERHEAD * chain->length);
    if (rate > 0)
        return rate;
    const double estimate = rate_for_bytes(chain, bytes, MEAN_PADDING_BITS);
    if (!(estimate > TIGHTEST_RATE && estimate < 1))
        return 0;
    for (int digits = 2; digits <= 4; digits++) {
        rate = strtod(text_of("%.*g", digits, estimate).s, NULL);
        if (rate < 1 && build_chain(chain, rate, 0, NULL) == bytes)
            return rate;
    }
    return estimate;
}

static bool has_all(const struct record *reply, const enum label *labels)
{
    while (*labels && reply->has[*labels])
        labels++;
    return !*labels;
}

const char *describe_bloom_info(const struct record *reply, struct whole_filter *whole)
{
    static const enum label needed[] = { LABEL_CAPACITY, LABEL_SIZE,      LABEL_SUB_FILTERS,
                                         LABEL_INSERTED, LABEL_EXPANSION, LABEL_NONE };
    const double *of = reply->of;
    const double capacity = of[LABEL_CAPACITY];
    const double length = of[LABEL_SUB_FILTERS];
    const bool grows = of[LABEL_EXPANSION] > 0;
    const bool is_valkey = reply->has[LABEL_ERROR_RATE];
    if (!has_all(reply, needed) ||
        (length > 1 && (!grows || (is_valkey && !reply->has[LABEL_TIGHTENING]))))
        return CUT_REPLY;
    if (length > MAX_SUB_FILTERS)
        return TOO_MANY_SUB_FILTERS;

    const double growth = fmax(of[LABEL_EXPANSION], 1);
    const double multiple = growth > 1 ? round((pow(growth, length) - 1) / (growth - 1)) : length;
    const struct chain chain = {
        .rule = is_valkey ? valkey_system.chain : redis_system.chain,
        .length = (unsigned)length,
        .first_capacity = round(capacity / multiple),
        .growth = growth,
        .tightening =
            reply->has[LABEL_TIGHTENING] ? of[LABEL_TIGHTENING] : redis_system.chain->tightening,
        .halving = grows && !is_valkey ? 2 : 1,
    };
    if (capacity < 1 || capacity > MAX_ITEMS || chain.first_capacity * multiple != capacity ||
        of[LABEL_INSERTED] > capacity || chain.tightening > 1)
        return UNFITTING_REPLY;
    const double target = is_valkey ? of[LABEL_ERROR_RATE] : rate_for_size(&chain, of[LABEL_SIZE]);
    whole->origin = (struct origin){ .format = is_valkey ? "valkey" : "redis",
                                     .system = is_valkey ? &valkey_system
                                               : grows   ? &redis_system
                                                         : &redis_nonscaling_system,
                                     .evidence = SHOWS_COUNTS,
                                     .capacity = (uint64_t)chain.first_capacity,
                                     .growth = (uint64_t)of[LABEL_EXPANSION],
                                     .target = target,
                                     .full = !grows && of[LABEL_INSERTED] == capacity };
    const bool fits = target > 0 && target < 1 &&
                      build_chain(&chain, target, of[LABEL_INSERTED], whole) <= of[LABEL_SIZE];
    return fits ? NULL : UNFITTING_REPLY;
}

const char *describe_debug_line(const struct record *line, struct whole_filter *whole)
{
    const double *of = line->of;
    struct origin *origin = &whole->origin;
    const double capacity = of[LABEL_DEBUG_CAPACITY];
    if (of[LABEL_DEBUG_BITS] < 1 || of[LABEL_DEBUG_HASHES] < 1 || capacity < 1 ||
        !line->has[LABEL_DEBUG_COUNT])
        return CUT_REPLY;
    if (origin->sub_filters == MAX_SUB_FILTERS)
        return TOO_MANY_SUB_FILTERS;
    if (of[LABEL_DEBUG_BITS] > (double)(MAX_BITS - whole->filter.bits) / 2 ||
        of[LABEL_DEBUG_HASHES] > 2 * MAX_SUB_FILTERS ||
        of[LABEL_DEBUG_COUNT] > of[LABEL_DEBUG_BITS])
        return UNFITTING_REPLY;
    if (origin->sub_filters == 0)
        *origin = (struct origin){ .format = "redis",
                                   .system = &redis_system,
                                   .evidence = SHOWS_COUNTS,
                                   .capacity = (uint64_t)capacity,
                                   .target = fmin(2 * of[LABEL_DEBUG_RATIO], 0.5) };
    if (origin->sub_filters == 1)
        origin->growth = (uint64_t)capacity / origin->capacity;
    origin->remark = origin->sub_filters == 0 && of[LABEL_DEBUG_COUNT] >= capacity
                         ? REMARK_MAY_BE_FULL
                         : REMARK_NONE;
    add_sub_filter(whole, built_of((uint64_t)of[LABEL_DEBUG_BITS], of[LABEL_DEBUG_HASHES]),
                   of[LABEL_DEBUG_COUNT]);
    return NULL;
}

/* Its fill is the share of its slots, of a byte each, that are taken. */
const char *describe_cuckoo_info(const struct record *reply, struct whole_filter *whole)
{
    static const enum label needed[] = { LABEL_SIZE,        LABEL_SUB_FILTERS, LABEL_INSERTED,
                                         LABEL_BUCKET_SIZE, LABEL_EXPANSION,   LABEL_NONE };
    const double *of = reply->of;
    const double length = of[LABEL_SUB_FILTERS];
    if (!has_all(reply, needed))
        return CUT_REPLY;
    if (length > MAX_SUB_FILTERS)
        return TOO_MANY_SUB_FILTERS;
    struct origin *origin = &whole->origin;
    *origin = (struct origin){ .format = "redis-cuckoo",
                               .system = &redis_cuckoo_system,
                               .evidence = SHOWS_COUNTS,
                               .growth = (uint64_t)of[LABEL_EXPANSION] };
    double buckets = of[LABEL_BUCKETS];
    double left = of[LABEL_INSERTED];
    double slots = 0;
    while (origin->sub_filters < length) {
        slots = buckets * of[LABEL_BUCKET_SIZE];
        if (slots < 1 || slots + (double)origin->bytes > fmin(of[LABEL_SIZE], MAX_ITEMS))
            return UNFITTING_REPLY;
        const double items =
            origin->sub_filters + 1 < length ? fmin(left, floor(CUCKOO_FILLED_LOAD * slots)) : left;
        const struct built_filter filter = { .bits = 8 * (uint64_t)slots,
                                             .buckets = (uint64_t)buckets };
        whole_filter_extend(
            whole, (struct sub_filter){ .bits = filter.bits,
                                        .bits_set = 8 * (uint64_t)fmin(items, MAX_ITEMS),
                                        .bytes = (uint64_t)slots,
                                        .items = items,
                                        .rate = found_modelled_rate(origin->system, &filter, items),
                                        .allowed_rate = 1 });
        left -= items;
        buckets *= fmax(of[LABEL_EXPANSION], 1);
    }
    const double all_slots = (double)origin->bytes;
    if (length < 1 || origin->items > all_slots)
        return UNFITTING_REPLY;
    const double usual_load = redis_cuckoo_usual_load(of[LABEL_BUCKET_SIZE]);
    origin->capacity = (uint64_t)(usual_load * of[LABEL_BUCKETS] * of[LABEL_BUCKET_SIZE]);
    origin->full = length >= REDIS_CUCKOO_MOST_SUB_FILTERS ||
                   (origin->growth == 0 && origin->items >= all_slots * usual_load);
    if (origin->items + of[LABEL_DELETED] < CUCKOO_SPARSE_LOAD * (all_slots - slots))
        origin->remark = REMARK_REPEATS;
    return NULL;
}
