/* Libraries: every system's answer to the question, to compare and to pick from. */

#include "answer/comparison.h"
#include "draw/table.h"
#include "maths/classic.h"
#include "state/editing.h"
#include "systems/list.h"
#include "systems/outcome.h"
#include "views/libraries_json.h"
#include "views/widgets.h"
#include "wording/next_step.h"
#include "wording/reason.h"

#include <math.h>

#define DETAIL_ROWS 5
#define FULL_BAR 3.0 /* times the textbook's size */
#define FIXED_COLUMNS_WIDTH 67
#define TRAP_WIDTH 76

enum { NAME, SIZE, BAR, VERSUS, HASHES, RATE, HOLDS, VERDICT, TRAP, COLUMN_COUNT };

/* One system's answer to the present question; each part is worked out once, if asked for. */
struct system_row {
    struct answer answer;
    struct alternatives alternatives;
    unsigned answer_revision, alternatives_revision;
};

struct libraries {
    int selected; /* a system's number */
    enum list_order order;
    bool opened[SYSTEM_COUNT]; /* whether a system's variants show */
    struct system_row rows[SYSTEM_COUNT];
};

struct entry {
    int number; /* -1 for the heading of a kind */
    enum system_kind kind;
    int folded; /* variants that are hidden in it */
};

struct listing {
    struct entry entries[SYSTEM_COUNT + SYSTEM_KINDS];
    int count, selected;
};

static struct libraries *state_of(const struct app *app)
{
    return app->view_states[VIEW_LIBRARIES];
}

static void order_by(struct app *app, enum list_order order)
{
    state_of(app)->order = order;
}

static const struct answer *libraries_answer(const struct app *app, int number)
{
    if (systems[number] == inputs_system(&app->inputs))
        return &app->inputs.answer;
    struct system_row *row = &state_of(app)->rows[number];
    if (row->answer_revision != app->inputs.revision) {
        const struct question question = inputs_question_for(&app->inputs, systems[number]);
        row->answer = answer_to(&question);
        row->answer_revision = app->inputs.revision;
    }
    return &row->answer;
}

static const struct alternatives *libraries_alternatives(const struct app *app, int number)
{
    if (systems[number] == inputs_system(&app->inputs))
        return &app->inputs.alternatives;
    struct system_row *row = &state_of(app)->rows[number];
    if (row->alternatives_revision != app->inputs.revision) {
        row->alternatives = alternatives_to(libraries_answer(app, number));
        row->alternatives_revision = app->inputs.revision;
    }
    return &row->alternatives;
}

static int family_of(int number)
{
    return systems[number]->family ? system_number(systems[number]->family) : number;
}

/* The best first: with the memory given, that is the one which holds most. */
static double sort_key(const struct answer *answer, enum list_order order)
{
    if (!answer_has_rate(answer) || answer->trouble)
        return HUGE_VAL;
    return order == ORDER_RATE ? answer->rate
                               : (double)answer->bytes / fmax(1, (double)answer->items);
}

static void add_sorted(const struct app *app, struct listing *listing, int number)
{
    const enum list_order order = state_of(app)->order;
    const double key = sort_key(libraries_answer(app, number), order);
    int at = listing->count++;
    for (; at > 0 && sort_key(libraries_answer(app, listing->entries[at - 1].number), order) > key;
         at--)
        listing->entries[at] = listing->entries[at - 1];
    listing->entries[at] = (struct entry){ number, systems[number]->kind, 0 };
}

static struct listing list_systems(const struct app *app, bool unfolded)
{
    const struct libraries *state = state_of(app);
    struct listing listing = { .count = 0 };
    for (int number = 0; number < SYSTEM_COUNT; number++) {
        const enum system_kind kind = systems[number]->kind;
        const int family = family_of(number);
        if (state->order != ORDER_LISTED) {
            add_sorted(app, &listing, number);
        } else if (family != number && !unfolded && !state->opened[family]) {
            listing.entries[listing.count - 1].folded++;
        } else {
            if (number > 0 && kind != systems[number - 1]->kind)
                listing.entries[listing.count++] = (struct entry){ -1, kind, 0 };
            listing.entries[listing.count++] = (struct entry){ number, kind, 0 };
        }
    }
    for (int i = 0; i < listing.count; i++) {
        if (listing.entries[i].number == state->selected)
            listing.selected = i;
    }
    return listing;
}

