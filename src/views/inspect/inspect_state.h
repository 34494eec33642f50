/* The rows of the Inspect view, in their order. */
#ifndef VIEWS_INSPECT_INSPECT_STATE_H
#define VIEWS_INSPECT_INSPECT_STATE_H

#include "views/inspect/cure.h"
#include "views/inspect/listing.h"
#include "views/view.h"

struct inspect {
    const struct group **groups;
    const struct problem **problems;     /* whose rows follow the groups' */
    const struct group *opened;          /* whose filters are the rows; or NULL */
    const struct found_filter **members; /* of that group */
    enum list_order order;
    int selected, selected_group;
    double target;        /* 0 for none */
    unsigned revision;    /* of the inputs, when the view last looked at p */
    size_t shared_folder; /* bytes that start every path, which the screen leaves out */
    int widest_name;
    bool gathers; /* some group is more than one filter */
    struct summary summary;
    struct filtered_columns *tables;
};

static inline struct inspect *inspect_state(const struct app *app)
{
    return app->view_states[VIEW_INSPECT];
}

/* The filters of a group, or with NULL all, in the present order.  The caller frees the list, which
 * is NULL without memory. */
const struct found_filter **inspect_filters_of(const struct app *app, const struct group *group);

/* A row is a group, a filter as a group of one, or else a problem. */
struct inspect_row {
    struct group group;
    const struct problem *problem;
    const char *path; /* of its file or folder; "" for a column */
    const char *name; /* of its column, key or table; or "" */
};

struct inspect_row inspect_row_of(const struct group *group);

int inspect_row_count(const struct app *app);
struct inspect_row inspect_row_at(const struct app *app, int index);

/* Without the folder that all share, unless `in_full`. */
struct shown_name inspect_row_name(const struct app *app, const struct inspect_row *row,
                                   bool in_full);

void inspect_draw(struct region panel, const struct app *app);
void inspect_write_detail(struct pen *pen, const struct app *app);
void inspect_print(const struct app *app, bool in_full, FILE *out);
bool inspect_write_json(const struct app *app, FILE *out);

#endif
