/* The whole screen, drawn from the state. */
#ifndef EXPLORER_SCREEN_H
#define EXPLORER_SCREEN_H

#include "draw/canvas.h"
#include "state/app.h"

/* Sizes the canvas to the app's screen and draws on it.  False if there is no memory. */
bool screen_draw(struct canvas *canvas, const struct app *app);

#endif
