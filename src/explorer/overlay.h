/* Pages that cover the screen: the help, all results and notes, or a row in full. */
#ifndef EXPLORER_OVERLAY_H
#define EXPLORER_OVERLAY_H

#include "draw/canvas.h"
#include "state/app.h"

void overlay_draw(struct region body, const struct app *app);
void overlay_scroll(struct app *app, int rows);

#endif
