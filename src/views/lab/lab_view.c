/* Lab: a real filter to watch, or else a measurement at full size. */
#include "answer/textbook_figures.h"
#include "maths/classic.h"
#include "views/lab/board.h"
#include "views/lab/exercise.h"
#include "views/lab/experiment.h"
#include "views/lab/grid.h"
#include "views/lab/lab_json.h"
#include "views/lab/lab_keys.h"
#include "views/lab/measurement.h"
#include "views/lab/story.h"

#include <math.h>
#include <string.h>

#define STATS_WIDTH 31
#define STATS_ROWS 9
#define WIDEST_GRID 130
#define READABLE_WIDTH 110
#define EASY_MODEL_CELLS 800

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
    return format_share(classic_rate_from_fill(fill_of(filter), filter->shape.hashes), 3);
}

/* Given positions or cells make it a filter that the results do not describe. */
static bool is_by_hand(const struct app *app)
{
    const struct small_filter *filter = &exercise_of(app)->filter;
    return small_filter_is_given(filter) && !filter->shape.scaled;
}

/* The answers to the last test while that stands, or else to the queries among the steps. */
static unsigned tally(const struct exercise *exercise, enum query_outcome outcome)
{
    const struct small_filter *filter = &exercise->filter;
    static const unsigned untested[QUERY_OUTCOME_COUNT];
    if (memcmp(exercise->tested, untested, sizeof untested) != 0)
        return exercise->tested[outcome];
    unsigned count = 0;
    for (const struct step *step = filter->steps; step < filter->steps + filter->step_count; step++)
        count += step->action == ACTION_QUERY && !step->failed && step->outcome == outcome;
    return count;
}

static void write_lead(struct pen *pen, const struct exercise *exercise)
{
    const struct small_filter *filter = &exercise->filter;
    const unsigned passed = tally(exercise, FALSE_POSITIVE);
    const unsigned absent = passed + tally(exercise, TRUE_NEGATIVE);
    struct sentence lead =
        sentence_of(BOLD "%u of %u" PLAIN " %s set%s (%s).", small_filter_cells_set(filter),
                    filter->shape.bits, filter->counting ? "counters" : "bits",
                    filter->other_steps ? " in A" : "", format_share(fill_of(filter), 3).s);
    if (absent && !tally(exercise, TRUTH_UNKNOWN))
        sentence_add(&lead, " False positives: " BOLD "%s of %s" PLAIN " absent-key quer%s (%s).",
                     format_count(passed).s, format_count(absent).s, absent == 1 ? "y" : "ies",
                     format_share((double)passed / absent, 3).s);
    if (passed && small_filter_given_hashes(filter))
        sentence_add(&lead, " Only random hashes would give fill^k, which is %s.",
                     rate_of(filter).s);
    pen_line(pen, STYLE_PLAIN, "%s", lead.s);
}

static void write_stat(struct pen *pen, const char *label, struct text value)
{
    pen_label(pen, STYLE_ACCENT, label, 17);
    pen_line(pen, STYLE_PLAIN, "%s", value.s);
}

static void write_stats(struct pen *pen, const struct exercise *exercise)
{
    static const char *const answer_names[QUERY_OUTCOME_COUNT] = {
        "True positives", "False positives", "True negatives", "False negatives", "Truth unknown"
    };
    const struct small_filter *filter = &exercise->filter;
    const struct small_filter_shape *shape = &filter->shape;
    const bool is_given = small_filter_is_given(filter);
    write_stat(pen, is_given ? "Keys held" : "Items",
               is_given ? format_count(filter->items)
                        : text_of("%u of %u", filter->items, shape->capacity));
    write_stat(pen, "Fill", format_share(fill_of(filter), 3));
    if (!is_given)
        write_stat(pen, "Predicted fill",
                   format_share(classic_finite_fill(filter->items, shape->bits, shape->hashes), 3));
    write_stat(pen, "Rate, fill^k", rate_of(filter));
    pen_end(pen);
    for (enum query_outcome outcome = 0; outcome < QUERY_OUTCOME_COUNT; outcome++) {
        if (outcome != TRUTH_UNKNOWN || filter->start.count)
            write_stat(pen, answer_names[outcome], format_count(tally(exercise, outcome)));
    }
}

