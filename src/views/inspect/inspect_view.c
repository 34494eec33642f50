/* Inspect: a row for each filter that was read, any of which can become the question. */
#include "views/inspect/inspect_view.h"

#include "draw/table.h"
#include "state/editing.h"
#include "systems/list.h"
#include "views/inspect/inspect_json.h"
#include "views/widgets.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FIGURES_WIDTH 46
#define ROOMY_WIDTH 110
#define TINY_BITS 1024 /* below this, double hashing gives much more than the fill says */

enum { WHERE, FORMAT, SIZE, HASHES, FULL, BAR, ITEMS, RATE, HEALTH, COLUMN_COUNT };

struct summary {
    size_t filters, empty_files, bad;
    double bytes, worst_rate;
};

struct inspect {
    uint32_t *places; /* the filters' numbers, in order */
    enum list_order order;
    int selected;
    double target;        /* 0 for none */
    unsigned revision;    /* of the inputs, when the view last looked at p */
    size_t shared_folder; /* bytes that start every path, which the screen leaves out */
    int widest_where;
    struct summary summary;
};

/* A name with its controls escaped, which can make it six times as long. */
struct where {
    char s[4096];
};

static struct inspect *state_of(const struct app *app)
{
    return app->view_states[VIEW_INSPECT];
}

static const struct findings *findings_of(const struct app *app)
{
    return &app->inspection->findings;
}

const struct found_filter *inspect_filter_at(const struct app *app, size_t place)
{
    return &findings_of(app)->filters[state_of(app)->places[place]];
}

static const struct origin *origin_of(const struct app *app, const struct found_filter *filter)
{
    return &findings_of(app)->origins[filter->origin];
}

static struct where where_is(const struct app *app, const struct found_filter *filter,
                             size_t left_out)
{
    struct where where;
    const struct part part = found_part(findings_of(app), filter);
    const char *path = origin_of(app, filter)->path + left_out;
    utf8_escape(where.s, sizeof where.s / 2, strcmp(path, "-") == 0 ? "(input)" : path, app->ascii);
    const size_t length = strlen(where.s);
    if (part.s[0]) {
        where.s[length] = ' ';
        utf8_escape(where.s + length + 1, sizeof where.s / 2, part.s, app->ascii);
    }
    return where;
}

static void sum_up(struct app *app, double target)
{
    const struct findings *findings = findings_of(app);
    struct summary summary = { 0 };
    for (const struct found_filter *filter = findings->filters;
         filter < findings->filters + findings->count; filter++) {
        summary.empty_files += filter->bits == 0;
        summary.filters += filter->bits > 0;
        summary.bad += health_of(findings, filter, target) >= HEALTH_OVERFULL;
        summary.bytes += (double)divide_up(filter->bits, 8);
        summary.worst_rate = fmax(summary.worst_rate, filter->rate);
    }
    state_of(app)->summary = summary;
    state_of(app)->target = target;
}

double inspect_target(const struct app *app)
{
    return state_of(app)->target;
}

bool inspect_finds_a_miss(const struct app *app)
{
    return state_of(app)->target > 0 &&
           state_of(app)->summary.worst_rate > state_of(app)->target * NEAR_MISS;
}

/* qsort passes no context. */
static struct {
    const struct found_filter *filters;
    enum list_order order;
} sorting;

/* The largest or the worst first. */
static int compare_places(const void *first, const void *second)
{
    const uint32_t places[] = { *(const uint32_t *)first, *(const uint32_t *)second };
    double keys[2] = { 0, 0 };
    for (int i = 0; i < 2 && sorting.order != ORDER_LISTED; i++)
        keys[i] = sorting.order == ORDER_SIZE ? (double)sorting.filters[places[i]].bits
                                              : sorting.filters[places[i]].rate;
    return keys[0] != keys[1] ? (keys[0] < keys[1] ? 1 : -1)
                              : (places[0] > places[1]) - (places[0] < places[1]);
}

static void order_by(struct app *app, enum list_order order)
{
    struct inspect *state = state_of(app);
    state->order = order;
    state->selected = 0;
    if (!state->places)
        return;
    sorting.filters = findings_of(app)->filters;
    sorting.order = order;
    qsort(state->places, findings_of(app)->count, sizeof *state->places, compare_places);
}

static double given_target(const struct inputs *inputs)
{
    return inputs->values[FIELD_RATE].real;
}

