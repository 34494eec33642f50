#include "views/lab/hash_function.h"

#include "numbers/vocabulary.h"
#include "text/utf8.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define OVERFLOWS "overflows 64 bits"

struct text key_quoted(const char *key, bool ascii)
{
    char shown[64];
    utf8_escape(shown, sizeof shown, key, ascii);
    return text_of("\"%s\"", shown);
}

static bool read_whole(const char **cursor, int64_t *number)
{
    char *end = NULL;
    errno = 0;
    *number = strtoll(*cursor, &end, 10);
    *cursor = end;
    return errno == 0;
}

static bool read_variable(struct hash_function *function, const char **cursor,
                          struct sentence *problem)
{
    const char *text = skip_space(*cursor);
    const char *rest = text;
    if (!take_word(&rest, "key"))
        rest += isalpha((unsigned char)*rest) != 0;
    const char *next = rest;
    if (rest > text &&
        (isdigit((unsigned char)*rest) || *rest == '_' || comes_next(text, "f( g( h(")))
        return REFUSE(problem, "%.*s is not known here. Write out in full what it stands for.",
                      (int)strcspn(text, " ()+-*/^%"), text);
    if (rest == text ||
        (isalpha((unsigned char)*rest) && !take_prefix(&next, "mod div") && !comes_next(rest, "i")))
        return REFUSE(problem,
                      "Use whole numbers, x, i, m, brackets, + - * / ^ mod xor, and len, first, "
                      "ascii or digitsum of x%s%s%s.",
                      *text ? ", not \"" : "", text, *text ? "\"" : "");
    if (function->variable && function->variable != *text)
        return REFUSE(problem, "It has two variables, %c and %c. Give the number for one of them.",
                      function->variable, *text);
    function->variable = *text;
    *cursor = rest;
    return true;
}

static bool read_operand(void *context, int term, const char **cursor, struct sentence *problem)
{
    struct hash_function *function = context;
    enum symbol *symbol = &function->operands[term].symbol;
    if (isdigit((unsigned char)**cursor)) {
        *symbol = SYMBOL_NUMBER;
        return read_whole(cursor, &function->operands[term].number) ||
               REFUSE(problem, "A number in it " OVERFLOWS ".");
    }
    if (comes_next(*cursor, "i ix ik")) {
        *symbol = SYMBOL_INDEX;
        function->index = 1;
        return take_prefix(cursor, "i");
    }
    *symbol = take_word(cursor, "m")              ? SYMBOL_SIZE
              : take_word(cursor, "len( length(") ? SYMBOL_LENGTH
              : take_word(cursor, "first( ord(")  ? SYMBOL_FIRST
              : take_word(cursor, "ascii(")       ? SYMBOL_CODES
                                                  : SYMBOL_KEY;
    function->needs_number |= *symbol == SYMBOL_KEY;
    return *symbol == SYMBOL_SIZE || (read_variable(function, cursor, problem) &&
                                      (*symbol == SYMBOL_KEY || take_word(cursor, ")") ||
                                       REFUSE(problem, "A bracket is left open.")));
}

bool hash_function_read(const char *typed, struct hash_function *function, struct sentence *problem)
{
    struct text tidy;
    if (!numeral_tidy(typed, &tidy, problem))
        return false;
    const char *equals = strchr(tidy.s, '=');
    const struct grammar grammar = { read_operand, function, true };
    *function = (struct hash_function){ .variable = 0 };
    if (!expression_read(equals ? skip_space(equals + 1) : tidy.s, &grammar, &function->expression,
                         problem))
        return false;
    /* With no other variable, i is the key. */
    for (int term = 0; term < function->expression.count && !function->variable; term++) {
        if (function->operands[term].symbol == SYMBOL_INDEX) {
            function->operands[term].symbol = SYMBOL_KEY;
            function->needs_number = true;
            function->index = 0;
        }
    }
    return true;
}

