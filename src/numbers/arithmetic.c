#include "numbers/arithmetic.h"

#include "numbers/expression.h"

#include <math.h>
#include <string.h>

/* Far beyond every limit, yet two such numbers can be multiplied. */
#define VAST 1e140

struct working {
    enum measure measure;
    struct expression expression;
    struct amount amounts[MOST_TERMS];
    bool needs_unit;
    struct amount_problem *problem;
};

struct entry {
    struct figure figure;
    struct precise scale; /* of an operand: its words' multiplier, in bits if it has a unit */
    bool is_factor;       /* a bare unit, or a power: a part of one number, as in 1.5 x 10^3 */
};

static bool read_operand(void *context, int term, const char **cursor, struct sentence *problem)
{
    (void)problem;
    struct working *working = context;
    const char *text = working->expression.text.s;
    const bool after_bracket =
        *cursor > text + 1 && (*cursor)[(*cursor)[-1] == ' ' ? -2 : -1] == ')';
    struct amount *amount = &working->amounts[term];
    const bool scanned =
        amount_scan(cursor, working->measure, after_bracket, amount, working->problem);
    working->needs_unit |= amount->is_multiplier;
    return scanned;
}

/* What decides between the two readings of 1,000 and of 1.000. */
static enum numeral_use use_of(const struct working *working, int term)
{
    const struct amount *amount = &working->amounts[term];
    const struct numeral *numeral = &amount->numeral;
    if (amount->is_part)
        return amount->scale.high == 0.01 ? USE_PERCENT : USE_FRACTION;
    if (working->expression.count == 1)
        return working->measure == MEASURE_SHARE || amount->per_item ? USE_FRACTION : USE_WHOLE;
    /* In a sum, 9.585 is a fraction; but nobody writes one as 1.500. */
    return amount->per_item || (numeral->doubtful_mark == '.' &&
                                numeral->digits[strlen(numeral->digits) - 1] != '0')
               ? USE_FRACTION
               : USE_WHOLE;
}

static bool settle(const struct working *working, int term, struct entry *entry)
{
    const struct amount *amount = &working->amounts[term];
    const struct term *place = &working->expression.terms[term];
    const char *end = working->expression.text.s + place->start + place->length;
    const struct precise unit = precise_of(amount->unit_bits ? amount->unit_bits : 1);
    struct precise value;
    working->problem->two_ways =
        !numeral_value(&amount->numeral, use_of(working, term),
                       text_of("%.*s", (int)(end - amount->words), amount->words).s, &value,
                       &working->problem->text);
    if (working->problem->two_ways)
        return false;
    /* A lone share must be the very double that a library reads from the same digits. */
    if (working->measure == MEASURE_SHARE && working->expression.count == 1 && value.high > 0 &&
        value.high <= 1 && amount->numeral.factor.high == 1)
        value = precise_of(numeral_double(&amount->numeral));
    *entry = (struct entry){ { precise_times(value, unit), amount->unit_bits > 0, amount->per_item,
                               amount->is_part, amount->numeral.scaled, false,
                               numeral_has_fraction(&amount->numeral) },
                             precise_times(amount->scale, unit),
                             value.high == amount->scale.high };
    return true;
}

static struct precise power_of(struct precise base, struct precise exponent)
{
    const double tens = exponent.high == 0 ? 0 : exponent.high * log10(fabs(base.high));
    if (fabs(tens) > log10(VAST))
        return precise_of(tens > 0 ? VAST : base.high == 0 ? 0 : 1 / VAST);
    return exponent.high == floor(exponent.high) && fabs(exponent.high) < 1e6
               ? precise_power(base, (int)exponent.high)
               : precise_of(pow(fabs(base.high), exponent.high));
}

/* In "2^10 KiB" and "1 << 20 bytes" the words belong to the result. */
static void raise_by(struct figure *left, enum operation operation, const struct entry *right)
{
    const struct precise exponent = precise_over(right->figure.number, right->scale);
    left->number = precise_times(
        operation == OP_POWER ? power_of(left->number, exponent)
                              : precise_times(left->number, power_of(precise_of(2), exponent)),
        right->scale);
}

static bool add_to(const struct working *working, struct figure *left, int sign,
                   const struct figure *right)
{
    const bool headroom = right->is_part && !left->is_part && working->measure != MEASURE_SHARE;
    if (!headroom && (left->has_unit != right->has_unit || left->per_item != right->per_item))
        return REFUSE(&working->problem->text, "Give each part of a sum its unit.");
    const struct precise part =
        headroom ? precise_times(left->number, right->number) : right->number;
    left->number = precise_plus(left->number, precise_times(part, precise_of(sign)));
    left->derived |= headroom;
    return true;
}

