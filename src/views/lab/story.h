/* The Lab's steps in words and arithmetic. */
#ifndef VIEWS_LAB_STORY_H
#define VIEWS_LAB_STORY_H

#include "draw/pen.h"
#include "views/lab/small_filter.h"

/* The working of the first `count` hash functions. */
void story_write_hashes(struct pen *pen, const struct small_filter *filter, const char *key,
                        unsigned count, int indent);

/* Every step, numbered, with each hash function's working. */
void story_write_all(struct pen *pen, const struct small_filter *filter);

/* The last step, of which there must be one; or both filters, if it went to the second. */
void story_write_latest(struct pen *pen, const struct small_filter *filter, bool with_hashes);

/* What the union and the intersection with the second filter are good for. */
void story_write_combined(struct pen *pen, const struct small_filter *filter);

/* A few words on a step, as "false positive"; or in brief, as "false+". */
const char *story_verdict(const struct step *step, bool brief);

#endif
