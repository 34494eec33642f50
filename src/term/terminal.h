/* The real terminal.  Only terminal.c knows curses. */
#ifndef TERM_TERMINAL_H
#define TERM_TERMINAL_H

#include "draw/canvas.h"
#include "state/event.h"

struct glyph_support {
    bool possible;  /* the locale is UTF-8 */
    bool advisable; /* and the terminal is not known to lack Braille */
};

/* Sets the locale's character type, and nothing else of it.  Call it first. */
struct glyph_support terminal_set_locale(void);

/* Takes keys from the terminal that the output goes to, once standard input has been used up. */
void terminal_reclaim_input(void);

/* False if input or output is no terminal, or one that cannot place its cursor. */
bool terminal_open(void);
void terminal_close(void);

struct dimensions terminal_size(void);

/* Sends the cells that differ from the screen, in one write.  False if there is no memory. */
bool terminal_show(const struct canvas *canvas, bool repaint);

enum terminal_news {
    TERMINAL_QUIET,
    TERMINAL_KEY,
    TERMINAL_RESIZED,
    TERMINAL_NO_MEMORY,
    TERMINAL_GONE
};

/* Waits for news, without end if `wait_ms` is negative. */
enum terminal_news terminal_read(struct event *event, int wait_ms);

#endif