static size_t shared_folder_of(const struct findings *findings)
{
    const char *first = findings->origins[0].path;
    size_t length = strlen(first);
    for (size_t i = 0; i < findings->origin_count; i++) {
        while (length > 0 &&
               (first[length - 1] != '/' || strncmp(first, findings->origins[i].path, length) != 0))
            length--;
    }
    return length;
}

bool inspect_begin(struct app *app)
{
    struct inspect *state = state_of(app);
    const struct findings *findings = findings_of(app);
    state->places = malloc((findings->count + 1) * sizeof *state->places);
    if (!state->places)
        return false;
    state->shared_folder = shared_folder_of(findings);
    for (uint32_t i = 0; i < findings->count; i++) {
        const struct found_filter *filter = &findings->filters[i];
        const int name = filter->name ? text_width(findings->names + filter->name) + 3 +
                                            (filter->row_group > 9) + (filter->row_group > 99)
                                      : 0;
        state->widest_where = max_int(
            state->widest_where,
            max_int(text_width(origin_of(app, filter)->path + state->shared_folder), 7) + name);
        state->places[i] = i;
    }
    if (state->order != ORDER_LISTED)
        order_by(app, state->order);
    sum_up(app, given_target(&app->inputs));
    return true;
}

static void destroy(struct app *app)
{
    free(state_of(app)->places);
}

static struct text items_text(const struct found_filter *filter)
{
    return isnan(filter->items) ? text_of("unknown")
                                : text_of("%s%s", filter->items > 0 ? "~" : "",
                                          format_count_short(round(filter->items)).s);
}

static struct text found_rate_text(const struct found_filter *filter, const struct origin *origin)
{
    const bool at_least = filter->bits < TINY_BITS && filter->rate > 0 && filter->rate < 1 &&
                          !origin->system->fixed_hashes;
    if (filter->rate > 0 && !origin->bits_seen)
        return format_estimate(filter->rate);
    return at_least ? text_of(">%.20s", format_share(fmax(filter->rate, 1e-99), 2).s)
                    : format_share(filter->rate, 3);
}

struct cells {
    struct text of[COLUMN_COUNT];
    enum health health;
};

static struct cells cells_of(const struct app *app, const struct found_filter *filter)
{
    static const char *const healths[] = { "",         "no filter", "oversized", "grown",
                                           "OVERFULL", "MISSES",    "SATURATED" };
    const struct origin *origin = origin_of(app, filter);
    struct cells cells = { .health = health_of(findings_of(app), filter, state_of(app)->target) };
    cells.of[FORMAT] = text_of("%s", origin->format);
    cells.of[HEALTH] = text_of("%s", healths[cells.health]);
    if (filter->bits == 0)
        return cells;
    cells.of[SIZE] = format_size((double)divide_up(filter->bits, 8));
    cells.of[HASHES] = format_count(origin->hashes);
    const double percent = 100 * (double)filter->bits_set / (double)filter->bits;
    cells.of[FULL] =
        text_of("%s%.0f%%", origin->bits_seen ? "" : "~", percent > 99 ? floor(percent) : percent);
    cells.of[ITEMS] = items_text(filter);
    cells.of[RATE] = found_rate_text(filter, origin);
    return cells;
}

static void draw_row(const struct table *table, int row, const struct app *app)
{
    const struct found_filter *filter = inspect_filter_at(app, (size_t)row);
    const struct cells cells = cells_of(app, filter);
    const bool bad = cells.health >= HEALTH_OVERFULL;
    const int y = row - table->first + 1;
    region_text_tail(region_part(table->region, table->x[WHERE], y, table->columns[WHERE].width, 1),
                     where_is(app, filter, state_of(app)->shared_folder).s, STYLE_PLAIN);
    for (int column = FORMAT; column < COLUMN_COUNT; column++)
        table_cell(table, row, column, cells.of[column].s,
                   column == HEALTH && !bad ? STYLE_QUIET
                   : column >= RATE && bad  ? STYLE_ALARM
                                            : STYLE_PLAIN);
    if (table->x[BAR] >= 0 && filter->bits > 0)
        draw_bar(region_part(table->region, table->x[BAR], y, table->columns[BAR].width, 1),
                 (double)filter->bits_set / (double)filter->bits, bad ? STYLE_DOT : STYLE_ACCENT);
    if (bad && table->x[HEALTH] < 0)
        region_put(table->region, 1, y, '!', STYLE_ALARM);
}

