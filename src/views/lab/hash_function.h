/* A hash function as an exercise prints it: "(3x + 2) mod 11", "h2(k) = k^2 % m", "len(x)". */
#ifndef VIEWS_LAB_HASH_FUNCTION_H
#define VIEWS_LAB_HASH_FUNCTION_H

#include "numbers/expression.h"

enum symbol {
    SYMBOL_NUMBER,
    SYMBOL_KEY,
    SYMBOL_SIZE,
    SYMBOL_INDEX,
    SYMBOL_LENGTH,
    SYMBOL_FIRST,
    SYMBOL_CODES
};

struct hash_function {
    struct expression expression;
    struct {
        enum symbol symbol;
        int64_t number;
    } operands[MOST_TERMS];
    char variable;     /* 0 until one is met */
    bool needs_number; /* as against a key's length or first letter */
    unsigned index;    /* the value of i, from 1; or 0 if it is a function of the key alone */
};

/* A user's key in quotes, and safe to show. */
struct text key_quoted(const char *key, bool ascii);

bool hash_function_read(const char *typed, struct hash_function *function,
                        struct sentence *problem);

/* The position of a key among `size` cells.  `problem` may be NULL. */
bool hash_function_apply(const struct hash_function *function, const char *key, unsigned size,
                         unsigned *position, struct sentence *problem);

/* As it was typed, with the brackets that each "mod" was read with. */
struct sentence hash_function_text(const struct hash_function *function);

/* "(3*4+2) mod 11 = 14 mod 11 = 3", for a key that it applies to. */
struct sentence hash_function_working(const struct hash_function *function, const char *key,
                                      unsigned size);

#endif
