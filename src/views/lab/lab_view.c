/* Lab: a real filter to watch, or else a measurement at full size. */
#include "answer/textbook_figures.h"
#include "maths/classic.h"
#include "views/lab/board.h"
#include "views/lab/exercise.h"
#include "views/lab/grid.h"
#include "views/lab/lab_json.h"
#include "views/lab/lab_keys.h"
#include "views/lab/measurement.h"
#include "views/lab/story.h"

#include <math.h>

#define STATS_WIDTH 31
#define STATS_ROWS 9
#define WIDEST_GRID 130
#define READABLE_WIDTH 110
#define EASY_MODEL_CELLS 800
#define PRINTED_MODEL_CELLS 400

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
        parts.grid = region_part(upper, 0, 0, min_int(upper.width - STATS_WIDTH - 2, WIDEST_GRID),
                                 upper.height);
        parts.stats = region_part(upper, parts.grid.width + 2, 0, STATS_WIDTH, upper.height);
    } else {
        parts.grid = region_rows(upper, 0, upper.height - 1);
        parts.stats = region_rows(upper, upper.height - 1, 1);
    }
    return parts;
}

static double fill_of(const struct small_filter *filter)
{
    return (double)small_filter_cells_set(filter) / filter->shape.bits;
}

static struct text rate_of(const struct small_filter *filter)
{
    const double fill = fill_of(filter);
    return format_share(classic_rate_from_fill(fill, filter->shape.hashes), 3);
}

static void write_stat(struct pen *pen, const char *label, struct text value)
{
    pen_label(pen, STYLE_ACCENT, label, 17);
    pen_line(pen, STYLE_PLAIN, "%s", value.s);
}

static void write_stats(struct pen *pen, const struct exercise *exercise)
{
    static const char *const answer_names[QUERY_OUTCOME_COUNT] = {
        "True positives", "False positives", "True negatives", "False negatives"
    };
    const struct small_filter *filter = &exercise->filter;
    const struct small_filter_shape *shape = &filter->shape;
    write_stat(pen, "Items", text_of("%u of %u", filter->items, shape->capacity));
    write_stat(pen, "Fill", format_share(fill_of(filter), 3));
    write_stat(pen, "Predicted fill",
               format_share(classic_finite_fill(filter->items, shape->bits, shape->hashes), 3));
    write_stat(pen, "Rate, fill^k", rate_of(filter));
    pen_end(pen);
    for (enum query_outcome outcome = 0; outcome < QUERY_OUTCOME_COUNT; outcome++) {
        unsigned count = exercise->unrecorded[outcome];
        for (unsigned at = 0; at < filter->step_count; at++)
            count +=
                filter->steps[at].action == ACTION_QUERY && filter->steps[at].outcome == outcome;
        write_stat(pen, answer_names[outcome], format_count(count));
    }
}

static void draw_stats(struct region region, const struct exercise *exercise)
{
    const struct small_filter *filter = &exercise->filter;
    struct pen pen = pen_on(region);
    if (region.height >= STATS_ROWS)
        write_stats(&pen, exercise);
    else
        region_text_whole(region, 0, 0,
                          text_of("Items %u of %u, fill^k %.20s", filter->items,
                                  filter->shape.capacity, rate_of(filter).s)
                              .s,
                          STYLE_ACCENT);
}

static const char *scale_remark(const struct app *app)
{
    const struct small_filter_shape *shape = &exercise_of(app)->filter.shape;
    const double bits_per_item = (double)shape->bits / shape->capacity;
    return !shape->scaled ? "Your filter, cell for cell."
           : fabs(bits_per_item / textbook_for(&app->inputs.answer).bits_per_item - 1) < 0.05
               ? "A scale model of your filter, with the same bits per item and k."
               : "A model with your k; your bits per item do not fit a grid.";
}

static void write_functions(struct pen *pen, const struct small_filter *filter)
{
    for (unsigned i = 0; i < filter->function_count; i++) {
        pen_label(pen, STYLE_ACCENT, text_of("h%u", i + 1).s, 4);
        pen_line(pen, STYLE_PLAIN, "%s", hash_function_text(&filter->functions[i]).s);
    }
}

static void write_story(struct pen *pen, const struct app *app)
{
    const struct exercise *exercise = exercise_of(app);
    const struct small_filter *filter = &exercise->filter;
    if (exercise->remark.s[0]) {
        pen_line(pen, STYLE_PLAIN, "%s", exercise->remark.s);
    } else if (filter->step_count && filter->steps[filter->step_count - 1].action == ACTION_OTHER) {
        story_write_combined(pen, filter);
    } else if (filter->step_count) {
        story_write_step(pen, filter, filter->step_count - 1);
    } else if (filter->function_count) {
        write_functions(pen, filter);
    } else {
        pen_line(pen, STYLE_PLAIN,
                 "%s Press " BOLD "w" PLAIN " to add keys and " BOLD "c" PLAIN
                 " to query them, " BOLD "f" PLAIN " to fill the filter, " BOLD "x" PLAIN
                 " to find a false positive, or " BOLD "e" PLAIN
                 " to measure the rate at full size.",
                 scale_remark(app));
    }
}

