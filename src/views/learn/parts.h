/* What the pages share.  A printed step substitutes whole inputs, never rounded results, so that a
 * reader with a calculator gets the printed answer. */
#ifndef VIEWS_LEARN_PARTS_H
#define VIEWS_LEARN_PARTS_H

#include "draw/bars.h"
#include "views/learn/pages.h"

/* The plan as numbers to compute with, and as text to substitute. */
struct figures {
    double n, m, k;
    double p; /* the target, or else the present rate to three digits */
    struct text items, bits, target;
};

struct figures figures_of(const struct textbook *textbook);

/* "= 1.004%", or a bound if the rate is too small to compute. */
struct text equals_rate(double rate);
struct text rate_in_words(double rate); /* likewise, with no = */

/* "1 bit", "16 bits". */
struct text counted(uint64_t count, const char *noun);

/* A line of mathematics, set in from the text. */
PRINTF_LIKE(2) void write_step(struct pen *pen, const char *format, ...);

/* A bar for the exact rate of a filter. */
struct bar rate_bar(struct text label, uint64_t items, uint64_t bits, unsigned hashes);

#endif
