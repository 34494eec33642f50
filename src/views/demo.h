/* Commands on the lab's small filter.  Each marks the bits it touched and tells what it did. */
#ifndef VIEWS_DEMO_H
#define VIEWS_DEMO_H

#include "lab/small_filter.h"
#include "state/app.h"

enum bit_mark { MARK_NONE, MARK_NEW, MARK_SHARED, MARK_FOUND, MARK_MISSING, MARK_CLEARED };

struct demo {
    struct sentence story;                /* what the last command did */
    uint8_t marks[SMALL_FILTER_MAX_BITS]; /* of enum bit_mark */
    struct small_filter filter;
};

static inline struct demo *demo_of(const struct app *app)
{
    return app->view_states[VIEW_LAB];
}

/* Follows the plan, within `room` bits. */
void demo_fit(struct demo *demo, const struct textbook *textbook, unsigned room);

void demo_add(struct app *app, const char *text);
void demo_check(struct app *app, const char *text);
void demo_delete(struct app *app, const char *text);

void demo_add_batch(struct demo *demo);

/* Up to capacity; from there on, half as many again each time. */
void demo_fill(struct demo *demo);

void demo_test(struct demo *demo);
void demo_find_false_positive(struct app *app);
void demo_reset(struct demo *demo);

#endif
