#include "text/parse.h"

#include "text/numeral.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#define ITEM_WORDS "items item keys key elements element entries entry values value rows row"
#define BYTE_WORDS "bytes byte octets octet"
#define BIT_WORDS "bits bit"

/* A multiplier: a power of ten, or of 1024.  Spellings are separated by spaces. */
struct multiplier {
    const char *spellings;
    int tens, kibis;
};

static const struct multiplier number_words[] = {
    { "hundred", 2, 0 },
    { "thousands thousand", 3, 0 },
    { "lakhs lakh", 5, 0 },
    { "millions million mill mil mio mln mn", 6, 0 },
    { "crores crore", 7, 0 },
    { "billions billion bln bn", 9, 0 },
    { "trillions trillion tn", 12, 0 },
    { "quadrillions quadrillion", 15, 0 },
    { NULL, 0, 0 },
};

static const struct multiplier count_letters[] = {
    { "k", 3, 0 },  { "m mm", 6, 0 }, { "b g", 9, 0 }, { "t", 12, 0 }, { "ki", 0, 1 },
    { "mi", 0, 2 }, { "gi", 0, 3 },   { "ti", 0, 4 },  { NULL, 0, 0 },
};

static const struct multiplier size_prefixes[] = {
    { "kibi ki", 0, 1 }, { "mebi mi", 0, 2 }, { "gibi gi", 0, 3 }, { "tebi ti", 0, 4 },
    { "pebi pi", 0, 5 }, { "exbi ei", 0, 6 }, { "kilo k", 3, 0 },  { "mega m", 6, 0 },
    { "giga g", 9, 0 },  { "tera t", 12, 0 }, { "peta p", 15, 0 }, { "exa e", 18, 0 },
    { NULL, 0, 0 },
};

static const struct multiplier share_units[] = {
    { "% percent pct", -2, 0 }, { "permille", -3, 0 }, { "ppm", -6, 0 },
    { "ppb", -9, 0 },           { NULL, 0, 0 },
};

/* Moves past the first of the spellings that the text starts with, in any case. */
static bool take_spelling(const char **cursor, const char *spellings, bool whole_word)
{
    const char *text = *cursor + (**cursor == ' ');
    while (*spellings) {
        const size_t length = strcspn(spellings, " ");
        if (strncasecmp(text, spellings, length) == 0 &&
            !(whole_word && isalpha((unsigned char)spellings[0]) &&
              isalpha((unsigned char)text[length]))) {
            *cursor = text + length;
            return true;
        }
        spellings += length + (spellings[length] == ' ');
    }
    return false;
}

static bool take(const char **cursor, const char *spellings)
{
    return take_spelling(cursor, spellings, true);
}

static const struct multiplier *take_multiplier(const char **cursor, const struct multiplier *table,
                                                bool whole_word, struct numeral *numeral)
{
    for (; table->spellings; table++) {
        if (take_spelling(cursor, table->spellings, whole_word)) {
            numeral->exponent += table->tens;
            numeral->factor =
                precise_times(numeral->factor, precise_of(ldexp(1, 10 * table->kibis)));
            numeral->scaled = true;
            return table;
        }
    }
    return NULL;
}

struct problem {
    struct sentence text;
    bool two_ways;
};

static bool settle(const struct numeral *numeral, enum numeral_use use, const char *unit,
                   struct precise *value, struct problem *problem)
{
    problem->two_ways = !numeral_value(numeral, use, unit, value, &problem->text);
    return !problem->two_ways;
}

/* A number with its words, such as "2.5 million" or "a thousand". */
struct amount {
    struct numeral numeral;
    const char *unit; /* all that follows the digits */
};

static bool scan_amount(const char **cursor, struct amount *amount, struct problem *problem)
{
    if (take(cursor, "one a"))
        amount->numeral = (struct numeral){ .digits = "1", .factor = { 1, 0 } };
    else if (!numeral_scan(cursor, &amount->numeral, &problem->text))
        return false;
    amount->unit = *cursor;
    while (take_multiplier(cursor, number_words, true, &amount->numeral))
        continue;
    return true;
}

static bool scan_count(const char **cursor, struct amount *amount, struct problem *problem)
{
    if (!scan_amount(cursor, amount, problem))
        return false;
    if (*cursor == amount->unit)
        take_multiplier(cursor, count_letters, true, &amount->numeral);
    return true;
}

static bool at_end(const char *cursor, struct problem *problem)
{
    return !*cursor || REFUSE(&problem->text, "\"%s\" is not a suffix that fits here.",
                              cursor + (*cursor == ' '));
}

