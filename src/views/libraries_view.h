/* What the command line needs of the Libraries view. */
#ifndef VIEWS_LIBRARIES_VIEW_H
#define VIEWS_LIBRARIES_VIEW_H

#include "state/app.h"

/* One system's answer to the present question; worked out once, and only if it is asked for. */
const struct answer *libraries_answer(const struct app *app, int number);

#endif