/* Against the textbook's size for the same items, at the target or else the rate reached. */
static double times_minimum(const struct answer *answer)
{
    const double rate =
        answer->question.target > 0 && !answer->loaded ? answer->question.target : answer->rate;
    const struct split *split = &answer->split;
    const double least =
        ceil((double)split->each * split_in_full_filters(split) *
             classic_bits_per_item(split_filter_rate(split, fmax(rate, RATE_FLOOR))) / 8);
    return least > 0 ? (double)answer->bytes / least : NAN;
}

static bool shows_holds(const struct answer *answer)
{
    return answer->question.target > 0 && answer->budget_bytes;
}

static void draw_figures(const struct table *table, int row, const struct answer *answer)
{
    const enum style style = answer->trouble ? STYLE_QUIET : STYLE_PLAIN;
    const double times = times_minimum(answer);
    const unsigned hashes = answer->now.filter.hashes;
    table_cell(table, row, SIZE, format_size((double)answer->bytes).s, style);
    if (!answer_has_rate(answer))
        return;
    if (times > 0)
        table_bar(table, row, BAR, times / FULL_BAR, answer->trouble ? STYLE_QUIET : STYLE_ACCENT);
    const struct text ratio =
        times >= 0.01 && times < 100 ? text_of("%.2f", times) : format_real(times, 1);
    if (!isnan(times))
        table_cell(table, row, VERSUS, text_of("%.20sx", ratio.s).s, style);
    table_cell(table, row, HASHES, hashes ? format_count(hashes).s : "-", style);
    table_cell(table, row, RATE, answer_rate_text(answer).s, style);
}

static void draw_entry(const struct table *table, int row, const struct app *app,
                       struct entry entry)
{
    static const char *const kinds[SYSTEM_KINDS] = { "", "Libraries", "Servers", "Storage engines",
                                                     "File formats" };
    static const char *const troubles[] = { [TROUBLE_NONE] = "",
                                            [TROUBLE_QUESTION] = "REFUSES",
                                            [TROUBLE_OBSERVED] = "MISSES",
                                            [TROUBLE_REFUSED] = "REFUSES",
                                            [TROUBLE_FLOOR] = "REFUSES",
                                            [TROUBLE_REJECTS] = "FULL",
                                            [TROUBLE_RATE] = "MISSES",
                                            [TROUBLE_SIZE] = "OVER",
                                            [TROUBLE_UNSTEADY] = "UNSTEADY",
                                            [TROUBLE_NO_CLEAR_BIT] = "FULL" };
    const struct region line = table_line(table, row);
    if (entry.number < 0) {
        draw_rule(region_part(line, 1, 0, table->width - 1, 1), kinds[entry.kind]);
        return;
    }
    const struct system *system = systems[entry.number];
    const struct answer *answer = libraries_answer(app, entry.number);
    table_cell(table, row, NAME, system->id,
               system == inputs_system(&app->inputs) ? STYLE_ANSWER : STYLE_PLAIN);
    if (entry.folded)
        region_text(line, table->x[NAME] + text_width(system->id) + 1, 0,
                    text_of("+%d", entry.folded).s, STYLE_QUIET);
    if (answer_has_size(answer) && !answer_holds_nothing(answer))
        draw_figures(table, row, answer);
    if (table->x[HOLDS] >= 0) {
        const uint64_t fit = answer_items_within(answer, answer->budget_bytes);
        table_cell(table, row, HOLDS, fit ? format_count_short((double)fit).s : "none",
                   STYLE_PLAIN);
    }
    if (answer->trouble && table->x[VERDICT] < 0)
        region_put(line, 1, 0, '!', STYLE_ALARM);
    table_cell(table, row, VERDICT,
               answer->trouble || !system->unmeasured ? troubles[answer->trouble]
                                                      : system->unmeasured,
               answer->trouble ? STYLE_ALARM : STYLE_QUIET);
    table_cell(table, row, TRAP, system->trap, STYLE_QUIET);
}

