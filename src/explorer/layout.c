#include "explorer/layout.h"

#include "state/rows.h"

#define BOXED_COLUMNS 72
#define BOXED_ROWS 19
#define STACKED_ROWS 28
#define NOTES_BOX_COLUMNS 128
#define ROOMY_INPUTS 38
#define ROOMY_RESULTS 44

/* Each returns the row of the divider. */
static int place_boxed(struct layout *layout, struct region screen)
{
    const int rows = screen.height >= 30 ? MAX_RESULT_ROWS : MAX_RESULT_ROWS - 1;
    const int inputs = min_int(screen.width * 44 / 100, ROOMY_INPUTS + 6 * (screen.width >= 150));
    layout->notes_boxed = screen.width >= NOTES_BOX_COLUMNS;
    const int results =
        layout->notes_boxed ? ROOMY_RESULTS + 8 * (screen.width >= 150) : screen.width - inputs - 5;
    layout->inputs = region_part(screen, 1, 2, inputs - 1, rows);
    layout->slider = region_part(screen, 3, 2 + rows - 1, inputs - 3, 1);
    layout->results = region_part(screen, inputs + 3, 2, results, rows);
    if (layout->notes_boxed)
        layout->notes =
            region_part(screen, inputs + results + 5, 2, screen.width - inputs - results - 7, rows);
    return 2 + rows;
}

static int place_unboxed(struct layout *layout, struct region screen)
{
    const bool stacked = layout->arrangement == STACKED;
    const int input_rows = stacked ? MAIN_FIELD_COUNT : MAIN_FIELD_COUNT / 2;
    const int slider_rows = screen.height >= 15;
    const int result_rows = stacked ? MAX_RESULT_ROWS - 1 : screen.height >= 17 ? 3 : 2;
    layout->inputs = region_rows(screen, 1, input_rows);
    layout->slider = region_part(screen, 2, 1 + input_rows, screen.width - 4, slider_rows);
    layout->results = region_rows(screen, 1 + input_rows + slider_rows, result_rows);
    return 1 + input_rows + slider_rows + result_rows;
}

struct layout layout_for(const struct app *app, struct canvas *canvas)
{
    const struct region screen = { canvas, 0, 0, app->columns, app->rows };
    struct layout layout = {
        .arrangement = screen.width >= BOXED_COLUMNS && screen.height >= BOXED_ROWS ? BOXED
                       : screen.height >= STACKED_ROWS                              ? STACKED
                                                                                    : PACKED,
        .tabs = region_rows(screen, 0, 1),
        .body = region_part(screen, 1, 1, screen.width - 2, screen.height - 2),
        .footer = region_rows(screen, screen.height - 1, 1),
    };
    const int divider =
        layout.arrangement == BOXED ? place_boxed(&layout, screen) : place_unboxed(&layout, screen);
    layout.divider = region_rows(screen, divider, 1);

    /* The other views need every row; there the divider counts the notes, and ! shows them. */
    const int room = screen.height - divider - 2;
    const int note_rows = app->view == VIEW_PLOT && !layout.notes_boxed && room >= 9 ? 2 : 0;
    const int margin = screen.width > LEAST_COLUMNS + 1;
    layout.panel =
        region_part(screen, margin, divider + 1, screen.width - 2 * margin, room - note_rows);
    if (!layout.notes_boxed)
        layout.notes =
            region_part(screen, 1, screen.height - 1 - note_rows, screen.width - 2, note_rows);
    return layout;
}
