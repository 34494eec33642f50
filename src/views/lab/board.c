#include "views/lab/board.h"

#include "text/utf8.h"
#include "views/lab/grid.h"
#include "views/lab/story.h"

#define LEAST_LABEL 9
#define USUAL_LABEL 14
#define VERDICT_WIDTH 15
#define BRIEF_VERDICT_WIDTH 7
#define COMBINED_ROWS 4

struct board {
    struct region region;
    const struct small_filter *filter;
    int left, pitch; /* of the cells */
};

static struct board board_on(struct region region, const struct small_filter *filter)
{
    const int cells = (int)filter->shape.bits;
    const int label = USUAL_LABEL + (region.width >= 110 ? 8 : 0);
    const int roomy = (region.width - label - VERDICT_WIDTH - 1) / cells;
    const int tight = (region.width - LEAST_LABEL - BRIEF_VERDICT_WIDTH - 1) / cells;
    const int pitch = roomy >= 6 ? 6 : roomy >= 4 ? 4 : min_int(tight, 3);
    const int spare = region.width - pitch * cells - 1 - BRIEF_VERDICT_WIDTH;
    return (struct board){ region, filter, clamp_int(spare, LEAST_LABEL, label), pitch };
}

/* Where cells are narrow, their numbers stand upright. */
static int number_rows(const struct board *board)
{
    return board->pitch > 2 || board->filter->shape.bits <= 10 ? 1 : 2;
}

/* The cells and their numbers, unboxed, with a row for the last step and one to count the rest. */
static int least_rows(const struct board *board)
{
    return number_rows(board) + 1 + (board->filter->other_steps ? COMBINED_ROWS : 0) +
           min_int((int)board->filter->step_count, 2);
}

bool board_fits(struct dimensions room, const struct small_filter *filter)
{
    const struct board board = board_on((struct region){ .width = room.width }, filter);
    return board.pitch >= 2 && filter->shape.bits <= 100 && room.height >= least_rows(&board);
}

/* Text that ends at the middle of a cell. */
static void put_in_cell(const struct board *board, int y, unsigned cell, const char *text,
                        enum style style)
{
    const int middle = board->left + (int)cell * board->pitch + (board->pitch + 1) / 2;
    region_text(board->region, middle + 1 - text_width(text), y, text, style);
}

static void draw_numbers(const struct board *board, int y)
{
    const bool upright = number_rows(board) == 2;
    for (unsigned cell = 0; cell < board->filter->shape.bits; cell++) {
        if (upright && cell >= 10)
            put_in_cell(board, y, cell, text_of("%u", cell / 10).s, STYLE_ACCENT);
        put_in_cell(board, y + upright, cell, text_of("%u", upright ? cell % 10 : cell).s,
                    STYLE_ACCENT);
    }
}

/* The glyphs are for the left end, along a cell, between cells, and the right end. */
static void draw_edge(const struct board *board, int y, const uint32_t glyphs[4])
{
    const int width = (int)board->filter->shape.bits * board->pitch;
    region_put(board->region, board->left, y, glyphs[0], STYLE_QUIET);
    for (int x = 1; x < width; x++)
        region_put(board->region, board->left + x, y, glyphs[x % board->pitch ? 1 : 2],
                   STYLE_QUIET);
    region_put(board->region, board->left + width, y, glyphs[3], STYLE_QUIET);
}

/* Cells where `stands_out` is not 0 are lit. */
static void draw_cells(const struct board *board, int y, const char *label, const uint8_t *cells,
                       const uint8_t *stands_out, enum style lit)
{
    region_text(board->region, 0, y, label, STYLE_ACCENT);
    draw_edge(board, y, U"│ ││");
    for (unsigned cell = 0; cell < board->filter->shape.bits; cell++)
        put_in_cell(board, y, cell, text_of(board->pitch > 2 ? "%d" : "%X", cells[cell]).s,
                    stands_out && stands_out[cell] ? lit
                    : cells[cell]                  ? STYLE_STRONG
                                                   : STYLE_PLAIN);
}

