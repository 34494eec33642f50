#include "text/shell.h"

#include "text/utf8.h"

#include <string.h>

#define SAFE "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789%+,-./:@_"

void write_shell_word(const char *text, FILE *out)
{
    if (*text && text[strspn(text, SAFE)] == '\0') {
        fputs(text, out);
        return;
    }
    fputc('\'', out);
    while (*text) {
        const char *start = text;
        const uint32_t character = utf8_next(&text);
        if (character == '\'' || character == '\n') {
            /* A command substitution would drop a line end, and quotes keep it. */
            fputs(character == '\n' ? "\n" : "'\\''", out);
        } else if (utf8_is_control(character) || character == UTF8_REPLACEMENT) {
            fputs("'\"$(printf '", out);
            for (; start < text; start++)
                fprintf(out, "\\%03o", (unsigned char)*start);
            fputs("')\"'", out);
        } else {
            fwrite(start, 1, (size_t)(text - start), out);
        }
    }
    fputc('\'', out);
}
