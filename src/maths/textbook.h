/* The filter that the textbook formulas give, with its exact rate and guaranteed size. */
#ifndef MATHS_TEXTBOOK_H
#define MATHS_TEXTBOOK_H

#include "maths/search.h"

#include <stdbool.h>
#include <stdint.h>

enum solved { SOLVED_MEMORY, SOLVED_RATE, SOLVED_ITEMS, SOLVED_COUNT };

/* Inputs within the limits of numeric.h.  The solved one is ignored, except that the target of a
 * solved rate is what the rate is judged against. */
struct request {
    enum solved solved;
    uint64_t items;
    double target; /* 0 for none, only while the rate is solved */
    uint64_t bits;
    double bits_per_item; /* if not 0, it stands for `bits` and follows `items` */
    unsigned hashes;      /* 0 for auto */
};

#define NEAR_MISS 1.05
#define OVERFULL_FILL 0.6 /* a filter at its best k and its planned load is half full */

enum verdict {
    VERDICT_NONE, /* there is no target */
    VERDICT_MET,
    VERDICT_NEAR,   /* over the target by enough to show in four digits, and by at most 5% */
    VERDICT_MISSED, /* over by more */
    VERDICT_REFUSED
};

struct textbook {
    struct request request;
    uint64_t items, bits, bytes;
    unsigned hashes;
    double bits_per_item, ideal_hashes, fill;
    double rate, exact_rate;
    enum verdict verdict;
    struct sizing guaranteed; /* when memory is solved or the target is missed */
    uint64_t items_at_target; /* when the rate is solved and there is a target */
    unsigned better_hashes;   /* a k with a clearly lower exact rate, or 0 */
    double better_rate;
};

enum textbook_status {
    TEXTBOOK_OK,
    TEXTBOOK_TOO_MANY_BITS,
    TEXTBOOK_TOO_MANY_ITEMS,
    TEXTBOOK_NO_ITEM_FITS
};

/* Leaves *textbook alone unless the answer is within the limits. */
enum textbook_status textbook_solve(const struct request *request, struct textbook *textbook);

/* n times a figure per item, rounded up. */
uint64_t bits_for_each(uint64_t items, double bits_per_item);

/* What other filters should be sized for: the target, or else the actual rate within limits. */
double textbook_aim(const struct textbook *textbook);

enum verdict verdict_of(double rate, double target);

/* Whether two rates differ when both are rounded to four digits. */
bool rates_differ(double first, double second);

#endif
