#include "views/ladder_table.h"

#include "draw/pen.h"
#include "draw/table.h"
#include "maths/classic.h"
#include "views/widgets.h"

#include <math.h>

#define DECADES 12
#define HALF_WIDTH 38

enum { RATE, PER_ITEM, HASHES, MEMORY, BAR, COLUMN_COUNT };

struct rung {
    double rate, bits;
    unsigned hashes;
};

static void draw_rung(const struct table *table, int row, struct rung rung, double items,
                      bool present)
{
    const enum style style = present ? STYLE_STRONG : STYLE_PLAIN;
    const int y = row - table->first + 1;
    const double per_item = rung.bits / items;
    if (present)
        region_put(table->region, 0, y, U'●', STYLE_DOT);
    table_cell(table, row, RATE, format_rate(rung.rate).s, style);
    table_cell(table, row, PER_ITEM,
               per_item >= 1 && per_item < 1000 ? text_of("%.1f", per_item).s
               : per_item < 1                   ? format_real(per_item, 2).s
                                                : format_count_short(per_item).s,
               style);
    table_cell(table, row, HASHES, format_count(rung.hashes).s, style);
    table_cell(table, row, MEMORY, format_size(ceil(rung.bits / 8)).s, style);
    if (table->x[BAR] >= 0)
        draw_bar(region_part(table->region, table->x[BAR], y, table->columns[BAR].width, 1),
                 per_item / (DECADES * classic_bits_per_item(0.1)), STYLE_ACCENT);
}

static struct rung rung_at(const struct textbook *textbook, int decade)
{
    const double rate = decimal_value(1, -decade);
    const double bits = (double)classic_bits(textbook->items, rate, 0);
    return (struct rung){ rate, bits, classic_auto_hashes((double)textbook->items, bits) };
}

void ladder_table_draw(struct region region, const struct textbook *textbook)
{
    const double items = (double)textbook->items;
    const bool split = region.height < DECADES + 3 && region.width >= 2 * HALF_WIDTH;
    const struct column columns[COLUMN_COUNT] = {
        { "Rate", 10, 9, false },
        { "Bits/item", 9, 8, false },
        { "k", 3, 7, false },
        { "Memory", 9, 9, false },
        { "", split ? 0 : clamp_int(region.width - HALF_WIDTH, 0, 48), 0, true },
    };
    const struct sentence lesson =
        sentence_of("Each factor of ten costs %s bits per item and about %s hashes.",
                    format_real(classic_bits_per_item(0.1), 2).s,
                    format_real(classic_ideal_hashes(1, classic_bits_per_item(0.1)), 2).s);
    const int lesson_rows = region.height < 7 ? 0 : 1 + (text_width(lesson.s) > region.width);

    /* The rungs hold still: a present setting that is none of them comes last. */
    const struct rung here = { textbook_nominal_rate(textbook), (double)textbook->bits,
                               textbook->hashes };
    struct rung rungs[DECADES + 1];
    int present = DECADES;
    for (int i = 0; i < DECADES; i++) {
        rungs[i] = rung_at(textbook, i + 1);
        if (here.rate == rungs[i].rate && here.bits == rungs[i].bits)
            present = i;
    }
    rungs[present] = here;
    const int count = DECADES + (present == DECADES);

    const int per_part = split ? DECADES / 2 + 1 : DECADES + 1;
    const int height = min_int(region.height - lesson_rows, per_part + 1);
    for (int first = 0; first < count; first += per_part) {
        const struct region part = region_part(region, first ? HALF_WIDTH : 0, 0,
                                               split ? HALF_WIDTH : region.width, height);
        const struct table table = table_open(part, columns, COLUMN_COUNT,
                                              min_int(per_part, count - first), present - first);
        for (int row = table.first; row < table.end; row++)
            draw_rung(&table, row, rungs[first + row], items, first + row == present);
    }
    struct pen pen =
        pen_on(region_rows(region, height + (height + lesson_rows < region.height), lesson_rows));
    pen_line(&pen, STYLE_PLAIN, "%s", lesson.s);
}
