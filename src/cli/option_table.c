#include "cli/option_table.h"

#include "systems/list.h"
#include "text/names.h"
#include "views/lab/exercise.h"
#include "views/lab/experiment.h"
#include "views/lab/key_list.h"
#include "views/learn/learn_view.h"

#include "views/plot/charts.h"

#include <string.h>

static const char *system_choice(int index)
{
    return index < SYSTEM_COUNT ? systems[index]->id : NULL;
}

static const char *view_choice(int index)
{
    return index < VIEW_COUNT ? views[index]->name : NULL;
}

static const char *chart_choice(int index)
{
    return index < CHART_COUNT ? chart_names[index] : NULL;
}

static const char *order_choice(int index)
{
    return index < ORDER_COUNT ? list_order_names[index] : NULL;
}

static const char *hash_choice(int index)
{
    return HASH_IDEAL + index < HASH_SCHEME_COUNT
               ? hash_scheme_name((enum hash_scheme)(HASH_IDEAL + index))
               : NULL;
}

static void choose_view(struct app *app, int index)
{
    app->view = (enum view_id)index;
}

static void choose_chart(struct app *app, int index)
{
    plot_choose_chart(app, (enum chart_id)index);
}

static void choose_order(struct app *app, int index)
{
    for (int view = 0; view < VIEW_COUNT; view++) {
        if (views[view]->order_by)
            views[view]->order_by(app, (enum list_order)index);
    }
}

static void choose_hash(struct app *app, int index)
{
    app->experiment.scheme = (enum hash_scheme)(HASH_IDEAL + index);
}

static bool read_steps(struct app *app, int id, const char *typed, struct sentence *problem)
{
    return exercise_do(exercise_of(app), (enum action)(id - OPTION_ADD), typed, ',', problem);
}

static bool read_given(struct app *app, int id, const char *typed, struct sentence *problem)
{
    struct exercise *exercise = exercise_of(app);
    return id == OPTION_HASH_FN     ? exercise_add_function(exercise, typed, problem)
           : id == OPTION_POSITIONS ? exercise_add_table_row(exercise, typed, problem)
                                    : cells_read(typed, &exercise->filter.start, problem);
}

static bool read_lesson(struct app *app, int id, const char *typed, struct sentence *problem)
{
    return (id == OPTION_PAGE ? learn_read_page : learn_read_practice)(app, typed, problem);
}

#define IN_USE .group = GROUP_IN_USE, .view = &whatif_view
#define COST IN_USE, .ignored_by = OUTPUT_SETTING
#define MEASURING .group = GROUP_MEASURING, .ignored_by = OUTPUT_SETTING
#define EXERCISE .group = GROUP_TEACHING, .view = &lab_view, .ignored_by = OUTPUT_SETTING
#define STEPS EXERCISE, .argument = "KEYS", .read = read_steps, .repeats = true