/* Each of these returns what went wrong, or NULL. */
static const char *value_of(const struct hash_function *function, int term, const char *key,
                            unsigned size, int64_t *value)
{
    const enum symbol symbol = function->operands[term].symbol;
    const char *rest = key;
    *value = symbol == SYMBOL_SIZE    ? size
             : symbol == SYMBOL_INDEX ? function->index
                                      : function->operands[term].number;
    if (symbol == SYMBOL_LENGTH || symbol == SYMBOL_CODES) {
        while (*rest) {
            const uint32_t code = utf8_next(&rest);
            *value += symbol == SYMBOL_CODES ? code : 1;
        }
    } else if (symbol == SYMBOL_KEY && isdigit((unsigned char)key[*key == '-' || *key == '+'])) {
        if (!read_whole(&rest, value))
            return OVERFLOWS;
    } else if (symbol == SYMBOL_KEY || symbol == SYMBOL_FIRST) {
        *value = utf8_next(&rest);
    }
    return symbol == SYMBOL_KEY && *rest ? "needs a whole number or one letter" : NULL;
}

static bool multiply(int64_t *left, int64_t right, int64_t modulus)
{
    const bool fits = !__builtin_mul_overflow(*left, right, left);
    *left = modulus > 0 ? *left % modulus : *left;
    return fits;
}

/* With no modulus above 0, the whole power. */
static const char *raise_to(int64_t *base, int64_t exponent, int64_t modulus)
{
    int64_t result = 1;
    if (exponent < 0)
        return "has a negative exponent";
    for (int64_t square = modulus > 0 ? *base % modulus : *base; exponent > 0; exponent /= 2) {
        if ((exponent % 2 && !multiply(&result, square, modulus)) ||
            (exponent > 1 && !multiply(&square, square, modulus)))
            return OVERFLOWS;
    }
    *base = result;
    return NULL;
}

/* Division rounds down, and a remainder has the sign of the divisor. */
static const char *divide(int64_t *left, int64_t right, bool wants_remainder)
{
    if (right == 0)
        return "divides by zero";
    if (right == -1 && *left == INT64_MIN)
        return OVERFLOWS;
    const int64_t remainder = *left % right;
    const bool adjust = remainder != 0 && (remainder < 0) != (right < 0);
    *left = wants_remainder ? remainder + (adjust ? right : 0) : *left / right - adjust;
    return NULL;
}

static int64_t digit_sum(int64_t number)
{
    int64_t sum = 0;
    for (; number; number /= 10)
        sum += llabs(number % 10);
    return sum;
}

static const char *operate(enum operation operation, int64_t *left, int64_t right)
{
    int64_t power = 2;
    switch (operation) {
    case OP_NEGATE:
        return __builtin_sub_overflow(0, *left, left) ? OVERFLOWS : NULL;
    case OP_ADD:
        return __builtin_add_overflow(*left, right, left) ? OVERFLOWS : NULL;
    case OP_SUBTRACT:
        return __builtin_sub_overflow(*left, right, left) ? OVERFLOWS : NULL;
    case OP_MULTIPLY:
        return __builtin_mul_overflow(*left, right, left) ? OVERFLOWS : NULL;
    case OP_DIVIDE:
    case OP_MODULO:
        return divide(left, right, operation == OP_MODULO);
    case OP_POWER:
        return raise_to(left, right, 0);
    case OP_SHIFT_LEFT:
        return raise_to(&power, right, 0) || __builtin_mul_overflow(*left, power, left) ? OVERFLOWS
                                                                                        : NULL;
    case OP_SHIFT_RIGHT:
        return raise_to(&power, right, 0) ? OVERFLOWS : divide(left, power, false);
    case OP_XOR:
        *left ^= right;
        return NULL;
    case OP_DIGIT_SUM:
        *left = digit_sum(*left);
        return NULL;
    default:
        return NULL;
    }
}