static struct sentence summary_text(const struct app *app)
{
    const struct inspect *state = state_of(app);
    const struct summary *summary = &state->summary;
    struct sentence text = sentence_of("%s filter%s in %s", format_count(summary->filters).s,
                                       plural(summary->filters), format_size(summary->bytes).s);
    if (summary->filters == 0)
        text = sentence_of("No filters");
    else if (state->target > 0)
        sentence_add(&text, ": %s %s %s", summary->bad ? format_count(summary->bad).s : "none",
                     summary->bad > 1 ? "miss" : "misses", format_rate(state->target).s);
    else
        sentence_add(&text, ": %s %s overfull",
                     summary->bad ? format_count(summary->bad).s : "none",
                     summary->bad > 1 ? "are" : "is");
    if (summary->filters > 1)
        sentence_add(&text, ", and the worst gives %s", format_share(summary->worst_rate, 3).s);
    sentence_add(&text, ".");
    if (summary->empty_files)
        sentence_add(&text, " %s Parquet file%s no filter.", format_count(summary->empty_files).s,
                     summary->empty_files > 1 ? "s have" : " has");
    if (app->inspection->unread_files)
        sentence_add(&text, " %d file%s could not be read.", app->inspection->unread_files,
                     plural((wide_count)app->inspection->unread_files));
    return text;
}

static void draw(struct region panel, const struct app *app)
{
    const struct inspect *state = state_of(app);
    const int count = (int)findings_of(app)->count;
    const struct sentence summary = summary_text(app);
    struct pen pen = pen_measuring(panel.canvas, panel.width);
    pen_line(&pen, STYLE_PLAIN, "%s", summary.s);
    const int summary_rows = pen.row + (panel.height > 15);
    pen = pen_on(panel);
    pen_line(&pen, state->summary.bad ? STYLE_ALARM : STYLE_ANSWER, "%s", summary.s);

    const bool roomy =
        panel.width - FIGURES_WIDTH - state->widest_where >= 22 || panel.width >= ROOMY_WIDTH;
    const int spare = panel.width - FIGURES_WIDTH - (roomy ? 22 : 0);
    const int where = clamp_int(state->widest_where, 5, max_int(spare, panel.width / 3));
    const struct column columns[COLUMN_COUNT] = {
        { "Where", where, 9, true },
        { "Format", roomy ? 10 : 0, 1, true },
        { "Size", 9, 5, false },
        { "k", roomy ? 3 : 0, 1, false },
        { "Full", 5, 8, false },
        { "", roomy ? clamp_int(spare - where + 6, 6, 50) : 0, 0, true },
        { "Items", 7, 4, false },
        { "Rate", 9, 9, false },
        { "", 9, 6, true },
    };
    const struct table table = table_open(region_rows(panel, summary_rows, panel.height), columns,
                                          COLUMN_COUNT, count, state->selected);
    for (int row = table.first; row < table.end; row++)
        draw_row(&table, row, app);
    table_select(&table, state->selected, app->in_panel);
}

static void print_rows(const struct app *app, bool in_full, FILE *out)
{
    static const char pattern[] = "%-10s %9s %3s %5s %8s %9s  %-9s  %s\n";
    if (in_full)
        fprintf(out, pattern, "Format", "Size", "k", "Full", "Items", "Rate", "", "Where");
    for (size_t place = 0; in_full && place < findings_of(app)->count; place++) {
        const struct found_filter *filter = inspect_filter_at(app, place);
        const struct cells cells = cells_of(app, filter);
        fprintf(out, pattern, cells.of[FORMAT].s, cells.of[SIZE].s, cells.of[HASHES].s,
                cells.of[FULL].s, cells.of[ITEMS].s, cells.of[RATE].s, cells.of[HEALTH].s,
                where_is(app, filter, 0).s);
    }
    fprintf(out, "%s%s\n", in_full ? "\n" : "", summary_text(app).s);
}

static struct text heading(const struct app *app)
{
    const struct inspect *state = state_of(app);
    return text_of("Filter %s of %s%s%s", format_count((wide_count)state->selected + 1).s,
                   format_count(findings_of(app)->count).s, state->order ? ", by " : "",
                   state->order ? list_order_names[state->order] : "");
}

static bool move(struct app *app, int by)
{
    return move_within(&state_of(app)->selected, by, (int)findings_of(app)->count);
}

