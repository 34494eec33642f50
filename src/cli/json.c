#include "cli/json.h"

#include "maths/designs.h"
#include "state/call.h"
#include "state/experiment.h"
#include "state/notes.h"

#include <json_object.h>
#include <string.h>

/* Written from text, because a count can pass 2^64. */
static void put_count(json_object *object, const char *name, wide_count count)
{
    json_object_object_add(object, name,
                           json_object_new_double_s((double)count, format_digits(count).s));
}

static void put_real(json_object *object, const char *name, double value)
{
    const struct text digits = format_shortest(value);
    const struct text text = text_of("%.40s%s", digits.s, strpbrk(digits.s, ".e") ? "" : ".0");
    json_object_object_add(object, name, json_object_new_double_s(value, text.s));
}

static void put_null(json_object *object, const char *name)
{
    json_object_object_add(object, name, NULL);
}

static void put_count_if(bool known, json_object *object, const char *name, wide_count count)
{
    if (known)
        put_count(object, name, count);
    else
        put_null(object, name);
}

static void put_real_if(bool known, json_object *object, const char *name, double value)
{
    if (known)
        put_real(object, name, value);
    else
        put_null(object, name);
}

static void put_text(json_object *object, const char *name, const char *text)
{
    json_object_object_add(object, name, text ? json_object_new_string(text) : NULL);
}

static void put_flag(json_object *object, const char *name, bool flag)
{
    json_object_object_add(object, name, json_object_new_boolean(flag));
}

static json_object *put_new(json_object *object, const char *name, json_object *member)
{
    json_object_object_add(object, name, member);
    return member;
}

static json_object *append_object(json_object *array)
{
    json_object *object = json_object_new_object();
    json_object_array_add(array, object);
    return object;
}

static void put_plan(json_object *root, const struct textbook *textbook)
{
    put_count(root, "items", textbook->items);
    put_count(root, "bits", textbook->bits);
    put_count(root, "bytes", textbook->bytes);
    put_count(root, "hashes", textbook->hashes);
    put_real(root, "ideal_hashes", textbook->ideal_hashes);
    put_real(root, "bits_per_item", textbook->bits_per_item);
    put_real(root, "fill", textbook->fill);
    put_real(root, "rate", textbook->rate);
    put_real(root, "exact_rate", textbook->exact_rate);
    put_real_if(textbook->request.target > 0, root, "target_rate", textbook->request.target);
    put_text(root, "solved", solved_name(textbook->request.solved));
    if (textbook->request.solved == SOLVED_RATE && textbook->request.target > 0)
        put_count(root, "items_at_target", textbook->items_at_target);
    if (textbook->request.solved == SOLVED_MEMORY && textbook->guaranteed.size == 0) {
        put_null(root, "guaranteed");
    } else if (textbook->request.solved == SOLVED_MEMORY) {
        json_object *guaranteed = put_new(root, "guaranteed", json_object_new_object());
        put_count(guaranteed, "bits", textbook->guaranteed.size);
        put_count(guaranteed, "hashes", textbook->guaranteed.hashes);
        put_real(guaranteed, "exact_rate", textbook->guaranteed.rate);
    }

    struct notes notes;
    notes_for(textbook, &notes);
    json_object *list = put_new(root, "notes", json_object_new_array());
    for (int i = 0; i < notes.count; i++)
        json_object_array_add(list, json_object_new_string(notes.list[i].text.s));
}

static void put_whatif(json_object *root, const struct inputs *inputs)
{
    const struct scenario scenario = inputs_scenario(inputs);
    struct outcome outcome;
    if (!whatif_answer(&inputs->textbook, &scenario, &outcome))
        return;
    json_object *object = put_new(root, "whatif", json_object_new_object());
    put_count(object, "inserted", outcome.inserted);
    put_flag(object, "estimated", outcome.estimated);
    put_real(object, "fill", outcome.fill);
    put_real(object, "rate", outcome.rate);
    put_real(object, "collision_rate", outcome.collision_rate);
    put_real(object, "any_filter_rate", outcome.any_filter_rate);
    put_real(object, "per_filter_target", outcome.per_filter_target);
    put_count(object, "total_bytes", outcome.total_bytes);
    put_real(object, "wrong_share_of_lookups", outcome.wrong_share_of_lookups);
    put_real(object, "wrong_share_of_maybes", outcome.wrong_share_of_maybes);
    put_count_if(scenario.key_bytes > 0, object, "exact_set_bytes", outcome.exact_set_bytes);
}