/* clang-format off */
const struct option_row option_rows[OPTION_COUNT] = {
    [FIELD_SYSTEM] = { { "library", "system" }, .argument = "ID", .choice = system_choice,
        .help = "the real system, such as redis (default ideal)" },
    [FIELD_ITEMS] = { { "items", "capacity" }, .letters = "n", .argument = "ITEMS",
        .help = "distinct items (default 1 million)" },
    [FIELD_RATE] = { { "rate", "fpp", "fpr", "error-rate" }, .letters = "pe", .argument = "RATE",
        .help = "target false-positive rate (default 1%)" },
    [FIELD_MEMORY] = { { "memory" }, .letters = "m", .argument = "MEMORY",
        .help = "size of the filter; a bare number is bits" },
    [FIELD_HASHES] = { { "hashes" }, .letters = "k", .argument = "HASHES",
        .help = "hash functions (default auto)" },
    [FIELD_BUDGET] = { { "budget" }, .argument = "SIZE",
        .help = "the most memory that the answer may take" },
    [OPTION_KEYS] = { { "keys" }, .argument = "FILE", .takes_files = true, .repeats = true,
        .help = "count n: the distinct lines of a file, or of -" },
    [OPTION_INSPECT] = { { "inspect" }, .argument = "FILE...", .takes_files = true, .repeats = true,
        .view = &inspect_view, .help = "audit the filters in files, folders and replies" },

    [OPTION_VIEW] = { { "view" }, .group = GROUP_SHOWING, .argument = "NAME",
        .choice = view_choice, .choose = choose_view, .ignored_by = OUTPUT_SETTING },
    [OPTION_CHART] = { { "chart" }, .group = GROUP_SHOWING, .argument = "NAME", .view = &plot_view,
        .choice = chart_choice, .choose = choose_chart, .ignored_by = OUTPUT_SETTING },
    [OPTION_ORDER] = { { "order" }, .group = GROUP_SHOWING, .argument = "NAME",
        .view = &libraries_view, .choice = order_choice, .choose = choose_order,
        .ignored_by = OUTPUT_SETTING },
    [OPTION_VERSUS] = { { "versus" }, .group = GROUP_PRINTING, .argument = "OPTIONS",
        .ignored_by = OUTPUT_SETTING, .help = "compare with a second plan: these options changed" },
    [OPTION_PRINT] = { { "print" }, .group = GROUP_PRINTING,
        .help = "print the answer, and any view asked for, as text" },
    [OPTION_JSON] = { { "json" }, .group = GROUP_PRINTING, .help = "print one JSON object" },
    [OPTION_SETTING] = { { "setting" }, .group = GROUP_PRINTING,
        .help = "print the line to paste, and nothing else" },
    [OPTION_CHECK] = { { "check" }, .group = GROUP_PRINTING,
        .help = "exit 3 for a missed target, or a bad filter" },
    [OPTION_ASCII] = { { "ascii" }, .group = GROUP_SHOWING },

    [FIELD_ROWS] = { { "rows" }, .group = GROUP_SEVERAL, .argument = "N",
        .help = "rows in the table, if values repeat (default n)" },
    [FIELD_GROUP_ROWS] = { { "group-rows" }, .group = GROUP_SEVERAL, .argument = "N",
        .help = "rows in a row group, granule, stride or range" },
    [FIELD_INSERTED] = { { "inserted" }, IN_USE, .argument = "N", .help = "items really inserted" },
    [FIELD_FILL] = { { "fill" }, IN_USE, .argument = "SHARE",
        .help = "share of the bits found set" },
    [FIELD_BITS_SET] = { { "bits-set" }, IN_USE, .argument = "N",
        .help = "number of bits found set" },
    [FIELD_OBSERVED] = { { "observed" }, IN_USE, .argument = "RATE",
        .help = "the rate that was seen, to find its cause" },
    [FIELD_HASH_BITS] = { { "hash-bits" }, IN_USE, .argument = "N",
        .help = "width of the hash of a key" },
    [FIELD_FILES] = { { "files" }, .group = GROUP_SEVERAL, .view = &whatif_view, .argument = "N",
        .help = "filters that n and m are spread over" },
    [FIELD_GENERATIONS] = { { "generations" }, .group = GROUP_SEVERAL, .argument = "N",
        .help = "keep the last n items in N filters, used in turn" },
    [FIELD_FILTERS] = { { "filters" }, COST, .argument = "N",
        .help = "filters that a lookup asks" },
    [FIELD_HIT_SHARE] = { { "hit-share" }, COST, .argument = "SHARE",
        .help = "share of lookups that are for members" },
    [FIELD_LOOKUPS] = { { "lookups" }, COST, .argument = "N", .help = "lookups in a second" },
    [FIELD_KEY_SIZE] = { { "key-size" }, COST, .argument = "SIZE",
        .help = "size of a key; a bare number is bytes" },
    [FIELD_ENTRY_SIZE] = { { "entry-size" }, .group = GROUP_SEVERAL, .argument = "SIZE",
        .help = "stored size of a row, or of a key and its value" },
    [FIELD_GROWTH] = { { "growth" }, .group = GROUP_IN_USE, .argument = "N",
        .help = "growth factor of a growing filter" },

    [OPTION_MEASURE] = { { "measure" }, MEASURING },
    [OPTION_HASH] = { { "hash" }, MEASURING, .argument = "NAME", .choice = hash_choice,
        .choose = choose_hash },
    [FIELD_PROBES] = { { "probes" }, MEASURING, .argument = "N" },
    [FIELD_SEED] = { { "seed" }, MEASURING, .argument = "N" },
    [FIELD_THREADS] = { { "threads" }, MEASURING, .argument = "N" },

    [OPTION_ADD] = { { "add" }, STEPS },
    [OPTION_QUERY] = { { "query" }, STEPS },
    [OPTION_DELETE] = { { "delete" }, STEPS },
    [OPTION_OTHER] = { { "other" }, STEPS },
    [OPTION_HASH_FN] = { { "hash-fn" }, EXERCISE, .argument = "EXPR", .read = read_given,
        .repeats = true },
    [OPTION_POSITIONS] = { { "positions" }, EXERCISE, .argument = "KEY=I,J", .read = read_given,
        .repeats = true },
    [OPTION_ARRAY] = { { "array" }, EXERCISE, .argument = "CELLS", .read = read_given },
    [OPTION_COUNTING] = { { "counting" }, EXERCISE },
    [OPTION_PAGE] = { { "page" }, .group = GROUP_TEACHING, .argument = "NAME", .view = &learn_view,
        .read = read_lesson, .ignored_by = OUTPUT_JSON | OUTPUT_SETTING },
    [OPTION_PRACTICE] = { { "practice" }, .group = GROUP_TEACHING, .argument = "N",
        .view = &learn_view, .read = read_lesson, .ignored_by = OUTPUT_SETTING },

    [OPTION_COMPLETION] = { { "completion" }, .group = GROUP_PROGRAM },
    [OPTION_HELP] = { { "help" }, .group = GROUP_PROGRAM, .letters = "h" },
    [OPTION_VERSION] = { { "version" }, .group = GROUP_PROGRAM },
};
/* clang-format on */

