#include "cli/json_report.h"

#include "views/lab/experiment.h"
#include "views/view.h"
#include "wording/answer_json.h"
#include "wording/notes.h"

static void put_notes(json_object *root, const struct app *app)
{
    struct notes notes;
    notes_for(&app->inputs, app->remark.s, &notes);
    json_object *list = put_list(root, "notes");
    for (int i = 0; i < notes.count; i++)
        json_object_array_add(list, json_object_new_string(notes.list[i].text.s));
    if (app->experiment.refusal)
        json_object_array_add(list, json_object_new_string(experiment_refusal(app).s));
}

static void put_keys(json_object *object, const struct key_count *counted)
{
    put_count(object, "lines", counted->lines);
    put_count(object, "distinct", counted->distinct);
    put_flag(object, "exact", counted->exact);
    put_real(object, "mean_bytes", counted->mean_bytes);
}

bool json_write(const struct app *app, FILE *out)
{
    if (views[app->view]->write_json_alone)
        return views[app->view]->write_json_alone(app, out);
    json_object *root = json_object_new_object();
    if (!root)
        return false;
    put_headline(root, &app->inputs.answer);
    put_notes(root, app);
    put_answer(put_object(root, "answer"), &app->inputs);
    if (app->inputs.answer.diagnosis.observed.given)
        put_diagnosis(put_object(root, "diagnosis"), &app->inputs.answer.diagnosis);
    if (app->inputs.counted.lines)
        put_keys(put_object(root, "keys"), &app->inputs.counted);
    if (app->is_pinned)
        put_answer(put_object(root, "versus"), &app->pinned);
    for (enum view_id view = 0; view < VIEW_COUNT; view++) {
        if (views[view]->put_json)
            views[view]->put_json(root, app, view == app->view);
    }
    const bool written = json_print(root, true, out);
    fputc('\n', out);
    json_object_put(root);
    return written;
}
