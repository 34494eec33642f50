/* Cassandra, and ScyllaDB, which has the same rule. */
#include "systems/list.h"
#include "systems/probing/probing.h"
#include "systems/rate_table.h"
#include "systems/sizing.h"

#include <math.h>
#include <stdio.h>

#define WORD "[A-Za-z0-9_]"
#define LOOSEST_ENTRY 0.393
#define TIGHTEST_IN_CQL 0.0000672 /* CQL refuses the table's last entry; this builds the same */

#define CASSANDRA                                                                                  \
    .kind = KIND_SERVER, .counts = "partitions", .container = "SSTable",                           \
    .under_load = FOLLOWS_THE_KEYS, .build = build, .probing = &absolute_64_probing,               \
    .write_line = write_line, .accepted = { TIGHTEST_IN_CQL, 0 }, .usual_rate = 0.01,              \
    .padding_bytes = 10,                                                                           \
    .trap = "It takes whole bits per key, and applies only to SSTables written later."
#define REWRITE                                                                                    \
    "Old SSTables keep their old filters until nodetool upgradesstables -a KEYSPACE TABLE has "    \
    "run on each "                                                                                 \
    "node."

static struct built_filter build(const struct setting *setting)
{
    /* These two look swapped upstream, and give 75%. */
    const struct table_choice choice = setting->rate >= LOOSEST_ENTRY
                                           ? (struct table_choice){ 1, 2 }
                                           : rate_table_choose(setting->rate, false);
    if (choice.hashes == 0)
        return built_refused("the rate must be above 0.00671%");
    return built_in_java_words(setting->capacity * choice.bits_per_key + 20, choice.hashes);
}

static struct sentence write_line(const struct setting *setting)
{
    /* Only a keyspace and a table can be named, and not an index.  Quotes keep their case. */
    char keyspace[64];
    char table[256];
    char more = 0;
    const bool is_named = setting->name && sscanf(setting->name, "%63" WORD ".%255" WORD "%c",
                                                  keyspace, table, &more) == 2;
    return sentence_of("ALTER TABLE %s WITH bloom_filter_fp_chance = %s;",
                       is_named ? sentence_of("\"%s\".\"%s\"", keyspace, table).s : "ks.t",
                       format_shortest(fmax(setting->rate, TIGHTEST_IN_CQL)).s);
}

const struct system cassandra_system = {
    CASSANDRA,
    .id = "cassandra",
    .version = "Cassandra 5.0.1",
    .beside_line = REWRITE,
};

const struct system scylladb_system = {
    CASSANDRA,
    .id = "scylladb",
    .aliases = "scylla",
    .version = "ScyllaDB 2026.2.5",
    .beside_line = REWRITE " ScyllaDB drops filters once they pass a fifth of a shard's memory.",
};
