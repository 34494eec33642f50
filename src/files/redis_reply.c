/* Parts a text into replies to BF.INFO, BF.DEBUG and CF.INFO, each with the name of its key. */
#include "files/redis_figures.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define HEADING_MARKS "=-#*>"

struct replies {
    char next_name[MOST_NAME_BYTES];
    uint64_t errors, familiar_errors, other_lines;
    /* The rest is of one reply. */
    bool is_open;
    struct record reply, debug_line;
    double debug_counted; /* by the lines so far */
    struct whole_filter whole;
    const char *cause; /* why it cannot be read */
};

static bool starts_with(const char *text, const char *end, const char *word)
{
    return (size_t)(end - text) >= strlen(word) && strncasecmp(text, word, strlen(word)) == 0;
}

static const char *end_of_argument(const char *text, const char *end)
{
    const bool is_quoted = *text == '"' || *text == '\'';
    const char *next = text + is_quoted;
    while (next < end && *next != (is_quoted ? *text : ' '))
        next += is_quoted && *next == '\\' && (*text == '"' || next[1] == '\'') ? 2 : 1;
    return next < end ? next + is_quoted : end;
}

/* Narrows a command, as in "$ redis-cli BF.INFO k | tee out", to its key, if it is one. */
static bool find_key_of_command(const char **text, const char **end)
{
    for (const char *next = *text; next + 2 < *end; next++) {
        if (next[2] == '.' &&
            (starts_with(next, *end, "BF.INFO ") || starts_with(next, *end, "CF.INFO ") ||
             starts_with(next, *end, "BF.DEBUG "))) {
            next = strchr(next, ' ');
            *text = next + strspn(next, " ");
            *end = end_of_argument(*text, *end);
            return true;
        }
    }
    return false;
}

/* Between double quotes, redis-cli has C's escapes; between single ones, only that of the quote. */
static void unescape(char *name, char quote)
{
    const char *const letters = quote == '"' ? "\"\\nrtab" : "'";
    const char *const meanings = quote == '"' ? "\"\\\n\r\t\a\b" : "'";
    char *kept = name;
    for (const char *next = name; *next; next++) {
        const char *letter = *next == '\\' && next[1] ? strchr(letters, next[1]) : NULL;
        const bool is_hex = quote == '"' && strncmp(next, "\\x", 2) == 0 &&
                            isxdigit((unsigned char)next[2]) && isxdigit((unsigned char)next[3]);
        const long byte = is_hex ? strtol((char[]){ next[2], next[3], '\0' }, NULL, 16) : 0;
        *kept++ = (char)(letter ? meanings[letter - letters] : byte ? byte : *next);
        next += byte ? 3 : letter != NULL;
    }
    *kept = '\0';
}

/* Those of == k ==, --- k, Key: k, and k: */
static void drop_trimmings(const char **start, const char **stop)
{
    const char *text = *start;
    const char *end = *stop;
    const char *after_marks = text + strspn(text, HEADING_MARKS);
    if (after_marks > text && after_marks < end && *after_marks == ' ') {
        text = after_marks + 1;
        const char *marks = end;
        while (marks > text && strchr(HEADING_MARKS "<", marks[-1]))
            marks--;
        end = marks > text && marks[-1] == ' ' ? marks - 1 : end;
    }
    text += starts_with(text, end, "Key: ") ? strlen("Key: ") : 0;
    while (text < end && *text == ' ')
        text++;
    while (end > text && end[-1] == ' ')
        end--;
    *start = text;
    *stop = end - (end > text && end[-1] == ':');
}

/* A name is the last text before a reply: a heading, or a command, whose key is exact. */
static void note_name(struct replies *replies, const char *text, const char *end)
{
    static const char *const asides[] = { "Warning: Using a password", "-> Redirected to slot",
                                          "AUTH failed", NULL };
    if (listed_word_at(text, asides))
        return;
    const bool is_command = find_key_of_command(&text, &end);
    if (!is_command)
        drop_trimmings(&text, &end);
    const bool is_enclosed = end - text > 2 && strchr(is_command ? "\"'" : "[\"'", *text) &&
                             end[-1] == (*text == '[' ? ']' : *text);
    text += is_enclosed;
    end -= is_enclosed;
    for (const char *next = text; next < end; next++) {
        if (isalnum((unsigned char)*next) || *next & 0x80) {
            snprintf(replies->next_name, sizeof replies->next_name, "%.*s", (int)(end - text),
                     text);
            if (is_enclosed && *end != ']')
                unescape(replies->next_name, *end);
            return;
        }
    }
}

static void end_debug_line(struct replies *replies)
{
    if (replies->debug_line.has[LABEL_DEBUG_BYTES] && !replies->cause)
        replies->cause = describe_debug_line(&replies->debug_line, &replies->whole);
    replies->debug_counted += replies->debug_line.of[LABEL_DEBUG_COUNT];
    memset(&replies->debug_line, 0, offsetof(struct record, name));
}

