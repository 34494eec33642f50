/* What if: one story of the answer in use, from its plan to its cost in reads. */
#include "answer/comparison.h"
#include "answer/cost.h"
#include "views/plot/charts.h"
#include "views/widgets.h"
#include "wording/likely_hashes.h"
#include "wording/reason.h"

#include <math.h>

#define VALUE_X 20
#define FIELDS_WIDTH 31
#define BESIDE_FROM_WIDTH 70
#define LABEL_WIDTH 7
#define READABLE_WIDTH 84
#define CHART_FROM_ROWS 10
#define CLEARLY_BETTER 0.95

struct whatif {
    enum field_id field;
};

struct shown_fields {
    enum field_id ids[FIELD_COUNT];
    int count, focus;
};

static struct whatif *state_of(const struct app *app)
{
    return app->view_states[VIEW_WHATIF];
}

/* A field that only some systems take shows for those, or once it is set. */
static struct shown_fields fields_to_show(const struct app *app)
{
    const struct system *system = inputs_system(&app->inputs);
    struct shown_fields shown = { .count = 0 };
    for (enum field_id id = FIELD_INSERTED; id <= FIELD_GROWTH; id++) {
        const bool taken = id == FIELD_ENTRY_SIZE ? system->usual_entry_bytes
                                                  : id != FIELD_GROWTH || system->takes_growth;
        if (!taken && !inputs_uses(&app->inputs, id))
            continue;
        if (id <= state_of(app)->field)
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
    state_of(app)->field = shown.ids[shown.focus];
    return moved;
}

static struct text percent(double share)
{
    return format_share(share, 3);
}

static void begin(struct pen *pen, const char *label)
{
    pen_label(pen, STYLE_ACCENT, label, LABEL_WIDTH);
}

static void tell_plan(struct pen *pen, const struct answer *answer)
{
    const struct outcome *planned = &answer->planned;
    const uint64_t files = question_files(&answer->question);
    struct sentence text =
        sentence_of("%s", format_size((double)planned->total_bytes * (double)files).s);
    if (files > 1)
        sentence_add(&text, " in %s filters", format_count(files).s);
    if (answer->hashes_source != HASHES_UNKNOWN && planned->filter.hashes)
        sentence_add(&text, ", k = %u", planned->filter.hashes);
    if (answer->planned_items)
        sentence_add(&text, ", for %s item%s at %s",
                     format_count_words((double)answer->planned_items).s,
                     plural(answer->planned_items),
                     rate_text(answer_nominal_rate(answer),
                               planned->modelled.estimated || answer->question.system->unmeasured)
                         .s);
    begin(pen, answer->planned_items ? "Plan" : "Filter");
    pen_line(pen, STYLE_PLAIN, "%s.", text.s);
}

static void tell_load(struct pen *pen, const struct answer *answer)
{
    const double items = (double)answer->items;
    struct sentence text = sentence_of("As planned");
    if (answer->loaded)
        text = sentence_of("%s" BOLD "%s" PLAIN " item%s", answer->items_estimated ? "About " : "",
                           format_count_words(items).s, plural(answer->items));
    if (answer->loaded && answer->planned_items)
        sentence_add(&text, ", %s times the plan",
                     format_real(items / (double)answer->planned_items, 3).s);
    if (answer->fill >= 0)
        sentence_add(&text, ": %s of the bits are set", percent(answer->fill).s);
    if (answer->now.rejects)
        sentence_add(&text, ". The excess is turned away");
    else if (answer->now.total_bytes != answer->planned.total_bytes)
        sentence_add(&text, ". It now takes " BOLD "%s" PLAIN,
                     format_size((double)answer->bytes).s);
    if (answer->now.sub_filters > 1)
        sentence_add(&text, " in %u sub-filters", answer->now.sub_filters);
    begin(pen, "Load");
    pen_line(pen, STYLE_PLAIN, "%s.", text.s);
}

static void tell_rate(struct pen *pen, const struct answer *answer)
{
    const struct question *question = &answer->question;
    struct sentence text = sentence_of(BOLD "%s" PLAIN " of absent keys get a false maybe.",
                                       answer_rate_text(answer).s);
    if (question->hash_bits)
        sentence_add(&text, " %s share a stored key's hash, which no memory cures.",
                     percent(answer->collision_rate).s);
    if (answer->loaded && question->system->takes_hashes && answer_could_change_hashes(answer)) {
        const unsigned best = answer_best_hashes(answer);
        const struct modelled_rate better = answer_rate_with_hashes(answer, best);
        if (better.rate < CLEARLY_BETTER * answer->rate)
            sentence_add(
                &text, " k = %u would give %s.", best,
                (better.estimated ? format_estimate(better.rate) : percent(better.rate)).s);
    }
    begin(pen, "Rate");
    pen_line(pen, STYLE_PLAIN, "%s", text.s);
}

static void tell_cost(struct pen *pen, const struct answer *answer)
{
    const struct question *question = &answer->question;
    const struct cost cost = cost_of(answer);
    struct sentence text = sentence_of("A lookup");
    if (cost.filters > 1)
        sentence_add(&text, " asks %s filters and", format_count_words((double)cost.filters).s);
    sentence_add(&text, " wastes " BOLD "%s" PLAIN " reads",
                 format_real(cost.wasted_reads_per_lookup, 2).s);
    if (question->lookups)
        sentence_add(&text, ": " BOLD "%s" PLAIN " a second",
                     format_real(cost.wasted_reads_per_second, 3).s);
    if (cost.filters > 1)
        sentence_add(&text, ". %s of absent keys cost a read", percent(cost.any_filter_rate).s);
    if (cost.filters > 1 && question->target > 0)
        sentence_add(&text, "; for %s, each filter needs %s", percent(question->target).s,
                     percent(cost.per_filter_target).s);
    if (cost.total_bytes != answer->bytes)
        sentence_add(&text, ". Together they take %s", format_size((double)cost.total_bytes).s);
    begin(pen, "Reads");
    pen_line(pen, STYLE_PLAIN, "%s.", text.s);
    if (question->hit_share > 0) {
        begin(pen, "Hits");
        pen_line(pen, STYLE_PLAIN,
                 "A filter errs on " BOLD "%s" PLAIN " of all lookups, and on " BOLD "%s" PLAIN
                 " of its maybes.",
                 percent(cost.wrong_share_of_lookups).s, percent(cost.wrong_share_of_maybes).s);
    }
    if (question->key_bytes && answer->bytes) {
        begin(pen, "Keys");
        pen_line(pen, STYLE_PLAIN, "They alone take %s" BOLD "%s" PLAIN ", %s times the filter.",
                 answer->items_estimated ? "about " : "",
                 format_size((double)cost.exact_set_bytes).s,
                 format_real((double)cost.exact_set_bytes / (double)answer->bytes, 3).s);
    }
}

static void tell_story(struct pen *pen, const struct answer *answer, bool spaced)
{
    static void (*const parts[])(struct pen *, const struct answer *) = { tell_load, tell_rate,
                                                                          tell_cost };
    if (!answer->planned.filter.refusal)
        tell_plan(pen, answer);
    if (answer->hashes_source == HASHES_UNKNOWN)
        likely_hashes_write(pen, answer);
    else if (!answer_has_rate(answer))
        pen_line(pen, STYLE_PLAIN, "There is no filter whose story could be told.");
    for (size_t i = 0; i < COUNT_OF(parts) && answer_has_rate(answer); i++) {
        pen->row += spaced;
        parts[i](pen, answer);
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
    tell_story(&pen, answer, pen.region.height >= 20);
    pen_mark_overflow(&pen, "z: more");

    /* Where there is room, the story's picture. */
    const int used = beside ? max_int(count, pen.row) : field_rows + pen.row;
    if (panel.height - used > CHART_FROM_ROWS + 1 && answer_has_rate(answer)) {
        draw_rule(region_rows(panel, used + 1, 1), chart_title(CHART_LOAD, answer));
        chart_draw(CHART_LOAD, region_rows(panel, used + 2, panel.height), answer, app_pinned(app));
    }
}

static struct text heading(const struct app *app)
{
    const struct answer *answer = &app->inputs.answer;
    return answer_has_rate(answer) ? text_of("Rate in use: %s", answer_rate_text(answer).s)
                                   : text_of("What if");
}

static void print(struct pen *sheet, struct app *app)
{
    pen_line(sheet, STYLE_STRONG, "%s", heading(app).s);
    tell_story(sheet, &app->inputs.answer, false);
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
    put_real_if(rated, object, "any_filter_rate", cost.any_filter_rate);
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
                                  .state_size = sizeof(struct whatif),
                                  .heading = heading,
                                  .draw = draw,
                                  .print = print,
                                  .put_json = put_json,
                                  .bindings = bindings,
                                  .shows_answer = true,
                                  .move = move,
                                  .field = focused_field };
