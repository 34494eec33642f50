/* Running a measurement of the present plan. */
#ifndef VIEWS_LAB_EXPERIMENT_H
#define VIEWS_LAB_EXPERIMENT_H

#include "state/app.h"

#define PROGRESS_MS 100 /* between looks at a running measurement */

extern const char *const hash_scheme_names[HASH_SCHEME_COUNT];

/* False, with a message, if the memory cannot be had. */
bool experiment_start(struct app *app);

/* Takes in the latest counts.  A measurement of a plan that has since changed is dropped. */
void experiment_poll(struct app *app, int wait_ms);

/* Keeps the counts so far. */
void experiment_stop(struct app *app);

#endif
