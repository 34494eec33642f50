#include "numbers/parse.h"

#include "numbers/arithmetic.h"
#include "numbers/label.h"
#include "numbers/vocabulary.h"

#include <math.h>
#include <string.h>

#define MOST_BITS_PER_KEY 50
#define GLOSS_TOLERANCE 0.05 /* so that 1M may describe 1048576 */

static bool read_labelled(const struct unwrapped *text, enum measure measure, struct figure *figure,
                          struct amount_problem *problem)
{
    if (!arithmetic_read(text->value.s, measure, figure, problem))
        return false;
    const char *label = text->label.s;
    const char *unit = label_unit(label);
    problem->two_ways = strcmp(unit, "bits") == 0 && !figure->has_unit &&
                        figure->number.high <= MOST_BITS_PER_KEY && measure == MEASURE_SIZE;
    if (problem->two_ways)
        return REFUSE(&problem->text,
                      "Is that in all, or for each key? Type %s bits or %s bits/key.",
                      text->value.s, text->value.s);
    if (*unit && !figure->has_unit && !figure->is_part)
        return arithmetic_read(
            text_of(strcmp(unit, "%") == 0 ? "%.64s%s" : "(%.64s) %s", text->value.s, unit).s,
            measure, figure, problem);
    /* Programs differ on whether a size is bits or bytes; only our own names are sure. */
    problem->two_ways = measure == MEASURE_SIZE && *label && !figure->has_unit &&
                        !figure->per_item &&
                        !(take_word(&label, "m memory") && !*skip_space(label));
    return !problem->two_ways ||
           REFUSE(&problem->text, "Is that bits or bytes? Type %s bits or %s bytes.", text->value.s,
                  text->value.s);
}

static bool read_figure(const char *typed, enum measure measure, struct figure *figure,
                        struct amount_problem *problem)
{
    struct text tidy;
    if (!numeral_tidy(typed, &tidy, &problem->text))
        return false;
    const struct unwrapped text = unwrap(tidy.s, measure);
    struct figure gloss;
    if (!read_labelled(&text, measure, figure, problem) ||
        (text.gloss.s[0] && !arithmetic_read(text.gloss.s, measure, &gloss, problem)))
        return false;
    problem->two_ways = text.gloss.s[0] && fabs(gloss.number.high - figure->number.high) >
                                               GLOSS_TOLERANCE * fabs(figure->number.high);
    if (problem->two_ways)
        return REFUSE(&problem->text, "%s and %s do not agree. Type one of them.", text.value.s,
                      text.gloss.s);
    if (text.is_accuracy)
        figure->number = precise_minus(precise_of(1), precise_meant(figure->number.high));
    return measure == MEASURE_SHARE || !figure->is_part ||
           REFUSE(&problem->text, "A percentage needs something to be a share of.");
}

static bool is_whole(const struct figure *figure, struct sentence *problem)
{
    const struct precise number = figure->number;
    return (figure->derived && number.high >= 1) ||
           (!figure->has_fraction &&
            precise_minus(precise_ceil(number), precise_floor(number)).high == 0) ||
           REFUSE(problem, "That is not a whole number.");
}

/* A size comes out in bits; `bare_bits` is what a number with no unit counts. */
static enum parsed parse(const char *typed, enum measure measure, int bare_bits,
                         struct quantity *quantity, struct sentence *problem)
{
    struct amount_problem found = { .two_ways = false };
    struct figure figure;
    if (!read_figure(typed, measure, &figure, &found)) {
        *problem = found.text;
        return found.two_ways ? PARSED_TWO_WAYS : NOT_PARSED;
    }
    const bool counted = measure == MEASURE_SIZE
                             ? !figure.has_unit && !figure.per_item && !figure.scaled
                             : measure != MEASURE_SHARE;
    if (counted && !is_whole(&figure, problem))
        return NOT_PARSED;
    *quantity = (struct quantity){ measure == MEASURE_SHARE ? precise_of(figure.number.high)
                                   : measure == MEASURE_SIZE
                                       ? precise_times(figure.number,
                                                       precise_of(figure.has_unit ? 1 : bare_bits))
                                       : precise_ceil(figure.number),
                                   figure.per_item, measure == MEASURE_SIZE && !figure.has_unit };
    return PARSED;
}

enum parsed parse_count(const char *typed, struct quantity *quantity, struct sentence *problem)
{
    return parse(typed, MEASURE_COUNT, 0, quantity, problem);
}

enum parsed parse_bit_count(const char *typed, struct quantity *quantity, struct sentence *problem)
{
    return parse(typed, MEASURE_BIT_COUNT, 0, quantity, problem);
}

enum parsed parse_width(const char *typed, struct quantity *quantity, struct sentence *problem)
{
    return parse(typed, MEASURE_WIDTH, 0, quantity, problem);
}

enum parsed parse_frequency(const char *typed, struct quantity *quantity, struct sentence *problem)
{
    return parse(typed, MEASURE_FREQUENCY, 0, quantity, problem);
}

enum parsed parse_share(const char *typed, struct quantity *quantity, struct sentence *problem)
{
    return parse(typed, MEASURE_SHARE, 0, quantity, problem);
}

enum parsed parse_memory(const char *typed, struct quantity *quantity, struct sentence *problem)
{
    const enum parsed parsed = parse(typed, MEASURE_SIZE, 1, quantity, problem);
    /* Memory is a budget, so 1.14 MiB rounds down. */
    if (parsed == PARSED && !quantity->per_item)
        quantity->number = precise_floor(quantity->number);
    return parsed;
}

enum parsed parse_key_size(const char *typed, struct quantity *quantity, struct sentence *problem)
{
    const enum parsed parsed = parse(typed, MEASURE_SIZE, 8, quantity, problem);
    if (parsed == PARSED)
        *quantity = (struct quantity){ .number = precise_ceil(
                                           precise_over(quantity->number, precise_of(8))) };
    return parsed;
}