static void draw_combined(const struct board *board, int y)
{
    struct combined combined;
    uint8_t extra[MOST_CELLS] = { 0 };
    small_filter_combine(board->filter, &combined);
    for (unsigned cell = 0; cell < board->filter->shape.bits; cell++)
        extra[cell] = combined.both[cell] && !combined.common[cell] && !board->filter->start.count;
    draw_cells(board, y, "B", board->filter->other, NULL, STYLE_PLAIN);
    draw_cells(board, y + 1, board->filter->counting ? "A + B" : "A or B", combined.either, NULL,
               STYLE_PLAIN);
    draw_cells(board, y + 2, "A and B", combined.both, extra, STYLE_LIT_WARNING);
    draw_cells(board, y + 3, board->left > 11 ? "common keys" : "common", combined.common, NULL,
               STYLE_PLAIN);
}

static enum style style_of(const struct step *step)
{
    if (step->action == ACTION_QUERY)
        return step->outcome == FALSE_POSITIVE || step->outcome == FALSE_NEGATIVE ? STYLE_ALARM
                                                                                  : STYLE_PLAIN;
    return step->action == ACTION_DELETE ? STYLE_WARNING : STYLE_GOOD;
}

static void draw_step(const struct board *board, int y, const struct step *step)
{
    static const char *const verbs[ACTION_COUNT][2] = {
        { "add ", "+" }, { "query ", "?" }, { "delete ", "-" }, { "B add ", "B+" }
    };
    static const char *const marks[ACTION_COUNT] = { "●", "○", "x", "◆" };
    if (y < 0 || y >= board->region.height)
        return;
    const char *key = small_filter_name(board->filter, step->key);
    const struct region label = region_part(board->region, 0, y, board->left - 1, 1);
    char shown[KEY_BYTES];
    utf8_escape(shown, sizeof shown, key, board->region.canvas->ascii);
    const char *const *verb = verbs[step->action];
    const bool is_tight =
        board->left < USUAL_LABEL || text_width(verb[0]) + text_width(shown) > label.width;
    const int x = region_text(label, 0, 0, verb[is_tight], STYLE_PLAIN);
    region_text_tail(region_part(label, x, 0, label.width, 1), shown, STYLE_STRONG);

    const struct positions positions = small_filter_positions(board->filter, key);
    for (unsigned cell = 0; cell < board->filter->shape.bits; cell++) {
        const bool hit = positions_include(&positions, cell);
        put_in_cell(board, y, cell, hit ? marks[step->action] : "·",
                    hit ? style_of(step) : STYLE_QUIET);
    }
    const int right = board->left + (int)board->filter->shape.bits * board->pitch + 1;
    if (!region_text_whole(board->region, right + 1, y, story_verdict(step, false), style_of(step)))
        region_text_whole(board->region, right, y, story_verdict(step, true), style_of(step));
}

void board_write(struct pen *pen, const struct small_filter *filter, int rows)
{
    if (!board_fits((struct dimensions){ pen->region.width, BOARD_IN_FULL }, filter)) {
        const int height = grid_height(pen->region.width, filter);
        if (pen->row >= 0)
            grid_draw(region_rows(pen->region, pen->row, height), filter, false);
        pen->row += height;
        return;
    }
    const struct board board = board_on(pen->region, filter);
    uint8_t touched[MOST_CELLS] = { 0 };
    if (filter->step_count) {
        const struct step *last = &filter->steps[filter->step_count - 1];
        const struct positions positions = positions_of(filter, last->key);
        for (unsigned i = 0; i < positions.count && last->action != ACTION_OTHER; i++)
            touched[positions.of[i]] = 1;
    }
    const bool boxed = rows >= least_rows(&board) + 2;
    const int end = pen->row + max_int(rows, least_rows(&board));
    int y = pen->row + number_rows(&board);
    draw_numbers(&board, pen->row);
    if (boxed)
        draw_edge(&board, y++, U"┌─┬┐");
    const char *noun = filter->counting ? "counters" : "bits";
    draw_cells(&board, y++, filter->other_steps ? "A" : noun, filter->cells, touched, STYLE_FOCUS);
    if (filter->other_steps) {
        draw_combined(&board, y);
        y += COMBINED_ROWS;
    }
    if (boxed)
        draw_edge(&board, y++, U"└─┴┘");
    const int steps = (int)filter->step_count;
    const int hidden = steps > end - y ? steps - (end - y - 1) : 0;
    if (hidden)
        region_text(board.region, 0, y++, text_of("↑ %d earlier steps", hidden).s, STYLE_ACCENT);
    for (int at = hidden; at < steps; at++)
        draw_step(&board, y++, &filter->steps[at]);
    pen->row = y;
}
