#include "systems/quoting.h"

#include "text/utf8.h"

#include <ctype.h>
#include <string.h>

#define NEW_KEY_ENDING ":new"

static bool is_plain(uint32_t character)
{
    return !utf8_is_control(character) && character != UTF8_REPLACEMENT;
}

struct sentence setting_column(const struct setting *setting, char quote)
{
    struct sentence text = { "" };
    for (const char *next = setting->name ? setting->name : "col"; *next;) {
        const char *start = next;
        const uint32_t character = utf8_next(&next);
        /* Java turns \u000a into a line end before it looks for the end of a string. */
        if (!is_plain(character))
            sentence_add(&text, character < 0x80 ? "\\%03o" : "\\u%04x", character);
        else
            sentence_add(&text, "%s%.*s", *start == quote || *start == '\\' ? "\\" : "",
                         (int)(next - start), start);
    }
    return text;
}

struct sentence setting_key(const struct setting *setting)
{
    if (!setting->name)
        return sentence_of("key");
    struct sentence text = { "" };
    bool needs_quotes = false;
    for (const char *next = setting->name; *next;) {
        const char *start = next;
        const uint32_t character = utf8_next(&next);
        /* What a shell would run within double quotes is escaped too, in case it is pasted there.
         */
        const bool stays = is_plain(character) && !strchr("\"\\$`!", *start);
        needs_quotes |= character >= 0x80 || !(isalnum(*start) || strchr(":_-./@", *start));
        for (; start < next; start++)
            sentence_add(&text, stays ? "%c" : "\\x%02x", (unsigned char)*start);
    }
    return needs_quotes ? sentence_of("\"%.390s" NEW_KEY_ENDING "\"", text.s)
                        : sentence_of("%.390s" NEW_KEY_ENDING, text.s);
}
