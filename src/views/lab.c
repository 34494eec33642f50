/* Lab: a real filter as a grid of bits, or else a measurement at full size. */
#include "maths/classic.h"
#include "state/editing.h"
#include "state/experiment.h"
#include "views/demo.h"
#include "views/measurement.h"
#include "views/widgets.h"

#include <math.h>

#define STATS_WIDTH 31
#define STATS_ROWS 9
#define INDEX_WIDTH 5
#define PRINTED_ROWS 14

struct parts {
    struct region grid, stats, story;
};

static struct parts divide(struct region panel)
{
    const int story_rows = clamp_int(panel.height / 2, 2, panel.width < 70 ? 5 : 4);
    const int gap = panel.height >= 12;
    const struct region upper = region_rows(panel, 0, panel.height - story_rows - gap);
    const bool beside = panel.width >= 2 * STATS_WIDTH && upper.height >= STATS_ROWS;
    struct parts parts = { .story = region_rows(panel, upper.height + gap, story_rows) };
    if (beside) {
        parts.grid =
            region_part(upper, 0, 0, min_int(upper.width - STATS_WIDTH - 2, 130), upper.height);
        parts.stats = region_part(upper, parts.grid.width + 2, 0, STATS_WIDTH, upper.height);
    } else {
        parts.grid = region_rows(upper, 0, upper.height - 1);
        parts.stats = region_rows(upper, upper.height - 1, 1);
    }
    return parts;
}

/* Rows hold a multiple of ten bits, so that a position is easy to find. */
static int bits_across(struct region grid, int cell_width)
{
    return max_int(10, (grid.width - INDEX_WIDTH) / cell_width / 10 * 10);
}

static unsigned grid_room(struct region grid, int cell_width)
{
    return (unsigned)(bits_across(grid, cell_width) * max_int(grid.height, 1));
}

static void draw_bit(struct region grid, int x, int y, const struct demo *demo, unsigned position)
{
    static const struct cell marked[] = {
        [MARK_NEW] = { '+', STYLE_LIT_GOOD },      [MARK_SHARED] = { '=', STYLE_LIT_WARNING },
        [MARK_FOUND] = { '1', STYLE_LIT_GOOD },    [MARK_MISSING] = { '0', STYLE_LIT_ALARM },
        [MARK_CLEARED] = { 'x', STYLE_LIT_ALARM },
    };
    struct cell cell = marked[demo->marks[position]];
    if (demo->marks[position] == MARK_NONE)
        cell = (struct cell){ demo->filter.set[position] ? U'■' : U'·', STYLE_PLAIN };
    region_put(grid, x, y, cell.glyph, cell.style);
}

static void draw_grid(struct region grid, const struct demo *demo)
{
    const int bits = (int)demo->filter.shape.bits;
    /* A filter for exercises by hand has its number over every bit. */
    const bool numbered = bits <= 100 && (bits + 9) / 10 * 2 <= grid.height;
    const int cell_width = numbered ? 3 : (unsigned)bits <= grid_room(grid, 2) ? 2 : 1;
    const int across = numbered ? 10 : bits_across(grid, cell_width);
    for (int position = 0; position < bits; position++) {
        const int x = INDEX_WIDTH + position % across * cell_width;
        const int y = position / across;
        if (numbered)
            region_text(grid, x - 1, 2 * y, text_of("%2d", position).s, STYLE_QUIET);
        else if (position % across == 0)
            region_text(grid, 0, y, text_of("%4d", position).s, STYLE_QUIET);
        draw_bit(grid, x, numbered ? 2 * y + 1 : y, demo, (unsigned)position);
    }
}

static void write_stat(struct pen *pen, const char *label, struct text value)
{
    pen_label(pen, STYLE_ACCENT, label, 17);
    pen_line(pen, STYLE_PLAIN, "%s", value.s);
}

static void draw_stats(struct region region, const struct small_filter *filter)
{
    static const char *const answer_names[QUERY_OUTCOME_COUNT] = {
        "True positives", "False positives", "True negatives", "False negatives"
    };
    const struct small_filter_shape *shape = &filter->shape;
    const double fill = (double)small_filter_bits_set(filter) / shape->bits;
    const struct text rate =
        format_share(fill > 0 ? fmax(pow(fill, shape->hashes), RATE_FLOOR) : 0, 3);
    const struct text items = text_of("%u of %u", filter->items, shape->capacity);
    if (region.height < STATS_ROWS) {
        if (!region_text_whole(region, 0, 0,
                               sentence_of("Items %s, fill %s, fill^k %s", items.s,
                                           format_share(fill, 3).s, rate.s)
                                   .s,
                               STYLE_ACCENT))
            region_text_whole(region, 0, 0, sentence_of("Items %s, fill^k %s", items.s, rate.s).s,
                              STYLE_ACCENT);
        return;
    }
    struct pen pen = pen_on(region);
    write_stat(&pen, "Items", items);
    write_stat(&pen, "Fill", format_share(fill, 3));
    write_stat(&pen, "Predicted fill",
               format_share(classic_finite_fill(filter->items, shape->bits, shape->hashes), 3));
    write_stat(&pen, "Rate, fill^k", rate);
    pen_end(&pen);
    for (int answer = 0; answer < QUERY_OUTCOME_COUNT; answer++)
        write_stat(&pen, answer_names[answer], format_count(filter->answers[answer]));
}

