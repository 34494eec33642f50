/* A measurement in words, while it runs and when it is done. */
#ifndef VIEWS_LAB_MEASUREMENT_H
#define VIEWS_LAB_MEASUREMENT_H

#include "views/view.h"

void measurement_write(struct pen *pen, const struct app *app);

/* A lesson's measurements, as they stood when that kind of hashing was done. */
void measurement_write_up_to(struct pen *pen, const struct experiment *experiment,
                             enum hash_scheme scheme);

#endif