static void put_deployment(json_object *object, const struct deployment *deployment)
{
    const struct built *filter = &deployment->filter;
    const bool built = !filter->refusal;
    put_count_if(built, object, "bits", filter->bits);
    put_count_if(built && (filter->hashes || !filter->bits), object, "hashes", filter->hashes);
    put_count_if(built, object, "bytes", filter->bytes);
    put_real_if(built, object, "rate", deployment->rate);
    put_flag(object, "estimated", deployment->estimated);
    put_text(object, "setting", call_for(&deployment->setting).s);
    if (deployment->setting.system->sized_by == BY_BITS_PER_KEY)
        put_real(object, "bits_per_key", deployment->setting.knob);
    if (deployment->setting.system->chain) {
        put_count_if(built, object, "links", deployment->links);
        put_count_if(built, object, "total_bytes", deployment->total_bytes);
    }
}

static void put_library(json_object *object, const struct system *system, const struct usage *usage)
{
    const struct assessment row = advice_assess(system, usage);
    put_text(object, "id", system->id);
    put_text(object, "status", row.deployment.filter.refusal ? "refused" : "ok");
    put_text(object, "reason", row.deployment.filter.refusal);
    put_text(object, "version", system->version);
    put_flag(object, "measured", !system->unmeasured);
    put_deployment(object, &row.deployment);
    put_flag(object, "meets_target", row.verdict == VERDICT_MET);
    if (textbook_has_budget(usage->textbook)) {
        put_flag(object, "over_budget", row.over_budget);
        put_count(object, "items_that_fit", advice_items_that_fit(system, usage->textbook));
    }
    struct deployment mended;
    if (row.verdict != VERDICT_MET && advice_mend(system, usage, &mended))
        put_deployment(put_new(object, "fix", json_object_new_object()), &mended);
    else
        put_null(object, "fix");
}

static void put_libraries(json_object *root, const struct app *app)
{
    const struct usage usage = inputs_usage(&app->inputs);
    json_object *list = put_new(root, "libraries", json_object_new_array());
    for (int i = 0; i < SYSTEM_COUNT; i++) {
        if (!app->one_library || i == app->selected[VIEW_LIBRARIES])
            put_library(append_object(list), &systems[i], &usage);
    }
}

static void put_designs(json_object *root, const struct textbook *textbook)
{
    json_object *list = put_new(root, "designs", json_object_new_array());
    for (const struct design *design = designs; design < designs + DESIGN_COUNT; design++) {
        const struct design_size size = design_size_for(design, textbook);
        const bool known = !size.out_of_range;
        json_object *object = append_object(list);
        put_text(object, "id", design->id);
        put_text(object, "status", known ? "ok" : "out_of_range");
        put_count_if(known, object, "bits", size.bits);
        put_count_if(known, object, "bytes", divide_up(size.bits, 8));
        put_count_if(known, object, "parameter", size.parameter);
        put_real_if(known, object, "rate", size.rate);
        put_count_if(size.accesses > 0, object, "accesses", size.accesses);
    }
}

static void put_measurement(json_object *root, const struct measurement *result)
{
    const struct schedule *schedule = &result->schedule;
    json_object *object = put_new(root, "measurement", json_object_new_object());
    put_count(object, "probes", result->tally.probes);
    put_count(object, "false_positives", result->tally.false_positives);
    put_count(object, "checked", result->tally.checked);
    put_count(object, "false_negatives", result->tally.false_negatives);
    put_real(object, "rate", result->rate);
    put_real(object, "low", result->interval.low);
    put_real(object, "high", result->interval.high);
    put_real(object, "exact_rate", schedule->exact_rate);
    put_flag(object, "agrees", result->agreement == AGREES);
    put_flag(object, "scaled", schedule->scaling != FULL_SIZE);
    put_count(object, "items", schedule->items);
    put_count(object, "bits", schedule->shape.bits);
    put_count(object, "filters", schedule->filters);
    put_text(object, "hash", hash_scheme_names[schedule->shape.scheme]);
    put_count(object, "seed", schedule->seed);
}

bool json_write(const struct app *app, FILE *out)
{
    json_object *root = json_object_new_object();
    if (!root)
        return false;
    put_plan(root, &app->inputs.textbook);
    if (app->view == VIEW_WHATIF)
        put_whatif(root, &app->inputs);
    if (app->view == VIEW_LIBRARIES)
        put_libraries(root, app);
    if (app->view == VIEW_DESIGNS)
        put_designs(root, &app->inputs.textbook);
    if (app->experiment.shown)
        put_measurement(root, &app->experiment.result);

    const char *text = json_object_to_json_string_ext(
        root, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE);
    if (text)
        fprintf(out, "%s\n", text);
    json_object_put(root);
    return text != NULL;
}
