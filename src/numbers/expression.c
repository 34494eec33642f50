#include "numbers/expression.h"

#include "numbers/vocabulary.h"

#include <ctype.h>
#include <string.h>

#define MOD "modulo mod \\bmod \\mod"
#define XOR "xor \\oplus"

enum binding { ANY, LOOSEST, SHIFT, SUM, PRODUCT, SIGN, ADJACENT, POWER };
enum dialect { BOTH, ALGEBRA, AMOUNTS };

/* "mod" takes the whole sum before it, as in mathematics; % binds as it does in C. */
static const struct infix {
    const char *spellings;
    enum operation operation;
    enum binding left, right;
    enum dialect dialect;
} infixes[] = {
    { "^ **", OP_POWER, POWER, POWER, BOTH },
    { "* times", OP_MULTIPLY, PRODUCT, SIGN, BOTH },
    { "x", OP_MULTIPLY, PRODUCT, SIGN, AMOUNTS },
    { "\\cdot \\times", OP_MULTIPLY, PRODUCT, SIGN, ALGEBRA },
    { "// div", OP_DIVIDE, PRODUCT, SIGN, ALGEBRA },
    { "/", OP_DIVIDE, PRODUCT, SIGN, BOTH },
    { "%", OP_MODULO, PRODUCT, SIGN, ALGEBRA },
    { MOD " (mod \\pmod", OP_MODULO, LOOSEST, SIGN, ALGEBRA },
    { XOR, OP_XOR, LOOSEST, SHIFT, ALGEBRA },
    { "+", OP_ADD, SUM, PRODUCT, BOTH },
    { "-", OP_SUBTRACT, SUM, PRODUCT, BOTH },
    { "<<", OP_SHIFT_LEFT, SHIFT, SUM, BOTH },
    { ">>", OP_SHIFT_RIGHT, SHIFT, SUM, ALGEBRA },
};

static const struct infix adjacent = { "", OP_MULTIPLY, ADJACENT, POWER, ALGEBRA };

struct reader {
    const struct grammar *grammar;
    struct expression *expression;
    const char *cursor;
    struct sentence *problem;
    bool tight_mod; /* within the present brackets, "mod" takes only its own term */
};

static bool emit(struct reader *reader, enum operation operation, const char *start)
{
    struct expression *expression = reader->expression;
    if (expression->count == MOST_TERMS - 1)
        return REFUSE(reader->problem, "That has too many parts.");
    expression->terms[expression->count++] =
        (struct term){ operation, (uint8_t)(start - expression->text.s),
                       (uint8_t)(reader->cursor - start) };
    return true;
}

static bool close_bracket(struct reader *reader)
{
    if (isalnum((unsigned char)*skip_space(reader->cursor)))
        return REFUSE_WORD(reader->problem, reader->cursor);
    return take_word(&reader->cursor, reader->grammar->algebra ? ") ] }" : ") ]") ||
           REFUSE(reader->problem, "A bracket is left open.");
}

/* The comma between two arguments must not be read as part of a number. */
static void mark_second_argument(struct reader *reader)
{
    char *at = reader->expression->text.s + (reader->cursor - reader->expression->text.s);
    for (int depth = 0; *at && (*at != ',' || depth > 0); at++)
        depth += (*at == '(') - (*at == ')');
    if (*at)
        *at = ';';
}

/* Whether the text is "c - x mod c", the second function of double hashing, up to `modulus`. */
static bool is_taken_from_modulus(const char *text, const char *modulus)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]))
        length++;
    return length && comes_next(text + length, "-") && strncmp(text, modulus, length) == 0 &&
           !isalnum((unsigned char)modulus[length]);
}

/* Looks along a sum to its closing bracket, for that form or for a "mod" in two of its terms. */
static bool has_tight_mod(const char *sum)
{
    int term = 0;
    int term_with_mod = -1;
    int depth = 0;
    for (const char *at = sum; *at && depth >= 0; at++) {
        const char *after = at;
        depth += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
        if (depth != 0 || *at == ' ')
            continue;
        term += comes_next(at, "+ - " XOR);
        if (!take_word(&after, MOD))
            continue;
        if ((term_with_mod >= 0 && term_with_mod != term) ||
            (term == 1 && is_taken_from_modulus(skip_space(sum), skip_space(after))))
            return true;
        term_with_mod = term;
    }
    return false;
}

static void note_brackets(struct expression *expression, const char *from, const char *to)
{
    expression->opened[from - expression->text.s]++;
    expression->closed[to - expression->text.s]++;
}

