#include "views/lab/key_list.h"

#include "text/shell.h"
#include "text/utf8.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define SPACES " \t\r\n"
#define DIGITS "0123456789"
#define BRACKETS "()[]{}"
#define BETWEEN_NUMBERS SPACES BRACKETS ",|"

static const char *const quotes[][2] = { { "\"", "\"" }, { "'", "'" }, { "“", "”" }, { "‘", "’" } };

static void trim(const char **start, const char **end)
{
    while (*start < *end && strchr(SPACES, **start))
        ++*start;
    while (*end > *start && strchr(SPACES, (*end)[-1]))
        --*end;
}

bool key_list_open(struct key_list *list, const char *typed, char separator,
                   struct sentence *problem)
{
    *list =
        (struct key_list){ .next = typed, .end = typed + strlen(typed), .separator = separator };
    trim(&list->next, &list->end);
    for (const char *pair = BRACKETS; *pair && list->next < list->end; pair += 2) {
        const bool opens = *list->next == pair[0];
        if (opens ? !strchr(typed, pair[1]) : list->end[-1] == pair[1] && !strchr(typed, pair[0]))
            return REFUSE(
                problem,
                "The list lacks its %c. To keep a bracket in a key, put the key in quotes.",
                pair[opens]);
        if (opens && strchr(typed, pair[1]) == list->end - 1) {
            list->next++;
            list->end--;
            break;
        }
    }
    return true;
}

bool key_list_ended(const struct key_list *list)
{
    return list->next >= list->end && list->numbers_left == 0;
}

/* Takes one pair of quotes off the text, if it has them. */
static bool unquote(const char **start, const char **end)
{
    trim(start, end);
    for (size_t i = 0; i < COUNT_OF(quotes); i++) {
        const size_t length = strlen(quotes[i][0]);
        if ((size_t)(*end - *start) >= 2 * length && !memcmp(*start, quotes[i][0], length) &&
            !memcmp(*end - length, quotes[i][1], length)) {
            *start += length;
            *end -= length;
            trim(start, end);
            return true;
        }
    }
    return false;
}

static bool copy_key(const char *start, const char *end, struct key *key, bool *quoted,
                     struct sentence *problem)
{
    trim(&start, &end);
    const bool opens_a_quote = start < end && *start == '"';
    *quoted = unquote(&start, &end);
    if (opens_a_quote && (!*quoted || memmem(start, (size_t)(end - start), "\" \"", 3)))
        return REFUSE(problem, "A quote is left open, or a comma is missing after one.");
    int characters = 0;
    for (const char *at = start; at < end && characters <= FIELD_MAX_CHARACTERS; characters++)
        utf8_next(&at);
    if (characters > FIELD_MAX_CHARACTERS || end - start >= KEY_BYTES)
        return REFUSE(problem, "A key is too long: the limit is 64 characters.");
    memcpy(key->s, start, (size_t)(end - start));
    key->s[end - start] = '\0';
    return true;
}

/* If the key is two numbers with dots between, the list goes through that range next. */
static bool open_range(struct key_list *list, const char *key, struct sentence *problem)
{
    if (strcmp(key, "...") == 0 || strcmp(key, "..") == 0 || strcmp(key, "…") == 0)
        return REFUSE(problem, "Write a range as 1..100.");
    char *dots = NULL;
    char *end = NULL;
    errno = 0;
    const long long first = strtoll(key, &dots, 10);
    const char *second = dots + strspn(dots, " .");
    const long long last = strtoll(second, &end, 10);
    const char *gap = strstr(key, "..");
    if (!gap)
        return true;
    if (dots == key || second <= gap || end == second || *end)
        return gap == key || !isalnum((unsigned char)gap[strspn(gap, " .")]) ||
               REFUSE(problem, "A range is of whole numbers, as 1..100. To keep dots in a key, put "
                               "the key in quotes.");
    if (last < first)
        return REFUSE(problem, "A range goes upwards, as 1..100 does.");
    if (errno || (uint64_t)last - (uint64_t)first >= MOST_STEPS)
        return REFUSE(problem, "The range is too long. " RECORD_FULL);
    list->last = last;
    list->numbers_left = last - first + 1;
    return true;
}