static bool whole_value(const struct amount *amount, struct precise *value, struct problem *problem)
{
    if (!settle(&amount->numeral, USE_WHOLE, amount->unit, value, problem))
        return false;
    if (numeral_has_fraction(&amount->numeral) ||
        precise_minus(precise_ceil(*value), precise_floor(*value)).high != 0)
        return REFUSE(&problem->text, "That is not a whole number.");
    *value = precise_floor(*value);
    return true;
}

static bool parse_whole(const char *typed, const char *nouns, struct quantity *quantity,
                        struct problem *problem)
{
    struct text tidy;
    struct amount amount;
    const char *cursor = tidy.s;
    if (!numeral_tidy(typed, &tidy, &problem->text) || !scan_count(&cursor, &amount, problem))
        return false;
    take(&cursor, nouns);
    *quantity = (struct quantity){ .per_item = false };
    return at_end(cursor, problem) && whole_value(&amount, &quantity->number, problem);
}

static bool read_count(const char *typed, struct quantity *quantity, struct problem *problem)
{
    return parse_whole(typed, ITEM_WORDS " hashes hash filters filter files file", quantity,
                       problem);
}

static bool read_bit_count(const char *typed, struct quantity *quantity, struct problem *problem)
{
    return parse_whole(typed, BIT_WORDS, quantity, problem);
}

static bool read_width(const char *typed, struct quantity *quantity, struct problem *problem)
{
    struct text tidy;
    if (!numeral_tidy(typed, &tidy, &problem->text))
        return false;
    /* Here a final b is for bits, not billions. */
    char *last = tidy.s + strlen(tidy.s) - 1;
    if (last > tidy.s && (*last == 'b' || *last == 'B'))
        *last = '\0';
    return parse_whole(tidy.s, BIT_WORDS " -bits -bit", quantity, problem);
}

/* The rest of "1 in 100", from after the "in". */
static bool scan_odds(const char *cursor, const struct amount *events, double *share,
                      struct problem *problem)
{
    struct amount trials;
    struct precise top;
    struct precise bottom;
    take(&cursor, "every");
    const char *word = cursor;
    struct numeral bare = { .digits = "1", .factor = { 1, 0 } };
    if (take_multiplier(&word, number_words, true, &bare)) {
        trials = (struct amount){ bare, "" };
        cursor = word;
    } else if (!scan_count(&cursor, &trials, problem)) {
        return false;
    }
    if (!at_end(cursor, problem) || !settle(&events->numeral, USE_WHOLE, "", &top, problem) ||
        !settle(&trials.numeral, USE_WHOLE, trials.unit, &bottom, problem))
        return false;
    if (bottom.high == 0)
        return REFUSE(&problem->text, "That divides by zero.");
    *share = top.high / bottom.high < 1e300 ? precise_over(top, bottom).high : 1e300;
    return true;
}

static bool read_share(const char *typed, struct quantity *quantity, struct problem *problem)
{
    struct text tidy;
    struct amount amount;
    const char *cursor = tidy.s;
    if (!numeral_tidy(typed, &tidy, &problem->text))
        return false;
    const bool percent_first = take(&cursor, "%");
    if (!scan_count(&cursor, &amount, problem))
        return false;

    double share = 0;
    const char *rest = cursor;
    const bool percent_in_words = take(&rest, "per") && take(&rest, "cent");
    if (percent_in_words)
        cursor = rest;
    if (!percent_first && !percent_in_words &&
        (take(&cursor, "/ : -in- in per") || (take(&cursor, "out") && take(&cursor, "of")))) {
        if (!scan_odds(cursor, &amount, &share, problem))
            return false;
    } else {
        const struct multiplier *unit = share_units;
        if (percent_first || percent_in_words)
            amount.numeral.exponent += unit->tens;
        else
            unit = take_multiplier(&cursor, share_units, true, &amount.numeral);
        struct precise value;
        if (!at_end(cursor, problem) ||
            !settle(&amount.numeral, unit == share_units ? USE_PERCENT : USE_FRACTION, amount.unit,
                    &value, problem))
            return false;
        /* This must be the very double that a library reads from the same digits. */
        share = value.high > 0 && value.high <= 1 && amount.numeral.factor.high == 1
                    ? numeral_double(&amount.numeral)
                    : value.high;
    }
    *quantity = (struct quantity){ .number = precise_of(share) };
    return true;
}

