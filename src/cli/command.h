/* The command line that brings the explorer back as it is now. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "state/app.h"

#include <stdio.h>

void write_command(const struct app *app, FILE *out);

#endif
