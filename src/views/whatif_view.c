/* What if: the answer in use, at its load, and what it saves in reads. */
#include "answer/comparison.h"
#include "answer/cost.h"
#include "state/editing.h"
#include "views/plot/charts.h"
#include "views/widgets.h"
#include "wording/likely_hashes.h"
#include "wording/reason.h"

#include <math.h>

#define VALUE_X 20
#define FIELDS_WIDTH 31
#define BESIDE_FROM_WIDTH 70
#define READABLE_WIDTH 84
#define CHART_FROM_ROWS 10
#define CLEARLY_BETTER 0.95

struct shown_fields {
    enum field_id ids[FIELD_COUNT];
    int count, focus;
};

static enum field_id *focus_of(const struct app *app)
{
    return app->view_states[VIEW_WHATIF];
}

static bool applies(enum field_id id, const struct answer *answer)
{
    const struct system *system = answer->question.system;
    switch (id) {
    case FIELD_ROWS:
    case FIELD_GROUP_ROWS:
        return system->grouping != NO_GROUPS;
    case FIELD_FILES:
        return system->grouping == NO_GROUPS;
    case FIELD_FILL:
        return !system->has_no_fill;
    case FIELD_HASH_BITS: /* a real system's hash is in its model */
        return !question_names_a_system(&answer->question);
    case FIELD_GENERATIONS:
    case FIELD_KEY_SIZE:
        return !system->container;
    case FIELD_FILTERS:
        return answer->split.kind == SPLIT_FILES && answer->split.filters > 1;
    case FIELD_ENTRY_SIZE:
        return system->usual_entry_bytes;
    default:
        return id != FIELD_GROWTH || system->takes_growth;
    }
}

/* Any other field shows only while it is set, or is being typed in. */
static struct shown_fields fields_to_show(const struct app *app)
{
    const struct inputs *inputs = &app->inputs;
    struct shown_fields shown = { .count = 0 };
    for (enum field_id id = FIELD_ROWS; id < QUESTION_FIELD_COUNT; id++) {
        const bool is_in_use =
            inputs_uses(inputs, inputs_field_in_row(inputs, id)) || editing_field(app, id);
        if (id == FIELD_BITS_SET || !(is_in_use || applies(id, &inputs->answer)))
            continue;
        if (id <= *focus_of(app))
            shown.focus = shown.count;
        shown.ids[shown.count++] = id;
    }
    return shown;
}

static enum field_id focused_field(const struct app *app)
{
    const struct shown_fields shown = fields_to_show(app);
    return shown.ids[shown.focus];
}

static bool move(struct app *app, int by)
{
    struct shown_fields shown = fields_to_show(app);
    const bool moved = move_within(&shown.focus, by, shown.count);
    *focus_of(app) = shown.ids[shown.focus];
    return moved;
}

static struct text percent(double share)
{
    return format_share(share, 3);
}

static void tell(struct pen *pen, const char *label, bool decides, struct text value,
                 struct text detail)
{
    write_row(pen, label,
              &(struct row){
                  .value = value, .detail = detail, .emphasis = decides ? ROW_ANSWER : ROW_PLAIN });
}

static void tell_rate(struct pen *pen, const struct answer *answer)
{
    const struct question *question = &answer->question;
    const bool is_one_of_several = answer->split.filters > 1 && answer->split.kind != SPLIT_WINDOW;
    if (answer->loaded || question->hash_bits)
        tell(pen, is_one_of_several ? "Rate, each" : "Rate", true, answer_rate_text(answer),
             text_of("of absent keys pass"));
    if (question->hash_bits)
        tell(pen, "From the hash", false, percent(answer->collision_rate),
             text_of("no memory cures it"));
    if (!answer->loaded || !question->system->takes_hashes || !answer_could_change_hashes(answer))
        return;
    const unsigned best = answer_best_hashes(answer);
    const struct modelled_rate better = answer_rate_with_hashes(answer, best);
    if (better.rate < CLEARLY_BETTER * answer->rate)
        tell(pen, "At the best k", false, rate_text(better.rate, better.estimated),
             text_of("k = %u", best));
}

static void tell_load(struct pen *pen, const struct answer *answer)
{
    const double items = (double)answer->items;
    const double times = answer->planned_items ? items / (double)answer->planned_items : 0;
    const struct text plan = times == 1  ? text_of("as planned")
                             : times > 0 ? text_of("%s times the plan", format_real(times, 3).s)
                                         : text_of("%s", "");
    if (answer->loaded)
        tell(pen, "Items", answer->items_estimated,
             text_of("%s%.30s", answer->items_estimated ? "~" : "", format_count_short(items).s),
             plan);
    if (answer->now.rejects)
        tell(pen, "Full", true,
             format_count_short((double)answer->now.items * (double)split_step(&answer->question)),
             text_of("the rest are refused"));
    if (answer->loaded && answer->fill >= 0)
        tell(pen, "Bits set", false, percent(answer->fill), text_of("%s", ""));
    if (answer->bytes != answer->planned_bytes)
        tell(pen, "Memory now", true, format_size((double)answer->bytes),
             text_of("planned %s", format_size((double)answer->planned_bytes).s));
    const struct cost cost = cost_of(answer);
    if (cost.total_bytes != answer->bytes)
        tell(pen, "All filters", false, format_size((double)cost.total_bytes), text_of("%s", ""));
    if (answer->question.key_bytes && answer->bytes)
        tell(pen, "Keys alone", false,
             text_of("%s%.30s", answer->items_estimated ? "~" : "",
                     format_size((double)cost.exact_set_bytes).s),
             text_of("%s times the filter",
                     format_real((double)cost.exact_set_bytes / (double)answer->bytes, 3).s));
}

