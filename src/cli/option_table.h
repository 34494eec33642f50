/* The names of the options and of their choices, and the nearest to one that is mistyped. */
#ifndef CLI_OPTION_TABLE_H
#define CLI_OPTION_TABLE_H

#include "inputs/fields.h"

/* The options that are not fields. */
enum switch_id {
    SWITCH_KEYS,
    SWITCH_INSPECT,
    SWITCH_VIEW,
    SWITCH_CHART,
    SWITCH_ORDER,
    SWITCH_VERSUS,
    SWITCH_PRINT,
    SWITCH_JSON,
    SWITCH_SETTING,
    SWITCH_CHECK,
    SWITCH_ASCII,
    SWITCH_HELP,
    SWITCH_VERSION,
    SWITCH_MEASURE,
    SWITCH_HASH,
    SWITCH_ADD, /* these four in the order of enum action */
    SWITCH_QUERY,
    SWITCH_DELETE,
    SWITCH_OTHER,
    SWITCH_HASH_FN,
    SWITCH_COUNTING,
    SWITCH_PAGE,
    SWITCH_COUNT
};

struct switch_option {
    const char *name, *argument;
    const char *help; /* NULL if --help only lists it */
};

extern const struct switch_option switches[SWITCH_COUNT];

/* What other tools call a field. */
#define ALIAS_COUNT 5

extern const struct alias {
    const char *name;
    enum field_id field;
} aliases[ALIAS_COUNT];

/* "-n" or "--files". */
struct text option_name(enum field_id id);

/* By its letter, option or alias; or FIELD_COUNT. */
enum field_id field_named(const char *name);

/* The values of a switch that takes a name.  NULL past the last, and -1 for no such name. */
const char *choice_name(enum switch_id id, int index);
int choice_named(enum switch_id id, const char *typed);

/* NULL if nothing is near. */
const char *nearest_option(const char *typed);
const char *nearest_choice(enum switch_id id, const char *typed);

#endif
