/* Text in which figures follow their labels, however it was printed or pasted: on one line or the
 * next, in JSON or CSV, numbered or quoted, with anything between. */
#ifndef FILES_TEXT_READER_H
#define FILES_TEXT_READER_H

#include "files/found.h"

enum label {
    LABEL_NONE, /* text that is no label or value */
    LABEL_IGNORED,

    /* BF.INFO and CF.INFO */
    LABEL_CAPACITY,
    LABEL_SIZE,
    LABEL_SUB_FILTERS,
    LABEL_INSERTED,
    LABEL_EXPANSION,
    LABEL_ERROR_RATE,
    LABEL_TIGHTENING,
    LABEL_BUCKETS,
    LABEL_BUCKET_SIZE,
    LABEL_DELETED,
    /* BF.DEBUG */
    LABEL_DEBUG_COUNT,
    LABEL_DEBUG_BYTES,
    LABEL_DEBUG_BITS,
    LABEL_DEBUG_HASHES,
    LABEL_DEBUG_WIDTH,
    LABEL_DEBUG_CAPACITY,
    LABEL_DEBUG_RATIO,
    LABEL_REDIS_ERROR,

    /* nodetool tablestats */
    LABEL_KEYSPACE,
    LABEL_TABLE,
    LABEL_SSTABLES,
    LABEL_PARTITIONS,
    LABEL_MEMTABLE_CELLS,
    LABEL_SPACE_USED,
    LABEL_OFF_HEAP,

    /* RocksDB's statistics */
    LABEL_USEFUL,
    LABEL_POSITIVE,
    LABEL_TRUE_POSITIVE,

    LABEL_END, /* of the text */
    LABEL_COUNT
};

struct labelled {
    enum label label;
    double number;    /* up to MAX_BITS; 0 for Redis's nil */
    const char *text; /* for a name, an error or other text; not terminated */
    int length;
};

/* The figures of one reply, table or dump. */
struct record {
    bool has[LABEL_COUNT];
    double of[LABEL_COUNT];
    char name[MOST_NAME_BYTES];
};

void record_put(struct record *record, const struct labelled *value);

/* The length of whichever of the words starts the text, or 0.  They end at NULL. */
size_t listed_word_at(const char *text, const char *const *words);

struct listener {
    struct source *source;
    struct findings *findings;
    void *state;     /* the format's own, which starts as zeros */
    bool recognised; /* the text is surely of this format */
};

/* Each format is given every label with its value, in order.  False if it refuses the source. */
struct text_format {
    size_t state_size;
    bool (*follow)(struct listener *listener, const struct labelled *value);
};

extern const struct text_format redis_replies, tablestats, rocksdb_statistics;

#endif
