/* A Bloom filter small enough to watch, which also knows the truth about its words. */
#ifndef LAB_TOY_H
#define LAB_TOY_H

#include "maths/numeric.h"
#include "maths/plan.h"

#define TOY_MAX_BITS 2048U
#define TOY_MAX_STEPS 1500U
#define TOY_MAX_TYPED 200U
#define WORD_BYTES 260 /* a full field of four-byte characters */

struct word {
    char s[WORD_BYTES];
};

struct toy_shape {
    unsigned bits, hashes;
    unsigned capacity; /* the words that give the planned load */
    bool scaled;
};

/* Adding or deleting one word.  The bits follow from the steps, so they survive a change of m. */
struct toy_step {
    uint64_t hash;
    uint32_t name; /* an index into `typed`, or TOY_MAX_TYPED plus a sample's number */
    bool deletes;
    bool present; /* an addition that no later step has deleted */
};

enum answer { TRUE_POSITIVE, FALSE_POSITIVE, TRUE_NEGATIVE, FALSE_NEGATIVE, ANSWER_COUNT };

struct toy {
    struct toy_shape shape;
    bool set[TOY_MAX_BITS];
    uint32_t counters[TOY_MAX_BITS]; /* what a counting filter would hold */
    unsigned items, step_count, typed_count;
    uint32_t samples_added, strangers_asked;
    unsigned answers[ANSWER_COUNT];
    struct toy_step steps[TOY_MAX_STEPS];
    struct word typed[TOY_MAX_TYPED];
};

/* The plan's own m and k if m is at most `room`, else a model with its bits per item. */
struct toy_shape toy_shape_for(const struct plan *plan, unsigned room);

/* Replays the steps if the shape is new, and says whether it was. */
bool toy_reshape(struct toy *toy, struct toy_shape shape);
void toy_reset(struct toy *toy);

uint64_t toy_hash(const char *word);
unsigned toy_position(const struct toy *toy, uint64_t hash, unsigned index);
struct word toy_name(const struct toy *toy, const struct toy_step *step);
unsigned toy_bits_set(const struct toy *toy);
bool toy_holds(const struct toy *toy, uint64_t hash);

/* The first of the word's bits that is clear, or -1 for "maybe". */
int toy_clear_bit(const struct toy *toy, uint64_t hash);

/* A step that added a word which has this bit, or NULL. */
const struct toy_step *toy_setter(const struct toy *toy, unsigned position);

/* These return false, or add fewer words, once the record of steps is full. */
bool toy_add(struct toy *toy, const char *word);
unsigned toy_add_samples(struct toy *toy, unsigned count);
bool toy_delete(struct toy *toy, const char *word);

/* Asks the filter and tallies the outcome. */
enum answer toy_query(struct toy *toy, const char *word);

/* A sample word that is never added as one, new each time. */
struct word toy_next_stranger(struct toy *toy);

struct toy_damage {
    unsigned lost;               /* words in the set that the bits now deny */
    unsigned lost_with_counters; /* the same, had counters been lowered instead */
    const struct toy_step *example;
};

struct toy_damage toy_damage(const struct toy *toy);

#endif
