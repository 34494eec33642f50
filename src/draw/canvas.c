#include "draw/canvas.h"

#include "maths/numeric.h"
#include "text/utf8.h"

#include <stdlib.h>
#include <wchar.h>

/* Every glyph that the program draws beyond ASCII and Braille; 0 for any other. */
static uint32_t ascii_for(uint32_t glyph)
{
    static const struct {
        uint32_t glyph;
        char ascii;
    } pairs[] = {
        { U'─', '-' }, { U'│', '|' }, { U'·', '.' }, { U'■', '#' }, { U'┤', '+' }, { U'┬', '+' },
        { U'┌', '+' }, { U'┐', '+' }, { U'└', '+' }, { U'┘', '+' }, { U'├', '+' }, { U'┴', '+' },
        { U'●', '@' }, { U'○', 'o' }, { U'▸', '>' }, { U'◆', '*' }, { U'…', '>' }, { U'•', '-' },
        { U'←', '<' }, { U'→', '>' }, { U'↑', '^' }, { U'↓', 'v' },
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (pairs[i].glyph == glyph)
            return (uint32_t)pairs[i].ascii;
    }
    return 0;
}

static bool is_our_own(uint32_t glyph)
{
    return (glyph >= 0x2800 && glyph <= 0x28FF) || (glyph >= U'─' && glyph <= U'●') ||
           ascii_for(glyph);
}

struct shown_glyph {
    uint32_t glyph;
    int width;
};

/* What to show, so that users' characters can neither steer the terminal nor shift a row. */
static inline struct shown_glyph showable(const struct canvas *canvas, uint32_t glyph)
{
    if ((glyph >= ' ' && glyph < 0x7F) || (!canvas->ascii && is_our_own(glyph)))
        return (struct shown_glyph){ glyph, 1 };
    if (canvas->ascii)
        return (struct shown_glyph){ ascii_for(glyph) ? ascii_for(glyph) : '?', 1 };
    const int width = utf8_is_control(glyph) ? 0 : wcwidth((wchar_t)glyph);
    return (struct shown_glyph){ width > 0 ? glyph : '?', max_int(width, 1) };
}

int glyph_width(const struct canvas *canvas, uint32_t glyph)
{
    return showable(canvas, glyph).width;
}

int text_width(const char *text)
{
    int width = 0;
    for (; *text; text++)
        width += (*text & 0xC0) != 0x80;
    return width;
}

bool canvas_reset(struct canvas *canvas, int width, int height)
{
    const size_t count = (size_t)width * (size_t)height;
    struct cell *cells = realloc(canvas->cells, (count + 1) * sizeof *cells);
    if (!cells)
        return false;
    for (size_t i = 0; i < count; i++)
        cells[i] = BLANK_CELL;
    *canvas = (struct canvas){ width, height, canvas->ascii, cells };
    return true;
}

void canvas_free(struct canvas *canvas)
{
    free(canvas->cells);
    *canvas = (struct canvas){ .cells = NULL };
}

struct region canvas_region(struct canvas *canvas)
{
    return (struct region){ canvas, 0, 0, canvas->width, canvas->height };
}

void canvas_write(const struct canvas *canvas, FILE *out)
{
    int owed_rows = 0;
    for (int y = 0; y < canvas->height; y++, owed_rows++) {
        const struct cell *row = canvas->cells + (ptrdiff_t)y * canvas->width;
        int end = canvas->width;
        while (end > 0 && row[end - 1].glyph == ' ')
            end--;
        for (; end > 0 && owed_rows > 0; owed_rows--)
            fputc('\n', out);
        for (int x = 0; x < end; x++) {
            char bytes[UTF8_MAX_BYTES];
            if (row[x].glyph != GLYPH_CONTINUES)
                fwrite(bytes, 1, (size_t)(utf8_put(bytes, row[x].glyph) - bytes), out);
        }
    }
    fputc('\n', out);
}

struct region region_part(struct region region, int x, int y, int width, int height)
{
    x = clamp_int(x, 0, region.width);
    y = clamp_int(y, 0, region.height);
    return (struct region){ region.canvas, region.x + x, region.y + y,
                            clamp_int(width, 0, region.width - x),
                            clamp_int(height, 0, region.height - y) };
}

struct region region_rows(struct region region, int y, int height)
{
    return region_part(region, 0, y, region.width, height);
}

static inline int put(struct region region, int x, int y, struct shown_glyph shown,
                      enum style style)
{
    struct cell *cell = region_at(region, x, y);
    if (cell && x + shown.width <= region.width) {
        cell[0] = (struct cell){ shown.glyph, style };
        if (shown.width == 2)
            cell[1] = (struct cell){ GLYPH_CONTINUES, style };
    }
    return x + shown.width;
}

int region_put(struct region region, int x, int y, uint32_t glyph, enum style style)
{
    return put(region, x, y, showable(region.canvas, glyph), style);
}

int region_text(struct region region, int x, int y, const char *text, enum style style)
{
    while (*text)
        x = put(region, x, y, showable(region.canvas, utf8_next(&text)), style);
    return x;
}

int region_repeat(struct region region, int x, int y, int count, uint32_t glyph, enum style style)
{
    const struct shown_glyph shown = showable(region.canvas, glyph);
    for (int i = 0; i < count; i++)
        x = put(region, x, y, shown, style);
    return x;
}

bool region_text_whole(struct region region, int x, int y, const char *text, enum style style)
{
    if (x < 0 || x + text_width(text) > region.width)
        return false;
    region_text(region, x, y, text, style);
    return true;
}

void region_text_tail(struct region region, const char *text, enum style style)
{
    int width = 0;
    for (const char *next = text; *next;)
        width += glyph_width(region.canvas, utf8_next(&next));
    const int x = width > region.width ? region_put(region, 0, 0, U'←', STYLE_QUIET) : 0;
    while (x + width > region.width && *text)
        width -= glyph_width(region.canvas, utf8_next(&text));
    region_text(region, x, 0, text, style);
}

void region_clear(struct region region)
{
    for (int y = 0; y < region.height; y++)
        region_repeat(region, 0, y, region.width, ' ', STYLE_PLAIN);
}

void region_restyle(struct region region, enum style style)
{
    for (int y = 0; y < region.height; y++) {
        struct cell *row = region_at(region, 0, y);
        for (int x = 0; row && x < region.width; x++)
            row[x].style = style;
    }
}
