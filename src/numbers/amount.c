#include "numbers/amount.h"

#include "numbers/vocabulary.h"
#include "text/names.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#define BYTE_WORDS "bytes byte octets octet"
#define BIT_WORDS "bits bit"
#define TIME_WORDS "seconds second secs sec s minute min hour h day d week month year"
#define HOLDER_WORDS                                                                               \
    "file filter shard sstable sst table row~group rowgroup block segment node server"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

/* A power of ten, or of 1024. */
struct multiplier {
    const char *spellings;
    int tens, kibis;
};

static const struct multiplier number_words[] = {
    { "hundreds hundred", 2, 0 },
    { "thousands thousand", 3, 0 },
    { "myriad", 4, 0 },
    { "lakhs lakh lacs lac", 5, 0 },
    { "millions million mill mil mio mln mn", 6, 0 },
    { "crores crore", 7, 0 },
    { "billions billion milliards milliard bln bil bn", 9, 0 },
    { "trillions trillion tn", 12, 0 },
    { "quadrillions quadrillion", 15, 0 },
    { NULL, 0, 0 },
};

static const struct multiplier count_letters[] = {
    { "k", 3, 0 },  { "m mm", 6, 0 }, { "b g", 9, 0 }, { "t", 12, 0 }, { "ki", 0, 1 },
    { "mi", 0, 2 }, { "gi", 0, 3 },   { "ti", 0, 4 },  { NULL, 0, 0 },
};

static const struct multiplier size_prefixes[] = {
    { "kilo", 3, 0 },    { "mega", 6, 0 },    { "giga", 9, 0 },    { "tera", 12, 0 },
    { "peta", 15, 0 },   { "exa", 18, 0 },    { "kibi ki", 0, 1 }, { "mebi mi", 0, 2 },
    { "gibi gi", 0, 3 }, { "tebi ti", 0, 4 }, { "pebi pi", 0, 5 }, { "exbi ei", 0, 6 },
    { "k", 3, 0 },       { "m", 6, 0 },       { "g", 9, 0 },       { "t", 12, 0 },
    { "p", 15, 0 },      { "e", 18, 0 },      { NULL, 0, 0 },
};

static const struct multiplier spoken_sizes[] = {
    { "megs meg", 6, 0 }, { "gigs gig", 9, 0 }, { "teras", 12, 0 }, { NULL, 0, 0 }
};

static const struct multiplier parts[] = {
    { "% percent per~cent pct", -2, 0 },
    { "permille", -3, 0 },
    { "ppm", -6, 0 },
    { "ppb", -9, 0 },
    { NULL, 0, 0 },
};

static const char *const constants[][2] = {
    { "integer.max_value int_max int32_max int.maxvalue math.maxint32 i32::max", "2147483647" },
    { "uint_max uint32_max uint.maxvalue math.maxuint32 u32::max", "4294967295" },
    { "long.max_value long_max int64_max math.maxint64 i64::max", "9223372036854775807" },
    { "half~a", "0.5" },
    { "one a", "1" },
    { "two", "2" },
    { "three", "3" },
    { "four", "4" },
    { "five", "5" },
    { "six", "6" },
    { "seven", "7" },
    { "eight", "8" },
    { "nine", "9" },
    { "ten", "10" },
};

static void scale_by(struct amount *amount, const struct multiplier *multiplier)
{
    const struct precise binary = precise_of(ldexp(1, 10 * multiplier->kibis));
    amount->numeral.exponent += multiplier->tens;
    amount->numeral.factor = precise_times(amount->numeral.factor, binary);
    amount->numeral.scaled = true;
    amount->scale = precise_scaled(precise_times(amount->scale, binary), multiplier->tens);
}

static const struct multiplier *take_multiplier(const char **cursor, const struct multiplier *table,
                                                struct amount *amount)
{
    for (; table->spellings; table++) {
        if (take_word(cursor, table->spellings)) {
            scale_by(amount, table);
            return table;
        }
    }
    return NULL;
}

static bool scan_number(const char **cursor, struct amount *amount, struct sentence *problem)
{
    for (size_t i = 0; i < COUNT_OF(constants); i++) {
        if (take_word(cursor, constants[i][0]))
            return numeral_scan(&(const char *){ constants[i][1] }, &amount->numeral, problem);
    }
    if (!numeral_scan(cursor, &amount->numeral, problem))
        return false;
    /* The type of a literal in code. */
    if (**cursor != ' ')
        take_word(cursor,
                  "_usize usize _u64 u64 _u32 u32 _i64 i64 i32 _f64 f64 f32 ull ul ll l u f d n");
    return true;
}

/* Moves past a word that could not be a multiplier or a unit, however it is spelt. */
static bool take_plain_word(const char **cursor)
{
    const char *word = skip_space(*cursor);
    const int length = (int)strspn(word, LETTERS "-");
    const struct text noun = text_of("%.*s", length, word);
    if (word[-1] != ' ' || length < 3 ||
        take_word(&word, "times per out plus minus less grand score gross half") ||
        take_prefix(&word,
                    "mil mio bil tril quad thous hund doz lak lac cror kilo meg gig tera kib "
                    "mib gib kb mb gb tb bit byte octet percent") ||
        names_least_gap(name_spelling_gap, noun.s,
                        "thousand million billion trillion thousands millions billions") <= 2)
        return false;
    *cursor = word + length;
    return true;
}

/* A known noun, or a plural such as "users" or "email addresses". */
static bool take_noun(const char **cursor)
{
    if (take_word(cursor, "unique distinct different total expected active item key element entry "
                          "value row hash filter file people"))
        return true;
    for (const char *rest = *cursor; take_plain_word(&rest);) {
        if (tolower((unsigned char)rest[-1]) == 's') {
            *cursor = rest;
            return true;
        }
    }
    return false;
}

