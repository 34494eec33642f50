/* Learn: lessons to step through, or all of them as a handout. */
#include "state/editing.h"
#include "systems/list.h"
#include "views/charts.h"
#include "views/lessons.h"
#include "views/widgets.h"

#include <stdlib.h>

#define TEXT_BESIDE_CHART 38
#define CHART_FROM_WIDTH 76
#define CHART_ROWS 12
#define READABLE_WIDTH 90

struct learn {
    int page, scroll;
};

static struct learn *state_of(const struct app *app)
{
    return app->view_states[VIEW_LEARN];
}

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
    if (with_chart && panel.height > 0) {
        const struct question question = { .system = &ideal_system,
                                           .items = textbook->items,
                                           .size.bits = textbook->bits,
                                           .hashes = textbook->hashes };
        const struct answer answer = answer_to(&question);
        chart_draw(lesson->chart,
                   region_part(panel, TEXT_BESIDE_CHART + 1, top, READABLE_WIDTH, CHART_ROWS),
                   &answer, NULL);
    }
    pen.region.width = min_int(panel.width, READABLE_WIDTH);
    pen_mark_overflow(&pen, "Down: more");
    return max_int(pen.row - top, with_chart ? CHART_ROWS : 0);
}

static void draw(struct region panel, const struct app *app)
{
    draw_page(panel, -state_of(app)->scroll, &app->inputs.textbook, state_of(app)->page);
}

static void print(struct pen *sheet, struct app *app)
{
    pen_line(sheet, STYLE_STRONG, "Bloom filters, with these figures");
    for (int page = 0, y = sheet->row + 1; page < LESSON_COUNT; page++) {
        draw_rule(region_rows(sheet->region, y, 1), title_of(page).s);
        y += draw_page(sheet->region, y + 2, &app->inputs.textbook, page) + 3;
    }
}

static struct text heading(const struct app *app)
{
    return title_of(state_of(app)->page);
}

/* A page that is longer than the panel scrolls to its end before it turns. */
static bool move(struct app *app, int by)
{
    int *page = &state_of(app)->page;
    struct canvas unseen = { .ascii = app->ascii };
    const struct region panel = { .canvas = &unseen, .width = app->panel_width };
    const int hidden = draw_page(panel, 0, &app->inputs.textbook, *page) - app->panel_height;
    const int scroll = clamp_int(
        state_of(app)->scroll + (by > 0 ? 1 : -1) * max_int(1, app->panel_height - 1), 0, hidden);
    if ((by == 1 || by == -1) && scroll != state_of(app)->scroll) {
        state_of(app)->scroll = scroll;
        return true;
    }
    const int next = clamp_int(*page + (abs(by) == ROWS_TO_THE_END ? by
                                        : by > 0                   ? 1
                                                                   : -1),
                               0, LESSON_COUNT - 1);
    state_of(app)->scroll = next == *page ? scroll : 0;
    return move_within(page, next - *page, LESSON_COUNT);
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
    if (state_of(app)->page != EXAMPLES_LESSON || !inputs_start(&inputs, &problem))
        return;
    app->inputs = inputs;
    app_say(app, sentence_of("Loaded example %c into the fields.", (char)key));
}

static const struct binding bindings[] = {
    { { 'e', 'f', 'g', 'h' },
      "e f g h",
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
                                 .state_size = sizeof(struct learn),
                                 .print = print,
                                 .move_verb = "page",
                                 .move = move };
