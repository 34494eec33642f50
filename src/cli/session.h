/* The explorer on an open terminal: draw, read, update. */
#ifndef CLI_SESSION_H
#define CLI_SESSION_H

#include "state/app.h"

enum session_end { SESSION_QUIT, SESSION_HUNG_UP, SESSION_NO_MEMORY };

enum session_end session_run(struct app *app, bool measure);

#endif
