/* What comes between reading the options and showing an answer: reading files, and solving. */
#ifndef CLI_PREPARE_H
#define CLI_PREPARE_H

#include "cli/options.h"

#define EXIT_BAD_INPUT 2
#define EXIT_MISSED 3
#define NO_MEMORY "Out of memory."

/* Returns 0, or an exit status with a problem; that is "" if it has been told already. */
int prepare(struct app *app, const struct invocation *invocation, struct sentence *problem);

/* Frees all that options_read and prepare took. */
void release(struct app *app, struct invocation *invocation);

#endif
