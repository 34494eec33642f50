/* Changing a field, by typing or by stepping, and saying what came of it. */
#ifndef STATE_EDITING_H
#define STATE_EDITING_H

#include "state/app.h"

void app_say(struct app *app, struct sentence message);
void app_complain(struct app *app, struct sentence problem);

/* Says so if something else than `before` is now solved. */
void app_announce_solved(struct app *app, enum solved before);

void editing_set(struct app *app, enum field_id id, struct value value);
void editing_step(struct app *app, enum field_id id, struct stride stride);

/* Starts typing over a field, or with its present text. */
void editing_begin(struct app *app, enum field_id id, bool keep_text);
void editing_prompt(struct app *app, const struct prompt *prompt);

/* Passes a key to the editor; a field's results follow at once. */
void editing_type(struct app *app, struct event event);

/* Ends the edit, unless the text is not valid. */
bool editing_commit(struct app *app);
void editing_cancel(struct app *app);

bool editing_field(const struct app *app, enum field_id id);

#endif
