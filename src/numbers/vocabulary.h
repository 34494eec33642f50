/* Taking known words from the front of tidy text, which has no two spaces in a row. */
#ifndef NUMBERS_VOCABULARY_H
#define NUMBERS_VOCABULARY_H

#include <stdbool.h>

static inline const char *skip_space(const char *text)
{
    return text + (*text == ' ');
}

/* Moves past the first of the spellings that comes next, in any case.  Spaces separate the
 * spellings, and within one, ~ stands for a space.  take_word does not stop inside a word. */
bool take_word(const char **cursor, const char *spellings);
bool take_prefix(const char **cursor, const char *spellings);

#endif
