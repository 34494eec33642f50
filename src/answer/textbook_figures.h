/* The textbook's filter for an answer: what Learn, Designs and the Lab's small filter are about. */
#ifndef ANSWER_TEXTBOOK_FIGURES_H
#define ANSWER_TEXTBOOK_FIGURES_H

#include "answer/answer.h"
#include "maths/textbook.h"

enum textbook_limit { WITHIN_LIMITS, TOO_MANY_BITS, TOO_MANY_ITEMS, NO_ITEM_FITS };

/* One filter for all the items, by the formulas, and brought within the limits. */
struct textbook textbook_for(const struct answer *answer);

/* The limit that the formulas pass.  Only the ideal filter is bound by them. */
enum textbook_limit textbook_limit_on(const struct answer *answer);

/* Whether the answer is one ideal filter as planned, so that all the textbook says applies to it.
 */
bool answer_is_textbook(const struct answer *answer);

/* The items that its bits would hold at its target; `hashes` may be 0, for the best. */
uint64_t textbook_items_at_target(const struct textbook *textbook, unsigned hashes);

#endif
