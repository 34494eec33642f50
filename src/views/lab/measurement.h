/* A measurement in words, while it runs and when it is done. */
#ifndef VIEWS_LAB_MEASUREMENT_H
#define VIEWS_LAB_MEASUREMENT_H

#include "views/view.h"

void measurement_write(struct pen *pen, const struct app *app);

#endif
