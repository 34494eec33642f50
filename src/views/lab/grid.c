#include "views/lab/grid.h"

#include "text/format.h"

#include <string.h>

#define INDEX_WIDTH 5

enum mark { MARK_NONE, MARK_NEW, MARK_SHARED, MARK_FOUND, MARK_MISSING, MARK_CLEARED };

/* Rows hold a multiple of ten cells, so that a position is easy to find. */
static int cells_across(int width, int cell_width)
{
    return max_int(10, (width - INDEX_WIDTH) / cell_width / 10 * 10);
}

unsigned grid_room(struct region region, int cell_width)
{
    return (unsigned)(cells_across(region.width, cell_width) * max_int(region.height, 1));
}

int grid_height(int width, const struct small_filter *filter)
{
    return (int)divide_up(filter->shape.bits, (uint64_t)cells_across(width, 1));
}

/* In a batch of additions, the cells that were set before it are too many to mark. */
static enum mark mark_of(const struct small_filter *filter, const struct step *first, unsigned cell)
{
    const unsigned earlier = (unsigned)(first - filter->steps);
    if (first->action == ACTION_QUERY)
        return filter->cells[cell] ? MARK_FOUND : MARK_MISSING;
    if (first->action != ACTION_ADD)
        return first->action == ACTION_DELETE ? MARK_CLEARED : MARK_NONE;
    if (filter->set_at[cell] > earlier)
        return MARK_NEW;
    return earlier + 1 == filter->step_count ? MARK_SHARED : MARK_NONE;
}

/* Of many queries or deletions, only the last is marked.  Returns the first cell of that step. */
static int mark_last_batch(const struct small_filter *filter, uint8_t marks[MOST_CELLS])
{
    const struct step *const end = filter->steps + filter->step_count;
    const struct step *first = end;
    while (first > filter->steps && first[-1].batch == end[-1].batch &&
           (first == end || first->action == ACTION_ADD))
        first--;
    struct positions positions = { .count = 0 };
    for (const struct step *step = first; step < end; step++) {
        positions = positions_of(filter, step->key);
        for (unsigned i = 0; i < positions.count; i++)
            marks[positions.of[i]] = (uint8_t)mark_of(filter, first, positions.of[i]);
    }
    return positions.count ? positions.of[0] : 0;
}

static struct cell cell_at(const struct small_filter *filter, int position, enum mark mark)
{
    static const struct cell marked[] = {
        [MARK_NONE] = { U'■', STYLE_PLAIN },        [MARK_NEW] = { '+', STYLE_LIT_GOOD },
        [MARK_SHARED] = { '=', STYLE_LIT_WARNING }, [MARK_FOUND] = { '1', STYLE_LIT_GOOD },
        [MARK_MISSING] = { '0', STYLE_LIT_ALARM },  [MARK_CLEARED] = { 'x', STYLE_LIT_ALARM },
    };
    const int value = filter->cells[position];
    if (filter->other_steps && mark == MARK_NONE && (value || filter->other[position]))
        return value && filter->other[position] ? (struct cell){ U'■', STYLE_WARNING }
                                                : (struct cell){ value ? 'a' : 'b', STYLE_PLAIN };
    if (mark == MARK_NONE && value == 0)
        return (struct cell){ U'·', STYLE_PLAIN };
    return (struct cell){ filter->counting ? (uint32_t) "0123456789ABCDEF"[value]
                                           : marked[mark].glyph,
                          marked[mark].style };
}

void grid_draw(struct region region, const struct small_filter *filter, bool marked)
{
    uint8_t marks[MOST_CELLS];
    memset(marks, MARK_NONE, filter->shape.bits);
    const int latest = marked ? mark_last_batch(filter, marks) : 0;
    const int cells = (int)filter->shape.bits;
    const int cell_width = filter->shape.bits <= grid_room(region, 2) ? 2 : 1;
    const int across = cells_across(region.width, cell_width);
    const int rows = (cells + across - 1) / across;
    /* A filter that was sized by hand may not fit; then the last step is kept in view. */
    const int top = max_int(0, min_int(latest / across - region.height / 2, rows - region.height));
    for (int row = top; row < min_int(rows, top + region.height); row++) {
        region_text(region, 0, row - top, text_of("%4d", row * across).s, STYLE_ACCENT);
        for (int position = row * across; position < min_int(cells, (row + 1) * across);
             position++) {
            const struct cell cell = cell_at(filter, position, marks[position]);
            region_put(region, INDEX_WIDTH + position % across * cell_width, row - top, cell.glyph,
                       cell.style);
        }
    }
    if (top > 0)
        region_put(region, INDEX_WIDTH - 1, 0, U'↑', STYLE_ACCENT);
    if (top + region.height < rows)
        region_put(region, INDEX_WIDTH - 1, region.height - 1, U'↓', STYLE_ACCENT);
}
