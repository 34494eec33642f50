/* Works out an expression of amounts: "40 * 25M", "1GiB / 40", "50M + 20%", "1 in 2^10". */
#ifndef NUMBERS_ARITHMETIC_H
#define NUMBERS_ARITHMETIC_H

#include "numbers/amount.h"

struct figure {
    struct precise number; /* in bits, if it has a unit */
    bool has_unit, per_item;
    bool is_part;
    bool scaled;  /* by words such as "million" */
    bool derived; /* by a product or a quotient, so it is not expected to be whole */
    bool has_fraction;
};

bool arithmetic_read(const char *tidy, enum measure measure, struct figure *figure,
                     struct amount_problem *problem);

#endif
