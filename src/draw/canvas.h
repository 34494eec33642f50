/* A grid of characters in memory.  Everything is drawn here, and clipped here. */
#ifndef DRAW_CANVAS_H
#define DRAW_CANVAS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* Styles are roles; the terminal picks their looks.  None carries a meaning alone. */
enum style {
    STYLE_PLAIN,
    STYLE_STRONG,
    STYLE_ANSWER,
    STYLE_QUIET,
    STYLE_ACCENT,
    STYLE_FOCUS,
    STYLE_DOT,
    STYLE_GOOD,
    STYLE_WARNING,
    STYLE_ALARM,
    STYLE_LIT_GOOD,
    STYLE_LIT_WARNING,
    STYLE_LIT_ALARM,
    STYLE_COUNT
};

#define GLYPH_CONTINUES 0U /* the right half of a wide character */

struct cell {
    uint32_t glyph;
    enum style style;
};

#define BLANK_CELL ((struct cell){ ' ', STYLE_PLAIN })

struct dimensions {
    int width, height;
};

struct canvas {
    int width, height;
    bool ascii; /* glyphs are turned into their nearest ASCII as they are put */
    struct cell *cells;
};

/* A rectangle of a canvas, with coordinates of its own. */
struct region {
    struct canvas *canvas;
    int x, y, width, height;
};

/* Blanks the canvas at a new size.  False if there is no memory. */
bool canvas_reset(struct canvas *canvas, int width, int height);
void canvas_free(struct canvas *canvas);
struct region canvas_region(struct canvas *canvas);

/* Writes the rows as UTF-8, without trailing blanks or trailing blank rows. */
void canvas_write(const struct canvas *canvas, FILE *out);

/* The part of the rectangle that lies within the region; x and y are not negative. */
struct region region_part(struct region region, int x, int y, int width, int height);
struct region region_rows(struct region region, int y, int height);

/* NULL outside the region.  Inline, as a plot's labels look at thousands of cells. */
static inline struct cell *region_at(struct region region, int x, int y)
{
    if (x < 0 || y < 0 || x >= region.width || y >= region.height)
        return NULL;
    return region.canvas->cells + (ptrdiff_t)(region.y + y) * region.canvas->width + region.x + x;
}

/* A space outside the region. */
static inline struct cell region_cell(struct region region, int x, int y)
{
    const struct cell *cell = region_at(region, x, y);
    return cell ? *cell : BLANK_CELL;
}

static inline uint32_t region_glyph(struct region region, int x, int y)
{
    return region_cell(region, x, y).glyph;
}

/* These return the column after what they drew. */
int region_put(struct region region, int x, int y, uint32_t glyph, enum style style);
int region_text(struct region region, int x, int y, const char *text, enum style style);
int region_repeat(struct region region, int x, int y, int count, uint32_t glyph, enum style style);

/* For users' text: its end, after a mark, if it is too long for the region's first row. */
void region_text_tail(struct region region, const char *text, enum style style);

/* Draws the text only if all of it fits, so that no number is ever cut. */
bool region_text_whole(struct region region, int x, int y, const char *text, enum style style);

void region_clear(struct region region);
void region_restyle(struct region region, enum style style);

int glyph_width(const struct canvas *canvas, uint32_t glyph);

/* For the program's own text, in which every character takes one column. */
int text_width(const char *text);

#endif
