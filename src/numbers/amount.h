/* One number with the words that follow it: "2.5 million keys", "64 MiB", "0.1%", "1000L". */
#ifndef NUMBERS_AMOUNT_H
#define NUMBERS_AMOUNT_H

#include "numbers/numeral.h"
#include "numbers/vocabulary.h"

struct amount {
    struct precise number; /* with its unit multiplied in, so in bits if that names bits or bytes */
    struct unit unit;
    struct text digits, words; /* as typed; empty once it is the result of arithmetic */
    double divisor;            /* if it is one whole number over another */
    bool may_round;            /* a product or a quotient is not expected to be whole */
};

/* What is being read, and why it was refused. */
struct reading {
    const char *cursor;
    enum measure measure;
    struct unit label_unit; /* bits per item, after "bits_per_key =" */
    bool has_foreign_label; /* under which a bare size may be bits or bytes */
    struct sentence *problem;
    bool two_ways; /* the problem offers both readings */
};

#define OFFER_BOTH(reading, ...)                                                                   \
    ((reading)->two_ways = true, REFUSE((reading)->problem, __VA_ARGS__))

bool unit_is_bare(const struct unit *unit);
struct precise unit_factor(const struct unit *unit);
void unit_add(struct unit *unit, const struct unit *more);

/* Moves past as many words as make the amount's unit, which may be none. */
bool unit_scan(struct reading *reading, struct amount *amount);

bool amount_scan(struct reading *reading, struct amount *amount);

#endif
