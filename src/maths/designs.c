/* doc/designs.md gives each rule, its source and its range. */
#include "maths/designs.h"

#include "maths/blocks.h"
#include "maths/classic.h"
#include "maths/exact.h"
#include "maths/numeric.h"

#include <math.h>

#define MOST_SLICES 64U
#define FIRST_STAGE_ITEMS 1000
#define STAGE_TIGHTENING 0.9

static const struct design_size too_large = { .out_of_range = "needs more than 2^62 bits" };

static struct design_size sized(uint64_t units, unsigned unit_bits, unsigned parameter,
                                unsigned accesses, double rate)
{
    if (units == 0 || units > MAX_BITS / unit_bits)
        return too_large;
    return (struct design_size){ NULL, units * unit_bits, parameter, accesses, rate };
}

static struct design_size size_classic(uint64_t items, double target)
{
    const struct sizing best = exact_guarantee(items, target, 0);
    return sized(best.size, 1, best.hashes, best.hashes, best.rate);
}

static struct design_size size_counting(uint64_t items, double target)
{
    /* Rounding up can make a lower k tie with the best one, and then the lower k wins. */
    unsigned hashes = classic_hashes_for_rate(target);
    const uint64_t counters = classic_bits(items, target, hashes);
    while (hashes > 1 && classic_bits(items, target, hashes - 1) <= counters)
        hashes--;
    return sized(counters, 4, hashes, hashes,
                 classic_rate((double)items, (double)counters, hashes));
}

static double sliced_rate(uint64_t items, uint64_t bits, unsigned slices)
{
    return pow(at_least_once(slices / (double)bits, (double)items), slices);
}

static struct design_size size_partitioned(uint64_t items, double target)
{
    /* Rounding each slice up matters only while slices are small; then every k is a candidate. */
    const int ideal = (int)-log2(target);
    const int reach = items > 10000 ? 3 : (int)MOST_SLICES;
    double least = INFINITY;
    unsigned slices = 1;
    for (int k = max_int(1, ideal - reach); k <= min_int(ideal + reach, MOST_SLICES); k++) {
        const double fill = pow(target, 1.0 / k);
        const double width = 1 / at_least_once(fill, 1 / (double)items);
        const double bits = k * ceil(width * (1 - 4e-16));
        if (bits < least) {
            least = bits;
            slices = (unsigned)k;
        }
    }
    return sized((uint64_t)least, 1, slices, slices, sliced_rate(items, (uint64_t)least, slices));
}

static struct design_size size_scalable(uint64_t items, double target)
{
    struct design_size chain = { 0 };
    for (uint64_t capacity = FIRST_STAGE_ITEMS; items > 0; capacity *= 2) {
        const struct design_size stage = size_partitioned(
            capacity, target * (1 - STAGE_TIGHTENING) * pow(STAGE_TIGHTENING, chain.parameter));
        const uint64_t held = min_count(items, capacity);
        chain.bits += stage.bits;
        chain.parameter++;
        chain.accesses += stage.accesses;
        chain.rate = either_chance(chain.rate, sliced_rate(held, stage.bits, stage.parameter));
        items -= held;
    }
    return chain;
}

static struct design_size size_in_blocks(const struct filter_family *family, double target,
                                         unsigned block_bits)
{
    const uint64_t guess = classic_bits(family->items, target, 0) / block_bits;
    const struct sizing best =
        search_smallest(family, target, guess, classic_hashes_for_rate(target) * 4 / 5);
    return sized(best.size, block_bits, best.hashes, 1, best.rate);
}

static struct design_size size_blocked(uint64_t items, double target)
{
    const struct filter_family family = { blocks_cache_line_rate, items, MAX_BITS / CACHE_LINE_BITS,
                                          1, CACHE_LINE_MAX_HASHES };
    return size_in_blocks(&family, target, CACHE_LINE_BITS);
}

static struct design_size size_split_block(uint64_t items, double target)
{
    const struct filter_family family = { blocks_split_rate, items, MAX_BITS / SPLIT_BLOCK_BITS,
                                          SPLIT_BLOCK_HASHES, SPLIT_BLOCK_HASHES };
    return size_in_blocks(&family, target, SPLIT_BLOCK_BITS);
}

static struct design_size cuckoo_in_buckets(uint64_t items, double target, uint64_t buckets)
{
    /* Below 6 fingerprint bits a key has too few second buckets, and builds fail. */
    for (int bits = 6;; bits++) {
        const double clash = 2 / ((double)buckets * (ldexp(1, bits) - 1));
        const double rate = at_least_once(clash, (double)items);
        if (rate <= target)
            return sized(4 * buckets, (unsigned)bits, (unsigned)bits, 2, rate);
    }
}

/* Four slots a bucket, at most 95% full. */
static uint64_t cuckoo_buckets(uint64_t items)
{
    return multiple_above(divide_up(5 * items, 19), 2);
}

static struct design_size size_cuckoo(uint64_t items, double target)
{
    return cuckoo_in_buckets(items, target, cuckoo_buckets(items));
}

static struct design_size size_cuckoo_pow2(uint64_t items, double target)
{
    return cuckoo_in_buckets(items, target, power_of_two_above(cuckoo_buckets(items)));
}