static struct table draw_list(struct region region, const struct app *app,
                              const struct listing *listing)
{
    const int holds = shows_holds(&app->inputs.answer) ? 6 : 0;
    const int spare = region.width - FIXED_COLUMNS_WIDTH - holds - (holds > 0);
    const int trap = spare > TRAP_WIDTH + 10 ? TRAP_WIDTH : 0;
    const struct column columns[COLUMN_COUNT] = {
        { "System", 18, 9, true },
        { "Size", 8, 9, false },
        { "", clamp_int(spare - trap - (trap > 0), 4, 54), 1, true },
        { "vs min", 7, 2, false },
        { "k", 3, 3, false },
        { "Rate", 10, 9, false },
        { "Holds", holds, 5, false },
        { "", 11, 4, true },
        { "To know", trap, 0, true },
    };
    struct table table =
        table_open(region, columns, COLUMN_COUNT, listing->count, listing->selected);
    for (int row = table.first; row < table.end; row++)
        draw_entry(&table, row, app, listing->entries[row]);
    return table;
}

static void write_default_call(struct pen *pen, const struct answer *answer)
{
    struct default_call call;
    if (!answer->trouble && answer_default_call(answer, &call) &&
        verdict_of(call.rate, answer->question.target) == VERDICT_MISSED)
        pen_add(pen, STYLE_PLAIN, " The default call would give %s.",
                rate_text(call.rate, call.outcome.modelled.estimated).s);
}

static void write_detail(struct pen *pen, const struct app *app)
{
    const int selected = state_of(app)->selected;
    const struct answer *answer = libraries_answer(app, selected);
    const struct sentence reason = answer_reason(answer);
    if (reason.s[0])
        pen_line(pen, answer->trouble ? STYLE_ALARM : STYLE_WARNING, "%s", reason.s);
    next_step_write(pen, answer, libraries_alternatives(app, selected), 1);
    pen_add(pen, STYLE_PLAIN, "n counts %s. %s", items_meaning(answer).s,
            answer->question.system->trap);
    write_default_call(pen, answer);
    pen_end(pen);
}

static struct text provenance(const struct system *system)
{
    return system->unmeasured
               ? text_of("%.40s: its rule is from the source", system_title(system).s)
               : system_title(system);
}

static void draw(struct region panel, const struct app *app)
{
    const struct listing listing = list_systems(app, false);
    const struct dimensions whole_list = { panel.width, listing.count + 2 };
    const struct region list = draw_detail(
        panel, app, provenance(systems[state_of(app)->selected]).s, whole_list, DETAIL_ROWS);
    const struct table table = draw_list(list, app, &listing);
    table_select(&table, listing.selected, app->in_panel);
}

static struct text heading(const struct app *app)
{
    const struct question *question = &app->inputs.answer.question;
    const enum list_order order = state_of(app)->order;
    struct sentence text = question->target > 0 ? sentence_of("Each system's answer at %s",
                                                              format_rate(question->target).s)
                                                : sentence_of("Each system's best in that memory");
    if (question->inserted)
        sentence_add(&text, ", %s inserted", format_count_short((double)question->inserted).s);
    if (order != ORDER_LISTED)
        sentence_add(&text, ", by %s", list_order_names[order]);
    return text_of("%.79s", text.s);
}

