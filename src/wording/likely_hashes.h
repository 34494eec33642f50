/* What a fill means at each k, where nothing tells which it is. */
#ifndef WORDING_LIKELY_HASHES_H
#define WORDING_LIKELY_HASHES_H

#include "answer/answer.h"
#include "draw/pen.h"

void likely_hashes_write(struct pen *pen, const struct answer *answer);

#endif
