/* Numbers as text.  Nothing here depends on the locale. */
#ifndef TEXT_FORMAT_H
#define TEXT_FORMAT_H

#include "maths/numeric.h"

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* Text is returned by value, so that `format_count(n).s` can be an argument. */
struct text {
    char s[80];
};

struct sentence {
    char s[400];
};

PRINTF_LIKE(1) struct text text_of(const char *format, ...);
PRINTF_LIKE(1) struct sentence sentence_of(const char *format, ...);
PRINTF_LIKE(2) void sentence_add(struct sentence *sentence, const char *format, ...);

/* "s" unless the count is one. */
const char *plural(wide_count count);

struct text format_digits(wide_count count);       /* 1198133 */
struct text format_count(wide_count count);        /* 1,198,133 */
struct text format_count_words(double count);      /* 1.2 million */
struct text format_count_short(double count);      /* 1.2M */
struct text format_bytes(wide_count bytes);        /* 1,198,133 bytes */
struct text format_size(double bytes);             /* 1.14 MiB */
struct text format_size_brief(double bytes);       /* 1.5 MiB, with no trailing zeros */
struct text format_size_decimal(double bytes);     /* 1.20 MB */
struct text format_real(double value, int digits); /* 9.59, to that many significant digits */
struct text format_shortest(double value);         /* the fewest digits that read back the same */

/* 1.004% or 1.5e-7.  Neither 0 nor 1 is ever reached by rounding. */
struct text format_share(double share, int digits);
struct text format_rate(double rate);           /* to four digits */
struct text format_estimate(double rate);       /* ~1.1% */
struct text format_share_in_full(double share); /* with every digit, as the user would type it */
struct text format_odds(double rate);           /* 1 in 99.6 */
struct text format_odds_short(double rate);     /* 1 in 2.5M */

#endif
