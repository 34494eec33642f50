/* Names as people type them.  Case, spaces, hyphens, underscores and dots do not count. */
#ifndef TEXT_NAMES_H
#define TEXT_NAMES_H

#define NAMES_APART 100

/* How far typed text is from a name, which ends at a space: 0 if it is that name, and NAMES_APART
 * if it is nothing like it. */
typedef int name_gap(const char *typed, const char *name);

name_gap name_part_gap;     /* 1 for the start of the name, 2 for another part */
name_gap name_spelling_gap; /* the slips of the finger, if they are few for its length */

/* Over names separated by spaces. */
int names_least_gap(name_gap *gap, const char *typed, const char *names);

#endif
