/* A Bloom filter small enough to watch, which also knows the truth about its words. */
#ifndef LAB_SMALL_FILTER_H
#define LAB_SMALL_FILTER_H

#include "maths/numeric.h"
#include "maths/textbook.h"

#define SMALL_FILTER_MAX_BITS 2048U
#define SMALL_FILTER_MAX_STEPS 1500U
#define SMALL_FILTER_MAX_TYPED 200U
#define WORD_BYTES 260 /* a full field of four-byte characters */

struct word {
    char s[WORD_BYTES];
};

struct small_filter_shape {
    unsigned bits, hashes;
    unsigned capacity; /* the words that give the planned load */
    bool scaled;
};

/* Adding or deleting one word.  The bits follow from the steps, so they survive a change of m. */
struct small_filter_step {
    uint64_t hash;
    uint32_t name; /* an index into `typed`, or TOY_MAX_TYPED plus a sample's number */
    bool deletes;
    bool present; /* an addition that no later step has deleted */
};

enum query_outcome {
    TRUE_POSITIVE,
    FALSE_POSITIVE,
    TRUE_NEGATIVE,
    FALSE_NEGATIVE,
    QUERY_OUTCOME_COUNT
};

struct small_filter {
    struct small_filter_shape shape;
    bool set[SMALL_FILTER_MAX_BITS];
    uint32_t counters[SMALL_FILTER_MAX_BITS]; /* what a counting filter would hold */
    unsigned items, step_count, typed_count;
    uint32_t samples_added, strangers_asked;
    unsigned answers[QUERY_OUTCOME_COUNT];
    struct small_filter_step steps[SMALL_FILTER_MAX_STEPS];
    struct word typed[SMALL_FILTER_MAX_TYPED];
};

/* The plan's own m and k if m is at most `room`, else a model with its bits per item. */
struct small_filter_shape small_filter_shape_for(const struct textbook *textbook, unsigned room);

/* Replays the steps if the shape is new, and says whether it was. */
bool small_filter_reshape(struct small_filter *filter, struct small_filter_shape shape);
void small_filter_reset(struct small_filter *filter);

uint64_t small_filter_hash(const char *word);
unsigned small_filter_position(const struct small_filter *filter, uint64_t hash, unsigned index);
struct word small_filter_name(const struct small_filter *filter,
                              const struct small_filter_step *step);
unsigned small_filter_bits_set(const struct small_filter *filter);
bool small_filter_holds(const struct small_filter *filter, uint64_t hash);

/* The first of the word's bits that is clear, or -1 for "maybe". */
int small_filter_clear_bit(const struct small_filter *filter, uint64_t hash);

/* A step that added a word which has this bit, or NULL. */
const struct small_filter_step *small_filter_setter(const struct small_filter *filter,
                                                    unsigned position);

/* These return false, or add fewer words, once the record of steps is full. */
bool small_filter_add(struct small_filter *filter, const char *word);
unsigned small_filter_add_samples(struct small_filter *filter, unsigned count);
bool small_filter_delete(struct small_filter *filter, const char *word);

/* Asks the filter and tallies the outcome. */
enum query_outcome small_filter_query(struct small_filter *filter, const char *word);

/* A sample word that is never added as one, new each time. */
struct word small_filter_next_stranger(struct small_filter *filter);

struct small_filter_damage {
    unsigned lost;               /* words in the set that the bits now deny */
    unsigned lost_with_counters; /* the same, had counters been lowered instead */
    const struct small_filter_step *example;
};

struct small_filter_damage small_filter_damage(const struct small_filter *filter);

#endif
