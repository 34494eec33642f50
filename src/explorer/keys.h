/* What each key does. */
#ifndef EXPLORER_KEYS_H
#define EXPLORER_KEYS_H

#include "views/view.h"

extern const struct binding global_bindings[], editing_bindings[];

/* Readies an app whose inputs have been solved: the focus starts on the rate. */
void explorer_start(struct app *app, int columns, int rows);

void explorer_resize(struct app *app, int columns, int rows);
void explorer_handle(struct app *app, struct event event);

/* All that a step can change. */
struct step_undo {
    struct inputs inputs;
    struct anchors anchors[FIELD_COUNT];
    struct sentence message;
    bool message_is_problem;
};

/* Handles the key only if it is a step that explorer_undo_step can take back. */
bool explorer_try_step(struct app *app, uint32_t key, struct step_undo *undo);
void explorer_undo_step(struct app *app, const struct step_undo *undo);

#endif
