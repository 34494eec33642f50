/* Signals, while the terminal is ours. */
#ifndef TERM_SIGNALS_H
#define TERM_SIGNALS_H

#include <stdbool.h>
#include <termios.h>

enum { SIGNAL_RESIZED = 1, SIGNAL_SUSPEND = 2, SIGNAL_CONTINUED = 4 };

/* Returns a descriptor that is readable while a signal waits for signals_take, or -1. */
int signals_watch(void);
unsigned signals_take(void);

/* While armed, a fatal signal first writes `undo` and restores the modes. */
void signals_prepare_undo(const char *undo, const struct termios *modes);
void signals_arm(bool armed);

/* Stops the process until the shell continues it. */
void signals_suspend(void);

#endif
