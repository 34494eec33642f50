#include "cli/bare_word.h"

#include "cli/option_table.h"
#include "numbers/numeral.h"
#include "systems/list.h"

#include <string.h>
#include <unistd.h>

#define MOST_BILLIONS 100
#define NOT_OF_A_NAME " 0123456789=:"

static struct sentence doubt_about_name(const char *word)
{
    const struct system *system = strlen(word) > 3 ? system_nearly_named(word) : NULL;
    const char *view = strlen(word) > 2 ? nearest_choice(OPTION_VIEW, word) : NULL;
    if (access(word, F_OK) == 0)
        return sentence_of(
            "For a file, say --keys to count its lines, or --inspect to read filters.");
    return view || system ? sentence_of("That is no system or view. Did you mean %s?",
                                        view ? view : system->id)
                          : sentence_of("That is no count, rate, size, system or view. " QUOTING);
}

static enum field_id field_of_number(const char *word, struct sentence *problem)
{
    struct quantity size;
    struct quantity count;
    struct quantity share = { .per_item = false };
    struct sentence causes[3];
    const enum parsed as_size = parse_quantity(MEASURE_MEMORY, word, &size, &causes[0]);
    const enum parsed as_count = parse_quantity(MEASURE_COUNT, word, &count, &causes[1]);
    const enum parsed as_share = parse_quantity(MEASURE_SHARE, word, &share, &causes[2]);
    const bool is_size = as_size == PARSED && (!size.unitless || size.per_item);
    const bool is_count = as_count == PARSED && count.number.high >= 1;
    /* 2B is two billion, as no filter is that small; but 4096B and 8Gi could be either. */
    if (is_size && is_count &&
        !(size.number.high <= 8 * MOST_BILLIONS && count.number.high >= 1e8)) {
        *problem = sentence_of("Is that a count or a size? Put n= or m= before it.");
        return FIELD_COUNT;
    }
    if (is_count || as_count == PARSED_TWO_WAYS)
        return as_share == PARSED && share.number.high < 1 ? FIELD_RATE : FIELD_ITEMS;
    if (is_size)
        return FIELD_MEMORY;
    if (as_share != NOT_PARSED)
        return share.number.high > 1 && !strchr(word, '%') ? FIELD_ITEMS : FIELD_RATE;
    if (as_size == PARSED_TWO_WAYS)
        return FIELD_MEMORY;
    /* Each reader stops at the other kinds' units, so it is the unit that tells whose cause is
     * meant. */
    const bool has_size_unit =
        strchr(word, 'B') || strcasestr(word, "bit") || strcasestr(word, "byte");
    const bool is_number =
        strpbrk(word, "0123456789") && (strchr("0123456789.", *word) || strchr(word, ' '));
    *problem = is_number && access(word, F_OK) != 0 ? causes[strchr(word, '%') ? 2 : !has_size_unit]
                                                    : doubt_about_name(word);
    return FIELD_COUNT;
}

/* A count may name what it counts, but "7 hashes" is hardly meant for n. */
static bool names_no_other_field(const char *word, enum field_id id, struct sentence *problem)
{
    for (size_t length = 0; *(word += strspn(word, NOT_OF_A_NAME)); word += length) {
        length = strcspn(word, NOT_OF_A_NAME);
        const int named =
            length > 1 ? option_named(text_of("%.*s", (int)length, word).s) : OPTION_COUNT;
        if (named < FIELD_COUNT && named != (int)id)
            return REFUSE(problem, "Is that %s or %s? Put one of them before it.",
                          option_name((int)id).s, option_name(named).s);
    }
    return true;
}

enum field_id field_of_word(const char **word, struct sentence *problem)
{
    const char *equals = strchr(*word, '=');
    const int named = equals && equals > *word
                          ? option_named(text_of("%.*s", (int)(equals - *word), *word).s)
                          : OPTION_COUNT;
    if (named < FIELD_COUNT) {
        *word = equals + 1;
        return (enum field_id)named;
    }
    if (system_named(*word))
        return FIELD_SYSTEM;
    /* Alone, "million" is the lost end of another value. */
    if (strpbrk(*word, "0123456789 ") || (unsigned char)**word >= 0x80) {
        const enum field_id id = field_of_number(*word, problem);
        return id < FIELD_COUNT && names_no_other_field(*word, id, problem) ? id : FIELD_COUNT;
    }
    *problem = doubt_about_name(*word);
    return FIELD_COUNT;
}