/* Runs the first `terms` terms, which leave their result at the bottom of the stack. */
static const char *run(const struct hash_function *function, int terms, const char *key,
                       unsigned size, int64_t stack[MOST_TERMS])
{
    const char *fault = NULL;
    stack[0] = stack[1] = 0;
    for (int term = 0, depth = 0; term < terms && !fault; term++) {
        const enum operation operation = function->expression.terms[term].operation;
        depth += operation == OP_OPERAND ? 1 : -(operation >= OP_ADD);
        int64_t *top = &stack[max_int(depth - 1, 0)];
        fault = operation == OP_OPERAND ? value_of(function, term, key, size, top)
                                        : operate(operation, top, operation >= OP_ADD ? top[1] : 0);
        /* Of a power too large to hold, a "mod" that follows needs only the remainder. */
        const struct term *next = &function->expression.terms[term + 1];
        int64_t modulus = 0;
        if (fault && operation == OP_POWER && term + 2 < function->expression.count &&
            next[0].operation == OP_OPERAND && next[1].operation == OP_MODULO &&
            !value_of(function, term + 1, key, size, &modulus))
            fault = raise_to(top, top[1], modulus);
    }
    return fault;
}

bool hash_function_apply(const struct hash_function *function, const char *key, unsigned size,
                         unsigned *position, struct sentence *problem)
{
    int64_t stack[MOST_TERMS];
    const char *fault = run(function, function->expression.count, key, size, stack);
    divide(stack, size, true);
    *position = (unsigned)stack[0];
    if (fault && problem)
        *problem = sentence_of("With the key %s, %s %s.", key_quoted(key, false).s,
                               function->expression.text.s, fault);
    return !fault;
}

/* The term of the variable that starts at this place in the text, or -1. */
static int variable_at(const struct hash_function *function, int place)
{
    for (int i = 0; i < function->expression.count; i++) {
        const struct term *term = &function->expression.terms[i];
        if (term->operation == OP_OPERAND && term->start == place &&
            function->operands[i].symbol != SYMBOL_NUMBER)
            return i;
    }
    return -1;
}

/* With values in place of the variables, unless `key` is NULL. */
static struct sentence written(const struct hash_function *function, const char *key, unsigned size)
{
    const struct expression *expression = &function->expression;
    const char *text = expression->text.s;
    struct sentence result = { "" };
    for (int at = 0, after_value = -1; at <= (int)strlen(text);) {
        for (int i = 0; i < expression->closed[at] + expression->opened[at]; i++)
            sentence_add(&result, i < expression->closed[at] ? ")" : "(");
        const int term = key ? variable_at(function, at) : -1;
        if (term < 0) {
            sentence_add(&result, "%.1s", text + at++);
            continue;
        }
        int64_t value = 0;
        value_of(function, term, key, size, &value);
        int before = at - 1;
        before -= before > 0 && text[before] == ' ';
        const bool adjacent = before >= 0 && (isdigit((unsigned char)text[before]) ||
                                              text[before] == ')' || before + 1 == after_value);
        if (adjacent)
            sentence_add(&result, text[at - 1] == ' ' ? "* " : "*");
        sentence_add(&result, value < 0 ? "(%" PRId64 ")" : "%" PRId64, value);
        at = after_value = at + expression->terms[term].length;
    }
    return result;
}

struct sentence hash_function_text(const struct hash_function *function)
{
    return written(function, NULL, 0);
}

static void add_stage(struct sentence *working, struct text *last, struct text stage)
{
    if (strcmp(last->s, stage.s) != 0)
        sentence_add(working, " = %s", stage.s);
    *last = stage;
}

struct sentence hash_function_working(const struct hash_function *function, const char *key,
                                      unsigned size)
{
    const int count = function->expression.count;
    struct sentence working = written(function, key, size);
    struct text last = text_of("%.79s", working.s);
    int64_t stack[MOST_TERMS];
    if (function->expression.terms[count - 1].operation == OP_MODULO) {
        run(function, count - 1, key, size, stack);
        add_stage(&working, &last, text_of("%" PRId64 " mod %" PRId64, stack[0], stack[1]));
    }
    run(function, count, key, size, stack);
    add_stage(&working, &last, text_of("%" PRId64, stack[0]));
    const int64_t raw = stack[0];
    divide(stack, size, true);
    if (raw != stack[0])
        sentence_add(&working, ", and %" PRId64 " mod %u = %" PRId64, raw, size, stack[0]);
    return working;
}
