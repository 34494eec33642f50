/* Answers as JSON. */
#ifndef WORDING_ANSWER_JSON_H
#define WORDING_ANSWER_JSON_H

#include "inputs/inputs.h"
#include "text/json.h"

/* The members at the top level: the answer's main figures. */
void put_headline(json_object *root, const struct answer *answer);

void put_diagnosis(json_object *object, const struct diagnosis *found);
void put_answer(json_object *object, const struct inputs *inputs);

/* The filter's bits and hashes, which are one filter's, and then the answer's rate. */
void put_filter_figures(json_object *object, const struct answer *answer);

#endif
