/* Learn: a course to step through and questions to answer, or either as a handout. */
#include "views/learn/learn_view.h"

#include "answer/textbook_figures.h"
#include "maths/classic.h"
#include "state/editing.h"
#include "systems/list.h"
#include "text/names.h"
#include "views/lab/experiment.h"
#include "views/learn/practice.h"
#include "views/learn/scenes.h"
#include "views/plot/charts.h"
#include "views/widgets.h"

#include <limits.h>
#include <stdlib.h>

#define TEXT_WIDTH 78
#define LEAST_TEXT_WIDTH 34 /* beside a chart */
#define CHART_GAP 5
#define LEAST_CHART_WIDTH 36
#define LEAST_CHART_ROWS 9
#define PRINTED_CHART_ROWS 13
#define USUAL_QUESTIONS 6

struct learn {
    int page, scroll;
    int reveals[LESSON_COUNT];
    bool page_asked;
    bool improvised; /* the user's own keys are in the scene */
    struct practice practice;
    struct exercise exercise; /* of the scene or the question at hand */
};

static struct learn *state_of(const struct app *app)
{
    return app->view_states[VIEW_LEARN];
}

/* During practice it is one with nothing in it. */
static const struct lesson *lesson_shown(const struct app *app)
{
    static const struct lesson none;
    return state_of(app)->practice.count ? &none : &lessons[state_of(app)->page];
}

static struct text title_of(int page)
{
    return text_of("%d/%d %s", page + 1, LESSON_COUNT, lessons[page].title);
}

static bool works_on_inputs(const struct app *app)
{
    return lesson_shown(app)->follows_inputs && lesson_shown(app)->write != write_examples;
}

static struct text heading(const struct app *app)
{
    const struct learn *learn = state_of(app);
    if (works_on_inputs(app) && !answer_is_textbook(&app->inputs.answer))
        return text_of("%.32s (an ideal filter, not the one above)", title_of(learn->page).s);
    return learn->practice.count ? practice_heading(&learn->practice) : title_of(learn->page);
}

static void draw_chart(struct region region, const struct textbook *textbook)
{
    const unsigned usual = classic_auto_hashes((double)textbook->items, (double)textbook->bits);
    const struct question question = { .system = &ideal_system,
                                       .items = textbook->items,
                                       .size.bits = textbook->bits,
                                       .hashes = textbook->hashes == usual ? 0 : textbook->hashes };
    const struct answer answer = answer_to(&question);
    if (region.height >= LEAST_CHART_ROWS)
        chart_draw(CHART_HASHES, region, &answer, NULL);
}

struct extent {
    int hidden;   /* rows that the panel has no room for */
    bool pending; /* there is an answer to reveal */
};

/* With no canvas under the panel, it only measures. */
static struct extent draw_page(struct region panel, const struct app *app)
{
    const struct learn *learn = state_of(app);
    const struct lesson *lesson = lesson_shown(app);
    const struct textbook textbook = textbook_for(&app->inputs.answer);
    const bool has_chart = lesson->write == write_best_hashes;
    const bool beside =
        has_chart && panel.width >= LEAST_TEXT_WIDTH + CHART_GAP + LEAST_CHART_WIDTH;
    const int width =
        min_int(beside ? max_int(LEAST_TEXT_WIDTH, panel.width * 2 / 5) : panel.width, TEXT_WIDTH);
    /* A prompt takes the last row. */
    const int rows = app->panel_height - (app->edit.active && app->edit.prompt);
    struct pen pen = pen_on(region_part(panel, 0, 0, width, rows));
    pen.row = -learn->scroll;
    struct page page = { .pen = &pen,
                         .textbook = &textbook,
                         .experiment = &app->lesson,
                         .width = panel.width,
                         .end_row = rows - learn->scroll,
                         .reveals = learn->reveals[learn->page] };
    if (lesson->write)
        lesson->write(&page);
    if (lesson->scene)
        scene_write(&page, lesson->scene, &learn->exercise, learn->improvised);
    if (learn->practice.count)
        practice_write(&pen, &learn->practice, &learn->exercise);
    pen_mark_overflow(&pen, "Down: more");
    if (has_chart && !page.pending)
        draw_chart(beside ? region_part(panel, width + CHART_GAP, 0, panel.width, panel.height)
                          : region_rows(panel, max_int(pen.row, 0) + 1, panel.height),
                   &textbook);
    return (struct extent){ max_int(0, pen.row - page.end_row), page.pending };
}

