/* Every word that a value may hold, and how to take one from the front of tidy text. */
#ifndef NUMBERS_VOCABULARY_H
#define NUMBERS_VOCABULARY_H

#include "numbers/numeral.h"
#include "numbers/parse.h"

/* What the words after a number say of it.  With no words, every member is zero. */
struct unit {
    int tens, kibis; /* it is multiplied by these powers of ten and of 1024 */
    int bits;        /* 1 for bits, and 8 for bytes */
    int time;        /* 1 for a time, which is then in seconds; -1 for a speed, in a second */
    bool per_item;
    bool is_part;    /* a percentage, or the like */
    bool has_prefix; /* the K of 64KB; without bits or bytes, as in 64K, it is not yet a size */
};

/* Spaces separate the spellings of a list; within one, ~ is a space, a hyphen or an underscore.
 * A table ends with a row that has none. */
struct unit_word {
    const char *spellings;
    struct unit unit;
};

struct time_word {
    const char *spellings;
    double seconds;
};

struct named_number {
    const char *spellings, *digits;
};

struct measure_words {
    const char *symbols; /* a whole label, as in n = 5 */
    const char *nouns;   /* these leave the value as it is */
    const struct unit_word *units;
    bool is_size;
    bool may_be_more; /* "at least" and 300M+ are hedges; they would reverse a limit */
};

#define BITS "bits bit -bits -bit"
#define BYTES "bytes byte -byte octets bs b"

extern const struct named_number named_numbers[];
extern const struct unit_word number_words[], parts[], size_prefixes[];
extern const struct time_word time_words[];
extern const struct measure_words measure_words[];
extern const char item_nouns[], per_words[], per_time_words[], per_second_words[], odds_words[],
    accuracy_words[];
extern const char hedges_before[], hedges_after[], more_before[], more_after[];
extern const char marks_before[], marks_after[], whole_suffixes[], real_suffixes[];
extern const char type_words[], label_words[];

static inline const char *skip_space(const char *text)
{
    return text + (*text == ' ');
}

/* Each moves past the first of the spellings that comes next, in any case.  Only take_prefix stops
 * inside a word.  A noun may end in s, and may be joined on, as in "-rate" or "_keys". */
bool take_word(const char **cursor, const char *spellings);
bool take_prefix(const char **cursor, const char *spellings);
bool take_noun(const char **cursor, const char *spellings);
bool take_neutral_noun(const char **cursor, enum measure measure);

bool comes_next(const char *text, const char *spellings);

/* The word to name when reading stops at `text`: "host", of " per host". */
struct text word_at(const char *text);

#define REFUSE_WORD(problem, text) REFUSE(problem, "\"%s\" does not fit here.", word_at(text).s)

#endif
