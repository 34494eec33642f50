#include "views/plot/ladder_table.h"

#include "answer/comparison.h"
#include "draw/pen.h"
#include "draw/table.h"
#include "maths/classic.h"
#include "views/widgets.h"

#include <math.h>

#define HALF_WIDTH 38

enum { RATE, PER_ITEM, HASHES, MEMORY, BAR, COLUMN_COUNT };

static void draw_rung(const struct table *table, int row, const struct rung *rung,
                      double most_bytes, bool present)
{
    const enum style style = present ? STYLE_STRONG : rung->serves ? STYLE_PLAIN : STYLE_QUIET;
    const int y = row - table->first + 1;
    const double each = rung->bits_per_item;
    if (present)
        region_put(table->region, 0, y, U'●', STYLE_DOT);
    table_cell(table, row, RATE, format_rate(rung->target).s, style);
    if (!rung->serves) {
        region_text_whole(table->region, max_int(table->x[PER_ITEM], 14), y,
                          rung->built ? "  out of reach" : "  refused", style);
        return;
    }
    table_cell(table, row, PER_ITEM,
               each >= 1 && each < 1000 ? text_of("%.1f", each).s
               : each < 1               ? format_real(each, 2).s
                                        : format_count_short(each).s,
               style);
    table_cell(table, row, HASHES, rung->hashes ? format_count(rung->hashes).s : "-", style);
    table_cell(table, row, MEMORY, format_size((double)rung->bytes).s, style);
    if (table->x[BAR] >= 0)
        draw_bar(region_part(table->region, table->x[BAR], y, table->columns[BAR].width, 1),
                 (double)rung->bytes / most_bytes, STYLE_ACCENT);
}

void ladder_table_draw(struct region region, const struct answer *answer)
{
    const bool split = region.height < LADDER_RUNGS + 3 && region.width >= 2 * HALF_WIDTH;
    const struct column columns[COLUMN_COUNT] = {
        { "Rate", 10, 9, false },
        { "Bits/item", 9, 8, false },
        { "k", 3, 7, false },
        { "Memory", 9, 9, false },
        { "", split ? 0 : clamp_int(region.width - HALF_WIDTH, 0, 48), 0, true },
    };
    const struct sentence lesson =
        sentence_of("%sach factor of ten costs %s bits per item and about %s hashes.",
                    answer->question.system->kind == KIND_IDEAL ? "E" : "Ideally, e",
                    format_real(classic_bits_per_item(0.1), 2).s,
                    format_real(classic_ideal_hashes(1, classic_bits_per_item(0.1)), 2).s);
    const int lesson_rows = region.height < 8 ? 0 : 1 + (text_width(lesson.s) > region.width);

    /* The rungs hold still: a present setting that is none of them comes last. */
    const struct rung here = rung_of(answer);
    struct rung rungs[LADDER_RUNGS + 1];
    int present = LADDER_RUNGS;
    double most_bytes = 1;
    for (int i = 0; i < LADDER_RUNGS; i++) {
        rungs[i] = ladder_rung(answer, i);
        most_bytes = fmax(most_bytes, rungs[i].serves ? (double)rungs[i].bytes : 0);
        if (here.target == rungs[i].target && here.bytes == rungs[i].bytes)
            present = i;
    }
    rungs[present] = here;
    const int count = LADDER_RUNGS + (present == LADDER_RUNGS && here.target > 0);

    const int per_part = split ? LADDER_RUNGS / 2 + 1 : LADDER_RUNGS + 1;
    const int height = min_int(region.height - lesson_rows, per_part + 1);
    for (int first = 0; first < count; first += per_part) {
        const struct region part = region_part(region, first ? HALF_WIDTH : 0, 0,
                                               split ? HALF_WIDTH : region.width, height);
        const struct table table = table_open(part, columns, COLUMN_COUNT,
                                              min_int(per_part, count - first), present - first);
        for (int row = table.first; row < table.end; row++)
            draw_rung(&table, row, &rungs[first + row], most_bytes, first + row == present);
    }
    struct pen pen =
        pen_on(region_rows(region, height + (height + lesson_rows < region.height), lesson_rows));
    pen_line(&pen, STYLE_PLAIN, "%s", lesson.s);
}
