/* Reads arithmetic into postfix order.  What an operand is, and what the operations do to it, is
 * for the caller to say: hash functions have whole numbers, and fields have amounts with units. */
#ifndef NUMBERS_EXPRESSION_H
#define NUMBERS_EXPRESSION_H

#include "numbers/numeral.h"

#define MOST_TERMS 96

enum operation {
    OP_OPERAND,
    OP_NEGATE,
    OP_FLOOR,
    OP_DIGIT_SUM,
    /* The rest take two. */
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_MODULO,
    OP_POWER,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_XOR
};

struct term {
    enum operation operation;
    uint8_t start, length; /* in the text */
};

struct expression {
    struct text text; /* tidy */
    struct term terms[MOST_TERMS];
    int count;
    /* The brackets that a "mod" was read with, before each character of the text. */
    uint8_t opened[sizeof(struct text)], closed[sizeof(struct text)];
};

struct grammar {
    /* Moves past the operand that will be terms[term], and keeps its value. */
    bool (*read_operand)(void *context, int term, const char **cursor, struct sentence *problem);
    void *context;
    bool algebra; /* x is a variable, 3x a product and % a remainder; or else x is "times" */
};

/* Moves past as much of the text as makes one expression. */
bool expression_scan(const char **cursor, const struct grammar *grammar,
                     struct expression *expression, struct sentence *problem);

/* The whole text must be one expression. */
bool expression_read(const char *tidy, const struct grammar *grammar, struct expression *expression,
                     struct sentence *problem);

#endif
