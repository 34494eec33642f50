/* The Lab's filter and its steps, as JSON. */
#ifndef CLI_JSON_LAB_H
#define CLI_JSON_LAB_H

#include "text/json.h"
#include "views/lab/small_filter.h"

void put_lab(json_object *object, const struct small_filter *filter);

#endif
