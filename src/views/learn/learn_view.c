/* Learn: lessons to step through, or all of them as a handout. */
#include "views/learn/learn_view.h"

#include "answer/textbook_figures.h"
#include "maths/classic.h"
#include "state/editing.h"
#include "systems/list.h"
#include "views/learn/pages.h"
#include "views/plot/charts.h"
#include "views/widgets.h"

#include <stdlib.h>

#define TEXT_WIDTH 78
#define NARROW_TEXT_WIDTH 40 /* of the page that always has its chart beside it */
#define LEAST_CHART_WIDTH 36
#define LEAST_CHART_ROWS 9
#define USUAL_CHART_ROWS 13

struct learn {
    int page, scroll;
    bool page_asked;
};

static struct learn *state_of(const struct app *app)
{
    return app->view_states[VIEW_LEARN];
}

static struct text title_of(int page)
{
    return text_of("%d/%d %s", page + 1, LESSON_COUNT, lessons[page].title);
}

/* The chart that goes with each page, where there is room for one. */
static const enum chart_id page_charts[LESSON_COUNT] = {
    CHART_LOAD,   CHART_BUDGET, CHART_LOAD, CHART_HASHES, CHART_MEMORY, CHART_HASHES, CHART_HASHES,
    CHART_BUDGET, CHART_HASHES, CHART_LOAD, CHART_BUDGET, CHART_MEMORY, CHART_BUDGET,
};

static void draw_chart(struct region region, enum chart_id chart, const struct textbook *textbook)
{
    const struct question question = { .system = &ideal_system,
                                       .items = textbook->items,
                                       .size.bits = textbook->bits,
                                       .hashes = textbook->hashes == classic_auto_hashes(
                                                                         (double)textbook->items,
                                                                         (double)textbook->bits)
                                                     ? 0
                                                     : textbook->hashes };
    const struct answer answer = answer_to(&question);
    const int titled = region.height > LEAST_CHART_ROWS && region.width > TEXT_WIDTH / 2;
    if (titled)
        draw_rule(region_rows(region, 0, 1), chart_title(chart, &answer));
    chart_draw(chart, region_rows(region, titled, region.height), &answer, NULL);
}

/* Draws the page from row `top`, which may lie above the panel, and returns its text's height. */
static int draw_page(struct region panel, int top, const struct textbook *textbook, int page)
{
    const bool squeezed = page == BEST_HASHES_LESSON &&
                          panel.width < TEXT_WIDTH + LEAST_CHART_WIDTH &&
                          panel.width >= NARROW_TEXT_WIDTH + LEAST_CHART_WIDTH;
    const int width = squeezed ? NARROW_TEXT_WIDTH : min_int(panel.width, TEXT_WIDTH);
    struct pen pen = pen_on(region_part(panel, 0, 0, width, panel.height));
    pen.row = top;
    lessons[page].write(&pen, textbook);
    pen_mark_overflow(&pen, "Down: more");

    /* The chart takes the larger of the spaces beside the text and below it. */
    const int gap = squeezed ? 1 : 3;
    const struct region beside = region_part(panel, width + gap, 0, panel.width, panel.height);
    const struct region below =
        region_rows(panel, max_int(pen.row, USUAL_CHART_ROWS) + 1, panel.height);
    const bool fits_beside = beside.width >= LEAST_CHART_WIDTH && beside.height >= LEAST_CHART_ROWS;
    if (below.height >= LEAST_CHART_ROWS &&
        (!fits_beside || below.width * below.height >= beside.width * beside.height)) {
        draw_chart(below, page_charts[page], textbook);
        if (fits_beside)
            draw_chart(region_rows(beside, 0, below.y - panel.y - 1),
                       page_charts[page] == CHART_HASHES ? CHART_LOAD : CHART_HASHES, textbook);
    } else if (fits_beside) {
        draw_chart(beside, page_charts[page], textbook);
    }
    return pen.row - top;
}

static void draw(struct region panel, const struct app *app)
{
    const struct textbook textbook = textbook_for(&app->inputs.answer);
    draw_page(panel, -state_of(app)->scroll, &textbook, state_of(app)->page);
}

static void print(struct pen *sheet, struct app *app)
{
    const struct textbook textbook = textbook_for(&app->inputs.answer);
    for (int page = 0; page < LESSON_COUNT; page++) {
        if (state_of(app)->page_asked && page != state_of(app)->page)
            continue;
        draw_rule(region_rows(sheet->region, sheet->row, 1), title_of(page).s);
        sheet->row += 2;
        lessons[page].write(sheet, &textbook);
        pen_end(sheet);
        if (page == BEST_HASHES_LESSON) {
            draw_chart(region_rows(sheet->region, sheet->row, USUAL_CHART_ROWS), page_charts[page],
                       &textbook);
            sheet->row += USUAL_CHART_ROWS + 1;
        }
    }
}

void learn_open_page(struct app *app, int page)
{
    *state_of(app) = (struct learn){ .page = page - 1, .page_asked = true };
}

static void write_options(const struct app *app, FILE *out)
{
    if (state_of(app)->page > 0)
        fprintf(out, " --page %d", state_of(app)->page + 1);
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
    const struct textbook textbook = textbook_for(&app->inputs.answer);
    const int hidden = draw_page(panel, 0, &textbook, *page) - app->panel_height;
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
    const struct example example = lesson_example((int)(key - FIRST_EXAMPLE_KEY));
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
                                 .move = move,
                                 .write_options = write_options };
