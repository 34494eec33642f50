/* Two plans side by side, as text that can go in a ticket. */
#ifndef EXPLORER_VERSUS_H
#define EXPLORER_VERSUS_H

#include "draw/pen.h"
#include "inputs/inputs.h"

/* The inputs and the results of both, with each change measured from the first. */
void versus_write(struct pen *pen, const struct inputs *first, const struct inputs *second);

#endif
