/* The rows of inputs and results, in words.  The screen and --print both show these. */
#ifndef WORDING_ROWS_H
#define WORDING_ROWS_H

#include "inputs/inputs.h"

#define MAX_RESULT_ROWS 20

enum emphasis { ROW_PLAIN, ROW_UNSET, ROW_ANSWER, ROW_ALARMING };

/* Each part has a full form, and a short one for when that does not fit. */
struct row {
    const char *label, *short_label;
    struct text value, short_value;
    struct text detail, short_detail;
    int priority; /* rows with the lowest are dropped first */
    enum emphasis emphasis;
    const char *figure; /* names it in a comparison, if its label does not */
    double number;      /* to compare; 0 if a change in it says nothing */
    const char *alarm;  /* a word that goes before the detail, or NULL */
};

/* A field's value, echoed in a second form. */
struct row row_for_field(const struct inputs *inputs, enum field_id id);

/* As a report names it: "n items", or "Budget". */
struct text field_title(enum field_id id);

/* What n counts in the chosen system: "keys in one SST file". */
struct text items_meaning(const struct answer *answer);

/* The system's name, and whether its rule was measured. */
struct text system_title(const struct system *system);

/* Fills in the `room` most needed rows at most, in their order, and returns how many.  With a
 * pinned answer, the details say what has changed. */
int rows_for_results(const struct inputs *inputs, const struct inputs *pinned, int room,
                     struct row rows[MAX_RESULT_ROWS]);

/* All the results of an answer that is to be set beside another. */
int rows_to_compare(const struct inputs *inputs, const struct answer *other,
                    struct row rows[MAX_RESULT_ROWS]);

/* The one of the rows that gives the same figure, or NULL; and "+30.3%", "12x" or "". */
const struct row *row_like(const struct row *row, const struct row *rows, int count);
struct text row_change(const struct row *from, const struct row *to);

/* A share that follows from the answer's rate, and so is an estimate if that is. */
struct text derived_share_text(const struct answer *answer, double share);

/* Reads in a lookup, or in a second, which follow from the answer's rate. */
struct text reads_text(const struct answer *answer, double reads);

#endif