/* NOLINTBEGIN(misc-no-recursion): brackets nest, no deeper than the text is long */
static bool read_from(struct reader *reader, enum binding least);

static bool read_sum(struct reader *reader)
{
    const bool outer = reader->tight_mod;
    reader->tight_mod = reader->grammar->algebra && has_tight_mod(reader->cursor);
    const bool read = read_from(reader, ANY);
    reader->tight_mod = outer;
    return read;
}

static bool read_primary(struct reader *reader)
{
    const char *start = reader->cursor = skip_space(reader->cursor);
    const bool algebra = reader->grammar->algebra;
    if (take_word(&reader->cursor, algebra ? "( [ {" : "( ["))
        return read_sum(reader) && close_bracket(reader);
    if (take_word(&reader->cursor, "+"))
        return read_from(reader, SIGN);
    if (take_word(&reader->cursor, "-"))
        return read_from(reader, SIGN) && emit(reader, OP_NEGATE, start);
    if (take_word(&reader->cursor, "floor( math.floor( int("))
        return read_sum(reader) && close_bracket(reader) && emit(reader, OP_FLOOR, start);
    if (algebra && take_word(&reader->cursor, "digitsum( digit~sum("))
        return read_sum(reader) && close_bracket(reader) && emit(reader, OP_DIGIT_SUM, start);
    if (take_word(&reader->cursor, "pow( math.pow( power(")) {
        mark_second_argument(reader);
        return read_sum(reader) &&
               (take_word(&reader->cursor, ";") ||
                REFUSE(reader->problem, "pow takes two numbers.")) &&
               read_sum(reader) && close_bracket(reader) && emit(reader, OP_POWER, start);
    }
    return reader->grammar->read_operand(reader->grammar->context, reader->expression->count,
                                         &reader->cursor, reader->problem) &&
           emit(reader, OP_OPERAND, start);
}

static const struct infix *take_infix(const struct reader *reader, const char **cursor)
{
    const bool algebra = reader->grammar->algebra;
    if (!algebra && comes_next(*cursor, "// /* -in-"))
        return NULL;
    for (const struct infix *infix = infixes; infix < infixes + COUNT_OF(infixes); infix++) {
        if (infix->dialect != (algebra ? AMOUNTS : ALGEBRA) && take_word(cursor, infix->spellings))
            return infix;
    }
    /* 3x and 2(x + 1). */
    const unsigned char next = (unsigned char)*skip_space(*cursor);
    return algebra && (isalpha(next) || next == '(') ? &adjacent : NULL;
}

static bool read_from(struct reader *reader, enum binding least)
{
    const char *first = skip_space(reader->cursor);
    if (!read_primary(reader))
        return false;
    for (bool is_sum = false;;) {
        const char *start = skip_space(reader->cursor);
        const char *after = reader->cursor;
        const bool is_tight = reader->tight_mod && comes_next(start, MOD);
        const struct infix *infix = take_infix(reader, &after);
        if (!infix || (is_tight ? PRODUCT : infix->left) < least)
            return true;
        const bool is_modulo = infix->operation == OP_MODULO;
        if (is_modulo && is_sum)
            note_brackets(reader->expression, first, reader->cursor);
        reader->cursor = after;
        if (!read_from(reader, infix->right) ||
            (is_modulo && *start == '(' && !close_bracket(reader)) ||
            !emit(reader, infix->operation, start))
            return false;
        if (is_tight)
            note_brackets(reader->expression, first, reader->cursor);
        is_sum = !is_modulo && infix->left <= SUM;
    }
}
/* NOLINTEND(misc-no-recursion) */

bool expression_scan(const char **cursor, const struct grammar *grammar,
                     struct expression *expression, struct sentence *problem)
{
    expression->text = text_of("%s", *cursor);
    expression->count = 0;
    memset(expression->opened, 0, sizeof expression->opened);
    memset(expression->closed, 0, sizeof expression->closed);
    struct reader reader = { grammar, expression, expression->text.s, problem, false };
    const bool read = read_sum(&reader);
    *cursor += reader.cursor - expression->text.s;
    return read;
}

bool expression_read(const char *tidy, const struct grammar *grammar, struct expression *expression,
                     struct sentence *problem)
{
    return expression_scan(&tidy, grammar, expression, problem) &&
           (!*skip_space(tidy) || REFUSE(problem, "\"%s\" does not fit here.", skip_space(tidy)));
}
