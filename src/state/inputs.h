/* The user's values, the rule for what is solved, and the plan that follows from them. */
#ifndef STATE_INPUTS_H
#define STATE_INPUTS_H

#include "maths/textbook.h"
#include "maths/whatif.h"
#include "state/fields.h"
#include "systems/advice.h"

struct inputs {
    /* n and m keep their values while they are solved.  One never given takes over the answer. */
    struct value values[FIELD_COUNT];
    enum solved solved;
    bool no_target; /* while the rate is solved */
    struct textbook textbook;
};

/* Fills in what the command line left out, and solves. */
bool inputs_start(struct inputs *inputs, struct sentence *problem);

/* These change nothing if they fail. */
bool inputs_set(struct inputs *inputs, enum field_id id, struct value value,
                struct sentence *problem);
bool inputs_solve_for(struct inputs *inputs, enum solved solved, struct sentence *problem);

/* The value in force: given, solved or by default.  Editing and stepping start from it. */
struct value inputs_present(const struct inputs *inputs, enum field_id id);

/* Whether the field's own value counts, as against being solved or left unset. */
bool inputs_uses(const struct inputs *inputs, enum field_id id);

/* A given whole number, or 0. */
uint64_t inputs_count(const struct inputs *inputs, enum field_id id);

struct scenario inputs_scenario(const struct inputs *inputs);
struct usage inputs_usage(const struct inputs *inputs);

/* "memory", "rate" or "items". */
const char *solved_name(enum solved solved);

#endif
