#include "numbers/expression.h"

#include "numbers/vocabulary.h"

#include <ctype.h>
#include <string.h>

enum binding { ANY, SHIFT, SUM, PRODUCT, SIGN, ADJACENT, POWER };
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
    { "// div", OP_DIVIDE, PRODUCT, SIGN, ALGEBRA },
    { "/", OP_DIVIDE, PRODUCT, SIGN, BOTH },
    { "%", OP_MODULO, PRODUCT, SIGN, ALGEBRA },
    { "modulo mod (mod", OP_MODULO, SUM, SIGN, ALGEBRA },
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
    if (!reader->grammar->algebra && isalpha((unsigned char)*skip_space(reader->cursor)))
        return REFUSE_WORD(reader->problem, reader->cursor);
    return take_word(&reader->cursor, ") ]") || REFUSE(reader->problem, "A bracket is left open.");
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

/* NOLINTBEGIN(misc-no-recursion): brackets nest, no deeper than the text is long */
static bool read_from(struct reader *reader, enum binding least);

static bool read_primary(struct reader *reader)
{
    const char *start = reader->cursor = skip_space(reader->cursor);
    if (take_word(&reader->cursor, "( ["))
        return read_from(reader, ANY) && close_bracket(reader);
    if (take_word(&reader->cursor, "+"))
        return read_from(reader, SIGN);
    if (take_word(&reader->cursor, "-"))
        return read_from(reader, SIGN) && emit(reader, OP_NEGATE, start);
    if (take_word(&reader->cursor, "floor( math.floor( int("))
        return read_from(reader, ANY) && close_bracket(reader) && emit(reader, OP_FLOOR, start);
    if (take_word(&reader->cursor, "pow( math.pow( power(")) {
        mark_second_argument(reader);
        return read_from(reader, ANY) &&
               (take_word(&reader->cursor, ";") ||
                REFUSE(reader->problem, "pow takes two numbers.")) &&
               read_from(reader, ANY) && close_bracket(reader) && emit(reader, OP_POWER, start);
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
    if (!read_primary(reader))
        return false;
    for (;;) {
        const char *start = skip_space(reader->cursor);
        const char *after = reader->cursor;
        const struct infix *infix = take_infix(reader, &after);
        if (!infix || infix->left < least)
            return true;
        reader->cursor = after;
        if (!read_from(reader, infix->right) ||
            (infix->operation == OP_MODULO && *start == '(' && !close_bracket(reader)) ||
            !emit(reader, infix->operation, start))
            return false;
    }
}
/* NOLINTEND(misc-no-recursion) */

bool expression_scan(const char **cursor, const struct grammar *grammar,
                     struct expression *expression, struct sentence *problem)
{
    expression->text = text_of("%s", *cursor);
    expression->count = 0;
    struct reader reader = { grammar, expression, expression->text.s, problem };
    const bool read = read_from(&reader, ANY);
    *cursor += reader.cursor - expression->text.s;
    return read;
}

bool expression_read(const char *tidy, const struct grammar *grammar, struct expression *expression,
                     struct sentence *problem)
{
    return expression_scan(&tidy, grammar, expression, problem) &&
           (!*skip_space(tidy) || REFUSE(problem, "\"%s\" does not fit here.", skip_space(tidy)));
}
