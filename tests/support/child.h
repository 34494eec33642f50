/* A program on a pseudo-terminal, for tests and benchmarks. */
#ifndef SUPPORT_CHILD_H
#define SUPPORT_CHILD_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

struct child_setup {
    const char *command;     /* words separated by spaces */
    const char *environment; /* NAME=VALUE words, on top of TERM=xterm-256color LC_ALL=C.UTF-8 */
    int columns, rows;
    bool no_hangup_signal; /* the terminal is not its controlling one */
};

struct child {
    pid_t pid;
    int master;
    int slave; /* kept open, to look at the modes */
};

/* Splits in place at spaces outside single quotes into a NULL-ended list, and returns the number of
 * words. */
int split_words(char *text, char **words, int capacity);

/* Ends the calling program if there is no terminal or process to be had. */
struct child child_start(struct child_setup setup);

void child_resize(const struct child *child, int columns, int rows);
void child_send(const struct child *child, const char *bytes);

/* What arrives within `wait_ms`; 0 if nothing does. */
size_t child_read(const struct child *child, char *buffer, size_t size, int wait_ms);

/* Kills it if it still runs. */
void child_stop(struct child *child);

/* A number from /proc/PID/status. */
long child_status_field(const struct child *child, const char *label);

double now_ms(void);

#endif