static void draw(struct region panel, const struct app *app)
{
    draw_page(panel, app);
}

static struct extent measure_page(const struct app *app)
{
    struct canvas unseen = { .ascii = app->ascii };
    return draw_page(pen_measuring(&unseen, app->panel_width).region, app);
}

static void print_page(struct pen *sheet, struct app *app, int number)
{
    const struct lesson *lesson = &lessons[number];
    const struct textbook textbook = textbook_for(&app->inputs.answer);
    struct page page = { sheet, &textbook, &app->lesson, .printed = true, .reveals = INT_MAX };
    draw_rule(region_rows(sheet->region, sheet->row, 1), title_of(number).s);
    sheet->row += 2;
    if (lesson->write == write_measuring)
        experiment_compare_hashing(app);
    while (app->lesson.job)
        experiment_poll(app, PROGRESS_MS);
    if (lesson->write)
        lesson->write(&page);
    if (lesson->scene)
        scene_print(sheet, lesson->scene, &state_of(app)->exercise);
    pen_end(sheet);
    if (lesson->write == write_best_hashes) {
        draw_chart(region_rows(sheet->region, sheet->row, PRINTED_CHART_ROWS), &textbook);
        sheet->row += PRINTED_CHART_ROWS + 1;
    }
}

/* The seed may be given after --practice is read. */
static struct practice *seeded_practice(const struct app *app)
{
    struct practice *practice = &state_of(app)->practice;
    if (app->inputs.values[FIELD_SEED].given)
        practice->seed = inputs_count(&app->inputs, FIELD_SEED);
    return practice;
}

/* A handout opens on its first page, and a page names the numbers that it uses. */
static bool print_lead(struct pen *sheet, const struct app *app, bool with_view)
{
    (void)sheet;
    return with_view && !app->is_pinned;
}

static void print(struct pen *sheet, struct app *app)
{
    struct learn *learn = state_of(app);
    for (int page = 0; page < LESSON_COUNT; page++) {
        if (learn->page_asked ? page == learn->page : !learn->practice.count)
            print_page(sheet, app, page);
    }
    if (learn->practice.count)
        practice_print(sheet, seeded_practice(app), &learn->exercise);
}

static void put_json(json_object *root, const struct app *app, bool is_open)
{
    (void)is_open;
    if (state_of(app)->practice.count)
        practice_put_json(root, seeded_practice(app), &state_of(app)->exercise);
}

static int number_up_to(const char *typed, int most)
{
    struct quantity number;
    struct sentence ignored;
    return parse_quantity(MEASURE_COUNT, typed, &number, &ignored) == PARSED &&
                   number.number.high <= most
               ? (int)number.number.high
               : 0;
}

bool learn_read_page(struct app *app, const char *typed, struct sentence *problem)
{
    int number = number_up_to(typed, LESSON_COUNT);
    *problem = sentence_of("The pages are 1 to %d, or by name:", LESSON_COUNT);
    for (int page = 0; page < LESSON_COUNT; page++) {
        number = name_part_gap(typed, lessons[page].name) == 0 ? page + 1 : number;
        sentence_add(problem, " %s%s", lessons[page].name, page + 1 < LESSON_COUNT ? "," : ".");
    }
    state_of(app)->page = max_int(number - 1, 0);
    state_of(app)->page_asked = true;
    return number > 0;
}

