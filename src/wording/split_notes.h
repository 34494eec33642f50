/* The notes on several filters: what a table or a window assumes, and whether the filters pay. */
#ifndef WORDING_SPLIT_NOTES_H
#define WORDING_SPLIT_NOTES_H

#include "wording/notes.h"

void note_split(const struct answer *answer, struct notes *notes);
void note_reads(const struct answer *answer, struct notes *notes);

#endif