enum unit { UNIT_NONE, UNIT_BITS, UNIT_BYTES };

static bool take_per_item(const char **cursor)
{
    const char *rest = *cursor;
    if (!take(&rest, "/ per a an") || !take(&rest, ITEM_WORDS " elem"))
        return false;
    *cursor = rest;
    return true;
}

/* Reads a size such as "1.5 GiB" or "10 bits per key", in bits. */
static bool parse_size(const char *typed, enum unit bare, struct quantity *quantity,
                       struct problem *problem)
{
    struct text tidy;
    struct amount amount;
    const char *cursor = tidy.s;
    if (!numeral_tidy(typed, &tidy, &problem->text) || !scan_amount(&cursor, &amount, problem))
        return false;

    const int digits = (int)(amount.unit - tidy.s);
    const char *prefix = cursor + (*cursor == ' ');
    const char *rest = cursor;
    const bool abbreviated = take(&cursor, "bpk bpi bpe");
    const bool prefixed = !abbreviated && !take_per_item(&rest) &&
                          take_multiplier(&cursor, size_prefixes, false, &amount.numeral);
    if (prefixed && strncasecmp(cursor - 2, "bit", 3) == 0)
        cursor -= 2; /* "Kibit" is Ki and bit, not kibi and t */
    const int prefix_length = (int)(cursor - prefix);

    enum unit unit = abbreviated ? UNIT_BITS : UNIT_NONE;
    if (take(&cursor, BIT_WORDS))
        unit = UNIT_BITS;
    else if (take(&cursor, BYTE_WORDS " b"))
        unit = UNIT_BYTES;
    const bool small_b = unit == UNIT_BYTES && cursor[-1] == 'b';
    const bool per_item = take_per_item(&cursor) || abbreviated;
    if (*cursor)
        return at_end(prefix, problem);

    problem->two_ways =
        prefixed && (unit == UNIT_NONE || (small_b && isupper((unsigned char)*prefix)));
    if (problem->two_ways)
        return REFUSE(&problem->text, "Is that bits or bytes? Type %.*s %.*sbit or %.*s %.*sB.",
                      digits, tidy.s, prefix_length, prefix, digits, tidy.s, prefix_length, prefix);
    const bool unitless = unit == UNIT_NONE;
    if (unitless)
        unit = bare;
    else if (small_b && per_item && !prefixed)
        unit = UNIT_BITS; /* 10 b/key */

    struct precise value;
    const bool counted = !per_item && !amount.numeral.scaled;
    if (counted && unit == bare ? !whole_value(&amount, &value, problem)
                                : !settle(&amount.numeral, counted ? USE_WHOLE : USE_FRACTION,
                                          amount.unit, &value, problem))
        return false;
    *quantity = (struct quantity){ precise_times(value, precise_of(unit == UNIT_BYTES ? 8 : 1)),
                                   per_item, unitless };
    return true;
}

static bool read_memory(const char *typed, struct quantity *quantity, struct problem *problem)
{
    if (!parse_size(typed, UNIT_BITS, quantity, problem))
        return false;
    /* Memory is a budget, so 1.14 MiB rounds down. */
    if (!quantity->per_item)
        quantity->number = precise_floor(quantity->number);
    return true;
}

static bool read_key_size(const char *typed, struct quantity *quantity, struct problem *problem)
{
    if (!parse_size(typed, UNIT_BYTES, quantity, problem))
        return false;
    *quantity =
        (struct quantity){ .number = precise_ceil(precise_over(quantity->number, precise_of(8))) };
    return true;
}

static bool read_frequency(const char *typed, struct quantity *quantity, struct problem *problem)
{
    return parse_whole(typed, "/second /sec /s qps rps lookups/s lookups", quantity, problem);
}

#define DEFINE_PARSER(name)                                                                        \
    enum parsed parse_##name(const char *typed, struct quantity *quantity,                         \
                             struct sentence *problem)                                             \
    {                                                                                              \
        struct problem found = { .two_ways = false };                                              \
        if (read_##name(typed, quantity, &found))                                                  \
            return PARSED;                                                                         \
        *problem = found.text;                                                                     \
        return found.two_ways ? PARSED_TWO_WAYS : NOT_PARSED;                                      \
    }

DEFINE_PARSER(count)
DEFINE_PARSER(bit_count)
DEFINE_PARSER(frequency)
DEFINE_PARSER(width)
DEFINE_PARSER(share)
DEFINE_PARSER(memory)
DEFINE_PARSER(key_size)