/* The end of the list if there is none.  One inside a key's quotes does not count. */
static const char *next_separator(const struct key_list *list)
{
    const char *start = list->next + strspn(list->next, list->separator == ' ' ? "" : SPACES);
    bool is_quoted = false;
    for (size_t i = 0; i < COUNT_OF(quotes); i++)
        is_quoted |= strncmp(start, quotes[i][0], strlen(quotes[i][0])) == 0;
    const char *first = NULL;
    for (const char *at = list->next; at <= list->end; at++) {
        if (at < list->end && *at != list->separator)
            continue;
        first = first ? first : at;
        if (!is_quoted || unquote(&(const char *){ start }, &(const char *){ at }))
            return at;
    }
    return first;
}

bool key_list_take(struct key_list *list, struct key *key, struct sentence *problem)
{
    if (list->numbers_left == 0) {
        const char *start = list->next;
        const char *separator = next_separator(list);
        list->next = separator + (separator < list->end);
        bool quoted = false;
        if (!copy_key(start, separator, key, &quoted, problem) ||
            (!quoted && !open_range(list, key->s, problem)))
            return false;
    }
    if (list->numbers_left > 0)
        snprintf(key->s, sizeof key->s, "%lld", list->last - --list->numbers_left);
    return true;
}

void key_write(const char *key, FILE *out)
{
    const bool is_plain = !strpbrk(key, BRACKETS ",\"'") && !strstr(key, "..") &&
                          !strstr(key, "…") && !strstr(key, "“") && !strstr(key, "‘");
    size_t kind = 0;
    while (kind + 1 < COUNT_OF(quotes) && strstr(key, quotes[kind][1]))
        kind++;
    write_shell_word(
        is_plain ? key : sentence_of("%s%s%s", quotes[kind][0], key, quotes[kind][1]).s, out);
}

/* Moves past a number, or only its first digit, and past what parts it from the next. */
static unsigned long take_number(const char **cursor, bool one_digit)
{
    const unsigned long number =
        one_digit ? (unsigned long)(**cursor - '0') : strtoul(*cursor, NULL, 10);
    *cursor += one_digit ? 1 : strspn(*cursor, DIGITS);
    *cursor += strspn(*cursor, BETWEEN_NUMBERS);
    return number;
}

bool cells_read(const char *typed, struct cells *cells, struct sentence *problem)
{
    const char *at = typed + strspn(typed, BETWEEN_NUMBERS);
    if (!*at || at[strspn(at, DIGITS BETWEEN_NUMBERS)] || strstr(at, ",,"))
        return REFUSE(problem, "Cells are digits, as in 000101, or 2,0,1 for counters.");
    /* Spaces may group bits, as in 0001 0110, but they part counters. */
    const char *rest = at + strspn(at, DIGITS);
    const bool parted = strpbrk(rest, DIGITS) && (strchr(at, ',') || strpbrk(at, "23456789"));
    for (*cells = (struct cells){ .count = 0 }; *at; cells->count++) {
        const unsigned long value = take_number(&at, !parted);
        if (cells->count == MOST_CELLS)
            return REFUSE(problem, "The limit is %s cells.", format_count(MOST_CELLS).s);
        if (value > COUNTER_LIMIT)
            return REFUSE(problem, "A counter has four bits, so it stops at %d.", COUNTER_LIMIT);
        cells->of[cells->count] = (uint8_t)value;
    }
    return true;
}

bool table_row_read(const char *typed, struct table_row *row, struct sentence *problem)
{
    const char *equals = strrchr(typed, '=');
    const char *at = equals ? equals + 1 + strspn(equals + 1, BETWEEN_NUMBERS) : "";
    bool quoted = false;
    if (equals && !copy_key(typed, equals, &row->key, &quoted, problem))
        return false;
    if (!*at || at[strspn(at, DIGITS BETWEEN_NUMBERS)] || !row->key.s[0])
        return REFUSE(problem, "Give a key and its positions, from 0, as in cat=3,5.");
    for (row->count = 0; *at; row->count++) {
        const unsigned long position = take_number(&at, false);
        if (row->count == MOST_HASH_FUNCTIONS)
            return REFUSE(problem, "The limit is %u positions.", MOST_HASH_FUNCTIONS);
        if (position >= MOST_CELLS)
            return REFUSE(problem, "A position is outside the largest array, of %s cells.",
                          format_count(MOST_CELLS).s);
        row->of[row->count] = (uint16_t)position;
    }
    return true;
}
