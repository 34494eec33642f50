/* The table of options, written out for people and for bash. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include <stdio.h>

/* It fits two screens of 24 rows. */
void write_help(FILE *out);

void write_completion(FILE *out);

#endif
