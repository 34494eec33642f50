/* A row of Libraries, as JSON. */
#ifndef VIEWS_LIBRARIES_JSON_H
#define VIEWS_LIBRARIES_JSON_H

#include "answer/answer.h"
#include "text/json.h"

void put_library(json_object *object, const struct answer *answer);

#endif
