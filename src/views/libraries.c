/* Libraries: what each real system allocates for the present n and p. */
#include "draw/table.h"
#include "maths/classic.h"
#include "state/call.h"
#include "state/editing.h"
#include "views/widgets.h"

#include <math.h>

#define WHOLE_LIST ((struct dimensions){ 78, SYSTEM_COUNT + 2 })
#define DETAIL_ROWS 7

enum { NAME, BYTES, VERSUS, HASHES, RATE, FIT, VERDICT, COLUMN_COUNT };

struct listing {
    struct assessment rows[SYSTEM_COUNT];
    int count, selected;
};

static const struct system *selected_system(const struct app *app)
{
    return &systems[app->selected[VIEW_LIBRARIES]];
}

static double sort_key(const struct assessment *row, enum library_order order)
{
    if (order == ORDER_LISTED)
        return 0;
    if (row->deployment.filter.refusal)
        return HUGE_VAL;
    return order == ORDER_BYTES ? (double)row->deployment.total_bytes : row->deployment.rate;
}

static void list_systems(const struct app *app, struct listing *listing)
{
    const struct usage usage = inputs_usage(&app->inputs);
    listing->count = listing->selected = 0;
    for (const struct system *system = systems; system < systems + SYSTEM_COUNT; system++) {
        if (app->printing && app->one_library && system != selected_system(app))
            continue;
        /* An insertion sort, which keeps equal rows in the order of the table. */
        const struct assessment row = advice_assess(system, &usage);
        int at = listing->count++;
        for (; at > 0 && sort_key(&listing->rows[at - 1], app->library_order) >
                             sort_key(&row, app->library_order);
             at--)
            listing->rows[at] = listing->rows[at - 1];
        listing->rows[at] = row;
    }
    for (int i = 0; i < listing->count; i++) {
        if (listing->rows[i].deployment.setting.system == selected_system(app))
            listing->selected = i;
    }
}

static struct text rate_of(const struct deployment *deployment)
{
    return deployment->estimated ? format_estimate(deployment->rate)
                                 : format_rate(deployment->rate);
}

static struct text versus(double bytes, double minimum)
{
    const double excess = bytes / minimum - 1;
    if (excess >= 9)
        return text_of("x%s", format_count_short(round(excess + 1)).s);
    if (excess <= -0.99 && bytes > 0)
        return text_of("1/%s", format_count_short(round(minimum / bytes)).s);
    if (fabs(excess) < 0.001 && fabs(bytes - minimum) < 1000)
        return text_of(excess == 0 ? "same" : "%+.0f B", bytes - minimum);
    return text_of(fabs(excess) < 0.0995 ? "%+.1f%%" : "%+.0f%%", 100 * excess);
}

static const char *verdict_word(const struct assessment *row)
{
    if (row->deployment.filter.refusal)
        return "REFUSES";
    if (row->deployment.overflows)
        return "OVERFLOWS";
    if (row->verdict == VERDICT_MISSED)
        return row->over_budget ? "MISSES, OVER" : "MISSES";
    return row->over_budget ? "OVER BUDGET" : row->verdict == VERDICT_NEAR ? "just over" : "";
}

static void draw_row(const struct table *table, int index, const struct assessment *row,
                     const struct textbook *textbook, double minimum)
{
    const struct deployment *deployment = &row->deployment;
    const struct system *system = deployment->setting.system;
    const bool alarming = row->verdict == VERDICT_MISSED || row->over_budget;
    table_cell(table, index, NAME, system->id, STYLE_PLAIN);
    if (table->x[VERDICT] >= 0 && (alarming || row->verdict == VERDICT_NEAR))
        table_cell(table, index, VERDICT, text_of(" %s", verdict_word(row)).s,
                   alarming ? STYLE_ALARM : STYLE_QUIET);
    else if (alarming)
        region_put(table->region, 1, index - table->first + 1, '!', STYLE_ALARM);
    else if (system->unmeasured)
        table_cell(table, index, VERDICT, " unmeasured", STYLE_QUIET);
    if (table->x[FIT] >= 0) {
        const uint64_t fit = advice_items_that_fit(system, textbook);
        table_cell(table, index, FIT, fit ? format_count_short((double)fit).s : "none",
                   STYLE_PLAIN);
    }
    if (deployment->filter.refusal) {
        table_cell(table, index, RATE, table->x[VERDICT] < 0 ? "refuses" : "-", STYLE_PLAIN);
        return;
    }

    const double bytes = (double)deployment->total_bytes;
    const struct text exact = format_count(deployment->total_bytes);
    const bool fits = text_width(exact.s) <= table->columns[BYTES].width;
    table_cell(table, index, BYTES, fits ? exact.s : format_size(bytes).s, STYLE_PLAIN);
    table_cell(table, index, VERSUS, versus(bytes, minimum).s, STYLE_PLAIN);
    table_cell(table, index, HASHES,
               deployment->filter.hashes ? format_count(deployment->filter.hashes).s : "-",
               STYLE_PLAIN);
    table_cell(table, index, RATE, rate_of(deployment).s, STYLE_PLAIN);
}

