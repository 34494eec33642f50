/* What can be done to the Lab's small filter, by options and by keys alike. */
#ifndef VIEWS_LAB_EXERCISE_H
#define VIEWS_LAB_EXERCISE_H

#include "state/app.h"
#include "views/lab/small_filter.h"

#include <stdio.h>

struct exercise {
    struct sentence remark; /* on the last command, if its last step does not say it all */
    enum action prompted;   /* what the keys that are being typed are for */
    unsigned batches;
    unsigned strangers_asked;
    unsigned tested[QUERY_OUTCOME_COUNT]; /* the answers to a test, until the next command */
    struct value hashes_before;           /* the k that hash functions took the place of */
    struct small_filter filter;
};

static inline struct exercise *exercise_of(const struct app *app)
{
    return app->view_states[VIEW_LAB];
}

/* A filter of the program's own choosing, as Learn plays its scenes on. */
struct setup {
    unsigned bits, hashes;    /* no hashes, where there are functions */
    const char *functions[2]; /* or NULL */
    const char *added;
};

void exercise_set_up(struct exercise *exercise, const struct setup *setup);

/* Whether anything has been set up. */
bool exercise_is_set(const struct exercise *exercise);

/* Follows the plan: at full size if that is at most `room` bits or was set by hand, and otherwise
 * as a model of up to `model_room`. */
void exercise_fit(struct app *app, unsigned room, unsigned model_room);

/* These do nothing if they fail.  Keys are split at `separator`. */
bool exercise_do(struct exercise *exercise, enum action action, const char *keys, char separator,
                 struct sentence *problem);
bool exercise_add_function(struct exercise *exercise, const char *typed, struct sentence *problem);

bool exercise_add_table_row(struct exercise *exercise, const char *typed, struct sentence *problem);

/* If the function is one of x and i, makes `hashes` functions of it. */
bool exercise_repeat_function(struct exercise *exercise, uint64_t hashes, struct sentence *problem);

/* Whether every key has its positions. */
bool exercise_is_workable(const struct exercise *exercise, struct sentence *problem);

/* Keys typed at a prompt: between commas, or else spaces. */
void exercise_type(struct app *app, struct exercise *exercise, const char *keys);

/* For the command line: fills in the n, m and k that the exercise implies before the inputs are
 * solved, and checks every step afterwards. */
bool exercise_imply_inputs(struct app *app, struct sentence *problem);
bool exercise_start(struct app *app, struct sentence *problem);

void exercise_write_options(const struct app *app, FILE *out);

/* These work with sample keys, and leave a remark. */
void exercise_add_batch(struct exercise *exercise);
void exercise_fill(struct exercise *exercise); /* to capacity; then half as many again each time */
void exercise_test(struct exercise *exercise);
void exercise_find_false_positive(struct exercise *exercise);

void exercise_undo(struct exercise *exercise);
void exercise_reset(struct exercise *exercise);

/* After a change to how keys are hashed or counted. */
void exercise_replay(struct exercise *exercise);

#endif
