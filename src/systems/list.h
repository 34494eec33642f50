/* Every system, by kind.  The first is the ideal filter. */
#ifndef SYSTEMS_LIST_H
#define SYSTEMS_LIST_H

#include "systems/system.h"

/* Each is defined in its family's file. */
/* clang-format off */
#define EACH_SYSTEM(X) \
    X(ideal) X(guava) X(guava_31) X(boost_bloom) X(go_bloom) X(libbloom) X(libbloom_2) \
    X(npm_bloom_filters) X(pybloom) X(pybloom_scalable) X(redisson) X(rust_bloomfilter) \
    X(rust_fastbloom) X(spark) X(spark_3_5) X(spark_stat) X(redis) X(redis_nonscaling) \
    X(redis_cuckoo) X(valkey) X(cassandra) X(scylladb) X(clickhouse) X(clickhouse_tokenbf) \
    X(clickhouse_ngrambf) X(hbase) X(postgres_brin) X(rocksdb) X(rocksdb_ribbon) X(leveldb) \
    X(pebble) X(parquet) X(parquet_java) X(duckdb) X(iceberg) X(orc)
/* clang-format on */

#define DECLARE_SYSTEM(name) extern const struct system name##_system;
#define NUMBER_SYSTEM(name) SYSTEM_NUMBER_##name,
EACH_SYSTEM(DECLARE_SYSTEM)
enum { EACH_SYSTEM(NUMBER_SYSTEM) SYSTEM_COUNT };

extern const struct system *const systems[SYSTEM_COUNT];

int system_number(const struct system *system);

/* The system with this id or alias, or NULL. */
const struct system *system_named(const char *name);

/* The first system with a name that starts with the text, or else holds it; or NULL. */
const struct system *system_partly_named(const char *text);

/* The system with the name that the text most nearly spells, or NULL if none is near. */
const struct system *system_nearly_named(const char *text);

#endif
