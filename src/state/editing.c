#include "state/editing.h"

#include <string.h>

void app_say(struct app *app, struct sentence message)
{
    app->message = message;
    app->message_is_problem = false;
}

void app_complain(struct app *app, struct sentence problem)
{
    app->message = problem;
    app->message_is_problem = true;
}

void app_announce_solved(struct app *app, enum solved before)
{
    static const char *const announcements[SOLVED_COUNT] = {
        [SOLVED_MEMORY] = "Now solving memory, from n and p.",
        [SOLVED_RATE] = "Now solving the rate, from n and m. Step p to go back.",
        [SOLVED_ITEMS] = "Now solving items, from m and p. Type n to solve the rate.",
    };
    if (app->inputs.answer.solved != before)
        app_say(app, sentence_of("%s", announcements[app->inputs.answer.solved]));
}

static void change(struct app *app, enum field_id id, struct value value, bool as_step)
{
    const enum solved before = app->inputs.answer.solved;
    struct sentence problem;
    if ((as_step ? inputs_step : inputs_set)(&app->inputs, id, value, &problem))
        app_announce_solved(app, before);
    else
        app_complain(app, problem);
}

void editing_set(struct app *app, enum field_id id, struct value value)
{
    change(app, id, value, false);
}

void editing_step(struct app *app, enum field_id id, struct stride stride)
{
    const enum field_id shown = inputs_field_in_row(&app->inputs, id);
    const struct value from = inputs_present(&app->inputs, shown);
    id = id == FIELD_FILL ? shown : id;
    /* An exercise gives its m, which no step of another field should undo. */
    const bool keeps_memory = app->view == VIEW_LAB && inputs_uses(&app->inputs, FIELD_MEMORY) &&
                              !app->inputs.values[FIELD_MEMORY].held;
    if (!inputs_uses(&app->inputs, shown))
        app->anchors[id] = (struct anchors){ 0 };
    const struct value to = field_step(id, &app->anchors[id], from, stride);
    if (value_number(to) != value_number(from))
        change(app, id, to, !keeps_memory);
    else
        app_say(app, sentence_of("No further step: the limits are %s.", fields[id].limits));
}

void editing_begin(struct app *app, enum field_id id, bool keep_text)
{
    struct edit *edit = &app->edit;
    *edit = (struct edit){ .active = true, .field = id, .before = app->inputs };
    const enum field_id shown = inputs_field_in_row(&app->inputs, id);
    if (keep_text && (inputs_uses(&app->inputs, shown) || id < MAIN_FIELD_COUNT))
        editor_insert(&edit->editor, field_text(shown, inputs_present(&app->inputs, shown)).s);
    edit->first_text = editor_text(&edit->editor);
}

void editing_prompt(struct app *app, const struct prompt *prompt)
{
    app->edit = (struct edit){ .active = true, .prompt = prompt };
}

/* Each keystroke starts again from before the edit, so half-typed values leave no trace. */
static void follow_text(struct app *app)
{
    struct edit *edit = &app->edit;
    const struct typed typed = editor_text(&edit->editor);
    edit->touched |= strcmp(typed.s, edit->first_text.s) != 0;
    if (!edit->touched)
        return;

    struct inputs changed = edit->before;
    struct value value;
    struct sentence problem;
    /* The row of the bits set takes their share, or else their count. */
    const bool is_count = edit->field == FIELD_FILL &&
                          !field_read(FIELD_FILL, typed.s, &value, &problem) &&
                          field_read(FIELD_BITS_SET, typed.s, &value, &problem);
    const enum field_id id = is_count ? FIELD_BITS_SET : edit->field;
    edit->invalid =
        !field_read(id, typed.s, &value, &problem) || !inputs_set(&changed, id, value, &problem);
    if (edit->invalid) {
        app_complain(app, problem);
        return;
    }
    app->inputs = changed;
    app_announce_solved(app, edit->before.answer.solved);
}

void editing_type(struct app *app, struct event event)
{
    editor_apply(&app->edit.editor, event);
    const struct prompt *prompt = app->edit.prompt;
    if (!prompt)
        follow_text(app);
    else if (prompt->kind == PROMPT_LIVE)
        prompt->accept(app, editor_text(&app->edit.editor).s);
}

bool editing_commit(struct app *app)
{
    struct edit *edit = &app->edit;
    if (edit->prompt) {
        edit->active = false;
        if (edit->editor.length > FIELD_MAX_CHARACTERS)
            app_complain(app, sentence_of("That is too long: the limit is 64 characters."));
        else if (edit->editor.length > 0 || edit->prompt->kind == PROMPT_LIVE)
            edit->prompt->accept(app, editor_text(&edit->editor).s);
        return true;
    }

    follow_text(app);
    if (edit->invalid) {
        sentence_add(&app->message, " Esc restores the old value.");
        return false;
    }
    if (edit->touched)
        app->anchors[edit->field] = (struct anchors){ 0 };
    edit->active = false;
    return true;
}

void editing_cancel(struct app *app)
{
    if (!app->edit.prompt)
        app->inputs = app->edit.before;
    app->edit.active = app->edit.invalid = false;
}

bool editing_field(const struct app *app, enum field_id id)
{
    return app->edit.active && !app->edit.prompt && app->edit.field == id;
}
