/* Where each part of the screen goes, at any size. */
#ifndef EXPLORER_LAYOUT_H
#define EXPLORER_LAYOUT_H

#include "draw/canvas.h"
#include "state/app.h"
#include "wording/notes.h"

#define LEAST_COLUMNS 40
#define LEAST_ROWS 12

enum arrangement {
    BOXED,   /* inputs and results side by side, in boxes */
    STACKED, /* one above the other, on a narrow but tall screen */
    PACKED,  /* two to a row */
    ZOOMED   /* the panel alone */
};

/* A part that is not shown has no height. */
struct layout {
    enum arrangement arrangement;
    struct region inputs, results;
    struct region box_end; /* the rule under those */
    struct region next_step;
    struct region divider; /* the rule over the panel, which is box_end if there is no next_step */
    struct region panel, notes;
};

/* The canvas may be NULL, to find sizes only. */
struct layout layout_for(const struct app *app, const struct notes *notes, struct canvas *canvas);

/* All between the tabs and the footer. */
struct region layout_body(const struct app *app, struct canvas *canvas);

/* Whether the field has a row: k has none in a system that picks its own, until it is wanted. */
bool layout_shows_field(const struct app *app, enum field_id id);

#endif
