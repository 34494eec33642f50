/* Finds the line ends of a buffer in bulk, as a call of memchr for each short line is slow. */
#ifndef FILES_LINE_ENDS_H
#define FILES_LINE_ENDS_H

#include <stddef.h>
#include <stdint.h>

#define LINE_ENDS_BLOCK 64

/* Stores the offset of each LF, and returns how many.  It looks at whole blocks, so the text must
 * be readable up to a block past its end, and `ends` needs room for as many as that. */
size_t find_line_ends(const char *text, size_t length, uint16_t *ends);

#endif
