/* One number with the words that follow it: "2.5 million keys", "64 MiB", "0.1%", "1000L". */
#ifndef NUMBERS_AMOUNT_H
#define NUMBERS_AMOUNT_H

#include "numbers/numeral.h"

/* What is being typed, which decides the words that make sense. */
enum measure {
    MEASURE_COUNT,
    MEASURE_BIT_COUNT,
    MEASURE_WIDTH,
    MEASURE_FREQUENCY,
    MEASURE_SHARE,
    MEASURE_SIZE
};

struct amount {
    struct numeral numeral; /* times what the words multiply it by, but for the 8 of bytes */
    struct precise scale;   /* that multiplier alone */
    const char *words;      /* where they start */
    int unit_bits;          /* 1 for bits, 8 for bytes, and 0 if it names neither */
    bool per_item;
    bool is_multiplier; /* in a size, 40M or "4 shards": sound only times a unit, else the problem
                           stands */
    bool is_part;       /* a percentage, or the like */
};

struct amount_problem {
    struct sentence text;
    bool two_ways; /* the text offers both readings */
};

/* After a closing bracket, words need no number. */
bool amount_scan(const char **cursor, enum measure measure, bool after_bracket,
                 struct amount *amount, struct amount_problem *problem);

#endif