static void draw_list(struct region region, const struct app *app, const struct listing *listing)
{
    const struct textbook *textbook = &app->inputs.textbook;
    const struct column columns[COLUMN_COUNT] = {
        { "System", 17, 9, true }, { "Bytes", region.width < 60 ? 9 : 13, 9, false },
        { "vs min", 8, 1, false }, { "k", 3, 2, false },
        { "Rate", 10, 9, false },  { "Holds", textbook_has_budget(textbook) ? 6 : 0, 3, false },
        { "", 13, 4, true },
    };
    const double minimum =
        ceil((double)classic_bits(textbook->items, textbook_aim(textbook), 0) / 8);
    const struct table table =
        table_open(region, columns, COLUMN_COUNT, listing->count, listing->selected);
    for (int i = table.first; i < table.end; i++)
        draw_row(&table, i, &listing->rows[i], textbook, minimum);
    if (!app->printing)
        table_select(&table, listing->selected, app->in_panel);
}

/* A printed call stays on one line however long it is, so that it can be pasted. */
static void write_call(struct pen *pen, const struct app *app, const struct setting *setting)
{
    const int width = pen->region.width;
    if (app->printing)
        pen->region.width = pen->region.canvas->width - pen->region.x;
    pen_line(pen, STYLE_ACCENT, "%s", call_for(setting).s);
    pen->region.width = width;
}

static void write_mend(struct pen *pen, const struct app *app, const struct assessment *row)
{
    const struct usage usage = inputs_usage(&app->inputs);
    const struct deployment *deployment = &row->deployment;
    const struct text aim = format_rate(textbook_aim(usage.textbook));
    const enum style style = row->verdict == VERDICT_MISSED ? STYLE_ALARM : STYLE_PLAIN;
    if (deployment->filter.refusal)
        pen_write(pen, style, sentence_of("Refused: %s.", deployment->filter.refusal).s);
    else if (deployment->overflows)
        pen_write(pen, style, "Refuses the items past its capacity.");
    else
        pen_write(pen, style,
                  row->verdict == VERDICT_NEAR ? "Just over target." : "Misses the target.");

    struct deployment mended;
    if (!advice_mend(deployment->setting.system, &usage, &mended)) {
        pen_line(pen, STYLE_PLAIN, " No setting meets %s.", aim.s);
        return;
    }
    pen_line(pen, STYLE_PLAIN,
             " This %s %s (%s in %s):", mended.estimated ? "should meet" : "meets", aim.s,
             rate_of(&mended).s, format_size((double)mended.total_bytes).s);
    write_call(pen, app, &mended.setting);
}

