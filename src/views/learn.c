/* Learn: lessons to step through, or all of them as a handout. */
#include "state/editing.h"
#include "views/charts.h"
#include "views/lessons.h"
#include "views/widgets.h"

#define TEXT_BESIDE_CHART 38
#define CHART_FROM_WIDTH 76
#define CHART_ROWS 12
#define READABLE_WIDTH 90

static struct text title_of(int page)
{
    return text_of("%d/%d %s", page + 1, LESSON_COUNT, lessons[page].title);
}

/* Draws the page from row `top`, which may lie above the panel, and returns its height. */
static int draw_page(struct region panel, int top, const struct textbook *textbook, int page)
{
    const struct lesson *lesson = &lessons[page];
    const bool with_chart = lesson->chart != CHART_COUNT && panel.width >= CHART_FROM_WIDTH;
    struct pen pen = pen_on(
        region_part(panel, 0, 0, with_chart ? TEXT_BESIDE_CHART : READABLE_WIDTH, panel.height));
    pen.row = top;
    lesson->write(&pen, textbook);
    if (with_chart && panel.height > 0)
        charts[lesson->chart].draw(
            region_part(panel, TEXT_BESIDE_CHART + 1, top, READABLE_WIDTH, CHART_ROWS), textbook);
    pen.region.width = min_int(panel.width, READABLE_WIDTH);
    pen_mark_overflow(&pen, "Down: more");
    return max_int(pen.row - top, with_chart ? CHART_ROWS : 0);
}

static void draw(struct region panel, const struct app *app)
{
    const struct textbook *textbook = &app->inputs.textbook;
    if (!app->printing) {
        draw_page(panel, -app->scroll, textbook, app->selected[VIEW_LEARN]);
        return;
    }
    for (int page = 0, y = 1; page < LESSON_COUNT; page++) {
        draw_rule(region_rows(panel, y, 1), title_of(page).s);
        y += draw_page(panel, y + 2, textbook, page) + 3;
    }
}

static struct text heading(const struct app *app)
{
    return app->printing ? text_of("Bloom filters, with these figures")
                         : title_of(app->selected[VIEW_LEARN]);
}

/* A page that is longer than the panel scrolls to its end before it turns. */
static void move(struct app *app, int by)
{
    int *page = &app->selected[VIEW_LEARN];
    struct canvas unseen = { .ascii = app->ascii };
    const struct region panel = { .canvas = &unseen, .width = app->panel_width };
    const int hidden = draw_page(panel, 0, &app->inputs.textbook, *page) - app->panel_height;
    const int scroll = clamp_int(app->scroll + by * max_int(1, app->panel_height - 1), 0, hidden);
    if ((by == 1 || by == -1) && scroll != app->scroll) {
        app->scroll = scroll;
        return;
    }
    const int next = clamp_int(*page + (by > 0 ? 1 : -1), 0, LESSON_COUNT - 1);
    app->scroll = next == *page ? scroll : 0;
    *page = next;
}

static void load_example(struct app *app, uint32_t key)
{
    const struct request example = lesson_example((int)(key - FIRST_EXAMPLE_KEY));
    struct inputs
        inputs = { .values = {
                       [FIELD_ITEMS] = value_of_count(example.items),
                       [FIELD_RATE] = { .real = example.target, .given = example.target > 0 },
                       [FIELD_MEMORY] = { .count = example.bits, .given = example.bits > 0 },
                       [FIELD_HASHES] = { .count = example.hashes, .given = example.hashes > 0 },
                   } };
    struct sentence problem;
    if (app->selected[VIEW_LEARN] != EXAMPLES_LESSON || !inputs_start(&inputs, &problem))
        return;
    for (int id = MAIN_FIELD_COUNT; id < FIELD_COUNT; id++)
        inputs.values[id] = app->inputs.values[id];
    app->inputs = inputs;
    app_say(app, sentence_of("Loaded example %c into the fields.", (char)key));
}

static const struct binding bindings[] = {
    { { 'w', 'x', 'y', 'z' },
      "w x y z",
      "on the page of worked examples, load one into the fields",
      NULL,
      load_example },
    { .name = NULL },
};

const struct view learn_view = { .name = "learn",
                                 .title = "Learn",
                                 .heading = heading,
                                 .draw = draw,
                                 .bindings = bindings,
                                 .rows = LESSON_COUNT,
                                 .move_verb = "page",
                                 .move = move };
