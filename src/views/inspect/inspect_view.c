/* Inspect: a row for each group, which opens into its filters.  Any can become the question. */
#include "views/inspect/inspect_view.h"

#include "state/editing.h"
#include "views/inspect/inspect_state.h"
#include "views/inspect/row_question.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define NAMES_MEASURED 1000

bool inspect_fails_check(const struct app *app)
{
    const struct summary *summary = &inspect_state(app)->summary;
    return summary->faults > 0 || summary->filters == 0;
}

static void judge(struct app *app)
{
    struct inspect *state = inspect_state(app);
    state->target = app->inputs.values[FIELD_RATE].real;
    state->summary = summary_of(app->inspection, state->target);
    find_filtered_columns(&app->inspection->groups, state->target, state->tables);
}

/* qsort passes no context. */
static const struct inspect *sorting;

/* The larger first, and what is not a number last. */
static int compare_figures(double first, double second)
{
    return first > second ? -1 : first < second ? 1 : !!isnan(first) - !!isnan(second);
}

/* As listed, the worst mark comes first, and then the worst rate. */
static int compare_groups(const void *first, const void *second)
{
    const struct group *a = *(const struct group *const *)first;
    const struct group *b = *(const struct group *const *)second;
    int order = 0;
    if (sorting->order == ORDER_LISTED)
        order = compare_figures(group_mark(a, sorting->target), group_mark(b, sorting->target));
    if (order == 0)
        order = sorting->order == ORDER_SIZE ? compare_figures((double)a->bytes, (double)b->bytes)
                                             : compare_figures(group_rate(a), group_rate(b));
    return order ? order : compare_figures(b->number, a->number);
}

static int compare_filters(const void *first, const void *second)
{
    const struct found_filter *a = *(const struct found_filter *const *)first;
    const struct found_filter *b = *(const struct found_filter *const *)second;
    int order = sorting->order == ORDER_SIZE ? compare_figures((double)a->bits, (double)b->bits)
                                             : compare_figures(a->rate, b->rate);
    if (order == 0)
        order = compare_figures(b->origin->file, a->origin->file);
    return order ? order : ((uintptr_t)a > (uintptr_t)b) - ((uintptr_t)a < (uintptr_t)b);
}

const struct found_filter **inspect_filters_of(const struct app *app, const struct group *group)
{
    const size_t most = group ? group->filters : app->inspection->filter_count;
    const struct found_filter **list = malloc((most + 1) * sizeof(struct found_filter *));
    size_t count = 0;
    for (const struct findings *file = app->inspection->files; list && file; file = file->next) {
        for (size_t i = 0; i < file->count; i++) {
            if (!group || file->filters[i].group == group->number)
                list[count++] = &file->filters[i];
        }
    }
    sorting = inspect_state(app);
    if (list && (group || sorting->order != ORDER_LISTED))
        qsort(list, count, sizeof(struct found_filter *), compare_filters);
    return list;
}

int inspect_row_count(const struct app *app)
{
    const struct group *opened = inspect_state(app)->opened;
    return (int)(opened ? opened->filters
                        : app->inspection->groups.count + app->inspection->problem_count);
}

struct inspect_row inspect_row_of(const struct group *group)
{
    if (group->name)
        return (struct inspect_row){ *group, NULL, group->is_column ? "" : group->name,
                                     group->is_column ? group->name : "" };
    const struct origin *origin = group->worst->origin;
    return (struct inspect_row){ *group, NULL, origin->path, origin->name ? origin->name : "" };
}

struct inspect_row inspect_row_at(const struct app *app, int index)
{
    const struct inspect *state = inspect_state(app);
    const int groups = (int)app->inspection->groups.count;
    if (state->opened) {
        const struct group alone = group_of_one(state->members[index]);
        return inspect_row_of(&alone);
    }
    if (index < groups)
        return inspect_row_of(state->groups[index]);
    const struct problem *problem = state->problems[index - groups];
    return (struct inspect_row){ .problem = problem,
                                 problem->path,
                                 problem->name ? problem->name : "" };
}

struct shown_name inspect_row_name(const struct app *app, const struct inspect_row *row,
                                   bool in_full)
{
    const size_t shared = in_full ? 0 : inspect_state(app)->shared_folder;
    const char *path = row->path + (strlen(row->path) > shared ? shared : 0);
    if (!row->problem && !row->group.name && row->group.worst->place != NO_PLACE)
        return name_shown(path, text_of("#%u", row->group.worst->place).s, app->ascii);
    /* The name of a key or a table is enough where there is just one file. */
    return name_shown(row->name[0] && !app->inspection->files->next ? "" : path, row->name,
                      app->ascii);
}

static void measure_names(struct app *app)
{
    struct inspect *state = inspect_state(app);
    state->widest_name = 0;
    const int count =
        inspect_row_count(app) - (state->opened ? 0 : (int)app->inspection->problem_count);
    for (int i = 0; i < min_int(count, NAMES_MEASURED); i++) {
        const struct inspect_row row = inspect_row_at(app, i);
        state->widest_name =
            max_int(state->widest_name, (int)strlen(inspect_row_name(app, &row, false).s));
    }
}

/* With NULL, goes back to the groups. */
static void open_group(struct app *app, const struct group *group)
{
    struct inspect *state = inspect_state(app);
    if (!state->opened)
        state->selected_group = state->selected;
    free(state->members);
    state->members = group ? inspect_filters_of(app, group) : NULL;
    state->opened = state->members ? group : NULL;
    state->selected = state->opened ? 0 : state->selected_group;
    measure_names(app);
}

