/* The size rules and rate models that the table of systems refers to.  Each size rule repeats its
 * system's arithmetic in the same order, in doubles: reordering it changes results. */
#ifndef SYSTEMS_RULES_H
#define SYSTEMS_RULES_H

#include "systems/system.h"

/* embedded.c */
size_rule size_guava, size_guava_31, size_spark, size_redis, size_redis_nonscaling, size_pybloom,
    size_pybloom_scalable, size_libbloom, size_libbloom_2, size_go_bloom, size_npm_bloom_filters,
    size_rust_bloomfilter, size_rust_fastbloom;
extern const struct chain_rule redis_chain, pybloom_chain;

/* engines.c */
size_rule size_rocksdb, size_rocksdb_ribbon, size_leveldb, size_parquet, size_parquet_java,
    size_parquet_java_128m, size_cassandra, size_clickhouse, size_postgres_brin;

/* models.c */
rate_model rate_ideal, rate_guava, rate_redis, rate_pybloom, rate_libbloom, rate_libbloom_2,
    rate_npm_bloom_filters, rate_rust_bloomfilter, rate_rocksdb, rate_leveldb, rate_parquet,
    rate_spark_3_5, rate_postgres_brin;

/* steps.c: steps that several systems share. */
struct built built_refused(const char *why);
struct built built_of(uint64_t bits, double hashes);

/* Pads to 64-bit words, all of which are indexed. */
struct built built_in_words(uint64_t bits, double hashes);

/* The same in a Java long[], whose length is an int. */
struct built built_in_java_words(uint64_t bits, double hashes);

/* (n * -ln p) / (ln 2)^2, not yet rounded. */
double textbook_bits(uint64_t items, double rate);

/* (m / n) * ln 2, to the nearest whole number and at least 1. */
double nearest_hashes(double bits, uint64_t items);

#endif
