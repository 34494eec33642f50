/* Reads the command line into the app. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "cli/option_table.h"

struct paths {
    const char **list;
    int count;
};

struct invocation {
    bool given[OPTION_COUNT];
    enum output output;
    struct paths keys, inspected;
    bool reads_input; /* one of the paths is "-" */
    const char *versus;
};

/* Fills an app that is zero but for its views.  The words must outlast it. */
bool options_read(int argc, char *const argv[], struct app *app, struct invocation *invocation,
                  struct sentence *problem);

/* Solves the inputs, and the pinned ones, once n has been counted. */
bool options_solve(struct app *app, const struct invocation *invocation, struct sentence *problem);

/* Whether --print goes on from the answer to the view: to the plot, only if that was asked for. */
bool options_ask_for_view(const struct app *app, const struct invocation *invocation);

#endif