bool learn_read_practice(struct app *app, const char *typed, struct sentence *problem)
{
    const int count = number_up_to(typed, MOST_QUESTIONS);
    state_of(app)->practice = (struct practice){ .count = count, .seed = fresh_seed() };
    return count > 0 ||
           REFUSE(problem, "Give a number of questions, from 1 to %d.", MOST_QUESTIONS);
}

static void write_options(const struct app *app, FILE *out)
{
    const struct learn *learn = state_of(app);
    if (learn->practice.count)
        fprintf(out, " --practice %d", learn->practice.count);
    else if (learn->page > 0)
        fprintf(out, " --page %s", lessons[learn->page].name);
    if (learn->practice.count && !app->inputs.values[FIELD_SEED].given && !app->experiment.shown)
        fprintf(out, " --seed %s", format_digits(learn->practice.seed).s);
}

static void sync_page(struct app *app)
{
    struct learn *learn = state_of(app);
    const struct lesson *lesson = lesson_shown(app);
    if (learn->practice.count)
        learn->practice.quiz =
            quiz_make(seeded_practice(app)->seed, learn->practice.at, &learn->exercise);
    if (lesson->scene && !learn->improvised)
        scene_stage(lesson->scene, learn->reveals[learn->page], &learn->exercise);
    if (lesson->write == write_measuring)
        experiment_compare_hashing(app);
    if (learn->scroll > 0)
        learn->scroll = min_int(learn->scroll, measure_page(app).hidden);
}

static bool awaits_answer(const struct learn *learn)
{
    return learn->practice.count && learn->practice.marks[learn->practice.at] == MARK_OPEN;
}

static void take_answer(struct app *app, const char *typed)
{
    struct practice *practice = &state_of(app)->practice;
    struct sentence problem;
    practice->marks[practice->at] = quiz_mark(&practice->quiz, typed, &problem);
    if (awaits_answer(state_of(app)))
        app_complain(app, problem);
}

static void prompt_for_answer(struct app *app)
{
    static const struct prompt prompt = { "Answer", take_answer, PROMPT_ONCE };
    if (awaits_answer(state_of(app)))
        editing_prompt(app, &prompt);
}

/* Within a page, Down scrolls to the end and then reveals, and Up takes those back. */
static bool move_on_page(struct app *app, int by)
{
    struct learn *learn = state_of(app);
    const struct extent extent = measure_page(app);
    if (move_within(&learn->scroll, by * max_int(1, app->panel_height - 2), extent.hidden + 1))
        return true;
    if (awaits_answer(learn) && by > 0)
        learn->practice.marks[learn->practice.at] = MARK_SHOWN;
    else if (learn->improvised)
        learn->improvised = false;
    else if (!learn->practice.count && (by > 0 ? extent.pending : learn->reveals[learn->page] > 0))
        learn->reveals[learn->page] += by;
    else
        return false;
    return true;
}

static bool move(struct app *app, int by)
{
    struct learn *learn = state_of(app);
    struct practice *practice = &learn->practice;
    if (abs(by) == 1 && move_on_page(app, by))
        return true;
    by = abs(by) == ROWS_TO_THE_END ? by : by > 0 ? 1 : -1;
    if (practice->count && practice->at == 0 && by == -1 && learn->page == LESSON_COUNT - 1)
        practice->count = 0; /* back to the course */
    else if (!(practice->count ? move_within(&practice->at, by, practice->count)
                               : move_within(&learn->page, by, LESSON_COUNT)))
        return false;
    learn->scroll = 0;
    learn->improvised = false;
    prompt_for_answer(app);
    return true;
}

