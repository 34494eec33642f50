/* Size rules of storage engines and file formats. */
#include "maths/blocks.h"
#include "maths/classic.h"
#include "maths/numeric.h"
#include "systems/rules.h"

#include <math.h>

#define ROCKSDB_MAX_BYTES ((UINT64_C(1) << 32) - 64)
#define RIBBON_MAX_KEYS 950000000
#define RIBBON_WIDTH 128
#define PARQUET_MAX_BITS (UINT64_C(1) << 30)
#define TABLE_MAX_BITS 20U
#define TABLE_MAX_HASHES 14U

static unsigned rocksdb_hashes(uint64_t millibits)
{
    static const uint64_t limits[] = { 2080,  3580,  5100,  6640,  8300,  10070,
                                       11720, 14001, 16050, 18300, 22001, 25501 };
    for (unsigned i = 0; i < COUNT_OF(limits); i++) {
        if (millibits <= limits[i])
            return i + 1;
    }
    return millibits > 50000 ? 24 : (unsigned)((millibits - 1) / 2000 - 1);
}

static double rocksdb_bits_per_key(double asked)
{
    return fmax(1, fmin(asked, 100));
}

struct built size_rocksdb(uint64_t items, double knob)
{
    if (knob < 0.5)
        return built_of(0, 0);
    const uint64_t millibits = (uint64_t)(1000 * rocksdb_bits_per_key(knob) + 0.500001);
    const uint64_t bytes = (uint64_t)(((wide_count)items * millibits + 7999) / 8000);
    struct built filter = built_of(8 * min_count(multiple_above(bytes, 64), ROCKSDB_MAX_BYTES),
                                   rocksdb_hashes(millibits));
    filter.capped = bytes > ROCKSDB_MAX_BYTES;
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
    int power = 8;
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

struct built size_rocksdb_ribbon(uint64_t items, double knob)
{
    const struct built bloom = size_rocksdb(items, knob);
    if (bloom.bits == 0 || items > RIBBON_MAX_KEYS)
        return bloom;

    const uint64_t slots = ribbon_slots((double)items);
    const double target = ribbon_target(rocksdb_bits_per_key(knob), bloom.hashes);
    struct built ribbon = built_of(32 * slots, 0);
    ribbon.ribbon_rate = 0x1p-32;
    if (1 / target <= UINT32_MAX) {
        /* Some blocks get one fingerprint bit fewer, which reaches rates between powers of two. */
        const int columns = (int)floor(log2(1 / target)) + 1;
        const double starts = (double)(slots - (RIBBON_WIDTH - 1));
        const double narrow = floor(((ldexp(target, columns) - 1) * starts + 0.5) / RIBBON_WIDTH);
        ribbon = built_of(slots * (uint64_t)columns - RIBBON_WIDTH * (uint64_t)narrow, 0);
        ribbon.ribbon_rate = ldexp(1 + RIBBON_WIDTH * narrow / starts, -columns);
    }
    return slots < 1024 && bloom.bytes < ribbon.bytes ? bloom : ribbon;
}

struct built size_leveldb(uint64_t items, double knob)
{
    if (knob > INT32_MAX || (double)items * knob > (double)MAX_BITS)
        return built_refused("bits per key must fit an int, and the filter 2^62 bits");
    return built_of(multiple_above(max_count(64, items * (uint64_t)knob), 8),
                    fmax(1, fmin(floor(0.69 * knob), 30)));
}

static uint64_t parquet_wanted_bits(uint64_t items, double rate)
{
    const double bits = -8 * (double)items / log(1 - pow(rate, 1.0 / 8));
    return bits >= 0 && bits < (double)PARQUET_MAX_BITS ? (uint64_t)bits : PARQUET_MAX_BITS;
}

struct built size_parquet(uint64_t items, double knob)
{
    const uint64_t bits = max_count(SPLIT_BLOCK_BITS, parquet_wanted_bits(items, knob));
    return built_of(power_of_two_above(bits), SPLIT_BLOCK_HASHES);
}

static struct built parquet_java_capped(uint64_t items, double rate, uint64_t cap_bytes)
{
    /* Upstream masks with ~256 where ~255 would round to whole blocks. */
    const uint64_t bits = (parquet_wanted_bits(items, rate) + 255) & ~UINT64_C(256);
    const uint64_t bytes = min_count(cap_bytes, power_of_two_above(max_count(32, bits / 8)));
    return built_of(8 * bytes, SPLIT_BLOCK_HASHES);
}

struct built size_parquet_java(uint64_t items, double knob)
{
    return parquet_java_capped(items, knob, 1U << 20);
}

struct built size_parquet_java_128m(uint64_t items, double knob)
{
    return parquet_java_capped(items, knob, 1U << 27);
}

/* Cassandra's table of rates, which ClickHouse copies: three digits, and one entry of its own. */
static double tabled_rate(unsigned bits_per_key, unsigned hashes)
{
    static double table[TABLE_MAX_BITS + 1][TABLE_MAX_HASHES + 1] = { [5][3] = 0.092 };
    double *entry = &table[bits_per_key][hashes];
    if (*entry == 0) {
        const double rate = classic_rate(1, bits_per_key, hashes);
        const int exponent = (int)floor(log10(rate)) - 2;
        *entry = decimal_value(round(rate / pow(10, exponent)), exponent);
    }
    return *entry;
}

struct table_choice {
    unsigned bits_per_key, hashes;
};

/* The fewest bits, then the fewest hashes, that the table says will do; zeros if none. */
static struct table_choice choose_from_table(double rate)
{
    for (unsigned bits = 2; bits <= TABLE_MAX_BITS; bits++) {
        if (tabled_rate(bits, classic_auto_hashes(1, bits)) > rate)
            continue;
        unsigned hashes = 1;
        while (tabled_rate(bits, hashes) > rate)
            hashes++;
        return (struct table_choice){ bits, hashes };
    }
    return (struct table_choice){ 0, 0 };
}

struct built size_cassandra(uint64_t items, double knob)
{
    const struct table_choice choice =
        knob >= tabled_rate(2, 1) ? (struct table_choice){ 1, 2 } : choose_from_table(knob);
    if (choice.hashes == 0)
        return built_refused("the rate may not be below 0.00671%");
    return built_in_java_words(items * choice.bits_per_key + 20, choice.hashes);
}

struct built size_clickhouse(uint64_t items, double knob)
{
    struct table_choice choice = choose_from_table(knob);
    if (choice.hashes <= 1 || choice.bits_per_key > 19)
        choice = (struct table_choice){ 19, 13 };
    return built_of(multiple_above(items * choice.bits_per_key, 8), choice.hashes);
}

struct built size_postgres_brin(uint64_t items, double knob)
{
    if (knob < 0.0001 || knob > 0.25)
        return built_refused("the rate must be from 0.01% to 25%");
    const uint64_t distinct = max_count(16, items);
    const uint64_t bits = multiple_above((uint64_t)ceil(textbook_bits(distinct, knob)), 8);
    if (bits / 8 > 8144)
        return built_refused("the filter must fit one page, 8,144 bytes");
    return built_of(bits, round(LN2 * (double)bits / (double)distinct));
}
