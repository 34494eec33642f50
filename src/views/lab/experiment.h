/* Running a measurement of the answer's filter. */
#ifndef VIEWS_LAB_EXPERIMENT_H
#define VIEWS_LAB_EXPERIMENT_H

#include "state/app.h"

#define PROGRESS_MS 100 /* between looks at a running measurement */
#define LESSON_ITEMS 1000000
#define LESSON_RATE 1e-4 /* below the floor that a 32-bit hash sets for those items */

const char *hash_scheme_name(enum hash_scheme scheme);

/* Short enough to type again. */
uint64_t fresh_seed(void);

/* Steps to the next hashing for the measurements to come. */
void experiment_next_scheme(struct app *app);

/* Whether the answer's filter can be measured, and is the one that the Lab shows. */
bool experiment_is_possible(const struct app *app);

/* False, with a message, if the memory cannot be had.  A filter that cannot be measured is no
 * failure: the experiment then shows why. */
bool experiment_start(struct app *app);

/* Measures Learn's filter with each generic hashing in turn, unless that is under way or done.  The
 * counts are the same each time. */
void experiment_compare_hashing(struct app *app);

/* Why nothing is measured, where the experiment has a refusal. */
struct sentence experiment_refusal(const struct app *app);

/* Takes in the latest counts.  A measurement of a filter that has since changed is dropped. */
void experiment_poll(struct app *app, int wait_ms);

/* Keeps the counts so far. */
void experiment_stop(struct app *app);

#endif
