#include "numbers/parse.h"

#include "numbers/arithmetic.h"
#include "numbers/label.h"

#include <ctype.h>
#include <math.h>

#define MOST_BITS_PER_KEY 50
#define GLOSS_TOLERANCE 0.05 /* so that 1M may describe 1048576 */

/* An expression, or for a share the odds of two: "1 in 2^10". */
static bool scan_value(struct reading *reading, struct amount *value)
{
    if (!arithmetic_scan(reading, value))
        return false;
    const bool counts_cases = !value->unit.is_part && value->number.high >= 1;
    if (reading->measure != MEASURE_SHARE || !counts_cases ||
        !take_word(&reading->cursor, odds_words))
        return true;
    struct amount all;
    reading->measure = MEASURE_COUNT;
    if (!arithmetic_scan(reading, &all))
        return false;
    reading->measure = MEASURE_SHARE;
    if (all.unit.is_part || all.number.high < 1)
        return REFUSE(reading->problem, "Odds are one count in another, as in 1 in 100.");
    value->number = precise_over(value->number, all.number);
    return true;
}

/* The same value in other words, as in "0.001 (0.1%)". */
static bool scan_gloss(struct reading *reading, const struct amount *value)
{
    take_word(&reading->cursor, "~");
    const char *start = skip_space(reading->cursor);
    struct amount gloss;
    reading->label_unit = (struct unit){ .tens = 0 };
    if (!scan_value(reading, &gloss))
        return false;
    const double gap = fabs(gloss.number.high - value->number.high);
    if (gap > GLOSS_TOLERANCE * value->number.high || gloss.unit.per_item != value->unit.per_item)
        return OFFER_BOTH(reading, "That and (%s do not agree. Type one of them.", start);
    return true;
}

/* Refuses a size that is well formed, but may well not mean what it says. */
static bool is_clear_size(struct reading *reading, const struct amount *size)
{
    const struct unit *unit = &size->unit;
    const struct text number = format_shortest(size->number.high);
    const char letter = (char)toupper((unsigned char)*skip_space(size->words.s));
    if (!unit->bits && unit->has_prefix && letter)
        return OFFER_BOTH(reading, "Is that bits or bytes? Type %s%ciB, %s%cB or %s%cbit.",
                          size->digits.s, letter, size->digits.s, letter == 'K' ? 'k' : letter,
                          size->digits.s, letter);
    if (!unit->bits && !unit->per_item && (unit->has_prefix || reading->has_foreign_label))
        return OFFER_BOTH(reading, "Is that bits or bytes? Type %s bits or %s bytes.", number.s,
                          number.s);
    if (reading->measure != MEASURE_MEMORY)
        return true;
    if (reading->has_foreign_label && !unit->per_item && size->number.high <= MOST_BITS_PER_KEY)
        return OFFER_BOTH(reading, "Is that in all, or for each key? Type %s bits or %s bits/key.",
                          number.s, number.s);
    /* In "64MB per key", the key is one that holds a whole filter. */
    if (unit->per_item && (unit->has_prefix || unit->tens > 0))
        return OFFER_BOTH(reading, "Is that for each item, or for the filter? Type the size alone, "
                                   "or bits per item.");
    return true;
}

static bool is_whole(struct reading *reading, const struct amount *value)
{
    const struct precise number = value->number;
    return (value->may_round && number.high >= 1) ||
           (number.high == floor(number.high) && number.low == floor(number.low)) ||
           REFUSE(reading->problem, "That is not a whole number.");
}

/* In order: a label, hedges, the value, a gloss, and closing words.  Nothing may be left. */
static bool read_all(struct reading *reading, struct amount *value)
{
    if (!label_scan(reading) || !scan_value(reading, value))
        return false;
    const bool is_share = reading->measure == MEASURE_SHARE;
    if (is_share && value->number.high > 0.5 && take_word(&reading->cursor, accuracy_words))
        value->number = precise_minus(precise_of(1), precise_meant(value->number.high));
    if (take_word(&reading->cursor, "(") && !scan_gloss(reading, value))
        return false;
    skip_closing_words(reading);
    if (*reading->cursor)
        return REFUSE_WORD(reading->problem, reading->cursor);
    if (value->unit.is_part && !is_share)
        return REFUSE(reading->problem, "A percentage needs something to be a share of.");
    if (value->unit.time && !(value->unit.time == -1 && reading->measure == MEASURE_FREQUENCY))
        return REFUSE(reading->problem,
                      reading->measure == MEASURE_FREQUENCY
                          ? "That is no speed, as 20k/s or 3M/day is."
                          : "A count is a speed times a time, as in '3M/day * 7 days'.");
    if (measure_words[reading->measure].is_size)
        return is_clear_size(reading, value) &&
               (!unit_is_bare(&value->unit) || is_whole(reading, value));
    return is_share || is_whole(reading, value);
}

enum parsed parse_quantity(enum measure measure, const char *typed, struct quantity *quantity,
                           struct sentence *problem)
{
    struct text tidy;
    struct amount value;
    struct reading reading = { .cursor = tidy.s, .measure = measure, .problem = problem };
    if (!numeral_tidy(typed, &tidy, problem) || !read_all(&reading, &value))
        return reading.two_ways ? PARSED_TWO_WAYS : NOT_PARSED;
    *quantity = (struct quantity){ .number = value.number };
    if (measure == MEASURE_SHARE) {
        quantity->number = precise_of(value.number.high);
        quantity->trials = value.divisor <= MAX_ITEMS ? (uint64_t)fmax(0, value.divisor) : 0;
    } else if (measure == MEASURE_MEMORY) {
        /* Memory is a budget, so 1.14 MiB rounds down. */
        quantity->number = value.unit.per_item ? value.number : precise_floor(value.number);
        quantity->per_item = value.unit.per_item;
        quantity->unitless = !value.unit.bits;
    } else {
        const bool in_bits = measure == MEASURE_KEY_SIZE && value.unit.bits;
        quantity->number = precise_ceil(precise_over(value.number, precise_of(in_bits ? 8 : 1)));
    }
    return PARSED;
}