static void write_assessment(struct pen *pen, const struct app *app, const struct assessment *row)
{
    const struct deployment *deployment = &row->deployment;
    const struct system *system = deployment->setting.system;
    const struct textbook *textbook = &app->inputs.textbook;
    pen_line(pen, STYLE_PLAIN, "%s Here n is %s.", system->why, system->items_are);
    if (deployment->links > 1)
        pen_line(pen, STYLE_PLAIN,
                 "Grown to " BOLD "%u links" PLAIN ": %s in all, and a compound rate of %s.",
                 deployment->links, format_bytes(deployment->total_bytes).s, rate_of(deployment).s);
    if (textbook_has_budget(textbook))
        pen_line(pen, STYLE_PLAIN,
                 "%s the budget of %s, which holds " BOLD "%s" PLAIN " items at %s.",
                 row->over_budget ? "Over" : "Within", format_size((double)textbook->bytes).s,
                 format_count(advice_items_that_fit(system, textbook)).s,
                 format_rate(textbook->request.target).s);
    write_call(pen, app, &deployment->setting);
    if (row->verdict != VERDICT_MET)
        write_mend(pen, app, row);
}

static struct text provenance(const struct system *system)
{
    return text_of(system->unmeasured ? "%s: read from source, not measured" : "Measured on %s",
                   system->version);
}

static void write_detail(struct pen *pen, const struct app *app)
{
    const struct usage usage = inputs_usage(&app->inputs);
    const struct assessment row = advice_assess(selected_system(app), &usage);
    if (app->overlay == OVERLAY_DETAIL || app->printing)
        pen_line(pen, STYLE_STRONG, "%s. %s.", selected_system(app)->id,
                 provenance(selected_system(app)).s);
    write_assessment(pen, app, &row);
}

static void print_details(struct region region, const struct app *app,
                          const struct listing *listing)
{
    struct pen pen = pen_on(region);
    if (app->one_library) {
        write_detail(&pen, app);
        return;
    }
    for (const struct assessment *row = listing->rows; row < listing->rows + listing->count;
         row++) {
        if (row->verdict == VERDICT_MISSED) {
            pen_write(&pen, STYLE_PLAIN, text_of("%s: ", row->deployment.setting.system->id).s);
            write_mend(&pen, app, row);
            pen_end(&pen);
        }
    }
    pen_line(&pen, STYLE_PLAIN,
             "~ marks an estimate. --library ID gives a system's reasons and its call.");
}

static void draw(struct region panel, const struct app *app)
{
    struct listing listing;
    list_systems(app, &listing);
    if (app->printing) {
        draw_list(panel, app, &listing);
        print_details(region_rows(panel, listing.count + 2, panel.height), app, &listing);
        return;
    }
    draw_list(draw_detail(panel, app, provenance(selected_system(app)).s, WHOLE_LIST, DETAIL_ROWS),
              app, &listing);
}

static struct text heading(const struct app *app)
{
    static const char *const orders[ORDER_COUNT] = { "", ", by size", ", by rate" };
    const struct usage usage = inputs_usage(&app->inputs);
    const struct text load = text_of(", %s inserted", format_count_short((double)usage.inserted).s);
    const struct text growth = text_of(", growth %s", format_count(usage.growth).s);
    return text_of("Asked for %s%s%s%s", format_rate(textbook_aim(usage.textbook)).s,
                   usage.inserted ? load.s : "", usage.growth ? growth.s : "",
                   orders[app->library_order]);
}

static void move(struct app *app, int by)
{
    struct listing listing;
    list_systems(app, &listing);
    const int row = clamp_int(listing.selected + by, 0, listing.count - 1);
    app->selected[VIEW_LIBRARIES] = (int)(listing.rows[row].deployment.setting.system - systems);
}

static void next_order(struct app *app, uint32_t key)
{
    (void)key;
    app->library_order = (app->library_order + 1) % ORDER_COUNT;
}

static void edit_growth(struct app *app, uint32_t key)
{
    editing_begin(app, key == 'i' ? FIELD_INSERTED : FIELD_GROWTH, false);
}

static const struct binding bindings[] = {
    { { 'o' }, "o", "order the rows: as listed, by size, by rate", "o order", next_order },
    { { 'i' },
      "i",
      "type the items really inserted, to see filters grow",
      "i inserted",
      edit_growth },
    { { 'g' }, "g", "type the growth factor", "g growth", edit_growth },
    { .name = NULL },
};

const struct view libraries_view = { .name = "libraries",
                                     .title = "Libraries",
                                     .heading = heading,
                                     .draw = draw,
                                     .bindings = bindings,
                                     .rows = SYSTEM_COUNT,
                                     .move = move,
                                     .detail = write_detail };
