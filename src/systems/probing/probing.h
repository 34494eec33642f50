/* A rule from a key's hash values to its positions in one array of bits.  Each is a small function
 * that measurements run, beside the model that gives its rate. */
#ifndef SYSTEMS_PROBING_PROBING_H
#define SYSTEMS_PROBING_PROBING_H

#include "systems/system.h"

struct filter_shape {
    const struct probing *probing;
    uint64_t bits;
    unsigned hashes;
    unsigned narrowing; /* a scale model halves the hash values as often as it halves the array */
    uint64_t seed;
};

/* The keys are the numbers first, first + stride, ...; those inserted have a stride of 1. */
struct key_loops {
    void (*insert)(const struct filter_shape *shape, uint64_t *words, uint64_t first,
                   uint64_t count);
    uint64_t (*count_maybes)(const struct filter_shape *shape, const uint64_t *words,
                             uint64_t first, uint64_t stride, uint64_t count);
};

typedef struct modelled_rate rate_model(const struct probing *probing,
                                        const struct built_filter *filter, uint64_t items);

struct probing {
    const char *name;
    const struct key_loops *loops; /* NULL where fingerprints are stored, and no bits are placed */
    rate_model *rate;
    unsigned word_bits;  /* the width of each hash value */
    unsigned key_bits;   /* if keys share all their positions once these many bits agree */
    unsigned block_bits; /* if a key stays within one block */
    bool mirrors;        /* a negative sum is turned into a positive one */
    /* For strides.  Those that wrap have other constants where m is a power of two, and one
     * rule where m is odd. */
    const struct stride_fit *fit, *power_of_two_fit, *odd_fit;
};

/* independent.c */
extern const struct probing ideal_probing, hash_32_probing, hash_64_probing, rotate_add_probing,
    byte_and_bit_probing;
/* sliced.c */
extern const struct probing sliced_probing;
/* straight.c */
extern const struct probing double_probing, one_word_stride_probing, straight_32_probing,
    widened_probing, cube_probing;
/* wrapped.c */
extern const struct probing wrapped_32_probing, wrapped_63_probing, wrapped_64_probing,
    second_apart_probing, square_probing;
/* mirrored.c */
extern const struct probing absolute_32_probing, absolute_64_probing, folded_probing;
/* alternating.c, four_words.c and rotated.c */
extern const struct probing alternating_probing, four_words_probing, rotated_probing,
    rotated_line_probing;
/* blocked.c */
extern const struct probing cache_line_probing, split_block_probing;

static inline struct modelled_rate rate_known(double rate)
{
    return (struct modelled_rate){ rate, rate, false };
}

/* The known rate, unless the approximate one is visibly higher; that is then an estimate. */
struct modelled_rate rate_beyond(double known, double approximate);

/* The rate of a flat array under ideal hashing. */
double ideal_rate(const struct built_filter *filter, uint64_t items);

#endif
