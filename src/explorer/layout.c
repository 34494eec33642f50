#include "explorer/layout.h"

#include "explorer/dashboard.h"
#include "views/view.h"
#include "wording/next_step.h"

#define BOXED_COLUMNS 72
#define BOXED_ROWS 19
#define STACKED_ROWS 30
#define ROOMY_INPUTS 40
#define BOX_ROWS 6
#define LEAST_PANEL_ROWS 3
#define READABLE_PANEL_ROWS 6

bool layout_shows_field(const struct app *app, enum field_id id)
{
    const struct inputs *inputs = &app->inputs;
    return id != FIELD_HASHES || inputs_system(inputs)->takes_hashes || inputs_uses(inputs, id) ||
           inputs->answer.memory_role == MEMORY_IS_A_FACT || (app->field == id && !app->in_panel);
}

/* Each returns the row after what it placed. */
static int place_boxed(struct layout *layout, struct region screen)
{
    const int rows = BOX_ROWS + (screen.height >= 30) + (screen.height >= 44);
    const int wide = screen.width >= 150;
    const int inputs = min_int(screen.width * 44 / 100, ROOMY_INPUTS + 8 * wide);
    layout->inputs = region_part(screen, 1, 2, inputs - 1, rows);
    layout->results = region_part(screen, inputs + 3, 2, screen.width - inputs - 5, rows);
    return 2 + rows;
}

static int place_unboxed(struct layout *layout, struct region screen, const struct app *app)
{
    const bool stacked = layout->arrangement == STACKED;
    const bool system_row = inputs_uses(&app->inputs, FIELD_SYSTEM) || app->field == FIELD_SYSTEM;
    const int input_rows = stacked ? BOX_ROWS : 2 + system_row + (screen.height >= 16);
    const int result_rows = stacked ? BOX_ROWS : screen.height >= 17 ? 3 : 2;
    layout->inputs = region_rows(screen, 1, input_rows);
    layout->results = region_rows(screen, 1 + input_rows, result_rows);
    return 1 + input_rows + result_rows;
}

struct region layout_body(const struct app *app, struct canvas *canvas)
{
    return (struct region){ canvas, 1, 1, app->columns - 2, app->rows - 2 };
}

struct layout layout_for(const struct app *app, const struct notes *notes, struct canvas *canvas)
{
    const struct region screen = { canvas, 0, 0, app->columns, app->rows };
    struct layout layout = {
        .arrangement = view_is_zoomed(app)                                            ? ZOOMED
                       : screen.width >= BOXED_COLUMNS && screen.height >= BOXED_ROWS ? BOXED
                       : screen.height >= STACKED_ROWS                                ? STACKED
                                                                                      : PACKED,
    };
    int y = view_is_zoomed(app)           ? 1
            : layout.arrangement == BOXED ? place_boxed(&layout, screen)
                                          : place_unboxed(&layout, screen, app);
    layout.box_end = region_rows(screen, y, 1);

    /* The other views need every row; there the divider counts the notes, and ! shows them. */
    const int margin = screen.width > LEAST_COLUMNS + 1;
    const int width = screen.width - 2 * margin;
    int room = screen.height - y - 2;
    int note_rows = 0;
    if (views[app->view]->shows_answer && !view_is_zoomed(app)) {
        const bool has_line = answer_has_line(&app->inputs.answer);
        const bool has_next_step = has_line && inputs_system(&app->inputs)->beside_line;
        /* One row stays for notes even when there is none, so that the chart holds still. */
        note_rows = room < 9 ? 0
                             : dashboard_notes_height(notes, width,
                                                      clamp_int(room / 6, 2 + has_next_step, 5));
        const int spare = max_int(room - note_rows - 1 - LEAST_PANEL_ROWS, min_int(room, 3));
        const int next_step_rows =
            next_step_height(&app->inputs.answer, &app->inputs.alternatives, width,
                             min_int(spare, max_int(room / 3 + 1, 5 + has_line)));
        layout.next_step = region_part(screen, margin, y + 1, width, next_step_rows);
        y += next_step_rows ? next_step_rows + 1 : 0;
        room = screen.height - y - 2;
        /* After a long line to paste, notes that do not warn give way to the panel. */
        if (note_rows > 1 && notes->list[0].severity > NOTE_WARNING && room > READABLE_PANEL_ROWS)
            note_rows = min_int(note_rows, room - READABLE_PANEL_ROWS);
    }
    layout.divider = region_rows(screen, y, room >= 0);
    layout.panel = region_part(screen, margin, y + 1, width, room - note_rows);
    layout.notes = region_part(screen, margin, screen.height - 1 - note_rows, width, note_rows);
    return layout;
}
