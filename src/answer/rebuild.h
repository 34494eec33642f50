/* A filter that has a load, planned anew for that load. */
#ifndef ANSWER_REBUILD_H
#define ANSWER_REBUILD_H

#include "answer/answer.h"

#define LOOSEST_USEFUL_RATE 0.3

/* A filter for the items that it holds, at its target or else the rate that it was made for. */
struct question rebuilding_question(const struct answer *answer);

/* Likewise, for one that --inspect has found in need of it. */
struct question curing_question(const struct question *question);

/* Whether a filter that breaks no limit is still worth rebuilding for its load. */
bool answer_has_outgrown_its_plan(const struct answer *answer);

#endif