static void write_detail(struct pen *pen, const struct app *app)
{
    if (app->experiment.shown)
        measurement_write(pen, app);
    else
        write_story(pen, app);
}

/* A prompt stays open while its keys take effect, so it must not cover them. */
static int prompt_rows(const struct app *app)
{
    return app->edit.active && app->edit.prompt;
}

/* Returns the room for the story, which follows the board, or else has its place below the grid. */
static struct region draw_filter(struct region panel, const struct app *app)
{
    const struct exercise *exercise = exercise_of(app);
    const struct small_filter *filter = &exercise->filter;
    struct pen pen = pen_measuring(panel.canvas, min_int(panel.width, READABLE_WIDTH));
    write_story(&pen, app);
    const int room =
        panel.height - prompt_rows(app) - min_int(pen.row + (panel.height >= 12), panel.height / 2);
    if (!board_fits((struct dimensions){ panel.width, room }, filter)) {
        const struct parts parts = divide(panel);
        const int spill = pen.row + prompt_rows(app) > parts.story.height && panel.height >= 12;
        grid_draw(parts.grid, filter, true);
        draw_stats(parts.stats, exercise);
        return region_rows(panel, parts.story.y - panel.y - spill, panel.height);
    }
    const int height = min_int(room, board_height(panel.width, filter));
    board_draw(region_rows(panel, 0, height), filter);
    const struct region below = region_rows(panel, height + (panel.height >= 12), panel.height);
    if (below.height > pen.row + STATS_ROWS)
        draw_stats(region_rows(below, pen.row + 1, STATS_ROWS), exercise);
    return below;
}

static void draw(struct region panel, const struct app *app)
{
    const struct region text = app->experiment.shown ? panel : draw_filter(panel, app);
    struct pen pen =
        pen_on(region_part(text, 0, 0, READABLE_WIDTH, text.height - prompt_rows(app)));
    write_detail(&pen, app);
    pen_mark_overflow(&pen, app->edit.active ? "…" : "Enter: more");
}

static struct text heading(const struct app *app)
{
    const struct small_filter *filter = &exercise_of(app)->filter;
    if (app->experiment.shown)
        return text_of("Measurement");
    return text_of("%s: m = %u, k = %u%s", filter->shape.scaled ? "Scale model" : "Full size",
                   filter->shape.bits, filter->shape.hashes, filter->counting ? ", counting" : "");
}

static void sync_model(struct app *app)
{
    const struct region panel = { .width = app->panel_width, .height = app->panel_height };
    const struct region grid = divide(panel).grid;
    /* A model is kept to what is easy to follow, even where more would fit. */
    const unsigned room = grid_room(grid, 1);
    lab_hold_hashes(app);
    exercise_fit(app, room, room < EASY_MODEL_CELLS ? room : grid_room(grid, 2));
}

static void print_picture(struct pen *sheet, const struct small_filter *filter)
{
    const int width = sheet->region.width;
    const bool on_board = board_fits((struct dimensions){ width, MOST_STEPS }, filter);
    const int height = on_board ? board_height(width, filter) : grid_height(width, filter);
    const struct region region = region_rows(sheet->region, sheet->row, height);
    if (on_board)
        board_draw(region, filter);
    else
        grid_draw(region, filter, false);
    sheet->row += height + 1;
}

/* A worked solution; with no steps to work, the filter at its capacity. */
static void print(struct pen *sheet, struct app *app)
{
    struct exercise *exercise = exercise_of(app);
    const struct small_filter *filter = &exercise->filter;
    exercise_fit(app, MOST_CELLS, PRINTED_MODEL_CELLS);
    pen_line(sheet, STYLE_STRONG, "%s", heading(app).s);
    const bool worked = exercise_is_set(exercise);
    if (app->experiment.shown) {
        measurement_write(sheet, app);
        if (!worked)
            return;
    }
    if (filter->shape.scaled)
        pen_line(sheet, STYLE_PLAIN, "%s", scale_remark(app));
    write_functions(sheet, filter);
    pen_end(sheet);
    if (!worked)
        exercise_fill(exercise);
    print_picture(sheet, filter);
    for (unsigned at = 0; worked && at < filter->step_count; at++) {
        pen_label(sheet, STYLE_PLAIN, text_of("%u.", at + 1).s, filter->step_count < 100 ? 4 : 6);
        story_write_step(sheet, filter, at);
    }
    sheet->row += worked && filter->step_count;
    if (filter->other_steps) {
        story_write_combined(sheet, filter);
        pen_end(sheet);
    }
    write_stats(sheet, exercise);
    if (!worked)
        exercise_reset(exercise);
}

const struct view lab_view = { .name = "lab",
                               .title = "Lab",
                               .heading = heading,
                               .state_size = sizeof(struct exercise),
                               .draw = draw,
                               .print = print,
                               .put_json = lab_put_json,
                               .bindings = lab_bindings,
                               .detail = write_detail,
                               .sync = sync_model,
                               .write_options = exercise_write_options };
