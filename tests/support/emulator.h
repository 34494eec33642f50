/* Enough of a terminal to read what curses draws.  Like many that claim to be an xterm, it does
 * not know the repeat sequence. */
#ifndef SUPPORT_EMULATOR_H
#define SUPPORT_EMULATOR_H

#define EMULATOR_TEXT_BYTES 65536

/* Plays the whole of `output` on a blank screen, and gives the rows as canvas_write would. */
void emulate(const char *output, int columns, int rows, char text[EMULATOR_TEXT_BYTES]);

#endif
