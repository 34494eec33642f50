/* Works out an expression of amounts: "40 * 25M", "1GiB / 40", "50M + 20%", "(1 + 2) GiB". */
#ifndef NUMBERS_ARITHMETIC_H
#define NUMBERS_ARITHMETIC_H

#include "numbers/amount.h"

/* Moves past the expression.  A result with no unit of its own takes the label's. */
bool arithmetic_scan(struct reading *reading, struct amount *result);

#endif
