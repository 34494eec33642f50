/* Designs: the classic filter beside the alternatives. */
#include "answer/textbook_figures.h"
#include "draw/table.h"
#include "maths/designs.h"
#include "state/editing.h"
#include "text/names.h"
#include "views/widgets.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#define WHOLE_LIST ((struct dimensions){ 78, DESIGN_COUNT + 5 })
#define DETAIL_ROWS 4
#define FIXED_COLUMNS_WIDTH 60

enum { NAME, PER_ITEM, BAR, SIZE, RATE, READS, TRAIT, COLUMN_COUNT };

static int *selected_of(const struct app *app)
{
    return app->view_states[VIEW_DESIGNS];
}

static void size_designs(const struct app *app, struct design_size sizes[DESIGN_COUNT])
{
    const struct textbook textbook = textbook_for(&app->inputs.answer);
    designs_size(&textbook, sizes);
}

static const char *trait_word(unsigned traits)
{
    return traits & DESIGN_DELETES  ? "deletes"
           : traits & DESIGN_GROWS  ? "grows"
           : traits & DESIGN_STATIC ? "static"
                                    : "";
}

static void draw_row(const struct table *table, int row, const struct design_size *size,
                     double items, double most_bits)
{
    const struct region line = table_line(table, row);
    table_cell(table, row, NAME, designs[row].name, STYLE_PLAIN);
    if (size->out_of_range) {
        if (!region_text_whole(line, table->x[PER_ITEM], 0, size->out_of_range, STYLE_QUIET))
            region_text_whole(line, table->x[PER_ITEM], 0, "out of range", STYLE_QUIET);
        return;
    }
    const double bits = (double)size->bits;
    table_cell(table, row, PER_ITEM, text_of(bits < 1e4 * items ? "%.2f" : "%.0f", bits / items).s,
               STYLE_PLAIN);
    table_bar(table, row, BAR, bits / most_bits,
              designs[row].traits & DESIGN_BOUND ? STYLE_QUIET : STYLE_ACCENT);
    table_cell(table, row, SIZE, format_size((double)divide_up(size->bits, 8)).s, STYLE_PLAIN);
    table_cell(table, row, RATE, format_share(size->rate, 3).s, STYLE_PLAIN);
    table_cell(table, row, READS, size->accesses ? format_count(size->accesses).s : "-",
               STYLE_PLAIN);
    table_cell(table, row, TRAIT, trait_word(designs[row].traits), STYLE_PLAIN);
}

static struct table draw_list(struct region region, const struct app *app,
                              const struct design_size *sizes)
{
    const struct column columns[COLUMN_COUNT] = {
        { "Design", 11, 9, true },
        { "Bits/item", 9, 9, false },
        { "", clamp_int(region.width - FIXED_COLUMNS_WIDTH, 6, 48), 2, true },
        { "Size", 9, 8, false },
        { "Rate", 9, 4, false },
        { "Reads", 6, 1, false },
        { "", 8, 3, false },
    };
    double most_bits = 1;
    for (int i = 0; i < DESIGN_COUNT; i++)
        most_bits = fmax(most_bits, (double)sizes[i].bits);
    const int selected = *selected_of(app);
    const struct table table = table_open(region, columns, COLUMN_COUNT, DESIGN_COUNT, selected);
    const double items = (double)textbook_for(&app->inputs.answer).items;
    for (int row = table.first; row < table.end; row++)
        draw_row(&table, row, &sizes[row], items, most_bits);
    return table;
}

static void write_smallest(struct pen *pen, const struct design_size *sizes)
{
    const int deleting = designs_smallest(sizes, DESIGN_DELETES);
    const int growing = designs_smallest(sizes, DESIGN_GROWS);
    if (deleting < 0 || growing < 0) {
        pen_line(pen, STYLE_PLAIN, "Too few designs are modelled here to name the smallest.");
        return;
    }
    /* Any design will hold keys that are fixed, so all of them compete for that. */
    pen_line(pen, STYLE_PLAIN,
             "Smallest with deletes: " BOLD "%s" PLAIN "; to grow: " BOLD "%s" PLAIN
             "; for fixed keys: " BOLD "%s" PLAIN ".",
             designs[deleting].name, designs[growing].name,
             designs[designs_smallest(sizes, 0)].name);
}

static void write_design(struct pen *pen, const struct design *design,
                         const struct design_size *size)
{
    pen_add(pen, STYLE_PLAIN, "%s %s ", design->choose_when, design->assumes);
    if (size->out_of_range)
        pen_line(pen, STYLE_PLAIN, "No figure: %s.", size->out_of_range);
    else if (design->parameter)
        pen_line(pen, STYLE_PLAIN, "Here: %s; %s: %u.", format_bytes(divide_up(size->bits, 8)).s,
                 design->parameter, size->parameter);
    else
        pen_line(pen, STYLE_PLAIN, "Here: %s.", format_bytes(divide_up(size->bits, 8)).s);
}

