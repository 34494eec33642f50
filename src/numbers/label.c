#include "numbers/label.h"

#include <ctype.h>
#include <string.h>

/* Where a label ends: at = or a comparison before the first number, or else at a lone colon.
 * With no label that is the start of the text. */
static const char *label_end(const char *text)
{
    const char *colon = text;
    for (const char *at = text; *at; at++) {
        if (strchr("=<>~", *at))
            return at;
        if (isdigit((unsigned char)*at) && (at == text || !isalnum((unsigned char)at[-1])))
            break;
        if (*at == ':' && at > text && at[-1] != ':' && at[1] != ':')
            colon = at;
    }
    return colon;
}

/* "max Size MiB", of "'maxSizeMiB'".  Each character gives at most two. */
static struct sentence split_words(const char *start, const char *end)
{
    struct sentence words = { "" };
    bool gap = false;
    for (const char *at = start; at < end; at++) {
        const bool is_hump = at > start && islower((unsigned char)at[-1]) &&
                             isupper((unsigned char)*at) && strncmp(at - 1, "iB", 2) != 0;
        if (strchr(" _.:'\"`()[]", *at) || (*at == '-' && at + 1 < end)) {
            gap = true;
        } else {
            sentence_add(&words, "%s%c", words.s[0] && (gap || is_hump) ? " " : "", *at);
            gap = false;
        }
    }
    return words;
}

static bool take_hedge(struct reading *reading)
{
    return take_word(&reading->cursor, hedges_before) ||
           (measure_words[reading->measure].may_be_more &&
            take_word(&reading->cursor, more_before));
}

/* One of our own symbols; or neutral words, with at most one run of them that is a unit. */
static bool read_label(struct reading *label)
{
    while (take_word(&label->cursor, type_words) || take_hedge(label))
        continue;
    const char *rest = label->cursor;
    if (take_word(&rest, measure_words[label->measure].symbols) && !*rest)
        return true;
    while (*label->cursor) {
        label->has_foreign_label = true;
        if (take_neutral_noun(&label->cursor, label->measure) || take_hedge(label) ||
            take_word(&label->cursor, label_words) || take_word(&label->cursor, type_words))
            continue;
        const char *start = skip_space(label->cursor);
        struct amount named = { .digits = { "it in" } };
        if (unit_is_bare(&label->label_unit) && !unit_scan(label, &named))
            return false;
        /* One letter is no unit: the k of hash_k is not a thousand, nor is m_bytes megabytes. */
        if (unit_is_bare(&named.unit) ||
            (isalpha((unsigned char)*start) && strcspn(start, " ") == 1))
            return REFUSE_WORD(label->problem, start);
        label->label_unit = named.unit;
    }
    return true;
}

bool label_scan(struct reading *reading)
{
    const char *end = label_end(reading->cursor);
    const struct sentence words = split_words(reading->cursor, end);
    reading->cursor = words.s;
    const bool known = read_label(reading);
    reading->cursor = end;
    if (words.s[0])
        take_word(&reading->cursor, "=> = :");
    for (;;) {
        if (take_neutral_noun(&reading->cursor, reading->measure))
            reading->has_foreign_label = true;
        else if (!take_hedge(reading) && !take_word(&reading->cursor, marks_before))
            return known;
    }
}

void skip_closing_words(struct reading *reading)
{
    const char **cursor = &reading->cursor;
    while (take_word(cursor, hedges_after) || take_word(cursor, marks_after) ||
           take_neutral_noun(cursor, reading->measure) ||
           (measure_words[reading->measure].may_be_more && take_word(cursor, more_after)))
        continue;
}
