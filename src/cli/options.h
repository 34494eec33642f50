/* The command line: read into the app, described, and written back out. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "cli/option_table.h"
#include "state/app.h"

#include <stdio.h>

enum output {
    OUTPUT_EXPLORER,
    OUTPUT_PRINT,
    OUTPUT_JSON,
    OUTPUT_SETTING,
    OUTPUT_HELP,
    OUTPUT_VERSION
};

struct paths {
    const char **list;
    int count;
};

struct invocation {
    enum output output;
    bool measure, check, ascii;
    struct paths keys, inspected;
    bool reads_input; /* one of the paths is "-" */
    const char *versus;
};

/* Fills an app that is zero but for its views.  The words must outlast it. */
bool options_read(int argc, char *const argv[], struct app *app, struct invocation *invocation,
                  struct sentence *problem);

/* Solves the inputs, and the pinned ones, once n has been counted. */
bool options_solve(struct app *app, const struct invocation *invocation, struct sentence *problem);

/* With no --view, options that belong to a view choose it. */
enum view_id options_implied_view(const struct value *values, const bool *switched);

void options_write_help(FILE *out);

/* The command that opens the explorer as it is now. */
void options_write_command(const struct app *app, FILE *out);

#endif
