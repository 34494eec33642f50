/* The user's values, and the answer that follows from them. */
#ifndef INPUTS_INPUTS_H
#define INPUTS_INPUTS_H

#include "answer/alternatives.h"
#include "files/count_keys.h"
#include "inputs/fields.h"

struct inputs {
    /* Whether they came from options or from keys, and in whatever order, they mean the same. */
    struct value values[FIELD_COUNT];
    struct value set_aside[MAIN_FIELD_COUNT]; /* while the field is solved, to bring it back */
    struct key_count counted; /* if n came from --keys, and has not been changed since */

    struct inspected inspected; /* if the values came from a row of Inspect */

    struct answer answer;
    struct alternatives alternatives;
    unsigned revision; /* differs between any two questions that were answered */
};

/* Stores a value, and clears any rival of its field. */
void values_put(struct value values[FIELD_COUNT], enum field_id id, struct value value);

/* Answers the values that the command line gave. */
bool inputs_start(struct inputs *inputs, struct sentence *problem);

/* These change nothing if they fail.  A value that is not given clears the field. */
bool inputs_set(struct inputs *inputs, enum field_id id, struct value value,
                struct sentence *problem);

/* Likewise, but a step of k or of the solved field moves on from the answer on the screen. */
bool inputs_step(struct inputs *inputs, enum field_id id, struct value value,
                 struct sentence *problem);

bool inputs_solve_for(struct inputs *inputs, enum solved solved, struct sentence *problem);

/* The value in force: given, solved or by default.  Editing and stepping start from it. */
struct value inputs_present(const struct inputs *inputs, enum field_id id);

/* Whether the field is part of the question, if only by default, and not solved or left unset. */
bool inputs_uses(const struct inputs *inputs, enum field_id id);

/* The field that the row of m stands for: the budget, while there is one and m is solved. */
enum field_id inputs_memory_field(const struct inputs *inputs);

/* Likewise for any row.  That of the bits set holds their share, or their count. */
enum field_id inputs_field_in_row(const struct inputs *inputs, enum field_id id);

/* The question that the same values put to any system. */
struct question inputs_question_for(const struct inputs *inputs, const struct system *system);

/* A given whole number, or 0. */
uint64_t inputs_count(const struct inputs *inputs, enum field_id id);

static inline const struct system *inputs_system(const struct inputs *inputs)
{
    return inputs->answer.question.system;
}

/* "memory", "rate" or "items". */
const char *solved_name(enum solved solved);

#endif