static void enter(struct app *app)
{
    struct learn *learn = state_of(app);
    if (lesson_shown(app)->write == write_summary) {
        learn->practice = (struct practice){ .count = USUAL_QUESTIONS, .seed = fresh_seed() };
        learn->scroll = 0;
    }
    if (awaits_answer(learn)) {
        prompt_for_answer(app);
    } else if (!move(app, 1) && learn->practice.count) {
        learn->practice.count = min_int(learn->practice.count + USUAL_QUESTIONS, MOST_QUESTIONS);
        move(app, 1);
    }
}

static void go_on(struct app *app, uint32_t key)
{
    (void)key;
    app->in_panel = true;
    move(app, 1);
}

static void take_keys(struct app *app, const char *keys)
{
    struct learn *learn = state_of(app);
    exercise_type(app, &learn->exercise, keys);
    learn->improvised |= !app->message.s[0];
}

static void prompt_for_keys(struct app *app, uint32_t key)
{
    static const struct prompt prompts[] = {
        [ACTION_ADD] = { "Add", take_keys, PROMPT_REPEATS },
        [ACTION_QUERY] = { "Query", take_keys, PROMPT_REPEATS },
        [ACTION_DELETE] = { "Delete", take_keys, PROMPT_REPEATS },
    };
    struct exercise *exercise = &state_of(app)->exercise;
    exercise->prompted = key == 'w' ? ACTION_ADD : key == 'c' ? ACTION_QUERY : ACTION_DELETE;
    if (lesson_shown(app)->scene)
        editing_prompt(app, &prompts[exercise->prompted]);
}

static void load_example(struct app *app, uint32_t key)
{
    const struct example example = lesson_example((int)(key - FIRST_EXAMPLE_KEY));
    struct inputs inputs = { .values[FIELD_ITEMS] = value_of_count(example.items) };
    inputs.values[FIELD_RATE] =
        (struct value){ .real = example.target, .given = example.target > 0 };
    inputs.values[FIELD_MEMORY] =
        (struct value){ .count = example.bits, .given = example.bits > 0 };
    inputs.values[FIELD_HASHES] =
        (struct value){ .count = example.hashes, .given = example.hashes > 0 };
    for (enum field_id id = QUESTION_FIELD_COUNT; id < FIELD_COUNT; id++)
        inputs.values[id] = app->inputs.values[id];
    struct sentence problem;
    if (lesson_shown(app)->write != write_examples || !inputs_start(&inputs, &problem))
        return;
    app->inputs = inputs;
    app_say(app, sentence_of("Loaded example %c into the fields.", (char)key));
}

static bool stands_alone(const struct app *app)
{
    return app->in_panel && !lesson_shown(app)->follows_inputs;
}

static bool hides_results(const struct app *app)
{
    return works_on_inputs(app) && measure_page(app).pending;
}

static bool offers(const struct app *app, uint32_t key)
{
    if (key == 'w' || key == 'c' || key == 'd')
        return lesson_shown(app)->scene != NULL;
    return key == FIRST_EXAMPLE_KEY ? lesson_shown(app)->write == write_examples : key != EV_ENTER;
}

static const struct binding bindings[] = {
    { { ' ' },
      "Space",
      "show the next answer, or else turn the page; so does Down",
      "PgDn skip",
      go_on },
    { { 'w' }, "w", "on a page with an array, add keys of your own", "w add", prompt_for_keys },
    { { 'c' }, "c", "query keys", "c query", prompt_for_keys },
    { { 'd' }, "d", "delete keys", "d delete", prompt_for_keys },
    { { 'e', 'f', 'g', 'h' },
      "e f g h",
      "on the page of worked examples, load one into the fields",
      "e/f/g/h load",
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
                                 .print_lead = print_lead,
                                 .put_json = put_json,
                                 .stands_alone = stands_alone,
                                 .hides_results = hides_results,
                                 .offers = offers,
                                 .move_verb = "back, next",
                                 .move = move,
                                 .choose = enter,
                                 .open = prompt_for_answer,
                                 .sync = sync_page,
                                 .write_options = write_options };