static void write_detail(struct pen *pen, const struct app *app)
{
    const struct design *design = &designs[*selected_of(app)];
    const struct textbook textbook = textbook_for(&app->inputs.answer);
    const struct design_size size = design_size_for(design, &textbook);
    if (app->overlay == OVERLAY_DETAIL)
        pen_line(pen, STYLE_STRONG, "%s", design->name);
    write_design(pen, design, &size);
    if (app->overlay == OVERLAY_DETAIL) {
        struct design_size sizes[DESIGN_COUNT];
        size_designs(app, sizes);
        pen_end(pen);
        write_smallest(pen, sizes);
    }
}

/* `selected` may be -1, for none. */
static void write_designs(struct pen *pen, const struct design_size *sizes, int selected,
                          bool spaced)
{
    for (int i = 0; i < DESIGN_COUNT; i++) {
        pen->row += spaced;
        pen_label(pen, i == selected ? STYLE_FOCUS : STYLE_ACCENT, designs[i].name, 13);
        write_design(pen, &designs[i], &sizes[i]);
    }
}

/* A tall panel describes every design, and a short one the selected.  Returns what is left. */
static struct region draw_descriptions(struct region panel, const struct app *app,
                                       const struct design_size *sizes)
{
    const struct region below = region_rows(panel, WHOLE_LIST.height, panel.height);
    struct pen pen = pen_measuring(panel.canvas, panel.width);
    if (below.height <= DESIGN_COUNT)
        return draw_detail(panel, app, designs[*selected_of(app)].name, WHOLE_LIST, DETAIL_ROWS);
    write_designs(&pen, sizes, -1, false);
    const bool spaced = pen.row + DESIGN_COUNT < below.height;
    const int hidden = max_int(0, pen.row + 1 - below.height);
    draw_rule(region_rows(below, 0, 1), "When to choose each");
    pen = pen_on(region_rows(below, 1, below.height));
    pen.row = -hidden * *selected_of(app) / (DESIGN_COUNT - 1);
    write_designs(&pen, sizes, *selected_of(app), spaced);
    return region_rows(panel, 0, WHOLE_LIST.height);
}

static void draw(struct region panel, const struct app *app)
{
    struct design_size sizes[DESIGN_COUNT];
    size_designs(app, sizes);
    const struct region list = draw_descriptions(panel, app, sizes);

    struct pen pen = pen_measuring(panel.canvas, list.width);
    write_smallest(&pen, sizes);
    const int summary_rows = list.height - pen.row >= 6 ? pen.row : 0;
    const int table_rows = min_int(list.height - summary_rows, DESIGN_COUNT + 2);
    const struct table table = draw_list(region_rows(list, 0, table_rows), app, sizes);
    table_select(&table, *selected_of(app), app->in_panel);
    pen = pen_on(region_rows(list, table_rows, list.height));
    write_smallest(&pen, sizes);
}

static struct text heading(const struct app *app)
{
    const struct textbook textbook = textbook_for(&app->inputs.answer);
    return text_of("Each sized for %s", format_rate(textbook_aim(&textbook)).s);
}

static void print(struct pen *sheet, struct app *app)
{
    struct design_size sizes[DESIGN_COUNT];
    size_designs(app, sizes);
    pen_line(sheet, STYLE_STRONG, "%s", heading(app).s);
    draw_list(region_rows(sheet->region, sheet->row, DESIGN_COUNT + 1), app, sizes);
    sheet->row += DESIGN_COUNT + 2;
    write_smallest(sheet, sizes);
    write_designs(sheet, sizes, -1, true);
}

static void put_json(json_object *root, const struct app *app, bool is_open)
{
    if (!is_open)
        return;
    struct design_size sizes[DESIGN_COUNT];
    size_designs(app, sizes);
    json_object *list = put_list(root, "designs");
    for (int i = 0; i < DESIGN_COUNT; i++) {
        const struct design_size *size = &sizes[i];
        const bool known = !size->out_of_range;
        json_object *object = append_object(list);
        put_text(object, "id", designs[i].id);
        put_text(object, "status", known ? "ok" : "out_of_range");
        put_count_if(known, object, "bits", size->bits);
        put_count_if(known, object, "bytes", divide_up(size->bits, 8));
        put_count_if(known, object, "parameter", size->parameter);
        put_real_if(known, object, "rate", size->rate);
        put_count_if(size->accesses > 0, object, "accesses", size->accesses);
    }
}

static bool move(struct app *app, int by)
{
    return move_within(selected_of(app), by, DESIGN_COUNT);
}

static void find(struct app *app, const char *text)
{
    int least = NAMES_APART;
    for (int i = 0; i < DESIGN_COUNT && *text; i++) {
        const bool starts_name = strncasecmp(designs[i].name, text, strlen(text)) == 0;
        const int gap = starts_name ? 0 : name_part_gap(text, designs[i].id);
        if (gap < least)
            *selected_of(app) = i;
        least = min_int(least, gap);
    }
    if (*text && least == NAMES_APART)
        app_complain(app, sentence_of("No design has that in its name."));
}

static const struct binding bindings[] = { { .name = NULL } };
static const struct prompt search = { "Find", find, PROMPT_LIVE };

const struct view designs_view = { .name = "designs",
                                   .title = "Designs",
                                   .state_size = sizeof(int),
                                   .heading = heading,
                                   .draw = draw,
                                   .print = print,
                                   .put_json = put_json,
                                   .bindings = bindings,
                                   .move = move,
                                   .detail = write_detail,
                                   .search = &search };
