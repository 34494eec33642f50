/* Users' text in a command that we write. */
#ifndef TEXT_SHELL_H
#define TEXT_SHELL_H

#include <stdio.h>

/* One word that a shell reads back as these bytes, and that cannot steer a terminal. */
void write_shell_word(const char *text, FILE *out);

#endif
