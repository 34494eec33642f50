#include "numbers/amount.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

bool unit_is_bare(const struct unit *unit)
{
    return !unit->tens && !unit->kibis && !unit->bits && !unit->per_item;
}

struct precise unit_factor(const struct unit *unit)
{
    return precise_scaled(precise_of(ldexp(max_int(unit->bits, 1), 10 * unit->kibis)), unit->tens);
}

void unit_add(struct unit *unit, const struct unit *more)
{
    unit->tens += more->tens;
    unit->kibis += more->kibis;
    unit->time += more->time;
    unit->bits = max_int(unit->bits, more->bits);
    unit->per_item |= more->per_item;
    unit->is_part |= more->is_part;
    unit->has_prefix |= more->has_prefix;
}

static bool take_unit(const char **cursor, const struct unit_word *table, struct unit *unit)
{
    while (table->spellings && !take_word(cursor, table->spellings))
        table++;
    unit_add(unit, &table->unit);
    return table->spellings != NULL;
}

/* A prefix that is a word of its own, or is joined to bits or bytes and to nothing else. */
static void take_size_prefix(const char **cursor, struct unit *unit)
{
    for (const struct unit_word *row = size_prefixes; row->spellings && !unit->has_prefix; row++) {
        const char *rest = *cursor;
        if (take_prefix(&rest, row->spellings) &&
            (!isalpha((unsigned char)*rest) || comes_next(rest, BITS " " BYTES))) {
            *cursor = rest;
            unit_add(unit, &row->unit);
            unit->has_prefix = true;
        }
    }
}

/* "MiB", "M bits" or "bytes per key". */
static bool scan_size(struct reading *reading, struct amount *amount)
{
    const char **cursor = &reading->cursor;
    struct unit *unit = &amount->unit;
    const char *start = skip_space(*cursor);
    take_size_prefix(cursor, unit);
    const bool small_b = *skip_space(*cursor) == 'b' && comes_next(*cursor, "b bs");
    if (small_b && unit->has_prefix && isupper((unsigned char)*start)) {
        const struct text size =
            text_of("%s %.*s", amount->digits.s, (int)(*cursor - start), start);
        return OFFER_BOTH(reading, "Is that bits or bytes? Type %sbit or %sB.", size.s, size.s);
    }
    /* 1Gi is bytes, as Kubernetes writes it. */
    unit->bits = take_word(cursor, BITS) ? 1 : take_word(cursor, BYTES) || unit->kibis ? 8 : 0;
    const char *rest = *cursor;
    if (take_word(&rest, per_words) && take_noun(&rest, item_nouns)) {
        *cursor = rest;
        unit->per_item = true;
        unit->bits = small_b && !unit->has_prefix ? 1 : unit->bits; /* 10 b/key */
    }
    return true;
}

bool unit_scan(struct reading *reading, struct amount *amount)
{
    const char **cursor = &reading->cursor;
    const struct measure_words *known = &measure_words[reading->measure];
    if (take_unit(cursor, parts, &amount->unit) || take_unit(cursor, known->units, &amount->unit))
        return true;
    for (const struct unit_word *word = number_words; word->spellings; word++) {
        if (take_word(cursor, word->spellings))
            unit_add(&amount->unit, &word->unit);
    }
    return !known->is_size || scan_size(reading, amount);
}

static bool scan_number(const char **cursor, struct numeral *numeral, struct sentence *problem)
{
    for (const struct named_number *name = named_numbers; name->spellings; name++) {
        if (take_word(cursor, name->spellings))
            return numeral_scan(&(const char *){ name->digits }, numeral, problem);
    }
    if (!numeral_scan(cursor, numeral, problem))
        return false;
    if (**cursor != ' ')
        take_word(cursor, numeral->exponent != 0 ? real_suffixes : whole_suffixes);
    return true;
}

/* The + of "300+ million" and of "300M+", which no number follows. */
static void skip_plus(struct reading *reading)
{
    if (measure_words[reading->measure].may_be_more && *reading->cursor == '+' &&
        strspn(skip_space(reading->cursor + 1), "0123456789.([+-") == 0)
        reading->cursor++;
}

/* "7 days", or the end of "3M a day". */
static void scan_time(const char **cursor, struct amount *amount)
{
    if (take_word(cursor, per_second_words)) {
        amount->unit.time = -1;
        return;
    }
    const char *rest = *cursor;
    const bool is_speed = take_word(&rest, per_time_words);
    const struct time_word *word = time_words;
    while (word->spellings && !take_word(&rest, word->spellings))
        word++;
    if (!word->spellings)
        return;
    *cursor = rest;
    amount->unit.time = is_speed ? -1 : 1;
    amount->number =
        (is_speed ? precise_over : precise_times)(amount->number, precise_of(word->seconds));
    amount->may_round = true;
}

/* What decides between the two readings of 1,000 and of 1.000. */
static enum numeral_use use_of(const struct unit *unit)
{
    if (unit->is_part && unit->tens == -2)
        return USE_PERCENT;
    return unit->per_item || unit->tens || unit->kibis ? USE_FRACTION : USE_WHOLE;
}

bool amount_scan(struct reading *reading, struct amount *amount)
{
    const char *start = reading->cursor;
    struct numeral numeral;
    if (!scan_number(&reading->cursor, &numeral, reading->problem))
        return false;
    *amount = (struct amount){ .digits = text_of("%.*s", (int)(reading->cursor - start), start) };
    skip_plus(reading);
    start = reading->cursor;
    if (!unit_scan(reading, amount))
        return false;
    amount->words = text_of("%.*s", (int)(reading->cursor - start), start);
    skip_plus(reading);
    /* In the size "50M keys * 10 bits", the first amount is a count. */
    const bool counts = amount->unit.has_prefix && !amount->unit.bits;
    while (take_neutral_noun(&reading->cursor, counts ? MEASURE_COUNT : reading->measure))
        continue;

    /* The power of ten joins the digits, so that 4.35M is exactly 4,350,000. */
    struct unit binary = amount->unit;
    binary.tens = 0;
    numeral.exponent += amount->unit.tens;
    const struct unit *unit = unit_is_bare(&amount->unit) ? &reading->label_unit : &amount->unit;
    reading->two_ways =
        !numeral_value(&numeral, use_of(unit), amount->words.s, &amount->number, reading->problem);
    amount->number = precise_times(amount->number, unit_factor(&binary));
    amount->may_round = numeral.scaled && reading->measure == MEASURE_MEMORY;
    if (reading->measure == MEASURE_COUNT || reading->measure == MEASURE_FREQUENCY)
        scan_time(&reading->cursor, amount);
    return !reading->two_ways;
}
