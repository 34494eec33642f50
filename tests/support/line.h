/* Reads a line to paste as its system would, knowing nothing of how it was written. */
#ifndef SUPPORT_LINE_H
#define SUPPORT_LINE_H

#include "systems/system.h"

/* The filter that the line gives, holding `items`.  `entry_bytes` is 0 for the default. */
struct outcome line_outcome(const struct system *system, const char *line, uint64_t items,
                            uint64_t entry_bytes);

#endif
