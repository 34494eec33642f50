/* A link to hur.st's calculator, which is how sizing decisions are often recorded in source code.
 */
#ifndef CLI_LINK_H
#define CLI_LINK_H

#include "inputs/fields.h"

/* Each value as one of our fields would take it; "" where the link gives none. */
struct link {
    struct text values[MAIN_FIELD_COUNT];
};

/* Whether the word is an address, or just the n=...&p=... of one. */
bool is_link(const char *word);

bool link_read(const char *word, struct link *link, struct sentence *problem);

#endif
