/* UTF-8 by hand, because the locale's conversions stop working under LANG=C. */
#ifndef TEXT_UTF8_H
#define TEXT_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define UTF8_MAX_BYTES 4
#define UTF8_REPLACEMENT 0xFFFDU

/* The length of the sequence that this byte starts; 1 for a byte that starts none. */
size_t utf8_length(unsigned char lead);

/* Reads one character and moves past it.  An invalid byte reads as UTF8_REPLACEMENT. */
uint32_t utf8_next(const char **text);

/* Writes one character, with no terminator, and returns the end. */
char *utf8_put(char *out, uint32_t character);

bool utf8_is_control(uint32_t character);

/* Copies users' text for showing, with controls (and all but ASCII, if asked) as \u escapes.
 * Text that does not fit in `size` bytes ends in three dots. */
void utf8_escape(char *out, size_t size, const char *text, bool ascii);

#endif
