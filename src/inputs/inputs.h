/* The user's values, the rule for what is solved, and the answer that follows from them. */
#ifndef INPUTS_INPUTS_H
#define INPUTS_INPUTS_H

#include "answer/alternatives.h"
#include "files/count_keys.h"
#include "inputs/fields.h"

struct inputs {
    /* n and m keep their values while they are solved.  One never given takes over the answer. */
    struct value values[FIELD_COUNT];
    enum solved solved; /* as the textbook sees it: a real system takes n, p and m as a budget */
    bool no_target;     /* while the rate is solved */
    bool memory_typed;  /* as against held from an answer, so that it stays as the budget */
    bool keeps_memory;  /* a typed m stays as it is, even when the solved field is changed */
    struct key_count counted; /* if n came from --keys, and has not been changed since */

    struct answer answer;
    struct ways_out ways_out;
    struct textbook textbook;
    unsigned revision; /* differs between any two questions that were answered */
};

/* Fills in what the command line left out, and solves. */
bool inputs_start(struct inputs *inputs, struct sentence *problem);

/* These change nothing if they fail.  A value that is not given clears the field. */
bool inputs_set(struct inputs *inputs, enum field_id id, struct value value,
                struct sentence *problem);
bool inputs_solve_for(struct inputs *inputs, enum solved solved, struct sentence *problem);

/* The value in force: given, solved or by default.  Editing and stepping start from it. */
struct value inputs_present(const struct inputs *inputs, enum field_id id);

/* Whether the field's own value counts, as against being solved or left unset. */
bool inputs_uses(const struct inputs *inputs, enum field_id id);

/* A given whole number, or 0. */
uint64_t inputs_count(const struct inputs *inputs, enum field_id id);

static inline const struct system *inputs_system(const struct inputs *inputs)
{
    return inputs->answer.question.system;
}

/* Whether the answer is just the textbook's filter, so that all the textbook says applies to it. */
bool inputs_show_textbook(const struct inputs *inputs);

/* "memory", "rate" or "items". */
const char *solved_name(enum solved solved);

#endif
