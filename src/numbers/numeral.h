/* The numeric part of what people type: digits, separators and exponents. */
#ifndef NUMBERS_NUMERAL_H
#define NUMBERS_NUMERAL_H

#include "text/format.h"

#include <stdbool.h>

#define FIELD_MAX_CHARACTERS 64

/* digits * 10^exponent, kept in decimal so that 4.35M is exactly 4,350,000. */
struct numeral {
    char digits[FIELD_MAX_CHARACTERS + 2];
    int exponent;
    char doubtful_mark; /* a '.' or ',' as in 1.000, read as decimal until it is settled */
    bool scaled;        /* a power of ten follows, so a fraction makes sense */
};

/* What the number is for, which decides what 1,000 and 1.000 mean. */
enum numeral_use { USE_WHOLE, USE_FRACTION, USE_PERCENT };

/* Copies typed text as plain ASCII, trimmed, with one space for each run of any kind of space. */
bool numeral_tidy(const char *typed, struct text *tidy, struct sentence *problem);

/* Reads a number from tidy text and moves past it. */
bool numeral_scan(const char **cursor, struct numeral *numeral, struct sentence *problem);

/* Gives the value, unless a separator leaves two readings.  `unit` is quoted in that message. */
bool numeral_value(const struct numeral *numeral, enum numeral_use use, const char *unit,
                   struct precise *value, struct sentence *problem);

/* Sets the problem and returns false. */
#define REFUSE(problem, ...) (*(problem) = sentence_of(__VA_ARGS__), false)

#endif
