#include "text/names.h"

#include "maths/numeric.h"

#include <ctype.h>
#include <string.h>

#define LONGEST_NAME 40

struct letters {
    char s[LONGEST_NAME + 1];
    int length;
};

static struct letters letters_of(const char *text, size_t length)
{
    struct letters letters = { .length = 0 };
    for (size_t i = 0; i < length && letters.length < LONGEST_NAME; i++) {
        if (!strchr(" -_.", text[i]))
            letters.s[letters.length++] = (char)tolower((unsigned char)text[i]);
    }
    return letters;
}

int name_part_gap(const char *typed, const char *name)
{
    const struct letters part = letters_of(typed, strlen(typed));
    const struct letters whole = letters_of(name, strcspn(name, " "));
    const char *found = strstr(whole.s, part.s);
    if (!found || part.length == 0)
        return NAMES_APART;
    return found != whole.s ? 2 : part.length < whole.length;
}

/* The edit distance, in which swapping two neighbours is one slip. */
int name_spelling_gap(const char *typed, const char *name)
{
    const struct letters a = letters_of(typed, strlen(typed));
    const struct letters b = letters_of(name, strcspn(name, " "));
    int slips[LONGEST_NAME + 1][LONGEST_NAME + 1] = { { 0 } };
    for (int i = 0; i <= a.length; i++) {
        for (int j = 0; j <= b.length; j++) {
            int least = i + j;
            if (i > 0 && j > 0)
                least = min_int(slips[i - 1][j - 1] + (a.s[i - 1] != b.s[j - 1]),
                                1 + min_int(slips[i - 1][j], slips[i][j - 1]));
            if (i > 1 && j > 1 && a.s[i - 1] == b.s[j - 2] && a.s[i - 2] == b.s[j - 1])
                least = min_int(least, slips[i - 2][j - 2] + 1);
            slips[i][j] = least;
        }
    }
    const int gap = slips[a.length][b.length];
    return 3 * gap <= max_int(a.length, b.length) + 1 ? gap : NAMES_APART;
}

int names_least_gap(name_gap *gap, const char *typed, const char *names)
{
    int least = NAMES_APART;
    for (; *names; names += strspn(names, " ")) {
        least = min_int(least, gap(typed, names));
        names += strcspn(names, " ");
    }
    return least;
}
