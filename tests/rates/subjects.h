/* Each set of constants in src/systems/probing/stride_fits.c, and the rule that it is fitted to. */
#ifndef RATES_SUBJECTS_H
#define RATES_SUBJECTS_H

#include "systems/probing/probing.h"

enum sizes { ANY_SIZE, POWERS_OF_TWO, OTHER_SIZES, EVEN_SIZES, ODD_SIZES, WHOLE_BYTES, ODD_LINES };

/* The members of struct stride_fit that a rule has. */
enum term {
    STALLS = 1,
    RETRACES = 2,
    OVERLAPS = 4,
    CYCLES = 8,
    MULTIPLES = 16,
    TIES = 32,
    REPEATS = 64,
    STRAIGHT = RETRACES | OVERLAPS | CYCLES,
    WRAPPED = STALLS | STRAIGHT
};

static const struct subject {
    const char *name;
    const struct probing *probing;
    enum sizes sizes;
    unsigned filters;
    double most_items, most_hashes;
    unsigned terms;
} subjects[] = {
    { "straight", &double_probing, ANY_SIZE, 1000, 1000, 100, STRAIGHT },
    { "wrapped", &wrapped_64_probing, OTHER_SIZES, 1200, 600, 100, WRAPPED },
    { "mirrored", &absolute_64_probing, OTHER_SIZES, 1000, 400, 100, WRAPPED },
    { "mirrored_2", &absolute_32_probing, POWERS_OF_TWO, 500, 1000, 100, WRAPPED },
    { "alternating_odd", &alternating_probing, ODD_SIZES, 800, 20000, 100, WRAPPED | MULTIPLES },
    { "alternating", &alternating_probing, EVEN_SIZES, 1400, 20000, 100, WRAPPED | MULTIPLES },
    { "alternating_2", &alternating_probing, POWERS_OF_TWO, 500, 20000, 100, WRAPPED | MULTIPLES },
    { "rotated", &rotated_probing, WHOLE_BYTES, 1200, 456, 30, WRAPPED | TIES },
    { "line", &rotated_line_probing, ODD_LINES, 500, 20000, 30, STRAIGHT },
    { "second_apart", &second_apart_probing, OTHER_SIZES, 800, 400, 100, WRAPPED },
    { "second_apart_2", &second_apart_probing, POWERS_OF_TWO, 400, 1000, 100, STRAIGHT },
    { "square", &square_probing, OTHER_SIZES, 600, 200, 100, RETRACES | OVERLAPS | REPEATS },
    { "square_2", &square_probing, POWERS_OF_TWO, 400, 500, 100, RETRACES | OVERLAPS | REPEATS },
    { "cube", &cube_probing, ANY_SIZE, 600, 300, 100, RETRACES | OVERLAPS | REPEATS },
    { "four_words", &four_words_probing, OTHER_SIZES, 800, 100, 100, WRAPPED | REPEATS },
    { "four_words_2", &four_words_probing, POWERS_OF_TWO, 500, 200, 100, WRAPPED | REPEATS },
    { "byte_and_bit", &byte_and_bit_probing, WHOLE_BYTES, 400, 60, 30, REPEATS },
};

#endif