/* A chain is the call that made it and its load.  Any other filter is its size, k and fill. */
static struct inputs inputs_for(const struct found_filter *filter, const struct origin *origin,
                                double target)
{
    struct inputs inputs = { .values[FIELD_SYSTEM] =
                                 value_of_count((uint64_t)system_number(origin->system)) };
    struct value *values = inputs.values;
    const bool as_call = origin->sub_filters > 1 && origin->capacity > 0 &&
                         origin->capacity <= MAX_ITEMS && origin->target >= MIN_TARGET;
    const double rate = target > 0 && !as_call ? target : origin->target;
    if (rate >= MIN_TARGET)
        values[FIELD_RATE] = value_of_share(rate);
    if (isnan(filter->items))
        return inputs;
    if (as_call) {
        values[FIELD_ITEMS] = value_of_count(origin->capacity);
        if (origin->growth > 0 && (double)origin->growth <= fields[FIELD_GROWTH].most)
            values[FIELD_GROWTH] = value_of_count(origin->growth);
    } else {
        values[FIELD_MEMORY] = value_of_count(filter->bits);
        values[FIELD_HASHES] = value_of_count(min_count(origin->hashes, MAX_HASHES));
    }
    if (!as_call && (origin->bits_seen || filter->items < 1))
        values[FIELD_BITS_SET] = value_of_count(filter->bits_set);
    else
        values[FIELD_INSERTED] =
            value_of_count((uint64_t)fmax(1, fmin(round(filter->items), MAX_ITEMS)));
    return inputs;
}

static void choose(struct app *app)
{
    const struct found_filter *filter = inspect_filter_at(app, (size_t)state_of(app)->selected);
    struct inputs inputs = inputs_for(filter, origin_of(app, filter), state_of(app)->target);
    struct sentence problem = sentence_of("That file has no filter.");
    if (filter->bits == 0 || !inputs_start(&inputs, &problem)) {
        app_complain(app, problem);
        return;
    }
    app->inputs = inputs;
    app->field = isnan(filter->items) ? FIELD_ITEMS : FIELD_RATE;
    view_open(app, VIEW_PLOT);
    if (isnan(filter->items))
        app_complain(
            app, sentence_of(
                     "It is saturated, so its count is unknown. Type n, or count it with --keys."));
}

static void find(struct app *app, const char *text)
{
    const struct findings *findings = findings_of(app);
    for (size_t place = 0; place < findings->count; place++) {
        const struct found_filter *filter = inspect_filter_at(app, place);
        if ((filter->name && strstr(findings->names + filter->name, text)) ||
            strstr(origin_of(app, filter)->path, text)) {
            state_of(app)->selected = (int)place;
            return;
        }
    }
    app_complain(app, sentence_of("No file or column has that in its name."));
}

static void note_inputs(struct app *app)
{
    state_of(app)->revision = app->inputs.revision;
    app->field = FIELD_RATE;
}

/* A p that is changed here is the target of all; one that came with a chosen filter is its own. */
static void follow_target(struct app *app)
{
    if (state_of(app)->revision != app->inputs.revision)
        sum_up(app, given_target(&app->inputs));
    state_of(app)->revision = app->inputs.revision;
}

static void next_order(struct app *app, uint32_t key)
{
    (void)key;
    order_by(app, (state_of(app)->order + 1) % ORDER_COUNT);
}

static void write_options(const struct app *app, FILE *out)
{
    if (state_of(app)->order != ORDER_LISTED)
        fprintf(out, " --order %s", list_order_names[state_of(app)->order]);
}

static const struct binding bindings[] = {
    { { 'o' },
      "o",
      "order the rows: as read, the largest first, the worst first",
      "o order",
      next_order },
    { .name = NULL },
};

static const struct prompt search = { "Find", find, PROMPT_LIVE };

const struct view inspect_view = { .name = "inspect",
                                   .title = "Inspect",
                                   .state_size = sizeof(struct inspect),
                                   .heading = heading,
                                   .draw = draw,
                                   .print_alone = print_rows,
                                   .write_json_alone = inspect_write_json,
                                   .bindings = bindings,
                                   .move = move,
                                   .choose = choose,
                                   .search = &search,
                                   .order_by = order_by,
                                   .open = note_inputs,
                                   .sync = follow_target,
                                   .write_options = write_options,
                                   .destroy = destroy };
