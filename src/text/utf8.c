#include "text/utf8.h"

#include <stdio.h>
#include <string.h>

size_t utf8_length(unsigned char lead)
{
    return lead < 0xC2 || lead > 0xF4 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
}

uint32_t utf8_next(const char **text)
{
    static const uint32_t least[] = { 0, 0, 0x80, 0x800, 0x10000 };
    const unsigned char *bytes = (const unsigned char *)*text;
    const size_t length = utf8_length(bytes[0]);
    ++*text;
    if (length == 1)
        return bytes[0] < 0x80 ? bytes[0] : UTF8_REPLACEMENT;

    uint32_t character = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return UTF8_REPLACEMENT;
        character = character << 6 | (bytes[i] & 0x3FU);
    }
    if (character < least[length] || character > 0x10FFFF || character >> 11 == 0xD800 >> 11)
        return UTF8_REPLACEMENT;
    *text += length - 1;
    return character;
}

char *utf8_put(char *out, uint32_t character)
{
    static const unsigned char leads[] = { 0, 0xC0, 0xE0, 0xF0 };
    const int tail = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    *out++ = (char)(leads[tail] | character >> 6 * tail);
    for (int i = tail - 1; i >= 0; i--)
        *out++ = (char)(0x80 | (character >> 6 * i & 0x3F));
    return out;
}

bool utf8_is_control(uint32_t character)
{
    const bool reorders = (character >= 0x2028 && character <= 0x202E) ||
                          (character >= 0x2066 && character <= 0x2069);
    return character < 0x20 || (character >= 0x7F && character < 0xA0) || reorders;
}

void utf8_escape(char *out, size_t size, const char *text, bool ascii)
{
    static const char cut[] = "...";
    const char *last = out + size - sizeof "\\U0010ffff" - sizeof cut;
    while (*text && out <= last) {
        const uint32_t character = utf8_next(&text);
        if (utf8_is_control(character) || (ascii && character >= 0x80))
            out += sprintf(out, character > 0xFFFF ? "\\U%08x" : "\\u%04x", character);
        else
            out = utf8_put(out, character);
    }
    *out = '\0';
    if (*text)
        memcpy(out, cut, sizeof cut);
}