static const char *describe(struct replies *replies)
{
    const struct record *reply = &replies->reply;
    if (!reply->has[LABEL_DEBUG_COUNT] && !reply->has[LABEL_DEBUG_BYTES])
        return (reply->has[LABEL_BUCKETS] ? describe_cuckoo_info
                                          : describe_bloom_info)(reply, &replies->whole);
    end_debug_line(replies);
    const bool adds_up = reply->has[LABEL_DEBUG_COUNT] && replies->whole.origin.sub_filters > 0 &&
                         replies->debug_counted == reply->of[LABEL_DEBUG_COUNT];
    return replies->cause || adds_up
               ? replies->cause
               : "This reply to BF.DEBUG is cut short: its sub-filters do not add up to its size.";
}

static bool end_reply(struct listener *listener)
{
    struct replies *replies = listener->state;
    const struct record *reply = &replies->reply;
    if (!replies->is_open)
        return true;
    replies->is_open = false;
    /* The other labels are words that any text may have. */
    listener->recognised |= reply->has[LABEL_INSERTED] || reply->has[LABEL_DEBUG_WIDTH] ||
                            (reply->has[LABEL_BUCKETS] && reply->has[LABEL_SUB_FILTERS]);
    const char *name = reply->name[0] ? reply->name : NULL;
    const char *cause = describe(replies);
    listener->recognised |= !cause;
    replies->whole.origin.name = name;
    if (!cause)
        return findings_add_whole(listener->findings, listener->source, &replies->whole);
    /* Until a later reply shows whose the text is, only the start of BF.INFO is worth keeping. */
    const bool is_likely = reply->has[LABEL_CAPACITY] && reply->has[LABEL_SIZE];
    return !(listener->recognised || is_likely) ||
           findings_add_problem(
               listener->findings, listener->source,
               (struct problem){ .name = name, .cause = cause, .is_of_redis = true });
}

static void begin_reply(struct replies *replies)
{
    memset(&replies->is_open, 0, sizeof *replies - offsetof(struct replies, is_open));
    replies->is_open = true;
    memcpy(replies->reply.name, replies->next_name, sizeof replies->next_name);
    replies->next_name[0] = '\0';
}

static bool take_error(struct listener *listener, const struct labelled *error)
{
    static const char *const familiar[] = { "ERR not found",
                                            "ERR unknown command",
                                            "ERR wrong number",
                                            "WRONGTYPE ",
                                            "NOAUTH ",
                                            "NOPERM ",
                                            "Could not connect to Redis",
                                            NULL };
    struct replies *replies = listener->state;
    replies->familiar_errors += listed_word_at(error->text, familiar) > 0;
    replies->errors++;
    const struct sentence cause =
        sentence_of("That is an error from Redis: %.*s", min_int(error->length, 120), error->text);
    const struct problem problem = { .name = replies->next_name[0] ? replies->next_name : NULL,
                                     .cause = cause.s,
                                     .is_of_redis = true,
                                     .is_error_reply = true };
    const bool added = findings_add_problem(listener->findings, listener->source, problem);
    replies->next_name[0] = '\0';
    return added;
}

static void end_text(struct listener *listener)
{
    const struct replies *replies = listener->state;
    struct findings *findings = listener->findings;
    /* Errors alone are Redis's only if it words them so, and little but names is between. */
    listener->recognised |=
        replies->familiar_errors > 0 && replies->other_lines <= replies->errors + 1;
    if (!listener->recognised)
        findings_drop_redis_problems(findings);
    for (uint32_t i = 0; listener->recognised && findings->count > 1 && i < findings->count; i++) {
        if (!findings->filters[i].origin->name)
            findings->filters[i].place = i + 1;
    }
}

/* BF.DEBUG starts at a size that is no sub-filter's.  The others start at Capacity, or a repeat. */
static bool starts_reply(const struct replies *replies, enum label label)
{
    const bool in_debug =
        replies->reply.has[LABEL_DEBUG_COUNT] || replies->reply.has[LABEL_DEBUG_BYTES];
    const struct record *line = &replies->debug_line;
    if (!replies->is_open || in_debug != (label >= LABEL_DEBUG_COUNT))
        return true;
    if (in_debug)
        return label == LABEL_DEBUG_COUNT && (!line->has[LABEL_DEBUG_BYTES] || line->has[label]);
    return label == LABEL_CAPACITY || replies->reply.has[label];
}

static bool follow(struct listener *listener, const struct labelled *value)
{
    struct replies *replies = listener->state;
    const enum label label = value->label;
    if (label == LABEL_NONE) {
        replies->other_lines++;
        note_name(replies, value->text, value->text + value->length);
        return true;
    }
    if (label == LABEL_REDIS_ERROR)
        return end_reply(listener) && take_error(listener, value);
    if (label == LABEL_END) {
        const bool ended = end_reply(listener);
        end_text(listener);
        return ended;
    }
    if (label < LABEL_CAPACITY || label > LABEL_DEBUG_RATIO)
        return true;

    const bool starts = starts_reply(replies, label);
    if (starts && !end_reply(listener))
        return false;
    if (starts)
        begin_reply(replies);
    if (label == LABEL_DEBUG_BYTES)
        end_debug_line(replies);
    const bool is_total = starts && label == LABEL_DEBUG_COUNT;
    if (label >= LABEL_DEBUG_COUNT && !is_total)
        record_put(&replies->debug_line, value);
    if (label != LABEL_DEBUG_COUNT || is_total)
        record_put(&replies->reply, value);
    return true;
}

const struct text_format redis_replies = { sizeof(struct replies), follow };
