#include "cli/json_lab.h"

static void put_cells(json_object *object, const char *name, const uint8_t *cells, unsigned count)
{
    json_object *list = put_list(object, name);
    for (unsigned i = 0; i < count; i++)
        json_object_array_add(list, json_object_new_int(cells[i]));
}

static void put_step(json_object *object, const struct small_filter *filter,
                     const struct step *step)
{
    static const char *const outcomes[QUERY_OUTCOME_COUNT] = { "true_positive", "false_positive",
                                                               "true_negative", "false_negative" };
    const char *key = small_filter_name(filter, step->key);
    const struct positions positions = small_filter_positions(filter, key);
    put_text(object, "action", action_names[step->action]);
    put_user_text(object, "key", key);
    json_object *list = put_list(object, "positions");
    for (unsigned i = 0; i < positions.count; i++)
        json_object_array_add(list, json_object_new_int(positions.of[i]));
    if (step->action == ACTION_QUERY) {
        put_text(object, "answer", is_maybe(step->outcome) ? "maybe" : "no");
        put_text(object, "outcome", outcomes[step->outcome]);
    }
}

void put_lab(json_object *object, const struct small_filter *filter)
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
