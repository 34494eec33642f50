#include "views/view.h"

const struct view *const views[VIEW_COUNT] = {
    [VIEW_PLOT] = &plot_view,
    [VIEW_WHATIF] = &whatif_view,
    [VIEW_LIBRARIES] = &libraries_view,
    [VIEW_DESIGNS] = &designs_view,
    [VIEW_LAB] = &lab_view,
    [VIEW_LEARN] = &learn_view,
};
