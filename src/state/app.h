/* The state that all views share.  Drawing reads it, and keys change it. */
#ifndef STATE_APP_H
#define STATE_APP_H

#include "files/inspect.h"
#include "inputs/inputs.h"
#include "measure/measure.h"
#include "state/editor.h"

enum view_id {
    VIEW_PLOT,
    VIEW_WHATIF,
    VIEW_LIBRARIES,
    VIEW_DESIGNS,
    VIEW_LAB,
    VIEW_LEARN,
    VIEW_INSPECT, /* only where there is an inspection */
    VIEW_COUNT
};

/* A page of text that covers the screen until it is closed. */
enum overlay { OVERLAY_NONE, OVERLAY_HELP, OVERLAY_NOTES, OVERLAY_DETAIL };

struct app;

struct prompt {
    const char *label;
    void (*accept)(struct app *app, const char *text);
    enum {
        PROMPT_LIVE,   /* it also accepts the text at each keystroke, as a search does */
        PROMPT_ONCE,   /* Enter closes it, once it has accepted some text */
        PROMPT_REPEATS /* Enter leaves it open for more */
    } kind;
};

/* Typing, either into a field or at a prompt. */
struct edit {
    bool active;
    struct editor editor;
    const struct prompt *prompt; /* NULL for a field */
    enum field_id field;
    struct inputs before; /* what Esc restores, and what each keystroke is applied to */
    struct typed first_text;
    bool touched, invalid;
};

/* The system's own rule for placing bits, or a generic one in its place. */
enum hash_scheme { HASH_OWN, HASH_IDEAL, HASH_DOUBLE, HASH_32BIT, HASH_SCHEME_COUNT };

struct experiment {
    enum hash_scheme scheme;
    bool shown;
    bool for_lesson;
    bool leaves_out_collisions; /* of the keys' own hash, which the rate shown has */
    bool leaves_out_last;       /* the short last group of a table, likewise */
    struct outcome measured;
    enum hash_scheme measured_scheme;
    const char *refusal;     /* why nothing is measured, or NULL */
    struct measure_job *job; /* NULL unless it is running */
    struct measurement result;
    struct measurement by_scheme[HASH_SCHEME_COUNT]; /* the last that finished, of this filter */
};

struct app {
    struct inputs inputs;
    bool is_pinned;
    struct inputs pinned;
    struct anchors anchors[FIELD_COUNT];
    struct edit edit;
    enum field_id field; /* the main field last in focus */
    bool in_panel;
    struct sentence message; /* until the next key */
    bool message_is_problem;
    struct sentence remark; /* on options that have no effect on what is printed */

    enum view_id view;
    void *view_states[VIEW_COUNT]; /* each is known to its view alone */
    enum overlay overlay;
    int overlay_scroll;
    bool zoomed;

    int columns, rows;
    int panel_width, panel_height;
    bool ascii;
    bool unicode_possible;
    bool repaint, done;

    struct experiment experiment;
    struct experiment lesson;      /* of Learn's own filter, with each kind of hashing in turn */
    struct inspection *inspection; /* NULL without --inspect */
};

static inline int app_view_count(const struct app *app)
{
    return app->inspection ? VIEW_COUNT : VIEW_INSPECT;
}

/* The pinned answer, or NULL. */
static inline const struct answer *app_pinned(const struct app *app)
{
    return app->is_pinned ? &app->pinned.answer : NULL;
}

#endif
