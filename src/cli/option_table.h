/* Every option, once.  Parsing, --help, the completion and the command left on quitting all read
 * this table. */
#ifndef CLI_OPTION_TABLE_H
#define CLI_OPTION_TABLE_H

#include "views/view.h"

/* An option that sets a field has the field's id. */
enum {
    OPTION_KEYS = FIELD_COUNT,
    OPTION_INSPECT,
    OPTION_VIEW,
    OPTION_CHART,
    OPTION_ORDER,
    OPTION_VERSUS,
    OPTION_PRINT,
    OPTION_JSON,
    OPTION_SETTING,
    OPTION_CHECK,
    OPTION_ASCII,
    OPTION_MEASURE,
    OPTION_HASH,
    OPTION_ADD, /* these four in the order of enum action */
    OPTION_QUERY,
    OPTION_DELETE,
    OPTION_OTHER,
    OPTION_HASH_FN,
    OPTION_POSITIONS,
    OPTION_ARRAY,
    OPTION_COUNTING,
    OPTION_PAGE,
    OPTION_PRACTICE,
    OPTION_COMPLETION,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT
};

enum output { OUTPUT_EXPLORER = 1, OUTPUT_PRINT = 2, OUTPUT_JSON = 4, OUTPUT_SETTING = 8 };

enum option_group {
    GROUP_QUESTION,
    GROUP_PRINTING,
    GROUP_SEVERAL,
    GROUP_IN_USE,
    GROUP_SHOWING,
    GROUP_MEASURING,
    GROUP_TEACHING,
    GROUP_PROGRAM,
    GROUP_COUNT
};

#define MOST_NAMES 4

struct option_row {
    const char *names[MOST_NAMES]; /* its own, then what other tools call it */
    const char *letters;           /* its short forms, or NULL */
    const char *argument;          /* NULL if it takes none */
    const char *help;              /* NULL if --help only lists it */
    enum option_group group;

    const char *(*choice)(int index); /* if it takes one of some names; NULL past the last */
    void (*choose)(struct app *app, int index);
    bool (*read)(struct app *app, int id, const char *typed,
                 struct sentence *problem); /* any other text */
    bool takes_files, repeats;

    const struct view *view; /* that it belongs to, and so opens unless another is named */
    unsigned ignored_by;     /* outputs on which it has no effect */
};

extern const struct option_row option_rows[OPTION_COUNT];

/* "-n" or "--files". */
struct text option_name(int id);

/* By a letter or a name; or OPTION_COUNT. */
int option_named(const char *name);

/* -1 for no such name. */
int choice_named(int id, const char *typed);

/* NULL if nothing is near. */
const char *nearest_option(const char *typed);
const char *nearest_choice(int id, const char *typed);

/* The view that opens for the options that are given, if none is named. */
enum view_id view_implied_by(const bool given[OPTION_COUNT], bool names_a_system);

#endif
