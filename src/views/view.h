/* A view fills the panel below the inputs and results.  Each is one file, and one row in view.c. */
#ifndef VIEWS_VIEW_H
#define VIEWS_VIEW_H

#include "draw/pen.h"
#include "state/app.h"
#include "text/json.h"

#define ROWS_TO_THE_END 1000000000

/* One table of these drives dispatch, the footer and the help.  It ends at a row with no name. */
struct binding {
    uint32_t keys[7];
    const char *name; /* of the keys, as the help and the manual give it */
    const char *help;
    const char *hint; /* for the footer: the key, a space, and what it does; or NULL */
    void (*run)(struct app *app, uint32_t key);
};

enum list_order { ORDER_LISTED, ORDER_SIZE, ORDER_RATE, ORDER_COUNT };

extern const char *const list_order_names[ORDER_COUNT];

struct view {
    const char *name, *title;
    size_t state_size; /* of its own state, which starts as zeros */
    struct text (*heading)(const struct app *app);
    void (*draw)(struct region panel, const struct app *app);
    void (*print)(struct pen *sheet, struct app *app); /* all of it, with no keys to press */
    const struct binding *bindings;

    /* The rest may be left out. */
    /* In place of `print`, for a view that is not about the question and takes the whole screen.
     * Unless `in_full`, only its summary. */
    void (*print_alone)(const struct app *app, bool in_full, FILE *out);
    bool (*write_json_alone)(const struct app *app, FILE *out); /* likewise; false without memory */
    /* Adds its members to the JSON object.  It is asked even if another view is open. */
    void (*put_json)(json_object *root, const struct app *app, bool is_open);
    /* Whether it now shows something that the results do not describe, and so has their rows. */
    bool (*stands_alone)(const struct app *app);
    bool (*hides_results)(const struct app *app); /* as they would answer its question */
    /* Prints what takes the place of the results, if it returns true. */
    bool (*print_lead)(struct pen *sheet, const struct app *app, bool with_view);
    bool (*offers)(const struct app *app, uint32_t key); /* whether the footer should now name it */
    bool shows_answer; /* the line to paste and the notes get rows of their own */
    bool (*move)(struct app *app, int by);         /* between rows or pages; false at the end */
    const char *move_verb;                         /* for the footer, if it is not "pick" */
    enum field_id (*field)(const struct app *app); /* the panel's own field in focus */
    void (*detail)(struct pen *pen, const struct app *app); /* all about the selected row */
    void (*choose)(struct app *app);                        /* Enter, in place of the detail */
    const struct prompt *search;
    void (*order_by)(struct app *app, enum list_order order);
    void (*destroy)(struct app *app); /* frees what its state points to */
    void (*open)(struct app *app);
    void (*sync)(struct app *app); /* brings its own state up to date before it is drawn */
    void (*write_options)(const struct app *app, FILE *out); /* that bring its state back */
};

extern const struct view plot_view, whatif_view, libraries_view, designs_view, lab_view, learn_view,
    inspect_view;
extern const struct view *const views[VIEW_COUNT];

/* Gives a zeroed app its views' states.  False if there is no memory. */
bool views_create(struct app *app);
void views_destroy(struct app *app);

bool view_stands_alone(const struct app *app);

/* Whether the panel has the whole screen. */
bool view_is_zoomed(const struct app *app);

void view_open(struct app *app, enum view_id view);

/* Moves an index within 0..count - 1, and says whether it changed. */
bool move_within(int *index, int by, int count);

#endif
