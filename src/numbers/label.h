/* The label and the hedges round a value that is pasted from code or settings, or is prose. */
#ifndef NUMBERS_LABEL_H
#define NUMBERS_LABEL_H

#include "numbers/amount.h"

/* Moves past all that comes before the value, and refuses a label with a word that is not known. */
bool label_scan(struct reading *reading);

/* Moves past the nouns, hedges and punctuation after a value.  A comment may hold only those. */
void skip_closing_words(struct reading *reading);

#endif
