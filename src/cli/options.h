/* The command line: read into the app, described, and written back out. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "state/app.h"

#include <stdio.h>

enum output { OUTPUT_EXPLORER, OUTPUT_PRINT, OUTPUT_JSON, OUTPUT_HELP, OUTPUT_VERSION };

struct invocation {
    enum output output;
    bool measure;
    bool ascii;
};

/* An option that is not a field. */
struct setting_option {
    const char *name, *argument, *help;
};

#define SETTING_OPTION_COUNT 10
extern const struct setting_option setting_options[SETTING_OPTION_COUNT];

/* Fills a zeroed app and solves its inputs. */
bool options_read(int argc, char *const argv[], struct app *app, struct invocation *invocation,
                  struct sentence *problem);

void options_write_help(FILE *out);

/* The command that opens the explorer as it is now.  No word of it needs quoting. */
void options_write_command(const struct app *app, FILE *out);

#endif
