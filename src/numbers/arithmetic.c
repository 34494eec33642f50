#include "numbers/arithmetic.h"

#include "numbers/expression.h"

#include <math.h>

/* Far beyond every limit, yet two such numbers can be multiplied. */
#define VAST 1e140

/* Beside a multiplier, a bare number below this may be meant to share it: "1 + 2 million". */
#define LEAST_BARE_PART 1000

#define RANGE "Is that a range, or a subtraction? Type one figure"

struct working {
    struct reading *reading;
    struct expression expression;
    struct amount amounts[MOST_TERMS];
};

static bool read_operand(void *context, int term, const char **cursor, struct sentence *problem)
{
    struct working *working = context;
    struct reading operand = *working->reading;
    operand.cursor = *cursor;
    operand.problem = problem;
    const bool scanned = amount_scan(&operand, &working->amounts[term]);
    *cursor = operand.cursor;
    working->reading->two_ways = operand.two_ways;
    return scanned;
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

/* In "2^10 KiB" and "1 << 20 bytes" the unit belongs to the result. */
static bool raise_by(struct reading *reading, struct amount *left, bool shifts,
                     const struct amount *right)
{
    if (!unit_is_bare(&left->unit) || (!unit_is_bare(&right->unit) && !right->digits.s[0]))
        return REFUSE(reading->problem, "Put the power in brackets, and its unit after them.");
    const struct precise factor = unit_factor(&right->unit);
    const struct precise power =
        power_of(shifts ? precise_of(2) : left->number, precise_over(right->number, factor));
    left->number = precise_times(shifts ? precise_times(left->number, power) : power, factor);
    return true;
}

static bool multiply(struct reading *reading, struct amount *left, bool divides,
                     const struct amount *right)
{
    if (right->unit.bits && (left->unit.bits || divides))
        return REFUSE(reading->problem, "A size times or over a size is no size.");
    if (divides && left->unit.is_part && right->unit.is_part)
        return REFUSE(reading->problem, "That is two percentages. Type one of them.");
    if (left->unit.per_item || right->unit.per_item)
        return REFUSE(reading->problem, "Give memory per item alone, or a total in bits or bytes.");
    if (divides && right->number.high == 0)
        return REFUSE(reading->problem, "That divides by zero.");
    left->number = (divides ? precise_over : precise_times)(left->number, right->number);
    left->may_round = true;
    return true;
}

static bool are_alike(const struct amount *left, const struct amount *right)
{
    return !left->unit.bits == !right->unit.bits && left->unit.per_item == right->unit.per_item &&
           left->unit.is_part == right->unit.is_part && left->unit.time == right->unit.time &&
           (unit_is_bare(&left->unit) == unit_is_bare(&right->unit) ||
            fmin(left->number.high, right->number.high) >= LEAST_BARE_PART);
}

static bool add(const struct working *working, const struct term *term, struct amount *left,
                const struct amount *right)
{
    struct reading *reading = working->reading;
    const bool subtracts = term->operation == OP_SUBTRACT;
    const bool spaced = working->expression.text.s[term->start + 1] == ' ';
    const bool are_single = left->digits.s[0] && right->digits.s[0];
    const bool of_shares = reading->measure == MEASURE_SHARE && left->number.high <= 1;
    /* "50M + 20%" and "1 - 99.9%" are sound; "2-5%", "10-20M" and "2M-1M" are likely ranges. */
    const bool is_headroom = right->unit.is_part && !left->unit.is_part && !of_shares &&
                             (left->number.high >= 100 || left->unit.bits);
    const bool is_complement = of_shares && left->number.high == 1 && right->number.high > 0.5 &&
                               (spaced || !right->unit.is_part);
    if (!is_headroom && !is_complement) {
        if (subtracts && are_single && (!spaced || left->number.high < right->number.high))
            return OFFER_BOTH(reading, RANGE ": %s%s or %s%s.", left->digits.s,
                              (left->words.s[0] ? left : right)->words.s, right->digits.s,
                              right->words.s);
        if (subtracts && of_shares)
            return OFFER_BOTH(reading, RANGE ".");
        if (!are_alike(left, right))
            return REFUSE(reading->problem, "Give each part of a sum its unit.");
    }
    const struct precise part =
        is_headroom ? precise_times(left->number, right->number) : right->number;
    left->number = (subtracts ? precise_minus : precise_plus)(left->number, part);
    left->may_round |= is_headroom;
    return true;
}

/* Leaves the result in `left`, whose unit then says only what kinds of words went into it. */
static bool combine(const struct working *working, const struct term *term, struct amount *left,
                    const struct amount *right)
{
    const enum operation operation = term->operation;
    const bool is_sum = operation == OP_ADD || operation == OP_SUBTRACT;
    const bool is_power = operation == OP_POWER || operation == OP_SHIFT_LEFT;
    /* 1% / 40 and 10^-2 % are percentages, but 50M + 20% and 20% * 50M are not. */
    const bool is_part = operation == OP_DIVIDE
                             ? left->unit.is_part
                             : right->unit.is_part && (is_power || left->unit.is_part);
    const int time = is_sum
                         ? left->unit.time
                         : left->unit.time + (operation == OP_DIVIDE ? -1 : 1) * right->unit.time;
    const bool is_count_over_count = operation == OP_DIVIDE && left->digits.s[0] &&
                                     right->digits.s[0] && !is_part &&
                                     left->number.high == floor(left->number.high) &&
                                     right->number.high == floor(right->number.high);
    if (is_power && (left->unit.time || right->unit.time))
        return REFUSE(working->reading->problem,
                      "Put the power in brackets, and the time after them.");
    if (!(is_sum     ? add(working, term, left, right)
          : is_power ? raise_by(working->reading, left, operation == OP_SHIFT_LEFT, right)
                     : multiply(working->reading, left, operation == OP_DIVIDE, right)))
        return false;
    unit_add(&left->unit, &right->unit);
    left->unit.is_part = is_part;
    left->unit.time = time;
    left->divisor = is_count_over_count ? right->number.high : 0;
    left->may_round |= right->may_round;
    left->digits = left->words = (struct text){ "" };
    const double size = fabs(left->number.high);
    if (size > VAST || (size > 0 && size < 1 / VAST))
        left->number = precise_of(copysign(size > 1 ? VAST : 1 / VAST, left->number.high));
    return true;
}

/* A unit from outside the expression.  The amount may repeat it, as in "max_bytes = 64MB". */
static bool give_unit(struct reading *reading, struct amount *amount, const struct unit *unit)
{
    const struct unit *own = &amount->unit;
    if (unit_is_bare(own)) {
        amount->number = precise_times(amount->number, unit_factor(unit));
        amount->unit = (struct unit){ .time = own->time };
        unit_add(&amount->unit, unit);
        amount->may_round |= unit->tens != 0;
        return true;
    }
    const bool same_kind = own->bits == unit->bits && own->per_item == unit->per_item;
    const bool same_scale = own->tens == unit->tens && own->kibis == unit->kibis;
    return unit_is_bare(unit) || (same_kind && (same_scale || (!unit->tens && !unit->kibis))) ||
           REFUSE(reading->problem, "That has two units. Give one.");
}

bool arithmetic_scan(struct reading *reading, struct amount *result)
{
    struct working working = { .reading = reading };
    const struct grammar grammar = { .read_operand = read_operand, .context = &working };
    if (!expression_scan(&reading->cursor, &grammar, &working.expression, reading->problem))
        return false;
    /* The stack grows no faster than the amounts are used, so it takes their place. */
    struct amount *top = working.amounts;
    for (int i = 1; i < working.expression.count; i++) {
        const struct term *term = &working.expression.terms[i];
        if (term->operation == OP_OPERAND)
            *++top = working.amounts[i];
        else if (term->operation == OP_NEGATE)
            top->number = precise_minus(precise_of(0), top->number);
        else if (term->operation == OP_FLOOR)
            top->number = precise_floor(top->number);
        else if (combine(&working, term, top - 1, top))
            top--;
        else
            return false;
    }
    *result = *top;
    struct amount after_bracket = { .digits = { "(...)" } };
    return (reading->cursor[-1] != ')' || unit_scan(reading, &after_bracket)) &&
           give_unit(reading, result, &after_bracket.unit) &&
           give_unit(reading, result, &reading->label_unit);
}
