/* Plot: the chosen chart, and on a large terminal the next ones beside it. */
#include "views/plot/charts.h"
#include "views/plot/ladder_table.h"
#include "views/widgets.h"
#include "wording/likely_hashes.h"

#define TILE_WIDTH 58
#define TILE_HEIGHT 14
#define TILE_GAP 3
#define PRINTED_ROWS 17

enum chart_id plot_chart(const struct app *app)
{
    return *(const enum chart_id *)app->view_states[VIEW_PLOT];
}

void plot_choose_chart(struct app *app, enum chart_id chart)
{
    *(enum chart_id *)app->view_states[VIEW_PLOT] = chart;
}

static enum chart_id chart_after(enum chart_id chart, const struct answer *answer)
{
    do
        chart = (chart + 1) % CHART_COUNT;
    while (!chart_applies(chart, answer));
    return chart;
}

/* The chosen chart gives way to the next while it has nothing to say. */
static enum chart_id shown_chart(const struct app *app)
{
    return chart_after(plot_chart(app) + CHART_COUNT - 1, &app->inputs.answer);
}

/* Of those before `end`. */
static int charts_that_apply(enum chart_id end, const struct answer *answer)
{
    int count = 0;
    for (enum chart_id chart = 0; chart < end; chart++)
        count += chart_applies(chart, answer);
    return count;
}

void plot_next_chart(struct app *app)
{
    plot_choose_chart(app, chart_after(shown_chart(app), &app->inputs.answer));
}

static struct text heading(const struct app *app)
{
    const struct answer *answer = &app->inputs.answer;
    if (answer->hashes_source == HASHES_UNKNOWN)
        return text_of("The rate at each likely k");
    const enum chart_id chart = shown_chart(app);
    if (chart != plot_chart(app))
        return text_of("%s (no %s chart for this filter)", chart_title(chart, answer),
                       chart_names[plot_chart(app)]);
    return text_of("%s, %d of %d", chart_title(chart, answer), charts_that_apply(chart, answer) + 1,
                   charts_that_apply(CHART_COUNT, answer));
}

static void draw(struct region panel, const struct app *app)
{
    const struct answer *answer = &app->inputs.answer;
    if (answer->hashes_source == HASHES_UNKNOWN) {
        struct pen pen = pen_on(panel);
        likely_hashes_write(&pen, answer);
        return;
    }
    const int across = app->zoomed ? 1 : clamp_int(panel.width / TILE_WIDTH, 1, 3);
    const int down = app->zoomed ? 1 : clamp_int(panel.height / TILE_HEIGHT, 1, 2);
    const int tiles = min_int(across * down, charts_that_apply(CHART_COUNT, answer));
    const int upper = down > 1 ? max_int(tiles / 2, 1) : tiles;
    const int upper_height = upper < tiles ? (panel.height - 2) / 2 : panel.height;

    enum chart_id chart = shown_chart(app);
    for (int tile = 0; tile < tiles; tile++, chart = chart_after(chart, answer)) {
        const bool is_upper = tile < upper;
        const int width = (panel.width + TILE_GAP) / (is_upper ? upper : tiles - upper);
        struct region region =
            is_upper ? region_part(panel, tile * width, 0, width - TILE_GAP, upper_height)
                     : region_part(panel, (tile - upper) * width, upper_height + 1,
                                   width - TILE_GAP, panel.height);
        if (tile > 0) {
            draw_rule(region_rows(region, 0, 1), chart_title(chart, answer));
            region = region_rows(region, 1, region.height);
        }
        chart_draw(chart, region, answer, app_pinned(app));
    }
}

static void print(struct pen *sheet, struct app *app)
{
    const struct answer *answer = &app->inputs.answer;
    const enum chart_id chart = shown_chart(app);
    const bool has_chart = answer->hashes_source != HASHES_UNKNOWN;
    pen_line(sheet, STYLE_STRONG, "%s",
             has_chart && chart == plot_chart(app) ? chart_title(chart, answer) : heading(app).s);
    if (has_chart)
        chart_draw(chart, region_rows(sheet->region, sheet->row, PRINTED_ROWS), answer,
                   app_pinned(app));
    else
        likely_hashes_write(sheet, answer);
}

static void put_json(json_object *root, const struct app *app, bool is_open)
{
    (void)is_open;
    if (plot_chart(app) == CHART_LADDER)
        ladder_put_json(put_list(root, "ladder"), &app->inputs.answer);
}

static void write_options(const struct app *app, FILE *out)
{
    if (plot_chart(app) != CHART_MEMORY)
        fprintf(out, " --chart %s", chart_names[plot_chart(app)]);
}

static const struct binding bindings[] = { { .name = NULL } };

const struct view plot_view = { .name = "plot",
                                .title = "Plot",
                                .state_size = sizeof(enum chart_id),
                                .heading = heading,
                                .draw = draw,
                                .print = print,
                                .put_json = put_json,
                                .bindings = bindings,
                                .shows_answer = true,
                                .write_options = write_options };