static void order_by(struct app *app, enum list_order order)
{
    struct inspect *state = inspect_state(app);
    state->order = order;
    state->selected = state->selected_group = 0;
    if (!state->groups)
        return;
    sorting = state;
    qsort(state->groups, app->inspection->groups.count, sizeof(struct group *), compare_groups);
    open_group(app, state->opened);
}

static size_t shared_folder_of(const struct findings *files)
{
    size_t length = files ? strlen(files->path) : 0;
    for (const struct findings *file = files; file; file = file->next) {
        while (length > 0 &&
               (files->path[length - 1] != '/' || strncmp(files->path, file->path, length) != 0))
            length--;
    }
    return length;
}

bool inspect_begin(struct app *app)
{
    struct inspect *state = inspect_state(app);
    const struct inspection *inspection = app->inspection;
    state->groups = malloc((inspection->groups.count + 1) * sizeof(struct group *));
    state->problems = malloc((inspection->problem_count + 1) * sizeof(struct problem *));
    state->tables = calloc((size_t)inspection->groups.column_count + 1, sizeof *state->tables);
    if (!state->groups || !state->problems || !state->tables)
        return false;
    for (size_t i = 0; i < inspection->groups.count; i++) {
        const struct group *group = state->groups[i] = inspection->groups.list[i];
        state->gathers |= group->filters > 1 || group->column.missing;
    }
    const struct problem **next = state->problems;
    for (const struct findings *file = inspection->files; file; file = file->next) {
        for (const struct problem *problem = file->problems; problem; problem = problem->next)
            *next++ = problem;
    }
    state->shared_folder = shared_folder_of(inspection->files);
    judge(app);
    order_by(app, state->order);
    return true;
}

static void destroy(struct app *app)
{
    free(inspect_state(app)->groups);
    free(inspect_state(app)->problems);
    free(inspect_state(app)->members);
    free(inspect_state(app)->tables);
}

static struct text heading(const struct app *app)
{
    const struct inspect *state = inspect_state(app);
    const int count = inspect_row_count(app);
    const struct text place = text_of(
        "%.13s of %.13s, %s", format_count((wide_count)min_int(state->selected + 1, count)).s,
        format_count((wide_count)count).s,
        state->order == ORDER_SIZE ? "the largest first"
        : state->order             ? "by rate"
                                   : "the worst first");
    if (!state->opened)
        return text_of("Row %.50s", place.s);
    struct text name;
    utf8_escape(name.s, 32, state->opened->is_column ? state->opened->name : "Folder", app->ascii);
    return text_of("%.31s: filter %.38s", name.s, place.s);
}

static bool move(struct app *app, int by)
{
    return move_within(&inspect_state(app)->selected, by, inspect_row_count(app));
}

static void choose(struct app *app)
{
    const struct inspect *state = inspect_state(app);
    if (inspect_row_count(app) == 0)
        return;
    const struct inspect_row row = inspect_row_at(app, state->selected);
    if (row.problem)
        app_complain(app, sentence_of("It could not be read."));
    else if (!row.group.worst)
        app_complain(app, sentence_of("That column has no filter to ask about."));
    else if (row.group.filters > 1)
        open_group(app, state->groups[state->selected]);
    else
        ask_about_filter(app, row.group.worst, state->opened ? state->opened : &row.group);
}

static void find(struct app *app, const char *text)
{
    for (int i = 0; i < inspect_row_count(app); i++) {
        const struct inspect_row row = inspect_row_at(app, i);
        if (strstr(row.path, text) || strstr(row.name, text)) {
            inspect_state(app)->selected = i;
            return;
        }
    }
    app_complain(app, sentence_of("No row has that in its name."));
}

static void note_inputs(struct app *app)
{
    inspect_state(app)->revision = app->inputs.revision;
    app->field = FIELD_RATE;
}

/* A p that is changed here is the target of all; one that came with a chosen filter is its own. */
static void follow_target(struct app *app)
{
    if (inspect_state(app)->revision != app->inputs.revision)
        judge(app);
    inspect_state(app)->revision = app->inputs.revision;
}

static void next_order(struct app *app, uint32_t key)
{
    (void)key;
    order_by(app, (inspect_state(app)->order + 1) % ORDER_COUNT);
}

static void go_back(struct app *app, uint32_t key)
{
    (void)key;
    if (inspect_state(app)->opened)
        open_group(app, NULL);
    else
        app->in_panel = false;
}

static void write_options(const struct app *app, FILE *out)
{
    if (inspect_state(app)->target > 0)
        fprintf(out, " -p %s", format_share_in_full(inspect_state(app)->target).s);
    if (inspect_state(app)->order != ORDER_LISTED)
        fprintf(out, " --order %s", list_order_names[inspect_state(app)->order]);
}

static const struct binding bindings[] = {
    { { 'o' },
      "o",
      "order the rows: the worst first, the largest first, by rate",
      "o order",
      next_order },
    { { EV_ESCAPE }, "Esc", "go back from a group's filters to the groups", "Esc back", go_back },
    { .name = NULL },
};

static const struct prompt search = { "Find", find, PROMPT_LIVE };

const struct view inspect_view = { .name = "inspect",
                                   .title = "Inspect",
                                   .state_size = sizeof(struct inspect),
                                   .heading = heading,
                                   .draw = inspect_draw,
                                   .print_alone = inspect_print,
                                   .write_json_alone = inspect_write_json,
                                   .bindings = bindings,
                                   .move = move,
                                   .detail = inspect_write_detail,
                                   .choose = choose,
                                   .search = &search,
                                   .order_by = order_by,
                                   .open = note_inputs,
                                   .sync = follow_target,
                                   .write_options = write_options,
                                   .destroy = destroy };