static struct design_size fingerprints_in_slots(uint64_t slots, double target, unsigned accesses)
{
    int bits = 1;
    while (ldexp(1, -bits) > target)
        bits++;
    return sized(slots, (unsigned)bits, (unsigned)bits, accesses, ldexp(1, -bits));
}

static struct design_size size_xor(uint64_t items, double target)
{
    return fingerprints_in_slots((32 + 123 * items / 100) / 3 * 3, target, 3);
}

static struct design_size size_binary_fuse(uint64_t items, double target)
{
    const double keys = fmax((double)items, 2);
    const uint64_t segment = UINT64_C(1) << min_int(18, (int)(log(keys) / log(3.33) + 2.25));
    const double factor = fmax(1.125, 0.875 + 0.25 * log(1e6) / log(keys));
    const uint64_t segments = max_count(3, divide_up((uint64_t)round(keys * factor), segment));
    return fingerprints_in_slots(segments * segment, target, 3);
}

static struct design_size size_ribbon(uint64_t items, double target)
{
    const double spare = fmax(0.05, 0.0038 * log2((double)items) - 0.0176);
    const uint64_t slots = multiple_above((uint64_t)((double)items * (1 + spare)), 128);
    return fingerprints_in_slots(max_count(256, slots), target, 2);
}

static struct design_size size_lower_bound(uint64_t items, double target)
{
    return sized(classic_least_bits(items, target), 1, 0, 0, target);
}

const struct design designs[DESIGN_COUNT] = {
    { "classic", "Classic", size_classic, "hashes", 0,
      "Choose it when keys arrive one by one and you know how many.",
      "This is the guaranteed size. Absent keys take about 2 accesses." },
    { "counting", "Counting", size_counting, "hashes", DESIGN_DELETES,
      "Choose it for deletes where an insert must never fail.",
      "Counters have 4 bits, so adding one key 16 times overflows. Delete only keys you added." },
    { "partitioned", "Partitioned", size_partitioned, "slices", 0,
      "Choose it for small filters or parallel probes: each hash has its own slice.",
      "A key sets one bit in each of k slices. The rate is exact at any n." },
    { "scalable", "Scalable", size_scalable, "stages", DESIGN_GROWS,
      "Choose it when you cannot know n: it adds stages and keeps the target.",
      "Stage one holds 1,000 items; each next one twice as many, at 0.9 times the rate." },
    { "blocked512", "Blocked", size_blocked, "hashes", 0,
      "Choose it when lookups must be fast: each reads one cache line.",
      "Blocks have 512 bits. Their uneven load costs more as the rate falls." },
    { "split_block", "Split-block", size_split_block, "hashes", 0,
      "Choose it for SIMD lookups or Parquet, at rates above about 0.01%.",
      "One bit in each of the 8 words of a 256-bit block." },
    { "cuckoo", "Cuckoo", size_cuckoo, "fingerprint bits", DESIGN_DELETES,
      "Choose it for deletes in little space, or for low rates.",
      "Buckets of 4, up to 95% full; an insert can fail. Delete only keys you added." },
    { "cuckoo_pow2", "Cuckoo, 2^b", size_cuckoo_pow2, "fingerprint bits", DESIGN_DELETES,
      "Expect this from most cuckoo libraries: up to twice the space.",
      "The number of buckets is a power of two; an insert can fail." },
    { "xor", "Xor", size_xor, "fingerprint bits", DESIGN_STATIC,
      "Choose it for a fixed set of under about 50,000 keys.",
      "Packed fingerprints; the authors' code offers 8 or 16 bits, and n below 2^32." },
    { "binary_fuse", "Binary fuse", size_binary_fuse, "fingerprint bits", DESIGN_STATIC,
      "Choose it for a large fixed set: smaller than xor, and as quick to read.",
      "Packed fingerprints; the authors' code offers 8 or 16 bits, and n below 2^32." },
    { "ribbon", "Ribbon", size_ribbon, "fingerprint bits", DESIGN_STATIC,
      "Choose it for a fixed set when space matters more than build time.",
      "Width 128. Its spare slots, 5% or more, are fitted to builds of up to 10M keys." },
    { "lower_bound", "Lower bound", size_lower_bound, NULL, DESIGN_BOUND,
      "No filter can use less than log2(1/p) bits per item.",
      "Possible keys far outnumber n. It is a limit, not a design." },
};

struct design_size design_size_for(const struct design *design, const struct textbook *textbook)
{
    const double target = textbook_aim(textbook);
    if (design->size != size_classic && !(target >= 1e-12 && target <= 0.5))
        return (struct design_size){ .out_of_range = "modelled only from 50% to 1e-12" };
    return design->size(textbook->items, target);
}

void designs_size(const struct textbook *textbook, struct design_size sizes[DESIGN_COUNT])
{
    for (size_t i = 0; i < DESIGN_COUNT; i++)
        sizes[i] = design_size_for(&designs[i], textbook);
}

int designs_smallest(const struct design_size sizes[DESIGN_COUNT], unsigned traits)
{
    int best = -1;
    for (int i = 0; i < DESIGN_COUNT; i++) {
        if (sizes[i].out_of_range || (designs[i].traits & (traits | DESIGN_BOUND)) != traits)
            continue;
        if (best < 0 || sizes[i].bits < sizes[best].bits)
            best = i;
    }
    return best;
}
