/* The whole state of the explorer.  Drawing reads it, and keys change it. */
#ifndef STATE_APP_H
#define STATE_APP_H

#include "lab/measure.h"
#include "lab/small_filter.h"
#include "state/editor.h"
#include "state/inputs.h"

enum view_id {
    VIEW_PLOT,
    VIEW_WHATIF,
    VIEW_LIBRARIES,
    VIEW_DESIGNS,
    VIEW_LAB,
    VIEW_LEARN,
    VIEW_COUNT
};

enum chart_id { CHART_MEMORY, CHART_HASHES, CHART_LOAD, CHART_BUDGET, CHART_LADDER, CHART_COUNT };

/* A page of text that covers the screen until it is closed. */
enum overlay { OVERLAY_NONE, OVERLAY_HELP, OVERLAY_NOTES, OVERLAY_DETAIL };

enum library_order { ORDER_LISTED, ORDER_BYTES, ORDER_RATE, ORDER_COUNT };

struct app;

typedef void prompt_action(struct app *app, const char *text);

/* Typing, either into a field or at a prompt. */
struct edit {
    bool active;
    struct editor editor;
    enum field_id field;
    struct inputs before; /* what Esc restores, and what each keystroke is applied to */
    struct typed first_text;
    bool touched, invalid;
    const char *prompt;
    prompt_action *accept; /* NULL for a field */
};

enum bit_mark { MARK_NONE, MARK_NEW, MARK_SHARED, MARK_FOUND, MARK_MISSING, MARK_CLEARED };

struct demo {
    struct sentence story;                /* what the last command did */
    uint8_t marks[SMALL_FILTER_MAX_BITS]; /* of enum bit_mark */
    struct small_filter filter;
};

struct experiment {
    enum hash_scheme scheme;
    bool shown;
    struct textbook textbook; /* the one measured */
    struct measure_job *job;  /* NULL unless it is running */
    struct measurement result;
};

struct app {
    struct inputs inputs;
    struct anchors anchors[FIELD_COUNT];
    struct edit edit;
    enum field_id field; /* the main field last in focus */
    bool in_panel;
    struct sentence message; /* until the next key */
    bool message_is_problem;

    enum view_id view;
    enum chart_id chart;
    int selected[VIEW_COUNT]; /* each view's row or page */
    enum library_order library_order;
    bool one_library; /* --library narrows what is printed */
    enum overlay overlay;
    int scroll; /* of the overlay, or else of a page too long for the panel */

    int columns, rows;
    int panel_width, panel_height;
    bool ascii;
    bool unicode_possible;
    bool printing; /* drawing for --print: nothing scrolls and nothing has the focus */
    bool repaint, done;

    struct experiment experiment;
    struct demo demo;
};

#endif
