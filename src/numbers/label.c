#include "numbers/label.h"

#include "numbers/vocabulary.h"

#include <ctype.h>
#include <string.h>

#define LEAD_INS                                                                                   \
    "(integer) (double) (long) (int) ~= ~ <= < approximately approx. approx about around roughly " \
    "nearly circa ca. some up~to at~most no~more~than less~than under below max. max \" '"
#define COUNT_LEAD_INS ">= > over at~least more~than --capacity capacity maxmemory"
#define RATE_LEAD_INS RATE_WORDS " p is"
#define ENDINGS                                                                                    \
    "of~ram of~memory ram memory ; , \" ' + or~so or~less or~more or~lower or~better at~most max " \
    "-ish ish total"
#define RATE_WORDS                                                                                 \
    "rate probability chance ratio of error errors fpr fpp fp false~positives false~positive "     \
    "false-positive false-positives"

/* Cuts off the longest ending that is one of the spellings. */
static bool cut_ending(char *text, const char *spellings)
{
    for (char *at = text + 1; at[-1] && *at; at++) {
        const char *rest = at;
        const bool inside_word =
            (isalpha((unsigned char)at[-1]) || strchr(":_", at[-1])) && isalpha((unsigned char)*at);
        if (!inside_word && take_word(&rest, spellings) && !*rest) {
            *at = '\0';
            return true;
        }
    }
    return false;
}

static void cut_comment(char *text)
{
    for (char *at = text; *at; at++) {
        const char *rest = at;
        if (at > text && strchr(" ;,", at[-1]) && take_word(&rest, "# // /*")) {
            at[at[-1] == ' ' ? -1 : 0] = '\0';
            return;
        }
    }
}

/* A name, and then =, a colon, or a space if the name is plainly one from a program. */
static const char *cut_label(const char *text, struct text *label)
{
    const char *end = NULL;
    const bool starts_with_name =
        !strchr("0123456789+~<.", *text) && !take_word(&(const char *){ text }, "one: a:");
    for (const char *at = text + 1; at[-1] && *at; at++) {
        const bool after_name = starts_with_name && strcspn(text, "(^/") > (size_t)(at - text);
        if (*at == '=' ? !strchr("<>~", at[-1])
                       : *at == ':' && after_name && at[1] != ':' && at[-1] != ':')
            end = at;
    }
    const size_t word = strcspn(text, " ");
    if (!end && isalpha((unsigned char)*text) && text[word] && memchr(text, '_', word) &&
        isdigit((unsigned char)text[word + 1]))
        end = text + word;
    if (!end)
        return text;
    *label = text_of("%.*s", (int)(end - text), text);
    return skip_space(end + 1 + (end[1] == '>'));
}

/* The full stop of a sentence, or the bracket of the call that the value was the last argument of.
 */
static void cut_stray_end(char *text)
{
    char *last = text + strlen(text) - (*text != '\0');
    if (last > text &&
        (*last == '.' ? !isdigit((unsigned char)last[-1]) : *last == ')' && !strchr(text, '(')))
        *last = '\0';
}

/* 10^(-2) as 10^-2, so that the words after it follow a number. */
static void unbracket_exponent(char *text)
{
    char *open = strstr(text, "^(");
    const size_t length =
        open ? strspn(open + 2 + (open[2] == '-'), "0123456789") + (open[2] == '-') : 0;
    if (length == 0 || open[2 + length] != ')')
        return;
    memmove(open + 1, open + 2, length);
    memmove(open + 1 + length, open + 3 + length, strlen(open + 3 + length) + 1);
}

static void cut_gloss(char *text, struct text *gloss)
{
    char *open = strrchr(text, '(');
    const size_t length = open ? strlen(open) : 0;
    if (!open || open < text + 2 || open[-1] != ' ' || open[length - 1] != ')' ||
        !(isalnum((unsigned char)open[-2]) || open[-2] == '%') ||
        (open > text + 3 && open[-3] == ' ' && open[-2] == 'x') || strncmp(open - 2, "n (", 3) == 0)
        return;
    const char *inside = open + 1;
    while (take_word(&inside, LEAD_INS " = i.e."))
        continue;
    inside = skip_space(inside);
    *gloss = text_of("%.*s", (int)(open + length - 1 - inside), inside);
    open[-1] = '\0';
}

struct unwrapped unwrap(const char *tidy, enum measure measure)
{
    struct unwrapped unwrapped = { .is_accuracy = false };
    struct text text = text_of("%s", tidy);
    cut_comment(text.s);
    /* The number of a line in a Redis reply. */
    const size_t digits = strspn(text.s, "0123456789");
    const char *start =
        digits && strncmp(text.s + digits, ") ", 2) == 0 ? text.s + digits + 2 : text.s;
    const char *value = cut_label(start, &unwrapped.label);
    while (take_word(&value, LEAD_INS) ||
           take_word(&value, measure == MEASURE_SHARE ? RATE_LEAD_INS : COUNT_LEAD_INS))
        continue;
    unwrapped.value = text_of("%s", skip_space(value));
    char *rest = unwrapped.value.s;
    while (cut_ending(rest, ENDINGS) || (measure == MEASURE_SHARE && cut_ending(rest, RATE_WORDS)))
        continue;
    cut_stray_end(rest);
    unbracket_exponent(rest);
    cut_gloss(rest, &unwrapped.gloss);
    unwrapped.is_accuracy =
        measure == MEASURE_SHARE && (cut_ending(rest, "accuracy accurate correct") ||
                                     strcasestr(unwrapped.label.s, "accuracy"));
    return unwrapped;
}

const char *label_unit(const char *label)
{
    static const char *const units[][2] = {
        { "bits~per bitsper bpk", "bpk" },
        { "bytes~per bytesper", "bytes each" },
        { "kib", "KiB" },
        { "mib", "MiB" },
        { "gib", "GiB" },
        { "kb", "kB" },
        { "mb megabytes", "MB" },
        { "gb gigabytes", "GB" },
        { "bytes byte", "bytes" },
        { "bits bit", "bits" },
        { "percent pct", "%" },
    };
    /* As words, from snake_case, kebab-case or camelCase. */
    char words[2 * sizeof(struct text)];
    char *end = words;
    for (const char *at = label; *at; at++) {
        if (at > label && isupper((unsigned char)*at) && islower((unsigned char)at[-1]) &&
            !(*at == 'B' && at[-1] == 'i'))
            *end++ = ' ';
        *end++ = isalpha((unsigned char)*at) ? *at : (char)' ';
    }
    *end = '\0';
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        for (const char *at = words; at; at = strchr(at + 1, ' ')) {
            if (take_word(&(const char *){ at }, units[i][0]))
                return units[i][1];
            if (!*at)
                break;
        }
    }
    return "";
}