struct text option_name(int id)
{
    const struct option_row *row = &option_rows[id];
    return row->letters ? text_of("-%c", row->letters[0]) : text_of("--%s", row->names[0]);
}

int option_named(const char *name)
{
    for (int id = 0; id < OPTION_COUNT; id++) {
        const struct option_row *row = &option_rows[id];
        if (row->letters && name[0] && !name[1] && strchr(row->letters, name[0]))
            return id;
        for (int i = 0; i < MOST_NAMES && row->names[i]; i++) {
            if (name_part_gap(name, row->names[i]) == 0)
                return id;
        }
    }
    return OPTION_COUNT;
}

int choice_named(int id, const char *typed)
{
    for (int index = 0; option_rows[id].choice(index); index++) {
        if (name_part_gap(typed, option_rows[id].choice(index)) == 0)
            return index;
    }
    return -1;
}

struct nearest {
    const char *typed, *name;
    int gap;
};

static void consider(struct nearest *nearest, const char *name)
{
    const int gap =
        min_int(name_spelling_gap(nearest->typed, name), name_part_gap(nearest->typed, name) + 1);
    if (gap < nearest->gap)
        *nearest = (struct nearest){ nearest->typed, name, gap };
}

const char *nearest_option(const char *typed)
{
    struct nearest nearest = { typed, NULL, NAMES_APART };
    for (int id = 0; id < OPTION_COUNT; id++) {
        for (int i = 0; i < MOST_NAMES && option_rows[id].names[i]; i++)
            consider(&nearest, option_rows[id].names[i]);
    }
    return nearest.name;
}

const char *nearest_choice(int id, const char *typed)
{
    struct nearest nearest = { typed, NULL, NAMES_APART };
    for (int index = 0; option_rows[id].choice(index); index++)
        consider(&nearest, option_rows[id].choice(index));
    return nearest.name;
}

static bool any_belongs_to(const struct view *view, const bool given[OPTION_COUNT])
{
    for (int id = 0; id < OPTION_COUNT; id++) {
        if (given[id] && option_rows[id].view == view)
            return true;
    }
    return false;
}

enum view_id view_implied_by(const bool given[OPTION_COUNT], bool names_a_system)
{
    /* What if comes last, as its options bear on every view. */
    static const enum view_id claims[] = { VIEW_INSPECT,   VIEW_LEARN, VIEW_LAB,
                                           VIEW_LIBRARIES, VIEW_PLOT,  VIEW_WHATIF };
    for (size_t i = 0; i < COUNT_OF(claims); i++) {
        const bool compares_growth =
            claims[i] == VIEW_LIBRARIES && given[FIELD_GROWTH] && !names_a_system;
        if (compares_growth || any_belongs_to(views[claims[i]], given))
            return claims[i];
    }
    return given[OPTION_MEASURE] ? VIEW_LAB : VIEW_PLOT;
}
