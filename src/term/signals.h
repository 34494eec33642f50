/* Signals, while the terminal is ours. */
#ifndef TERM_SIGNALS_H
#define TERM_SIGNALS_H

#include <stdbool.h>
#include <termios.h>

enum { SIGNAL_RESIZED = 1, SIGNAL_SUSPEND = 2, SIGNAL_CONTINUED = 4 };

void signals_watch(void);

/* Whether input comes within `wait_ms`.  Those three signals are held back until this wait, and end
 * it. */
bool signals_await_input(int wait_ms);

/* The ones that have come since the last call. */
unsigned signals_take(void);

/* While armed, a fatal signal first writes `undo` and restores the modes. */
void signals_prepare_undo(const char *undo, const struct termios *modes);
void signals_arm(bool armed);

/* Stops the process until the shell continues it. */
void signals_suspend(void);

#endif