static void tell_reads(struct pen *pen, const struct answer *answer)
{
    const struct question *question = &answer->question;
    const struct cost cost = cost_of(answer);
    const double lookups = (double)max_count(1, question->lookups);
    const struct text each = text_of("reads a %s", question->lookups ? "second" : "lookup");
    if (cost.filters > 1)
        tell(pen, "Lookup rate", false, derived_share_text(answer, cost.lookup_rate),
             text_of("pass any of %s", format_count_short((double)cost.filters).s));
    tell(pen, "Saved", question->lookups || question->hit_share > 0 || cost.filters > 1,
         reads_text(answer, cost.saved_reads * lookups), each);
    tell(pen, "Wasted", false, reads_text(answer, cost.wasted_reads * lookups), each);
    if (cost.filters > 1)
        tell(pen, "A hit reads", false, reads_text(answer, cost.reads_per_hit),
             text_of("of %s", format_count(cost.filters).s));
    if (question->hit_share > 0)
        tell(pen, "False maybes", true, derived_share_text(answer, cost.wrong_share_of_maybes),
             text_of("of all maybes"));
}

static void tell_figures(struct pen *pen, const struct answer *answer)
{
    if (answer->hashes_source == HASHES_UNKNOWN) {
        likely_hashes_write(pen, answer);
    } else if (!answer_has_rate(answer)) {
        pen_line(pen, STYLE_PLAIN, "There is no filter to give figures for.");
    } else {
        tell_rate(pen, answer);
        tell_load(pen, answer);
        tell_reads(pen, answer);
    }
}

static void draw_fields(struct region region, const struct app *app)
{
    const struct shown_fields shown = fields_to_show(app);
    const int first = clamp_int(shown.focus - region.height / 2, 0, shown.count - region.height);
    for (int row = 0; row < region.height && first + row < shown.count; row++) {
        const enum field_id id = shown.ids[first + row];
        draw_field(region_rows(region, row, 1), app, id, fields[id].label, VALUE_X,
                   app->in_panel && first + row == shown.focus);
    }
    if (first + region.height < shown.count && first + region.height - 1 != shown.focus)
        region_put(region, 0, region.height - 1, U'↓', STYLE_QUIET);
}

static void draw(struct region panel, const struct app *app)
{
    const struct answer *answer = &app->inputs.answer;
    const int count = fields_to_show(app).count;
    const bool beside = panel.width >= BESIDE_FROM_WIDTH;
    const int fields_width = !beside ? panel.width : FIELDS_WIDTH + (panel.width >= 100 ? 14 : 0);
    const int field_rows =
        beside ? panel.height : clamp_int(panel.height - 9, min_int(panel.height, 2), count);
    draw_fields(region_part(panel, 0, 0, fields_width, field_rows), app);

    struct pen pen =
        pen_on(beside ? region_part(panel, fields_width + 1, 0, READABLE_WIDTH, panel.height)
                      : region_rows(panel, field_rows, panel.height));
    tell_figures(&pen, answer);
    pen_mark_overflow(&pen, hint_to_zoom(app));

    const int used = beside ? max_int(count, pen.row) : field_rows + pen.row;
    if (panel.height - used > CHART_FROM_ROWS + 1 && answer_has_rate(answer)) {
        const enum chart_id chart = chart_applies(CHART_LOAD, answer) ? CHART_LOAD : CHART_MEMORY;
        draw_rule(region_rows(panel, used + 1, 1), chart_title(chart, answer));
        chart_draw(chart, region_rows(panel, used + 2, panel.height), answer, app_pinned(app));
    }
}

static struct text heading(const struct app *app)
{
    const struct answer *answer = &app->inputs.answer;
    return answer_has_rate(answer)
               ? text_of("%s: %s",
                         answer->trouble == TROUBLE_OBSERVED ? "Expected rate" : "Rate in use",
                         answer_rate_text(answer).s)
               : text_of("What if");
}

static void print(struct pen *sheet, struct app *app)
{
    pen_line(sheet, STYLE_STRONG, "%s%s", app->is_pinned ? "First. " : "", heading(app).s);
    tell_figures(sheet, &app->inputs.answer);
}

static void put_json(json_object *root, const struct app *app, bool is_open)
{
    if (!is_open)
        return;
    json_object *object = put_object(root, "whatif");
    const struct answer *answer = &app->inputs.answer;
    const bool rated = answer_has_rate(answer);
    const struct cost cost = cost_of(answer);
    put_count_if(rated, object, "inserted", answer->items);
    put_flag(object, "estimated", answer->items_estimated);
    put_real_if(answer->fill >= 0, object, "fill", answer->fill);
    put_real_if(rated, object, "rate", answer->rate);
    put_real_if(rated, object, "collision_rate", answer->collision_rate);
    put_real_if(rated, object, "any_filter_rate", cost.lookup_rate);
    put_real_if(rated, object, "per_filter_target", cost.per_filter_target);
    put_count_if(answer_has_size(answer), object, "total_bytes", cost.total_bytes);
    put_real_if(rated, object, "wrong_share_of_lookups", cost.wrong_share_of_lookups);
    put_real_if(rated, object, "wrong_share_of_maybes", cost.wrong_share_of_maybes);
    put_count_if(rated && answer->question.key_bytes, object, "exact_set_bytes",
                 cost.exact_set_bytes);
}

static const struct binding bindings[] = { { .name = NULL } };

const struct view whatif_view = { .name = "whatif",
                                  .title = "What if",
                                  .state_size = sizeof(enum field_id),
                                  .heading = heading,
                                  .draw = draw,
                                  .print = print,
                                  .put_json = put_json,
                                  .bindings = bindings,
                                  .shows_answer = true,
                                  .move = move,
                                  .field = focused_field };
