/* Plot: the chosen chart, and on a large terminal the next ones beside it. */
#include "views/charts.h"
#include "views/widgets.h"

#define TILE_WIDTH 58
#define TILE_HEIGHT 14
#define TILE_GAP 3
#define PRINTED_ROWS 19

static struct text heading(const struct app *app)
{
    return text_of("%s", charts[app->chart].title);
}

static void draw(struct region panel, const struct app *app)
{
    const struct textbook *textbook = &app->inputs.textbook;
    if (app->printing)
        panel = region_rows(panel, 0, PRINTED_ROWS);
    const int across = clamp_int(panel.width / TILE_WIDTH, 1, 3);
    const int down = clamp_int(panel.height / TILE_HEIGHT, 1, 2);
    const int tiles = min_int(across * down, CHART_COUNT);
    const int width = (panel.width + TILE_GAP) / across;
    const int upper_height = down > 1 ? (panel.height - 2) / 2 : panel.height;

    /* With a slot to spare, the chosen chart takes two. */
    const int spare = across * down - tiles;
    for (int tile = 0; tile < tiles; tile++) {
        const struct chart *chart = &charts[(app->chart + (unsigned)tile) % CHART_COUNT];
        const int slot = tile ? tile + spare : 0;
        struct region region = region_part(panel, slot % across * width, 0,
                                           (tile ? 1 : 1 + spare) * width - TILE_GAP, panel.height);
        region = slot < across ? region_rows(region, 0, upper_height)
                               : region_rows(region, upper_height + 1, panel.height);
        if (tile > 0) {
            region_text(region, 0, 0, chart->title, STYLE_STRONG);
            region = region_rows(region, 1, region.height);
        }
        chart->draw(region, textbook);
    }
}

static const struct binding bindings[] = { { .name = NULL } };

const struct view plot_view = {
    .name = "plot", .title = "Plot", .heading = heading, .draw = draw, .bindings = bindings
};
