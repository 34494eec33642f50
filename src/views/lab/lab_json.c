#include "views/lab/lab_json.h"

#include "views/lab/exercise.h"
#include "views/lab/experiment.h"

static void put_cells(json_object *object, const char *name, const uint8_t *cells, unsigned count)
{
    json_object *list = put_list(object, name);
    for (unsigned i = 0; i < count; i++)
        json_object_array_add(list, json_object_new_int(cells[i]));
}

static void put_step(json_object *object, const struct small_filter *filter,
                     const struct step *step)
{
    static const char *const outcomes[QUERY_OUTCOME_COUNT] = {
        "true_positive", "false_positive", "true_negative", "false_negative", [TRUTH_UNKNOWN] = NULL
    };
    const struct positions positions = positions_of(filter, step->key);
    put_text(object, "action", action_names[step->action]);
    put_user_text(object, "key", small_filter_name(filter, step->key));
    json_object *list = put_list(object, "positions");
    for (unsigned i = 0; i < positions.count; i++)
        json_object_array_add(list, json_object_new_int(positions.of[i]));
    if (step->action == ACTION_QUERY) {
        put_text(object, "answer", is_maybe(step) ? "maybe" : "no");
        put_text(object, "outcome", outcomes[step->outcome]);
    }
}

static void put_lab(json_object *object, const struct small_filter *filter)
{
    const unsigned count = filter->shape.bits;
    put_flag(object, "scaled", filter->shape.scaled);
    put_cells(object, "cells", filter->cells, count);
    json_object *steps = put_list(object, "steps");
    for (unsigned at = 0; at < filter->step_count; at++) {
        if (filter->steps[at].action != ACTION_OTHER)
            put_step(append_object(steps), filter, &filter->steps[at]);
    }
    if (filter->other_steps) {
        struct combined combined;
        small_filter_combine(filter, &combined);
        put_cells(object, "other", filter->other, count);
        put_cells(object, "union", combined.either, count);
        put_cells(object, "intersection", combined.both, count);
    }
}

static void put_measurement(json_object *root, const struct experiment *experiment)
{
    const struct measurement *result = &experiment->result;
    const struct schedule *schedule = &result->schedule;
    json_object *object = put_object(root, "measurement");
    put_text(object, "system", experiment->measured.setting.system->id);
    put_count(object, "probes", result->totals.probes);
    put_count(object, "false_positives", result->totals.false_positives);
    put_count(object, "checked", result->totals.checked);
    put_count(object, "false_negatives", result->totals.false_negatives);
    put_real(object, "rate", result->rate);
    put_real(object, "low", result->interval.low);
    put_real(object, "high", result->interval.high);
    put_real(object, "exact_rate", schedule_judged_rate(schedule));
    put_flag(object, "agrees", result->agreement == AGREES || result->agreement == WITHIN_ESTIMATE);
    put_flag(object, "scaled", schedule->scaling != FULL_SIZE);
    put_count(object, "items", schedule->items);
    put_count(object, "bits", schedule->bits);
    put_count(object, "filters", schedule->largest.filters);
    put_text(object, "hash", hash_scheme_name(experiment->measured_scheme));
    put_count(object, "seed", schedule->seed);
}

void lab_put_json(json_object *root, const struct app *app, bool is_open)
{
    (void)is_open;
    if (exercise_is_set(exercise_of(app)))
        put_lab(put_object(root, "lab"), &exercise_of(app)->filter);
    if (app->experiment.shown && !app->experiment.refusal)
        put_measurement(root, &app->experiment);
}
