#include "maths/round_numbers.h"

#include "maths/precise.h"

#include <math.h>

int64_t round_numbers_per_decade(int digits)
{
    int64_t count = 9;
    while (--digits > 0)
        count *= 10;
    return count;
}

double round_number_at(int64_t index, int digits)
{
    const int64_t each = round_numbers_per_decade(digits);
    const int64_t decade = (index - (index < 0 ? each - 1 : 0)) / each;
    const int64_t whole = each / 9 + index - decade * each;
    return decimal_value((double)whole, (int)decade + 1 - digits);
}

int64_t round_index_below(double value, int digits)
{
    const int64_t each = round_numbers_per_decade(digits);
    const int decade = (int)floor(log10(value));
    int64_t index = decade * each - each / 9 + llround(decimal_value(value, digits - 1 - decade));
    while (round_number_at(index, digits) > value)
        index--;
    return index;
}

int64_t round_index_above(double value, int digits)
{
    const int64_t below = round_index_below(value, digits);
    return below + (round_number_at(below, digits) < value);
}

double round_down_to_digits(double value, int digits)
{
    return round_number_at(round_index_below(value, digits), digits);
}

double round_up_to_digits(double value, int digits)
{
    return round_number_at(round_index_above(value, digits), digits);
}
