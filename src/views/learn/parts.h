/* What the pages share.  A printed step substitutes whole inputs, never rounded results, so that a
 * reader with a calculator gets the printed answer. */
#ifndef VIEWS_LEARN_PARTS_H
#define VIEWS_LEARN_PARTS_H

#include "draw/bars.h"
#include "views/learn/pages.h"

#define REVEAL_HINT "Decide, then press Down."

/* The example of that number, worked.  The first is the one that the course opens on. */
struct textbook example_filter(int index);

/* The target, or else the present rate to three digits. */
double target_of(const struct textbook *textbook);

/* "= 1.004%", or a bound if the rate is too small to compute. */
struct text equals_rate(double rate);
struct text rate_in_words(double rate); /* likewise, with no = */

/* "1 bit", "16 bits". */
struct text counted(uint64_t count, const char *noun);

/* The three formulas with their numbers put in, and their results. */
struct sentence rate_step(const struct textbook *textbook);
struct sentence hashes_step(const struct textbook *textbook);
struct sentence bits_step(uint64_t items, double target);

/* A line of mathematics, set in from the text. */
PRINTF_LIKE(2) void write_step(struct pen *pen, const char *format, ...);

void write_question(struct pen *pen, const char *question);

/* Writes the question, after a gap.  False if its answer is to wait, and the page must stop. */
bool page_asks(struct page *page, const char *question);

#endif
