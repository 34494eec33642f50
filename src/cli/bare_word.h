/* What a word with no option stands for: 50M, 0.1%, 64MiB, redis, p=0.001. */
#ifndef CLI_BARE_WORD_H
#define CLI_BARE_WORD_H

#include "inputs/fields.h"

#define QUOTING "Quote a value that has spaces, as in '1 million'."

/* FIELD_COUNT if it is no one field's.  Moves past a name such as "p=". */
enum field_id field_of_word(const char **word, struct sentence *problem);

#endif