static void print(struct pen *sheet, struct app *app)
{
    const struct listing listing = list_systems(app, true);
    pen_line(sheet, STYLE_STRONG, "%s", heading(app).s);
    draw_list(region_rows(sheet->region, sheet->row, listing.count + 1), app, &listing);
    sheet->row += listing.count + 2;
    for (int number = 0; number < SYSTEM_COUNT; number++) {
        const struct sentence reason = answer_reason(libraries_answer(app, number));
        const bool is_in_its_row = libraries_answer(app, number)->trouble == TROUBLE_SIZE;
        if (reason.s[0] && !is_in_its_row && app->inputs.answer.hashes_source != HASHES_UNKNOWN) {
            pen_label(sheet, STYLE_PLAIN, systems[number]->id, 20);
            pen_line(sheet, STYLE_PLAIN, "%s", reason.s);
        }
    }
    pen_line(sheet, STYLE_PLAIN,
             "~ marks an estimate. --library ID gives a system's line, or its alternatives.");
}

/* A chosen system narrows the list to itself, and is in it whatever the view. */
static void put_json(json_object *root, const struct app *app, bool is_open)
{
    const int chosen = system_number(inputs_system(&app->inputs));
    if (!is_open && !chosen)
        return;
    json_object *list = put_list(root, "libraries");
    const struct listing listing = list_systems(app, true);
    for (int i = 0; i < listing.count; i++) {
        const int number = listing.entries[i].number;
        if (chosen ? number == chosen : number > 0)
            put_library(append_object(list), libraries_answer(app, number));
    }
}

static void select_system(struct app *app, int number)
{
    struct libraries *state = state_of(app);
    state->selected = number;
    state->opened[family_of(number)] |= family_of(number) != number;
}

static bool move(struct app *app, int by)
{
    const struct listing listing = list_systems(app, false);
    int row = listing.selected;
    const bool moved = move_within(&row, by, listing.count);
    if (listing.entries[row].number < 0)
        row += by > 0 ? 1 : -1;
    state_of(app)->selected = listing.entries[row].number;
    return moved;
}

static void open_on_the_system(struct app *app)
{
    select_system(app, system_number(inputs_system(&app->inputs)));
}

static void choose(struct app *app)
{
    view_open(app, VIEW_PLOT);
    editing_set(app, FIELD_SYSTEM, value_of_count((uint64_t)state_of(app)->selected));
}

static void find(struct app *app, const char *text)
{
    const struct system *system = system_partly_named(text);
    if (system)
        select_system(app, system_number(system));
    else if (*text)
        app_complain(app, sentence_of("No system has that in its name."));
}

static void next_order(struct app *app, uint32_t key)
{
    (void)key;
    state_of(app)->order = (state_of(app)->order + 1) % ORDER_COUNT;
    select_system(app, state_of(app)->selected);
}

static void fold(struct app *app, uint32_t key)
{
    (void)key;
    struct libraries *state = state_of(app);
    const int family = family_of(state->selected);
    state->opened[family] = !state->opened[family];
    if (state->order == ORDER_LISTED)
        state->selected = family;
}

static void edit_growth(struct app *app, uint32_t key)
{
    editing_begin(app, key == 'i' ? FIELD_INSERTED : FIELD_GROWTH, false);
}

static void write_options(const struct app *app, FILE *out)
{
    if (state_of(app)->order != ORDER_LISTED)
        fprintf(out, " --order %s", list_order_names[state_of(app)->order]);
}

static const struct binding bindings[] = {
    { { ' ', '+' }, "Space", "show or hide a system's variants", "Space variants", fold },
    { { 'o' }, "o", "order the rows: as listed, by size, by rate", "o order", next_order },
    { { 'i' },
      "i",
      "type the items really inserted, to see filters grow",
      "i inserted",
      edit_growth },
    { { 'g' }, "g", "type the growth factor", "g growth", edit_growth },
    { .name = NULL },
};

static const struct prompt search = { "Find", find, PROMPT_LIVE };

const struct view libraries_view = { .name = "libraries",
                                     .title = "Libraries",
                                     .state_size = sizeof(struct libraries),
                                     .heading = heading,
                                     .draw = draw,
                                     .print = print,
                                     .put_json = put_json,
                                     .bindings = bindings,
                                     .move = move,
                                     .detail = write_detail,
                                     .choose = choose,
                                     .search = &search,
                                     .order_by = order_by,
                                     .open = open_on_the_system,
                                     .write_options = write_options };
