/* What comes round a value that is pasted from code or settings, or written as prose. */
#ifndef NUMBERS_LABEL_H
#define NUMBERS_LABEL_H

#include "numbers/amount.h"

struct unwrapped {
    struct text value;
    struct text label; /* "bits_per_key", of "bits_per_key = 10;" */
    struct text gloss; /* "0.1%", of "0.001 (0.1%)" */
    bool is_accuracy;  /* so the rate is what it leaves of 1 */
};

struct unwrapped unwrap(const char *tidy, enum measure measure);

/* The unit that a label names, to be put after its value; "" if it names none. */
const char *label_unit(const char *label);

#endif
