/* Where each part of the screen goes, at any size. */
#ifndef EXPLORER_LAYOUT_H
#define EXPLORER_LAYOUT_H

#include "draw/canvas.h"
#include "state/app.h"

#define LEAST_COLUMNS 40
#define LEAST_ROWS 12

enum arrangement {
    BOXED,   /* inputs and results side by side, in boxes */
    STACKED, /* one above the other, on a narrow but tall screen */
    PACKED   /* two to a row */
};

struct layout {
    enum arrangement arrangement;
    struct region tabs, inputs, slider, results, divider, panel, notes, footer;
    struct region body; /* all between the tabs and the footer */
    bool notes_boxed;
};

/* The canvas may be NULL, to find sizes only. */
struct layout layout_for(const struct app *app, struct canvas *canvas);

#endif
