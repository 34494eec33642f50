/* Learn's own state, for the command line. */
#ifndef VIEWS_LEARN_LEARN_VIEW_H
#define VIEWS_LEARN_LEARN_VIEW_H

#include "state/app.h"

/* Pages count from 1.  A page that was asked for is printed alone. */
void learn_open_page(struct app *app, int page);

#endif
