/* What nodetool tablestats and RocksDB's counters say of filters.  The first gives a size and no
 * rate, and the second a rate and no size. */
#include "files/text_reader.h"

#include "maths/classic.h"
#include "maths/interval.h"
#include "systems/list.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define MOST_KEYSPACE_BYTES 256
#define PARTITIONS_ERROR 1.05 /* allows for the estimate, and for a size that -H rounded */

struct tables {
    char keyspace[MOST_KEYSPACE_BYTES];
    struct record table;
};

static bool add_table(struct listener *listener, const struct record *table)
{
    const double *of = table->of;
    const char *name = table->name[0] ? table->name : NULL;
    if (!table->has[LABEL_SPACE_USED] && !table->has[LABEL_OFF_HEAP])
        return !listener->recognised || !name ||
               findings_add_problem(
                   listener->findings, listener->source,
                   (struct problem){
                       .name = name,
                       .cause = "Its line \"Bloom filter space used\" is missing or altered." });

    /* On disk each filter has a header.  Older ScyllaDB gives only the memory. */
    const double bytes = of[LABEL_SPACE_USED] > 0 ? of[LABEL_SPACE_USED] : of[LABEL_OFF_HEAP];
    const double bits = fmin(8 * (of[LABEL_OFF_HEAP] > 0 ? fmin(of[LABEL_OFF_HEAP], bytes) : bytes),
                             (double)MAX_BITS);
    /* The estimate counts keys that are still in memtables, and so in no filter. */
    const double least_keys = (of[LABEL_PARTITIONS] - of[LABEL_MEMTABLE_CELLS]) / PARTITIONS_ERROR;
    const bool has_no_files = table->has[LABEL_SSTABLES] && of[LABEL_SSTABLES] == 0;
    const struct whole_filter whole = {
        .origin = { .format = "tablestats",
                    .name = name,
                    .system = &cassandra_system,
                    .evidence = SHOWS_SIZE,
                    .remark = bytes > 0      ? REMARK_SIZE_ONLY
                              : has_no_files ? REMARK_NO_SSTABLE
                                             : REMARK_NO_FILTER,
                    .bytes = (uint64_t)bytes,
                    .items = table->has[LABEL_PARTITIONS] ? of[LABEL_PARTITIONS] : NAN,
                    .least_rate =
                        bits > 0 && least_keys > 0 ? classic_ideal_rate(least_keys, bits) : 0 },
        .filter = { .bits = (uint64_t)bits, .rate = NAN }
    };
    return findings_add_whole(listener->findings, listener->source, &whole);
}

static bool follow_tablestats(struct listener *listener, const struct labelled *value)
{
    struct tables *tables = listener->state;
    struct record *table = &tables->table;
    const bool is_figure = value->label >= LABEL_SSTABLES && value->label <= LABEL_OFF_HEAP;
    listener->recognised |= value->label == LABEL_SPACE_USED || value->label == LABEL_OFF_HEAP;
    if (value->label == LABEL_KEYSPACE)
        snprintf(tables->keyspace, sizeof tables->keyspace, "%.*s.", value->length, value->text);
    if (value->label == LABEL_TABLE || value->label == LABEL_END ||
        (is_figure && table->has[value->label])) {
        if (!add_table(listener, table))
            return false;
        *table = (struct record){ .name = "" };
    }
    if (value->label == LABEL_TABLE) {
        /* Some releases print an index's name twice, joined. */
        const int half = value->length / 2;
        const bool twice = value->length == 2 * half && memchr(value->text, '.', (size_t)half) &&
                           memcmp(value->text, value->text + half, (size_t)half) == 0;
        snprintf(table->name, sizeof table->name, "%s%.*s", tables->keyspace,
                 twice ? half : value->length, value->text);
    }
    if (is_figure)
        record_put(table, value);
    return true;
}

const struct text_format tablestats = { sizeof(struct tables), follow_tablestats };

/* A LOG repeats its counters, which add up from the start, so the last whole dump counts. */
struct dumps {
    struct record present, last_whole, unordered;
};

static bool is_whole(const struct record *dump)
{
    return dump->has[LABEL_USEFUL] && dump->has[LABEL_POSITIVE] && dump->has[LABEL_TRUE_POSITIVE];
}

static bool add_dump(struct listener *listener, const struct record *dump)
{
    const double wrong = dump->of[LABEL_POSITIVE] - dump->of[LABEL_TRUE_POSITIVE];
    const double absent = dump->of[LABEL_USEFUL] + wrong;
    if (wrong < 0 && is_whole(dump))
        return source_refuse(listener->source, "Its counters are altered: RocksDB's true positives "
                                               "cannot outnumber its positives.");
    const enum remark remark = !is_whole(dump) ? REMARK_NO_COUNTER
                               : absent > 0    ? REMARK_RATE_ONLY
                                               : REMARK_NO_LOOKUPS;
    struct whole_filter whole = { .origin = { .format = "rocksdb",
                                              .system = &rocksdb_system,
                                              .evidence = SHOWS_RATE,
                                              .remark = remark,
                                              .items = NAN },
                                  .filter.rate = NAN };
    if (remark == REMARK_RATE_ONLY) {
        whole.filter.rate = wrong / absent;
        whole.origin.lookups = (uint64_t)absent;
        whole.origin.least_rate = interval_poisson_low(wrong, Z_95) / absent;
    }
    return findings_add_whole(listener->findings, listener->source, &whole);
}

static bool follow_rocksdb(struct listener *listener, const struct labelled *value)
{
    struct dumps *dumps = listener->state;
    if (value->label == LABEL_END && listener->recognised)
        return add_dump(listener,
                        is_whole(&dumps->last_whole) ? &dumps->last_whole : &dumps->unordered);
    if (value->label < LABEL_USEFUL || value->label > LABEL_TRUE_POSITIVE)
        return true;
    listener->recognised = true;
    /* A text may start within a dump, whose end must not be joined to the start of the next.  Only
     * if there is no other do they count in any order, as sort would leave them. */
    record_put(&dumps->unordered, value);
    if (dumps->present.has[value->label] || value->label == LABEL_USEFUL)
        dumps->present = (struct record){ .name = "" };
    record_put(&dumps->present, value);
    if (is_whole(&dumps->present))
        dumps->last_whole = dumps->present;
    return true;
}

const struct text_format rocksdb_statistics = { sizeof(struct dumps), follow_rocksdb };
