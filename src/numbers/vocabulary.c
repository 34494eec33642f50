#include "numbers/vocabulary.h"

#include <ctype.h>
#include <string.h>

static bool take(const char **cursor, const char *spellings, bool whole_word)
{
    const char *text = skip_space(*cursor);
    while (*spellings) {
        const size_t length = strcspn(spellings, " ");
        size_t same = 0;
        while (same < length && tolower((unsigned char)text[same]) ==
                                    (spellings[same] == '~' && same > 0 ? ' ' : spellings[same]))
            same++;
        if (same == length && !(whole_word && isalpha((unsigned char)text[length - 1]) &&
                                isalpha((unsigned char)text[length]))) {
            *cursor = text + length;
            return true;
        }
        spellings += length + (spellings[length] == ' ');
    }
    return false;
}

bool take_word(const char **cursor, const char *spellings)
{
    return take(cursor, spellings, true);
}

bool take_prefix(const char **cursor, const char *spellings)
{
    return take(cursor, spellings, false);
}
