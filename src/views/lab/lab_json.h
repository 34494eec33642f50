/* The Lab's filter, its steps and the measurement, as JSON. */
#ifndef VIEWS_LAB_LAB_JSON_H
#define VIEWS_LAB_LAB_JSON_H

#include "state/app.h"
#include "text/json.h"

void lab_put_json(json_object *root, const struct app *app, bool is_open);

#endif
