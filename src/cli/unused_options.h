/* Says which options have no effect on what is printed. */
#ifndef CLI_UNUSED_OPTIONS_H
#define CLI_UNUSED_OPTIONS_H

#include "cli/options.h"

/* Adds to app->remark.  In the explorer every option has its effect, if only a key away. */
void remark_on_unused_options(struct app *app, const struct invocation *invocation);

#endif
