#include "cli/link.h"

#include "numbers/numeral.h"
#include "text/utf8.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define CALCULATOR "hur.st/bloomfilter"

static bool is_address(const char *word)
{
    return strstr(word, "://") || strstr(word, CALCULATOR);
}

bool is_link(const char *word)
{
    return is_address(word) || (strchr(word, '=') && (word[0] == '?' || strchr(word, '&')));
}

/* Undoes %2C and the like.  A + is a space, except in an exponent. */
static struct text decoded(const char *from, const char *end)
{
    struct text text = { "" };
    for (size_t length = 0; from < end && length + 1 < sizeof text.s; length++, from++) {
        const bool is_escape = *from == '%' && end - from > 2 && isxdigit((unsigned char)from[1]) &&
                               isxdigit((unsigned char)from[2]);
        const bool is_space =
            *from == '+' && !(length > 0 && tolower((unsigned char)from[-1]) == 'e');
        text.s[length] = (char)(is_space ? ' ' : *from);
        if (is_escape) {
            const long byte = strtol(text_of("%.2s", from + 1).s, NULL, 16);
            text.s[length] = (char)(byte ? byte : '?');
            from += 2;
        }
    }
    return text;
}

/* There a size is in bits unless it has a capital B: 8M and 8Mb are both 8 million bits. */
static struct text as_memory(struct text value)
{
    const size_t length = strlen(value.s);
    const char last = value.s[length - 1];
    if (last == 'b')
        return text_of("%.70sit", value.s);
    return strchr("kKmMgGtTi", last) && !strstr(value.s, "bit") ? text_of("%.70sbit", value.s)
                                                                : value;
}

/* There a p above 1 means 1 in p. */
static struct text as_rate(struct text value)
{
    struct quantity rate;
    struct sentence ignored;
    const bool is_odds = !strchr(value.s, '%') &&
                         parse_quantity(MEASURE_SHARE, value.s, &rate, &ignored) == PARSED &&
                         rate.number.high > 1;
    return is_odds ? text_of("1 in %.70s", value.s) : value;
}

static bool read_pair(const char *pair, const char *end, struct link *link,
                      struct sentence *problem)
{
    enum field_id id = FIELD_ITEMS;
    while (id < MAIN_FIELD_COUNT && (pair[0] != fields[id].letter || pair[1] != '='))
        id++;
    if (id == MAIN_FIELD_COUNT) {
        struct text shown;
        utf8_escape(shown.s, sizeof shown.s, decoded(pair, end).s, false);
        return REFUSE(problem, "A link may give only n, p, m and k, not \"%s\".", shown.s);
    }
    if (link->values[id].s[0])
        return REFUSE(problem, "The link gives %c twice.", fields[id].letter);
    const struct text value = decoded(pair + 2, end);
    link->values[id] = !value.s[0]          ? value
                       : id == FIELD_MEMORY ? as_memory(value)
                       : id == FIELD_RATE   ? as_rate(value)
                                            : value;
    return true;
}

bool link_read(const char *word, struct link *link, struct sentence *problem)
{
    const char *query = strchr(word, '?');
    if (is_address(word) && (!query || !strstr(word, CALCULATOR)))
        return REFUSE(problem, "The only links that are read are " CALCULATOR "/?n=...&p=...");
    *link = (struct link){ 0 };
    for (const char *pair = query ? query + 1 : word; *pair && *pair != '#';) {
        const char *end = pair + strcspn(pair, "&#");
        if (end > pair && !read_pair(pair, end, link, problem))
            return false;
        pair = end + (strncmp(end, "&amp;", strlen("&amp;")) == 0 ? strlen("&amp;") : *end == '&');
    }
    for (enum field_id id = FIELD_ITEMS; id < MAIN_FIELD_COUNT; id++) {
        if (link->values[id].s[0])
            return true;
    }
    return REFUSE(problem, "The link gives no value.");
}
