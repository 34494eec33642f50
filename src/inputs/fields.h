/* Every value that a user can give: how it is read, limited, stepped and shown. */
#ifndef INPUTS_FIELDS_H
#define INPUTS_FIELDS_H

#include "inputs/round_values.h"
#include "numbers/parse.h"

enum field_id {
    FIELD_SYSTEM,
    FIELD_ITEMS,
    FIELD_RATE,
    FIELD_MEMORY,
    FIELD_HASHES,
    FIELD_BUDGET,
    FIELD_ROWS,
    FIELD_GROUP_ROWS,
    FIELD_INSERTED,
    FIELD_FILL,
    FIELD_BITS_SET,
    FIELD_OBSERVED,
    FIELD_HASH_BITS,
    FIELD_FILES,
    FIELD_GENERATIONS,
    FIELD_FILTERS,
    FIELD_HIT_SHARE,
    FIELD_LOOKUPS,
    FIELD_KEY_SIZE,
    FIELD_ENTRY_SIZE,
    FIELD_GROWTH,
    FIELD_PROBES,
    FIELD_SEED,
    FIELD_THREADS,
    FIELD_COUNT
};

#define MAIN_FIELD_COUNT (FIELD_HASHES + 1)
#define QUESTION_FIELD_COUNT FIELD_PROBES

struct field {
    const char *label;
    char letter;          /* its key, or 0 */
    enum measure measure; /* of any field but the system */
    double least, most;
    double start; /* where stepping starts while it is empty, if not at the least */
    const char *limits, *examples;
    const char *when_unset;            /* NULL if it may not be left empty */
    const struct round_values *values; /* NULL for round_counts */
};

extern const struct field fields[FIELD_COUNT];

/* Whether they say one thing in two ways, so that only one of them can be given. */
bool fields_are_rivals(enum field_id a, enum field_id b);

/* Parses and checks the limits.  A problem names the cause, and what to type. */
bool field_read(enum field_id id, const char *typed, struct value *value, struct sentence *problem);

struct value field_step(enum field_id id, struct anchors *anchors, struct value from,
                        struct stride stride);

/* The value with every digit; shorter, perhaps rounded; and as one safe word for a shell.
 * The first and the last read back as the same value. */
struct text field_text(enum field_id id, struct value value);
struct text field_short_text(enum field_id id, struct value value);
struct text field_argument(enum field_id id, struct value value);

/* Whether a memory is written in a unit of bytes, such as 1.5 MiB, and not in bits. */
bool field_is_round_size(struct value memory);

#endif
