/* Thrift's compact encoding, as far as Parquet's footers need it. */
#ifndef FILES_THRIFT_H
#define FILES_THRIFT_H

#include <stdbool.h>
#include <stdint.h>

#define THRIFT_MOST_DEPTH 64

enum thrift_type {
    THRIFT_TRUE = 1,
    THRIFT_FALSE,
    THRIFT_BYTE,
    THRIFT_I16,
    THRIFT_I32,
    THRIFT_I64,
    THRIFT_DOUBLE,
    THRIFT_BINARY,
    THRIFT_LIST,
    THRIFT_SET,
    THRIFT_MAP,
    THRIFT_STRUCT,
    THRIFT_UUID
};

enum thrift_fault { THRIFT_SOUND, THRIFT_DAMAGED, THRIFT_TOO_DEEP };

/* After a fault every read gives nothing, so a caller need look only at the end. */
struct thrift {
    const uint8_t *next, *end;
    enum thrift_fault fault;
};

/* It starts as zeros at the start of each struct. */
struct thrift_field {
    int64_t id;
    unsigned type;
    const uint8_t *value; /* where it starts */
};

/* Passes over the last field's value, unless that was read.  False at the struct's end. */
bool thrift_next_field(struct thrift *thrift, struct thrift_field *field);

static inline bool thrift_is(struct thrift_field field, int id, enum thrift_type type)
{
    return field.id == id && field.type == type;
}

int64_t thrift_integer(struct thrift *thrift);

/* Returns the length, which lies within the data. */
uint64_t thrift_binary(struct thrift *thrift, const uint8_t **bytes);

/* Returns the number of elements, which must be of this type. */
uint64_t thrift_list(struct thrift *thrift, enum thrift_type type);

#endif
