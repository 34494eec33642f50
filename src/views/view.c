#include "views/view.h"

#include <stdlib.h>

const struct view *const views[VIEW_COUNT] = {
    [VIEW_PLOT] = &plot_view,
    [VIEW_WHATIF] = &whatif_view,
    [VIEW_LIBRARIES] = &libraries_view,
    [VIEW_DESIGNS] = &designs_view,
    [VIEW_LAB] = &lab_view,
    [VIEW_LEARN] = &learn_view,
    [VIEW_INSPECT] = &inspect_view,
};

const char *const list_order_names[ORDER_COUNT] = { "listed", "size", "rate" };

bool views_create(struct app *app)
{
    bool created = true;
    for (int view = 0; view < VIEW_COUNT; view++) {
        app->view_states[view] = calloc(1, views[view]->state_size);
        created &= app->view_states[view] != NULL;
    }
    return created;
}

void views_destroy(struct app *app)
{
    for (int view = 0; view < VIEW_COUNT; view++) {
        if (app->view_states[view] && views[view]->destroy)
            views[view]->destroy(app);
        free(app->view_states[view]);
        app->view_states[view] = NULL;
    }
}

bool view_stands_alone(const struct app *app)
{
    const struct view *view = views[app->view];
    return view->stands_alone && view->stands_alone(app);
}

bool view_is_zoomed(const struct app *app)
{
    return app->zoomed || views[app->view]->print_alone || view_stands_alone(app);
}

void view_open(struct app *app, enum view_id view)
{
    app->view = view;
    app->in_panel = views[view]->move != NULL;
    app->overlay = OVERLAY_NONE;
    if (views[view]->open)
        views[view]->open(app);
}

bool move_within(int *index, int by, int count)
{
    const int from = *index;
    *index = clamp_int(from + by, 0, count - 1);
    return *index != from;
}
