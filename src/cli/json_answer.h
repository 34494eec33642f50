/* Answers as JSON. */
#ifndef CLI_JSON_ANSWER_H
#define CLI_JSON_ANSWER_H

#include "inputs/inputs.h"
#include "text/json.h"

void put_answer(json_object *object, const struct inputs *inputs);
void put_whatif(json_object *object, const struct answer *answer);
void put_library(json_object *object, const struct answer *answer);
void put_ladder(json_object *list, const struct answer *answer);

#endif
