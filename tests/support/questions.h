/* Seeded questions of every kind, for tests of what must hold for all of them. */
#ifndef SUPPORT_QUESTIONS_H
#define SUPPORT_QUESTIONS_H

#include "support/driver.h"

enum asking { GIVEN_N_P, GIVEN_M_P, GIVEN_N_M, GIVEN_N_P_M, GIVEN_PER_ITEM, ASKINGS };

/* The options of the last question. */
extern struct sentence asked;

#define promise(holds) ck_assert_msg(holds, "%s: not %s", asked.s, #holds)

/* A different stream for each system, and for each RANDOM_SEED. */
uint64_t seed_for_system(int number);

/* Puts the question to the app.  False if its options are refused. */
bool ask(uint64_t *seed, const struct system *system, enum asking asking, bool in_use);

#endif
