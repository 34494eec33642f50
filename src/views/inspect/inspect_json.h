/* The filters that were read, as JSON. */
#ifndef VIEWS_INSPECT_INSPECT_JSON_H
#define VIEWS_INSPECT_INSPECT_JSON_H

#include "state/app.h"

#include <stdio.h>

bool inspect_write_json(const struct app *app, FILE *out);

#endif