static void write_story(struct pen *pen, const struct app *app)
{
    const struct small_filter_shape *shape = &demo_of(app)->filter.shape;
    const double bits_per_item = app->inputs.textbook.bits_per_item;
    if (demo_of(app)->story.s[0]) {
        pen_line(pen, STYLE_PLAIN, "%s", demo_of(app)->story.s);
        return;
    }
    if (!shape->scaled)
        pen_write(pen, STYLE_PLAIN, "Your filter, bit for bit.");
    else if (fabs((double)shape->bits / shape->capacity / bits_per_item - 1) < 0.05)
        pen_write(pen, STYLE_PLAIN,
                  "A scale model of your filter, with the same bits per item and k.");
    else
        pen_write(pen, STYLE_PLAIN, "A model with your k; your bits per item do not fit a grid.");
    pen_line(pen, STYLE_PLAIN,
             " Press " BOLD "w" PLAIN " to add a word and " BOLD "c" PLAIN " to check one, " BOLD
             "f" PLAIN " to fill the filter, " BOLD "x" PLAIN " to find a false positive, or " BOLD
             "e" PLAIN " to measure the rate at full size.");
}

static void write_detail(struct pen *pen, const struct app *app)
{
    if (app->experiment.shown)
        measurement_write(pen, app);
    else
        write_story(pen, app);
}

static void draw(struct region panel, const struct app *app)
{
    struct pen pen = pen_on(panel);
    if (!app->experiment.shown) {
        const struct parts parts = divide(panel);
        draw_grid(parts.grid, demo_of(app));
        draw_stats(parts.stats, &demo_of(app)->filter);
        pen = pen_on(parts.story);
    }
    write_detail(&pen, app);
    pen_mark_overflow(&pen, "Enter: more");
}

static struct text heading(const struct app *app)
{
    const struct small_filter_shape *shape = &demo_of(app)->filter.shape;
    if (app->experiment.shown)
        return text_of("Measurement");
    return text_of("%s: m = %u, k = %u", shape->scaled ? "Scale model" : "Full size", shape->bits,
                   shape->hashes);
}

static void sync_model(struct app *app)
{
    const struct region panel = { .width = app->panel_width, .height = app->panel_height };
    const struct region grid = divide(panel).grid;
    const struct textbook *textbook = &app->inputs.textbook;
    /* A model is kept to what is easy to follow, even where more would fit. */
    const unsigned room = grid_room(grid, 1);
    demo_fit(demo_of(app), textbook,
             textbook->bits <= room || room < 800 ? room : grid_room(grid, 2));
}

static void print(struct pen *sheet, struct app *app)
{
    app->panel_width = sheet->region.width;
    app->panel_height = PRINTED_ROWS;
    sync_model(app);
    demo_fill(demo_of(app));
    pen_line(sheet, STYLE_STRONG, "%s", heading(app).s);
    draw(region_rows(sheet->region, sheet->row, PRINTED_ROWS), app);
}

static void run_command(struct app *app, uint32_t key)
{
    static const struct prompt add = { "Add the word", demo_add, false };
    static const struct prompt check = { "Check the word", demo_check, false };
    static const struct prompt delete = { "Delete (Enter for the last)", demo_delete, false };
    experiment_stop(app);
    app->experiment.shown = false;
    if (key == 'w')
        editing_prompt(app, &add);
    else if (key == 'c')
        editing_prompt(app, &check);
    else if (key == 'd')
        editing_prompt(app, &delete);
    else if (key == 'b')
        demo_add_batch(demo_of(app));
    else if (key == 'f')
        demo_fill(demo_of(app));
    else if (key == 't')
        demo_test(demo_of(app));
    else if (key == 'x')
        demo_find_false_positive(app);
    else
        demo_reset(demo_of(app));
}

static void run_measure(struct app *app, uint32_t key)
{
    if (key == 'h')
        app->experiment.scheme = (app->experiment.scheme + 1) % HASH_SCHEME_COUNT;
    experiment_start(app);
}

static const struct binding bindings[] = {
    { { 'w' }, "w", "add a word", "w add", run_command },
    { { 'c' }, "c", "check a word", "c check", run_command },
    { { 'b' }, "b", "add a batch of sample words", "b batch", run_command },
    { { 'f' }, "f", "fill to capacity; again to overfill", "f fill", run_command },
    { { 'x' }, "x", "find a false positive", "x false+", run_command },
    { { 'd' }, "d", "delete a word by clearing its bits", "d delete", run_command },
    { { 'e' }, "e", "measure the rate at full size; Esc cancels", "e measure", run_measure },
    { { 'r' }, "r", "reset the filter", "r reset", run_command },
    { { 't' }, "t", "test 100 absent words, and all those added", "t test", run_command },
    { { 'h' },
      "h",
      "measure with the next hashing: ideal, double, 32bit",
      "h hashing",
      run_measure },
    { .name = NULL },
};

const struct view lab_view = { .name = "lab",
                               .title = "Lab",
                               .heading = heading,
                               .state_size = sizeof(struct demo),
                               .draw = draw,
                               .print = print,
                               .bindings = bindings,
                               .detail = write_detail,
                               .sync = sync_model };
