/* Quantities as people type them, arithmetic and all.  Fields and options share these; limits are
 * the caller's. On failure each gives a problem that names the cause. */
#ifndef NUMBERS_PARSE_H
#define NUMBERS_PARSE_H

#include "text/format.h"

#include <stdbool.h>

/* What is being typed, which decides the words that make sense. */
enum measure {
    MEASURE_COUNT,     /* 1,000,000  1e6  2.5k  3 trillion  2^20 */
    MEASURE_BIT_COUNT, /* a count that may end in "bits" */
    MEASURE_WIDTH,     /* in bits: 32  64-bit */
    MEASURE_FREQUENCY, /* a count that may end in "/s" */
    MEASURE_SHARE,     /* 0.01  1%  1 in 100  100ppm  2^-20, as the nearest double */
    MEASURE_MEMORY,    /* in bits: 9585059  1.5 GiB  8Mbit  10 bits/item  10n */
    MEASURE_KEY_SIZE   /* in bytes: 16  128 bits  1 KiB */
};

struct quantity {
    struct precise number;
    bool per_item, unitless; /* sizes only */
    uint64_t trials;         /* what a share is out of, if it is one count over another */
};

enum parsed {
    PARSED,
    NOT_PARSED,
    PARSED_TWO_WAYS /* the problem offers both readings */
};

enum parsed parse_quantity(enum measure measure, const char *typed, struct quantity *quantity,
                           struct sentence *problem);

#endif
