#include "draw/pen.h"

#include "text/utf8.h"

#include <ctype.h>
#include <stdarg.h>
#include <string.h>

#define LONGEST_TEXT (2 * sizeof(struct sentence))
#define STRONG_ON '\1'
#define STRONG_OFF '\2'

struct pen pen_on(struct region region)
{
    return (struct pen){ .region = region };
}

struct pen pen_measuring(struct canvas *canvas, int width)
{
    return pen_on((struct region){ .canvas = canvas, .width = width });
}

/* Whether the space at `gap` is inside "1.14 MiB", "8 bits", "k = 7" or a quoted name, and so is no
 * place to break. */
static bool is_glue(const char *word, const char *gap)
{
    bool is_quoted = false;
    for (const char *at = word; at < gap; at += *at == '\\' ? 2 : 1) {
        /* A quote that ends a word opens nothing. */
        if (*at == '"')
            is_quoted = !is_quoted && (at == word || !isalnum((unsigned char)at[-1]));
    }
    if (is_quoted && strchr(gap, '"'))
        return true;
    const bool unit_follows = (gap[1] && strncmp(gap + 2, "iB", 2) == 0) ||
                              strncmp(gap, " bit", 4) == 0 || strncmp(gap, " byte", 5) == 0;
    const bool assignment = gap - word <= 3 && strncmp(word + 1, " = ", 3) == 0;
    return assignment || (unit_follows && isdigit((unsigned char)gap[-1]));
}

static const char *word_end(const char *word)
{
    const char *end = word + strcspn(word, " ");
    while (*end && is_glue(word, end))
        end += 1 + strcspn(end + 1, " ");
    return end;
}

static int word_width(const struct pen *pen, const char *text, const char *end)
{
    int width = 0;
    while (text < end) {
        const uint32_t glyph = utf8_next(&text);
        if (glyph != STRONG_ON && glyph != STRONG_OFF)
            width += glyph_width(pen->region.canvas, glyph);
    }
    return width;
}

static void wrap(struct pen *pen)
{
    pen->row++;
    pen->column = pen->indent;
}

/* A word longer than a line is broken where the line ends. */
static const char *write_word(struct pen *pen, const char *text, enum style style,
                              enum style *present)
{
    const char *end = word_end(text);
    if (pen->column > pen->indent && pen->column + word_width(pen, text, end) > pen->region.width)
        wrap(pen);
    while (text < end) {
        const uint32_t glyph = utf8_next(&text);
        if (glyph == STRONG_ON || glyph == STRONG_OFF) {
            *present = glyph == STRONG_ON ? STYLE_STRONG : style;
            continue;
        }
        if (pen->column + glyph_width(pen->region.canvas, glyph) > pen->region.width)
            wrap(pen);
        pen->column = region_put(pen->region, pen->column, pen->row, glyph, *present);
    }
    return text;
}

void pen_write(struct pen *pen, enum style style, const char *text)
{
    /* No character is wider than its bytes, so most lines need no breaking. */
    if (pen->column + (int)strlen(text) <= pen->region.width && !strchr(text, STRONG_ON)) {
        pen->column = region_text(pen->region, pen->column, pen->row, text, style);
        return;
    }
    enum style present = style;
    while (*text) {
        if (*text == ' ')
            pen->column =
                region_put(pen->region, pen->column, pen->row, (uint32_t)*text++, present);
        else
            text = write_word(pen, text, style, &present);
    }
}

__attribute__((format(printf, 3, 0))) static void
write_formatted(struct pen *pen, enum style style, const char *format, va_list arguments)
{
    char text[LONGEST_TEXT];
    vsnprintf(text, sizeof text, format, arguments);
    pen_write(pen, style, text);
}

void pen_add(struct pen *pen, enum style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_formatted(pen, style, format, arguments);
    va_end(arguments);
}

void pen_end(struct pen *pen)
{
    pen->indent = 0;
    wrap(pen);
}

void pen_line(struct pen *pen, enum style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_formatted(pen, style, format, arguments);
    va_end(arguments);
    pen_end(pen);
}

void pen_code(struct pen *pen, enum style style, const char *code)
{
    const struct region region = pen->region;
    const int indent = pen->indent;
    if (pen->long_lines)
        pen->region.width = region.canvas->width - region.x;
    for (; *code; code += *code == '\n') {
        const int length = (int)strcspn(code, "\n");
        pen->column = indent;
        pen->indent = indent + 2;
        pen_line(pen, style, "%.*s", length, code);
        code += length;
    }
    pen->region = region;
}

void pen_label(struct pen *pen, enum style style, const char *label, int indent)
{
    pen_write(pen, style, label);
    pen->indent = indent;
    if (pen->column > indent)
        wrap(pen);
    pen->column = indent;
}

void pen_mark_overflow(const struct pen *pen, const char *hint)
{
    const struct region region = pen->region;
    if (pen->row <= region.height)
        return;
    const int y = region.height - 1;
    const int hint_x = region.width - text_width(hint);
    int x = hint_x - 1;
    while (x > 0 && region_glyph(region, x, y) != ' ')
        x--;
    region_repeat(region, x, y, region.width - x, ' ', STYLE_PLAIN);
    region_text(region, hint_x, y, hint, STYLE_ACCENT);
}