/* "per key", "/item", "-per-row": any word but a unit of time, or something that holds many items.
 */
static bool take_per_item(const char **cursor)
{
    const char *rest = *cursor;
    if (take_word(cursor, "each"))
        return true;
    if (!take_word(&rest, "/ -per- _per_ per a an for~each") ||
        !isalpha((unsigned char)*skip_space(rest)) ||
        take_word(&rest, TIME_WORDS " " HOLDER_WORDS " pow("))
        return false;
    while (take_word(&rest, "unique distinct") && *rest)
        continue;
    *cursor = skip_space(rest) + strspn(skip_space(rest), LETTERS "_");
    return true;
}

static void scan_unit(const char **cursor, struct amount *amount)
{
    if (take_word(cursor, BIT_WORDS " -bits -bit"))
        amount->unit_bits = 1;
    else if (take_word(cursor, BYTE_WORDS " bs b"))
        amount->unit_bits = 8;
}

/* "Kibit" is Ki and bit, and "Kibibit" is kibi and bit. */
static const struct multiplier *take_size_prefix(const char **cursor)
{
    for (const struct multiplier *prefix = size_prefixes; prefix->spellings; prefix++) {
        const char *rest = *cursor;
        if (!take_prefix(&rest, prefix->spellings))
            continue;
        if (strncasecmp(rest - 2, "bit", 3) == 0)
            rest -= 2;
        const char *unit = rest;
        if (!isalpha((unsigned char)*rest) || take_word(&unit, BIT_WORDS " " BYTE_WORDS " bs b")) {
            *cursor = rest;
            return prefix;
        }
    }
    return NULL;
}

static bool scan_size(const char **cursor, const char *digits, struct amount *amount,
                      struct amount_problem *problem)
{
    if (take_word(cursor, "bpk bpi bpe")) {
        amount->unit_bits = 1;
        amount->per_item = true;
        return true;
    }
    if (take_multiplier(cursor, spoken_sizes, amount)) {
        amount->unit_bits = 8;
        return true;
    }
    const char *letter = skip_space(*cursor);
    const struct multiplier *prefix = take_size_prefix(cursor);
    const char *unit = skip_space(*cursor);
    scan_unit(cursor, amount);
    const bool small_b = amount->unit_bits == 8 && unit[0] == 'b' && *cursor - unit <= 2;
    amount->per_item = take_per_item(cursor);
    if (!prefix) {
        amount->unit_bits = small_b && amount->per_item ? 1 : amount->unit_bits; /* 10 b/key */
        return true;
    }
    scale_by(amount, prefix);
    if (prefix->kibis && !amount->unit_bits)
        amount->unit_bits = 8; /* 1Gi, as Kubernetes writes it */
    const struct text number = text_of("%.*s", (int)(amount->words - digits), digits);
    const char capital = (char)toupper((unsigned char)*letter);
    amount->is_multiplier = !amount->unit_bits;
    if (amount->is_multiplier)
        problem->text =
            sentence_of("Is that bits or bytes? Type %s%ciB, %s%cB or %s%cbit.", number.s, capital,
                        number.s, capital == 'K' ? 'k' : capital, number.s, capital);
    problem->two_ways = small_b && *letter == capital;
    return !problem->two_ways ||
           REFUSE(&problem->text, "Is that bits or bytes? Type %s %.*sbit or %s %.*sB.", number.s,
                  (int)(unit - letter), letter, number.s, (int)(unit - letter), letter);
}

/* Words with no digits, as in "1 in million" and "(1 + 2) GiB", are one of their kind. */
static bool scan_start(const char **cursor, struct amount *amount, bool bare_unit,
                       struct sentence *problem)
{
    if (scan_number(cursor, amount, problem))
        return true;
    struct amount trial = *amount;
    const char *rest = *cursor;
    return (bare_unit || take_multiplier(&rest, number_words, &trial)) &&
           isalpha((unsigned char)**cursor) &&
           numeral_scan(&(const char *){ "1" }, &amount->numeral, problem);
}

bool amount_scan(const char **cursor, enum measure measure, bool after_bracket,
                 struct amount *amount, struct amount_problem *problem)
{
    const char *start = *cursor;
    const bool percent_first = measure == MEASURE_SHARE && take_word(cursor, "%");
    *amount = (struct amount){ .scale = precise_of(1) };
    if (!scan_start(cursor, amount, after_bracket, &problem->text))
        return false;
    amount->words = *cursor;
    while (take_multiplier(cursor, number_words, amount))
        continue;
    if (percent_first)
        scale_by(amount, parts);
    amount->is_part = percent_first || take_multiplier(cursor, parts, amount);

    bool scanned = true;
    if (measure == MEASURE_SIZE && !amount->is_part)
        scanned = scan_size(cursor, start, amount, problem);
    else if (measure == MEASURE_WIDTH)
        take_word(cursor, BIT_WORDS " -bits -bit b");
    else if (*cursor == amount->words)
        take_multiplier(cursor, count_letters, amount);
    if (measure == MEASURE_SHARE)
        take_word(cursor, "false~positives false~positive errors error");
    if (measure == MEASURE_BIT_COUNT)
        take_word(cursor, BIT_WORDS);
    while (measure != MEASURE_SHARE && !amount->unit_bits && take_noun(cursor)) {
        amount->is_multiplier = measure == MEASURE_SIZE;
        problem->text = sentence_of("That is a count, not a size.");
    }
    if (measure == MEASURE_FREQUENCY)
        take_word(cursor, "/second /sec /s per~second per~sec a~second qps rps tps");
    return scanned &&
           (*cursor > start || REFUSE(&problem->text, "\"%s\" does not fit here.", start));
}
