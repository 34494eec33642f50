/* A standard filter, with the figures that the textbook's formulas give for it. */
#ifndef MATHS_TEXTBOOK_H
#define MATHS_TEXTBOOK_H

#include <stdint.h>

struct textbook {
    uint64_t items, bits, bytes;
    unsigned hashes;
    double target; /* 0 for none */
    double bits_per_item, ideal_hashes, fill;
    double rate, exact_rate;
};

/* For inputs within the limits of numeric.h.  No hashes stands for the ideal k, rounded. */
struct textbook textbook_of(uint64_t items, uint64_t bits, unsigned hashes, double target);

/* What other filters should be sized for: the target, or else the actual rate within limits. */
double textbook_aim(const struct textbook *textbook);

#endif