static struct precise bounded(struct precise number)
{
    const double size = fabs(number.high);
    return size == 0 || (size >= 1 / VAST && size <= VAST)
               ? number
               : precise_of(copysign(size > 1 ? VAST : 1 / VAST, number.high));
}

static bool combine(const struct working *working, enum operation operation, struct figure *left,
                    const struct entry *other)
{
    const struct figure *right = &other->figure;
    struct sentence *problem = &working->problem->text;
    if (operation == OP_ADD || operation == OP_SUBTRACT) {
        if (!add_to(working, left, operation == OP_ADD ? 1 : -1, right))
            return false;
    } else if ((left->has_unit && (right->has_unit || operation == OP_POWER)) ||
               (right->has_unit && operation == OP_DIVIDE)) {
        return REFUSE(problem, "A size times or over a size is no size. Use a plain number.");
    } else if (operation == OP_POWER || operation == OP_SHIFT_LEFT) {
        raise_by(left, operation, other);
    } else if (left->per_item || (right->per_item && !other->is_factor)) {
        return REFUSE(problem, "Give memory per item alone, or a total in bits or bytes.");
    } else if (operation == OP_DIVIDE && right->number.high == 0) {
        return REFUSE(problem, "That divides by zero.");
    } else {
        left->number =
            (operation == OP_DIVIDE ? precise_over : precise_times)(left->number, right->number);
        left->derived = true;
    }
    left->is_part = operation == OP_POWER    ? right->is_part
                    : operation == OP_DIVIDE ? left->is_part
                                             : left->is_part && right->is_part;
    left->has_unit |= right->has_unit;
    left->per_item |= right->per_item;
    left->scaled |= right->scaled;
    left->derived |= right->derived;
    left->has_fraction = false;
    left->number = bounded(left->number);
    return true;
}

/* "10-20M" is more likely a range than a difference. */
static bool is_no_range(const struct working *working, const struct entry *left,
                        const struct entry *right)
{
    const struct expression *expression = &working->expression;
    const struct term *terms = expression->terms;
    const bool spaced = terms[1].start > terms[0].start + terms[0].length + 1;
    const bool shares_words = left->scale.high == 1 && right->scale.high != 1;
    const double high = right->figure.number.high / (shares_words ? right->scale.high : 1);
    const bool complement = working->measure == MEASURE_SHARE && left->figure.number.high == 1 &&
                            (high > 50 || high < 1);
    if (expression->count != 3 || complement ||
        (left->figure.number.high >= high && (spaced || working->measure != MEASURE_SHARE)) ||
        (right->figure.is_part && working->measure != MEASURE_SHARE))
        return true;
    const char *text = expression->text.s;
    const char *words = working->amounts[1].words;
    working->problem->two_ways = true;
    return REFUSE(&working->problem->text,
                  "Is that a range, or a subtraction? Type one figure: %.*s%s or %s.",
                  terms[0].length, text + terms[0].start, shares_words ? words : "",
                  text + terms[1].start);
}

bool arithmetic_read(const char *tidy, enum measure measure, struct figure *figure,
                     struct amount_problem *problem)
{
    struct working working;
    working.measure = measure;
    working.needs_unit = false;
    working.problem = problem;
    const struct grammar grammar = { read_operand, &working, false };
    if (!expression_read(tidy, &grammar, &working.expression, &problem->text))
        return false;

    struct entry stack[MOST_TERMS / 2 + 1] = { { .scale = { 1, 0 } } };
    int depth = 0;
    for (int term = 0; term < working.expression.count; term++) {
        const enum operation operation = working.expression.terms[term].operation;
        if (operation == OP_OPERAND) {
            if (!settle(&working, term, &stack[depth++]))
                return false;
            continue;
        }
        depth -= operation >= OP_ADD;
        struct entry *top = &stack[max_int(depth - 1, 0)];
        if (operation == OP_NEGATE) {
            top->figure.number = precise_minus(precise_of(0), top->figure.number);
            continue;
        }
        if (operation == OP_FLOOR) {
            top->figure.number = precise_floor(top->figure.number);
            top->figure.has_fraction = false;
        } else if ((operation == OP_SUBTRACT && !is_no_range(&working, top, top + 1)) ||
                   !combine(&working, operation, &top->figure, top + 1)) {
            return false;
        }
        top->scale = precise_of(1);
        top->is_factor = operation == OP_POWER;
    }
    *figure = stack[0].figure;
    problem->two_ways = working.needs_unit && !figure->has_unit;
    return !problem->two_ways;
}
