#include "support/emulator.h"

#include "draw/canvas.h"
#include "maths/numeric.h"
#include "text/utf8.h"

#include <stdlib.h>
#include <string.h>

struct emulator {
    struct region screen;
    int x, y;
    int top, bottom; /* of the scrolling region */
};

/* Moves the rows from `top` to the region's bottom up by `by`, or down if that is negative. */
static void scroll(struct emulator *terminal, int top, int by)
{
    for (int i = 0; i <= terminal->bottom - top; i++) {
        const int y = by > 0 ? top + i : terminal->bottom - i;
        const int from = y + by >= top && y + by <= terminal->bottom ? y + by : -1;
        for (int x = 0; x < terminal->screen.width; x++)
            region_put(terminal->screen, x, y, region_glyph(terminal->screen, x, from),
                       STYLE_PLAIN);
    }
}

/* Moves the rest of the row left by `by`, or right if that is negative. */
static void shift(struct emulator *terminal, int by)
{
    for (int i = 0; i < terminal->screen.width - terminal->x; i++) {
        const int x = by > 0 ? terminal->x + i : terminal->screen.width - 1 - i;
        const int from = x + by >= terminal->x ? x + by : -1;
        region_put(terminal->screen, x, terminal->y,
                   region_glyph(terminal->screen, from, terminal->y), STYLE_PLAIN);
    }
}

static void blank(struct emulator *terminal, int x, int count)
{
    region_repeat(terminal->screen, x, terminal->y, count, ' ', STYLE_PLAIN);
}

static void move_cursor(struct emulator *terminal, char final, int count, int second)
{
    terminal->x += final == 'C' ? count : final == 'D' ? -count : 0;
    terminal->y += final == 'B' ? count : final == 'A' ? -count : 0;
    if (final == 'H' || final == 'd')
        terminal->y = count - 1;
    if (final == 'H' || final == 'G')
        terminal->x = (final == 'H' ? max_int(second, 1) : count) - 1;
}

static void run_sequence(struct emulator *terminal, char final, int first, int second)
{
    const int count = max_int(first, 1);
    const int width = terminal->screen.width;
    move_cursor(terminal, final, count, second);
    if (final == 'K' || final == 'J')
        blank(terminal, first ? 0 : terminal->x, first == 1 ? terminal->x + 1 : width);
    if (final == 'J')
        region_clear(
            region_rows(terminal->screen, first ? 0 : terminal->y + 1, terminal->screen.height));
    if (final == 'X')
        blank(terminal, terminal->x, count);
    if (final == 'P' || final == '@')
        shift(terminal, final == 'P' ? count : -count);
    if (final == 'r') {
        terminal->top = count - 1;
        terminal->bottom = second - 1;
    }
    if (strchr("MLST", final))
        scroll(terminal, strchr("ML", final) ? terminal->y : terminal->top,
               strchr("MS", final) ? count : -count);
}

static const char *read_escape(struct emulator *terminal, const char *text)
{
    if (*text == 'M' && terminal->y == terminal->top)
        scroll(terminal, terminal->top, -1);
    else if (*text == 'M')
        terminal->y--;
    if (*text != '[')
        return text + strnlen(text, *text == '(' || *text == ')' ? 2 : 1);

    const size_t length = 1 + strspn(text + 1, "0123456789;?");
    char *end = NULL;
    const int first = (int)strtol(text + 1, &end, 10);
    const int second = *end == ';' ? (int)strtol(end + 1, NULL, 10) : 0;
    if (!text[length])
        return text + length;
    if (text[1] != '?')
        run_sequence(terminal, text[length], first, second);
    return text + length + 1;
}

static void put(struct emulator *terminal, uint32_t character)
{
    const bool wraps = character >= ' ' && terminal->x >= terminal->screen.width;
    if (character == '\r' || wraps)
        terminal->x = 0;
    if ((character == '\n' || wraps) && terminal->y == terminal->bottom)
        scroll(terminal, terminal->top, 1);
    else if (character == '\n' || wraps)
        terminal->y++;
    if (character == '\b')
        terminal->x--;
    if (character == '\t')
        terminal->x = terminal->x / 8 * 8 + 8;
    if (character >= ' ')
        terminal->x =
            region_put(terminal->screen, terminal->x, terminal->y, character, STYLE_PLAIN);
}

void emulate(const char *output, int columns, int rows, char text[EMULATOR_TEXT_BYTES])
{
    struct canvas canvas = { .cells = NULL };
    canvas_reset(&canvas, columns, rows);
    struct emulator terminal = { .screen = canvas_region(&canvas), .bottom = rows - 1 };
    while (*output) {
        if (*output == '\033')
            output = read_escape(&terminal, output + 1);
        else
            put(&terminal, utf8_next(&output));
    }
    FILE *out = fmemopen(text, EMULATOR_TEXT_BYTES, "w");
    canvas_write(&canvas, out);
    fclose(out);
    canvas_free(&canvas);
}
