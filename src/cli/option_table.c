#include "cli/option_table.h"

#include "text/names.h"
#include "views/lab/experiment.h"
#include "views/plot/charts.h"
#include "views/view.h"

const struct switch_option switches[SWITCH_COUNT] = {
    [SWITCH_KEYS] = { "keys", "FILE", "count n: the distinct lines of a file, or of -" },
    [SWITCH_INSPECT] = { "inspect", "FILE...", "read existing filters, and how full they are" },
    [SWITCH_VIEW] = { "view", "NAME", "plot, whatif, libraries, designs, lab or learn" },
    [SWITCH_CHART] = { "chart", "NAME", "memory, hashes, load, budget or ladder" },
    [SWITCH_ORDER] = { "order", "NAME", "of a list: listed, size or rate" },
    [SWITCH_VERSUS] = { "versus", "OPTIONS", "compare with the answer under these options too" },
    [SWITCH_PRINT] = { "print", NULL, "print the answer and the view as plain text" },
    [SWITCH_JSON] = { "json", NULL, "print one JSON object" },
    [SWITCH_SETTING] = { "setting", NULL, "print the line to paste, and nothing else" },
    [SWITCH_CHECK] = { "check", NULL, "exit 3 if the target or the budget is missed" },
    [SWITCH_ASCII] = { "ascii", NULL, "draw with ASCII only" },
    [SWITCH_HELP] = { "help", NULL, NULL },
    [SWITCH_VERSION] = { "version", NULL, NULL },
    [SWITCH_MEASURE] = { "measure", NULL, NULL },
    [SWITCH_HASH] = { "hash", "NAME", NULL },
    [SWITCH_ADD] = { "add", "KEYS", NULL },
    [SWITCH_QUERY] = { "query", "KEYS", NULL },
    [SWITCH_DELETE] = { "delete", "KEYS", NULL },
    [SWITCH_OTHER] = { "other", "KEYS", NULL },
    [SWITCH_HASH_FN] = { "hash-fn", "EXPR", NULL },
    [SWITCH_COUNTING] = { "counting", NULL, NULL },
    [SWITCH_PAGE] = { "page", "N", NULL },
};

const struct alias aliases[ALIAS_COUNT] = {
    { "capacity", FIELD_ITEMS },  { "fpp", FIELD_RATE },      { "fpr", FIELD_RATE },
    { "error-rate", FIELD_RATE }, { "system", FIELD_SYSTEM },
};

const char *choice_name(enum switch_id id, int index)
{
    switch (id) {
    case SWITCH_VIEW:
        return index < VIEW_COUNT ? views[index]->name : NULL;
    case SWITCH_CHART:
        return index < CHART_COUNT ? chart_names[index] : NULL;
    case SWITCH_ORDER:
        return index < ORDER_COUNT ? list_order_names[index] : NULL;
    default:
        return index < HASH_SCHEME_COUNT ? hash_scheme_names[index] : NULL;
    }
}

struct text option_name(enum field_id id)
{
    return fields[id].letter && id != FIELD_SYSTEM ? text_of("-%c", fields[id].letter)
                                                   : text_of("--%s", fields[id].option);
}

enum field_id field_named(const char *name)
{
    for (enum field_id id = 0; id < FIELD_COUNT; id++) {
        if (name_part_gap(name, fields[id].option) == 0 ||
            (name[0] == fields[id].letter && !name[1]))
            return id;
    }
    for (int i = 0; i < ALIAS_COUNT; i++) {
        if (name_part_gap(name, aliases[i].name) == 0)
            return aliases[i].field;
    }
    return FIELD_COUNT;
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
    for (int i = 0; i < FIELD_COUNT; i++)
        consider(&nearest, fields[i].option);
    for (int i = 0; i < SWITCH_COUNT; i++)
        consider(&nearest, switches[i].name);
    for (int i = 0; i < ALIAS_COUNT; i++)
        consider(&nearest, aliases[i].name);
    return nearest.name;
}

const char *nearest_choice(enum switch_id id, const char *typed)
{
    struct nearest nearest = { typed, NULL, NAMES_APART };
    for (int index = 0; choice_name(id, index); index++)
        consider(&nearest, choice_name(id, index));
    return nearest.name;
}

int choice_named(enum switch_id id, const char *typed)
{
    for (int index = 0; choice_name(id, index); index++) {
        if (name_part_gap(typed, choice_name(id, index)) == 0)
            return index;
    }
    return -1;
}
