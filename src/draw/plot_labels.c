/* The words within a plot.  Each lies beside what it names, and touches no other. */
#include "draw/plot.h"

#include "text/format.h"

#include <stdlib.h>
#include <string.h>

#define ROW 3 /* as a distance, in columns */

/* A place for a label, and how many cells of its own curve and of others lie around it. */
struct spot {
    int x, y;
    bool is_clear;
    int own, others;
};

static bool is_line(uint32_t glyph)
{
    return (glyph & ~0xFFU) == BRAILLE || (glyph < 0x80 && strchr("-_/\\|", (int)glyph));
}

/* Of words and marks, only the one at `beside` may be near. */
static struct spot survey(struct region area, struct spot spot, int width, struct place beside,
                          enum style style)
{
    spot.is_clear =
        spot.x > 0 && spot.x + width <= area.width && spot.y >= 0 && spot.y < area.height;
    for (int x = spot.x - 2; x < spot.x + width + 2 && spot.is_clear; x++) {
        for (int y = spot.y - 1; y <= spot.y + 1; y++) {
            const struct cell cell = region_cell(area, x, y);
            if (cell.glyph == ' ')
                continue;
            if (y == spot.y && x >= spot.x - 1 && x <= spot.x + width)
                spot.is_clear = false;
            else if (is_line(cell.glyph))
                ++*(cell.style == style ? &spot.own : &spot.others);
            else
                spot.is_clear &= x == beside.column && y == beside.row;
        }
    }
    return spot;
}

bool plot_label(const struct plot *plot, double x, double y, enum reach reach, const char *label,
                enum style style)
{
    const struct region area = plot->area;
    const struct place place = plot_place(plot, x, y);
    const int width = text_width(label);
    for (int distance = 0; distance <= (int)reach; distance++) {
        for (int down = distance / ROW; down >= -distance / ROW; down--) {
            const int gap = 2 + distance - ROW * abs(down);
            const int starts[] = { place.column + gap, place.column + 1 - gap - width,
                                   place.column - width / 2 };
            for (int i = 0; i < (gap == ROW ? 3 : 2); i++) {
                const struct spot trial = { clamp_int(starts[i], 1, area.width - width),
                                            .y = place.row + down };
                if (survey(area, trial, width, place, style).is_clear)
                    return region_text_whole(area, trial.x, trial.y, label, style);
            }
        }
    }
    return false;
}

void plot_remark(const struct plot *plot, double x, double y, const char *label, enum style style)
{
    const struct place place = plot_place(plot, x, y);
    for (int near = 0; near < 9; near++) {
        const uint32_t glyph =
            region_glyph(plot->area, place.column - 1 + near % 3, place.row - 1 + near / 3);
        if (glyph != ' ' && !is_line(glyph))
            return;
    }
    if (place.row >= 0 && place.row < plot->area.height &&
        plot_label(plot, x, y, RIGHT_BESIDE, label, style))
        plot_point(plot, x, y, U'○', style);
}

bool plot_name(const struct plot *plot, const struct curve *curve, const char *name,
               enum style style)
{
    const int width = text_width(name);
    struct spot best = { .others = width };
    for (int at = plot->samples - 1; at >= 0 && best.others > 0; at -= 2) {
        const struct place place = plot_place(plot, plot_sample_x(plot, at), curve->y[at]);
        const struct cell cell = region_cell(plot->area, place.column, place.row);
        if (cell.style != style || !is_line(cell.glyph))
            continue;
        for (int i = 0; i < 3 * 2 * 3; i++) { /* rows, sides and gaps */
            const int gap = i / 6;
            const struct spot trial = { i / 3 % 2 ? place.column + gap
                                                  : place.column + 1 - gap - width,
                                        .y = place.row - 1 + i % 3 };
            const struct spot spot = survey(plot->area, trial, width, place, style);
            if (spot.is_clear && spot.own > spot.others && spot.others < best.others)
                best = spot;
        }
    }
    if (best.is_clear)
        region_text(plot->area, best.x, best.y, name, style);
    return best.is_clear;
}

void plot_level(const struct plot *plot, double y, const char *label)
{
    const struct region area = plot->area;
    const struct place place = plot_place(plot, 0, y);
    const struct text text = text_of("%.40s%s", label, place.row < 0 ? " ↑" : "");
    const int width = text_width(text.s);
    struct spot spot = { .is_clear = false };
    for (int x = area.width - width; x > 0 && !spot.is_clear; x--)
        spot = survey(area, (struct spot){ x, .y = max_int(place.row, 0) }, width, place,
                      STYLE_WARNING);
    if (spot.is_clear)
        region_text(area, spot.x, spot.y, text.s, STYLE_WARNING);
    for (int at = 0; at < area.width; at += 2) {
        if (region_glyph(area, at, place.row) == ' ' &&
            (!spot.is_clear || at < spot.x - 1 || at > spot.x + width))
            region_put(area, at, place.row, '-', STYLE_WARNING);
    }
    if (!spot.is_clear)
        plot_label(plot, plot->x.to, y, NEARBY, text.s, STYLE_WARNING);
}
