/* The rows of inputs and results, in words.  The screen and --print both show these. */
#ifndef STATE_ROWS_H
#define STATE_ROWS_H

#include "state/inputs.h"

#define MAX_RESULT_ROWS 7

/* Each part has a full form, and a short one for when that does not fit. */
struct row {
    const char *label, *short_label;
    struct text value, short_value;
    struct text detail, short_detail;
    int need; /* rows with the lowest are dropped first */
    bool alarming;
};

/* A field's value, echoed in a second form. */
struct row row_for_field(const struct inputs *inputs, enum field_id id);

/* Fills in the `room` most needed rows at most, in their order, and returns how many. */
int rows_for_results(const struct textbook *textbook, int room, struct row rows[MAX_RESULT_ROWS]);

#endif
