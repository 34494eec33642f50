/* A view fills the panel below the inputs and results.  Each is one file, and one row in view.c. */
#ifndef VIEWS_VIEW_H
#define VIEWS_VIEW_H

#include "draw/pen.h"
#include "state/app.h"

/* One table of these drives dispatch, the footer and the help.  It ends at a row with no name. */
struct binding {
    uint32_t keys[6];
    const char *name; /* of the keys, as the help and the manual give it */
    const char *help;
    const char *hint; /* for the footer: the key, a space, and what it does; or NULL */
    void (*run)(struct app *app, uint32_t key);
};

struct view {
    const char *name, *title;
    struct text (*heading)(const struct app *app);
    void (*draw)(struct region panel, const struct app *app);
    const struct binding *bindings;

    /* The rest may be left out. */
    int rows;                                      /* that Up and Down pick from */
    const char *move_verb;                         /* for the footer, if it is not "pick" */
    void (*move)(struct app *app, int by);         /* if that is not just the next row */
    enum field_id (*field)(const struct app *app); /* the panel's own field in focus */
    void (*detail)(struct pen *pen, const struct app *app); /* all about the selected row */
    void (*sync)(struct app *app); /* brings its own state up to date before it is drawn */
};

extern const struct view plot_view, whatif_view, libraries_view, designs_view, lab_view, learn_view;
extern const struct view *const views[VIEW_COUNT];

#endif
