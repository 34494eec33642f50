/* --json: the answer and the views' figures, as one object. */
#ifndef CLI_JSON_REPORT_H
#define CLI_JSON_REPORT_H

#include "state/app.h"

#include <stdio.h>

/* False if there is no memory. */
bool json_write(const struct app *app, FILE *out);

#endif
