/* A Bloom filter small enough to watch, which also knows the truth about its keys.  Its cells
 * follow from its record of steps, so they survive a change of m, k or hash functions. */
#ifndef VIEWS_LAB_SMALL_FILTER_H
#define VIEWS_LAB_SMALL_FILTER_H

#include "maths/textbook.h"
#include "views/lab/hash_function.h"

#define MOST_CELLS 4096U
#define PRINTED_MODEL_CELLS 400 /* of a scale model, with no screen to fit it to */
#define MOST_STEPS 2000U
#define MOST_HASH_FUNCTIONS 16U
#define RECORD_FULL "The Lab keeps at most 2,000 steps."
#define MOST_TABLE_ROWS 200U
#define KEY_SLOTS 8192U  /* over twice the keys, as a respelt one takes two */
#define COUNTER_LIMIT 15 /* four bits */
#define KEY_BYTES (4 * FIELD_MAX_CHARACTERS + 1)

struct key {
    char s[KEY_BYTES];
};

struct cells {
    unsigned count;
    uint8_t of[MOST_CELLS];
};

/* A key whose positions are given, and not computed. */
struct table_row {
    struct key key;
    unsigned count;
    uint16_t of[MOST_HASH_FUNCTIONS];
};

struct small_filter_shape {
    unsigned bits, hashes;
    unsigned capacity; /* the keys that give the planned load */
    bool scaled;
};

enum action { ACTION_ADD, ACTION_QUERY, ACTION_DELETE, ACTION_OTHER, ACTION_COUNT };

/* As the options and the JSON name them. */
extern const char *const action_names[ACTION_COUNT];

enum query_outcome {
    TRUE_POSITIVE,
    FALSE_POSITIVE,
    TRUE_NEGATIVE,
    FALSE_NEGATIVE,
    TRUTH_UNKNOWN, /* the key may be one of those that set the starting cells */
    QUERY_OUTCOME_COUNT
};

struct step {
    enum action action;
    unsigned key;   /* its number */
    unsigned batch; /* steps that were asked for together are undone together */

    /* What came of it. */
    bool failed;                /* a hash function does not apply to the key, so nothing did */
    enum query_outcome outcome; /* of asking for the key just before */
    unsigned empty_cell;        /* for a no; MOST_CELLS for a maybe */
    bool asked_other, in_other, in_either; /* what the second filter and the union said */
    unsigned fresh_cells;                  /* that an addition took from 0 */
    bool overflowed, underflowed;
    unsigned removed_by;       /* of an addition: the later step that deleted it, or 0 */
    unsigned lost, first_lost; /* members that a deletion turned to a no, and one's number */
};

struct known_key {
    uint64_t hash;
    struct key name;
    unsigned copies; /* truly in the set */
    bool in_other;
};

struct small_filter {
    struct small_filter_shape shape;
    bool counting;
    unsigned function_count, table_rows; /* with neither, XXH3 gives the positions */
    struct cells start;                  /* set by keys that are not known; or none */
    unsigned step_count, key_count;
    unsigned items, other_steps;
    uint8_t cells[MOST_CELLS], other[MOST_CELLS];
    uint16_t set_at[MOST_CELLS]; /* the step, from 1, that last took the cell from 0; or 0 */
    struct hash_function functions[MOST_HASH_FUNCTIONS];
    struct table_row table[MOST_TABLE_ROWS];
    struct step steps[MOST_STEPS];
    struct known_key keys[MOST_STEPS];
    uint16_t slots[KEY_SLOTS]; /* a hash table of the keys' numbers, from 1 */
};

struct positions {
    unsigned count; /* 0 if a hash function does not apply to the key */
    uint16_t of[MAX_HASHES];
};

/* The plan's own m and k if m is at most `room`, else a model with its bits per item. */
struct small_filter_shape small_filter_shape_for(const struct textbook *textbook, unsigned room);

/* The k that functions or a table fix, or 0. */
unsigned small_filter_given_hashes(const struct small_filter *filter);

/* Whether its positions or its cells were given, so that the formulas do not describe it. */
bool small_filter_is_given(const struct small_filter *filter);

bool small_filter_needs_numbers(const struct small_filter *filter);

/* Whether only the keys of its table have positions. */
bool small_filter_is_closed(const struct small_filter *filter);

/* NULL if the table lacks the key. */
const struct table_row *small_filter_table_row(const struct small_filter *filter, const char *key);

/* What the cell held before any step. */
uint8_t small_filter_start(const struct small_filter *filter, unsigned cell);

/* Distinct words, or small numbers in a shuffled order for functions that need those. */
struct key small_filter_sample(const struct small_filter *filter, unsigned number);

/* To be called after a change of the shape, the functions or `counting`. */
void small_filter_replay(struct small_filter *filter);

/* False once the record is full.  Before there is a shape, it only records. */
bool small_filter_do(struct small_filter *filter, enum action action, const char *key,
                     unsigned batch);

/* Keeps the first `count` steps. */
void small_filter_rewind(struct small_filter *filter, unsigned count);

const char *small_filter_name(const struct small_filter *filter, unsigned key);
struct positions small_filter_positions(const struct small_filter *filter, const char *key);
struct positions positions_of(const struct small_filter *filter, unsigned key);
bool positions_include(const struct positions *positions, unsigned cell);

/* Whether the cells answer maybe. */
bool cells_pass(const uint8_t *cells, const struct positions *positions);

/* Whether the key has positions, and all within the array. */
bool small_filter_takes(const struct small_filter *filter, const char *key,
                        struct sentence *problem);

/* These leave no record. */
bool small_filter_holds(const struct small_filter *filter, const char *key);
enum query_outcome small_filter_ask(const struct small_filter *filter, const char *key);

static inline bool is_maybe(const struct step *step)
{
    return step->empty_cell == MOST_CELLS;
}

unsigned small_filter_cells_set(const struct small_filter *filter);

/* The two filters together.  Of counters, the union is the sum and the intersection the less. */
struct combined {
    uint8_t either[MOST_CELLS], both[MOST_CELLS];
    uint8_t common[MOST_CELLS]; /* a filter of just the keys that are in both */
};

void small_filter_combine(const struct small_filter *filter, struct combined *combined);

#endif
