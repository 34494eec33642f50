/* The numbers of a few digits, in order.  With two digits, number 0 is 1.0, number 89 is 9.9, and
 * number -1 is 0.99. */
#ifndef MATHS_ROUND_NUMBERS_H
#define MATHS_ROUND_NUMBERS_H

#include <stdint.h>

int64_t round_numbers_per_decade(int digits);
double round_number_at(int64_t index, int digits);

/* Of the greatest such number that is at most the value, and of the least that is at least it. */
int64_t round_index_below(double value, int digits);
int64_t round_index_above(double value, int digits);

double round_down_to_digits(double value, int digits);
double round_up_to_digits(double value, int digits);

#endif
