#include "wording/likely_hashes.h"

#include "answer/cost.h"
#include "wording/reason.h"

#define COLUMN_WIDTH 23

void likely_hashes_write(struct pen *pen, const struct answer *answer)
{
    if (answer->trouble)
        return;
    const int across = pen->region.width - pen->indent >= 2 * COLUMN_WIDTH ? 2 : 1;
    const int indent = pen->indent;
    const int rows = LIKELY_HASHES / across;
    for (int row = -1; row < rows; row++) {
        for (int column = 0; column < across; column++) {
            pen->column = indent + column * COLUMN_WIDTH;
            if (row < 0) {
                pen_write(pen, STYLE_QUIET, " k  Rate       Items");
                continue;
            }
            const struct fill_reading reading =
                fill_reading_at(answer, (unsigned)(1 + row + column * rows));
            pen_write(pen, STYLE_PLAIN,
                      sentence_of("%2u  %-10s ~%s", reading.hashes,
                                  rate_text(reading.rate, reading.estimated).s,
                                  format_count_short((double)reading.items).s)
                          .s);
        }
        pen_end(pen);
    }
}