static void draw_stats(struct region region, const struct exercise *exercise)
{
    const struct small_filter *filter = &exercise->filter;
    struct pen pen = pen_on(region);
    if (region.height >= STATS_ROWS)
        write_stats(&pen, exercise);
    else if (!small_filter_is_given(filter) || filter->shape.scaled)
        pen_line(&pen, STYLE_ACCENT, "Items %u of %u, fill^k %s", filter->items,
                 filter->shape.capacity, rate_of(filter).s);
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
    if (filter->start.count && !small_filter_given_hashes(filter))
        pen_line(pen, STYLE_WARNING,
                 "No --hash-fn or --positions is given, so XXH3 places the keys.");
    if (filter->function_count && filter->functions[0].index) {
        pen_line(pen, STYLE_PLAIN, "%s, for i from 1 to %u",
                 hash_function_text(filter->functions).s, filter->function_count);
        return;
    }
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
    } else if (filter->step_count) {
        story_write_latest(pen, filter, true);
    } else if (small_filter_is_given(filter)) {
        write_functions(pen, filter);
        pen_line(pen, STYLE_PLAIN,
                 "Press " BOLD "w" PLAIN " to add keys, and " BOLD "c" PLAIN " to query them.");
    } else {
        pen_line(pen, STYLE_PLAIN,
                 "%s Press " BOLD "w" PLAIN " to add keys and " BOLD "c" PLAIN
                 " to query them, " BOLD "f" PLAIN " to fill the filter, and " BOLD "x" PLAIN
                 " to find a false positive.%s",
                 scale_remark(app),
                 experiment_is_possible(app) ? " Press " BOLD "e" PLAIN
                                               " to measure the rate at full size."
                                             : "");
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
    if (is_by_hand(app)) {
        struct pen lead = pen_on(panel);
        write_lead(&lead, exercise);
        panel = region_rows(panel, lead.row + (panel.height >= 12), panel.height);
    }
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
    struct pen board = pen_on(panel);
    board_write(&board, filter, room);
    const struct region below = region_rows(panel, board.row + (panel.height >= 12), panel.height);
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

static struct text filter_title(const struct app *app)
{
    const struct small_filter *filter = &exercise_of(app)->filter;
    return text_of("%s: m = %u, k = %u%s",
                   filter->shape.scaled ? "Scale model"
                   : is_by_hand(app)    ? "By hand"
                                        : "Full size",
                   filter->shape.bits, filter->shape.hashes, filter->counting ? ", counting" : "");
}

static struct text heading(const struct app *app)
{
    return app->experiment.shown ? text_of("Measurement") : filter_title(app);
}

static bool offers(const struct app *app, uint32_t key)
{
    return key == 'e' || key == 'h' ? experiment_is_possible(app) : !lab_lacks_samples(app, key);
}

static void sync_model(struct app *app)
{
    const struct region panel = { .width = app->panel_width, .height = app->panel_height };
    const struct region grid = divide(panel).grid;
    /* A model is kept to what is easy to follow, even where more would fit. */
    const unsigned room = grid_room(grid, 1);
    lab_hold_shape(app);
    exercise_fit(app, room, room < EASY_MODEL_CELLS ? room : grid_room(grid, 2));
}

static bool print_lead(struct pen *sheet, const struct app *app, bool with_view)
{
    if (!is_by_hand(app))
        return false;
    pen_line(sheet, STYLE_STRONG, "%s", filter_title(app).s);
    write_lead(sheet, exercise_of(app));
    if (!with_view)
        write_functions(sheet, &exercise_of(app)->filter);
    return !app->is_pinned; /* a comparison is between results */
}

/* A worked solution; with no steps to work, the filter at its capacity. */
static void print(struct pen *sheet, struct app *app)
{
    struct exercise *exercise = exercise_of(app);
    const struct small_filter *filter = &exercise->filter;
    const bool worked = exercise_is_set(exercise);
    exercise_fit(app, MOST_CELLS, PRINTED_MODEL_CELLS);
    if (app->experiment.shown) {
        pen_line(sheet, STYLE_STRONG, "%s", heading(app).s);
        measurement_write(sheet, app);
        if (!worked)
            return;
        pen_end(sheet);
    }
    if (!is_by_hand(app))
        pen_line(sheet, STYLE_STRONG, "%s", filter_title(app).s);
    if (filter->shape.scaled)
        pen_line(sheet, STYLE_PLAIN, "%s", scale_remark(app));
    if (!worked)
        exercise_fill(exercise);
    write_stats(sheet, exercise);
    pen_end(sheet);
    write_functions(sheet, filter);
    sheet->row += filter->function_count > 0;
    board_write(sheet, filter, BOARD_IN_FULL);
    pen_end(sheet);
    if (worked)
        story_write_all(sheet, filter);
    else
        exercise_reset(exercise);
    if (filter->other_steps) {
        pen_end(sheet);
        story_write_combined(sheet, filter);
    }
}

const struct view lab_view = { .name = "lab",
                               .title = "Lab",
                               .heading = heading,
                               .state_size = sizeof(struct exercise),
                               .draw = draw,
                               .print = print,
                               .print_lead = print_lead,
                               .stands_alone = is_by_hand,
                               .offers = offers,
                               .put_json = lab_put_json,
                               .bindings = lab_bindings,
                               .detail = write_detail,
                               .sync = sync_model,
                               .write_options = exercise_write_options };
