/* One row for each system, with the variants of a system together. */
#include "systems/rules.h"

#include <stddef.h>
#include <strings.h>

#define IN_ONE_FILTER "the distinct items in one filter"
#define IN_ROW_GROUP "one column's distinct values in one row group"
#define IN_SST_FILE "the keys in one SST file"
#define GUAVA_CALL "BloomFilter.create(Funnels.stringFunnel(UTF_8), {n}L, {p})"
#define SPARK_CALL "BloomFilter.create({n}L, {p})"
#define PARQUET_JAVA_CALL ".withBloomFilterNDV(\"col\", {n}L).withBloomFilterFPP(\"col\", {p})"

const struct system systems[SYSTEM_COUNT] = {
    { "guava", size_guava, rate_guava, BY_CAPACITY, .version = "Guava 33.6.0",
      .items_are = IN_ONE_FILTER, .call = GUAVA_CALL,
      .why = "Textbook size in 64-bit words. Double hashing sets a floor under the rate of a "
             "small filter." },
    { "guava-31", size_guava_31, rate_guava, BY_CAPACITY, .version = "Guava 31.1 and 33.2.1",
      .items_are = IN_ONE_FILTER, .call = GUAVA_CALL,
      .why = "As guava, floor included, but k comes from the rounded size, so a tiny filter may "
             "get one hash fewer." },
    { "redis", size_redis, rate_redis, BY_CAPACITY, .chain = &redis_chain,
      .version = "RedisBloom 8.8.0", .items_are = "the capacity of the first link",
      .call = "BF.RESERVE key {p} {n}{g}",
      .why = "Sized for half the rate asked (which it caps at 25%), to leave room for later "
             "links. Double hashing sets a floor in small filters." },
    { "redis-nonscaling", size_redis_nonscaling, rate_redis, BY_CAPACITY, .stops_when_full = true,
      .version = "RedisBloom 8.8.0", .items_are = "the capacity; further items are refused",
      .call = "BF.RESERVE key {p} {n} NONSCALING",
      .why = "Textbook size for the rate asked (which it caps at 25%), with k rounded up. Double "
             "hashing sets a floor in small filters." },
    { "pybloom", size_pybloom, rate_pybloom, BY_CAPACITY, .stops_when_full = true,
      .version = "pybloom_live 4.0.0", .items_are = "the capacity; further items raise an error",
      .call = "BloomFilter(capacity={n}, error_rate={p})",
      .why = "One slice for each hash, with k rounded up. Slices under 32,768 bits use 16-bit "
             "hashes and fill unevenly." },
    { "pybloom-scalable", size_pybloom_scalable, rate_pybloom, BY_CAPACITY, .chain = &pybloom_chain,
      .version = "pybloom_live 4.0.0", .items_are = "the capacity of the first link",
      .call = "ScalableBloomFilter(initial_capacity={n}, error_rate={p}{g})",
      .why = "Each link aims at 0.9 times the rate before it, so as it grows the rates add up "
             "toward 9 times the one asked." },
    { "libbloom", size_libbloom, rate_libbloom, BY_CAPACITY, .min_capacity = 1000,
      .version = "libbloom 1.6", .items_are = IN_ONE_FILTER,
      .call = "bloom_init(&bloom, {n}, {p});",
      .why = "Textbook size with k rounded up. Its 32-bit double hashing hurts small filters, and "
             "those near 2^31 bits." },
    { "libbloom-2", size_libbloom_2, rate_libbloom_2, BY_CAPACITY, .min_capacity = 1000,
      .version = "libbloom 2.0", .items_are = IN_ONE_FILTER,
      .call = "bloom_init2(&bloom, {n}, {p});",
      .why = "Textbook size with k rounded up. Its 32-bit double hashing hurts small filters, and "
             "those past 2^32 bits." },
    { "go-bloom", size_go_bloom, rate_ideal, BY_CAPACITY, .version = "bits-and-blooms/bloom 3.7.1",
      .items_are = IN_ONE_FILTER, .call = "bloom.NewWithEstimates({n}, {p})",
      .why = "Textbook size with k rounded up, which costs most at loose rates." },
    { "npm-bloom-filters", size_npm_bloom_filters, rate_npm_bloom_filters, BY_CAPACITY,
      .version = "bloom-filters 3.0.4", .items_are = IN_ONE_FILTER,
      .call = "BloomFilter.create({n}, {p})",
      .why = "Textbook size with k rounded up. Its 32-bit double hashing hurts small filters, and "
             "those past 2^32 bits." },
    { "rust-bloomfilter", size_rust_bloomfilter, rate_rust_bloomfilter, BY_CAPACITY,
      .version = "bloomfilter 3.0.1", .items_are = IN_ONE_FILTER,
      .call = "Bloom::new_for_fp_rate({n}, {p})",
      .why = "Textbook size in whole bytes. Double hashing sets a floor under the rate of a small "
             "filter." },
    { "rust-fastbloom", size_rust_fastbloom, rate_ideal, BY_CAPACITY, .version = "fastbloom 0.17.0",
      .items_are = IN_ONE_FILTER, .call = "BloomFilter::with_false_pos({p}).expected_items({n})",
      .why = "Textbook size in 64-bit words, with k taken from the padded size." },
    { "rocksdb", size_rocksdb, rate_rocksdb, BY_BITS_PER_KEY, .version = "RocksDB 7.8.3 and 11.8.1",
      .items_are = IN_SST_FILE,
      .call = "table_options.filter_policy.reset(NewBloomFilterPolicy({p}));",
      .why = "A key stays in one cache line, which costs bits. It takes 1 to 100 a key, up to 4 "
             "GiB. Sizes hold with optimize_filters_for_memory off." },
    { "rocksdb-ribbon", size_rocksdb_ribbon, rate_rocksdb, BY_BITS_PER_KEY,
      .version = "RocksDB 7.8.3 and 11.8.1", .items_are = IN_SST_FILE,
      .call = "table_options.filter_policy.reset(NewRibbonFilterPolicy({p}));",
      .why = "Matches a Bloom filter of that many bits per key in about 70% of the space. Tiny "
             "and huge files get the Bloom filter." },
    { "leveldb", size_leveldb, rate_leveldb, BY_BITS_PER_KEY, .whole_bits_per_key = true,
      .version = "LevelDB 1.23", .items_are = "the keys in one data block, often a few dozen",
      .call = "options.filter_policy = NewBloomFilterPolicy({p});",
      .why = "Whole bits per key, and one 32-bit hash. Measured rates run from 0.66 to 1.8 times "
             "this estimate." },
    { "parquet", size_parquet, rate_parquet, BY_CAPACITY, .version = "Arrow 25.0.0",
      .items_are = IN_ROW_GROUP,
      .call = "pq.write_table(t, f, bloom_filter_options={\"col\": {\"ndv\": {n}, \"fpp\": {p}}})",
      .why = "Rounds up to a power of two, at most 128 MiB (folding may then shrink it). It "
             "ignores uneven blocks, so a nearly full filter misses." },
    { "parquet-java", size_parquet_java, rate_parquet, BY_CAPACITY, .roomier = "parquet-java-128m",
      .version = "parquet-java 1.16.0", .items_are = IN_ROW_GROUP, .call = PARQUET_JAVA_CALL,
      .why = "Rounds to a power of two, and silently caps the filter at 1 MiB." },
    { "parquet-java-128m", size_parquet_java_128m, rate_parquet, BY_CAPACITY,
      .version = "parquet-java 1.16.0", .items_are = IN_ROW_GROUP,
      .call = PARQUET_JAVA_CALL " .withMaxBloomFilterBytes(134217728)",
      .why = "Rounds to a power of two, with the cap raised to its most, 128 MiB. A nearly full "
             "filter misses." },
    { "cassandra", size_cassandra, rate_ideal, BY_RATE, .version = "Cassandra 5.0.1",
      .items_are = "the partitions in one SSTable",
      .call = "ALTER TABLE ks.t WITH bloom_filter_fp_chance = {p};",
      .why = "Takes whole bits per key, then the fewest hashes, from a table. From 39.3% up it "
             "uses 1 bit and 2 hashes, which gives 75%." },
    { "spark", size_spark, rate_ideal, BY_CAPACITY, .version = "Spark 4.1.2",
      .items_are = IN_ONE_FILTER, .call = SPARK_CALL, .why = "Textbook size in 64-bit words." },
    { "spark-3.5", size_spark, rate_spark_3_5, BY_CAPACITY, .version = "Spark 3.5.5",
      .items_are = IN_ONE_FILTER, .call = SPARK_CALL,
      .why = "Sized as spark, but positions have only 31 bits: large filters fill unevenly, and "
             "bits past 2^31 stay unused." },
    { "postgres-brin", size_postgres_brin, rate_postgres_brin, BY_CAPACITY,
      .version = "PostgreSQL 15.18", .items_are = "the distinct values in one page range",
      .call = "CREATE INDEX ON t USING brin (c int8_bloom_ops(n_distinct_per_range = {n}, "
              "false_positive_rate = {p}));",
      .why = "Textbook size for at least 16 values, within one page. Its fixed stride sets a "
             "floor under the rate." },
    { "clickhouse", size_clickhouse, rate_ideal, BY_RATE, .unmeasured = true,
      .version = "ClickHouse", .items_are = "the distinct values in one index granule",
      .call = "INDEX i col TYPE bloom_filter({p}) GRANULARITY 1",
      .why = "Takes whole bits per key from a table. Rates outside 0.0109% to 28.3% all get 19 "
             "bits and 13 hashes." },
};

const struct system *system_find(const char *id)
{
    for (size_t i = 0; i < SYSTEM_COUNT; i++) {
        if (strcasecmp(systems[i].id, id) == 0)
            return &systems[i];
    }
    return NULL;
}
