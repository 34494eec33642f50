#include "cli/json_report.h"

#include "cli/json_answer.h"
#include "cli/json_lab.h"
#include "maths/designs.h"
#include "systems/list.h"
#include "views/inspect_view.h"
#include "views/lab/exercise.h"
#include "views/lab/experiment.h"
#include "views/libraries_view.h"
#include "views/plot/charts.h"
#include "wording/notes.h"

#include <math.h>
#include <string.h>

#define STYLE (JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE)
#define CLOSING "\n}"

static void put_textbook(json_object *root, const struct textbook *textbook)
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
        json_object *guaranteed = put_object(root, "guaranteed");
        put_count(guaranteed, "bits", textbook->guaranteed.size);
        put_count(guaranteed, "hashes", textbook->guaranteed.hashes);
        put_real(guaranteed, "exact_rate", textbook->guaranteed.rate);
    }
}

static void put_notes(json_object *root, const struct inputs *inputs)
{
    struct notes notes;
    notes_for(inputs, &notes);
    json_object *list = put_list(root, "notes");
    for (int i = 0; i < notes.count; i++)
        json_object_array_add(list, json_object_new_string(notes.list[i].text.s));
}

/* A chosen system narrows the list to itself. */
static void put_libraries(json_object *root, const struct app *app)
{
    const int chosen = system_number(inputs_system(&app->inputs));
    json_object *list = put_list(root, "libraries");
    for (int number = 1; number < SYSTEM_COUNT; number++) {
        if (!chosen || number == chosen)
            put_library(append_object(list), libraries_answer(app, number));
    }
}

static void put_designs(json_object *root, const struct textbook *textbook)
{
    json_object *list = put_list(root, "designs");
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
    json_object *object = put_object(root, "measurement");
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

static void put_keys(json_object *object, const struct key_count *counted)
{
    put_count(object, "lines", counted->lines);
    put_count(object, "distinct", counted->distinct);
    put_flag(object, "exact", counted->exact);
    put_real(object, "mean_bytes", counted->mean_bytes);
}

static void put_filter(json_object *object, const struct findings *findings,
                       const struct found_filter *filter)
{
    const struct origin *origin = &findings->origins[filter->origin];
    const bool exists = filter->bits > 0;
    const bool counted = exists && !isnan(filter->items);
    put_user_text(object, "file", origin->path);
    put_user_text(object, "part", found_part(findings, filter).s);
    put_text(object, "format", origin->format);
    put_count_if(exists, object, "bits", filter->bits);
    put_count_if(exists, object, "hashes", origin->hashes);
    put_count_if(exists && origin->bits_seen, object, "bits_set", filter->bits_set);
    put_real_if(exists, object, "fill",
                exists ? (double)filter->bits_set / (double)filter->bits : 0);
    put_count_if(counted, object, "items", counted ? (wide_count)round(filter->items) : 0);
    put_real_if(exists, object, "rate", filter->rate);
}

/* One at a time, as a million objects at once would take gigabytes. */
static bool write_filters(const struct app *app, FILE *out)
{
    const struct findings *findings = &app->inspection->findings;
    bool written = true;
    fputs(",\n  \"filters\": [", out);
    for (size_t place = 0; written && place < findings->count; place++) {
        json_object *object = json_object_new_object();
        if (!object)
            return false;
        put_filter(object, findings, inspect_filter_at(app, place));
        const char *text = json_object_to_json_string_ext(object, STYLE);
        written = text != NULL;
        fprintf(out, "%s\n    %s", place ? "," : "", text ? text : "");
        json_object_put(object);
    }
    fputs("\n  ]", out);
    return written;
}

bool json_write(const struct app *app, FILE *out)
{
    json_object *root = json_object_new_object();
    if (!root)
        return false;
    put_textbook(root, &app->inputs.textbook);
    put_notes(root, &app->inputs);
    put_answer(put_object(root, "answer"), &app->inputs);
    if (app->inputs.counted.lines)
        put_keys(put_object(root, "keys"), &app->inputs.counted);
    if (app->is_pinned)
        put_answer(put_object(root, "versus"), &app->pinned);
    if (app->view == VIEW_WHATIF)
        put_whatif(put_object(root, "whatif"), &app->inputs.answer);
    if (plot_chart(app) == CHART_LADDER)
        put_ladder(put_list(root, "ladder"), &app->inputs.answer);
    if (app->view == VIEW_LIBRARIES || inputs_uses(&app->inputs, FIELD_SYSTEM))
        put_libraries(root, app);
    if (app->view == VIEW_DESIGNS)
        put_designs(root, &app->inputs.textbook);
    if (exercise_is_set(exercise_of(app)))
        put_lab(put_object(root, "lab"), &exercise_of(app)->filter);
    if (app->experiment.shown)
        put_measurement(root, &app->experiment.result);

    const char *text = json_object_to_json_string_ext(root, STYLE | JSON_C_TO_STRING_PRETTY);
    if (text)
        fwrite(text, 1, strlen(text) - strlen(CLOSING), out);
    const bool written = text && (!app->inspection || write_filters(app, out));
    fputs(CLOSING "\n", out);
    json_object_put(root);
    return written;
}
