/* Reads the command line. */
#include "cli/options.h"

#include "state/experiment.h"
#include "systems/list.h"
#include "text/names.h"
#include "views/charts.h"
#include "views/view.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* What getopt_long returns for a word that is no option, the first field and the first switch. */
#define BARE_WORD 1
#define FIELD_CODE 256
#define SWITCH_CODE (FIELD_CODE + FIELD_COUNT)
#define MOST_VERSUS_WORDS 48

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
    [SWITCH_HELP] = { "help", NULL, "show this help" },
    [SWITCH_VERSION] = { "version", NULL, "show the version" },
    [SWITCH_MEASURE] = { "measure", NULL, "build the filter and count its false positives" },
    [SWITCH_HASH] = { "hash", "NAME", "hashing to measure: ideal, double or 32bit" },
};

struct reading {
    struct app *app;
    struct value *values;
    bool switched[SWITCH_COUNT];
    struct invocation *invocation; /* NULL within --versus */
    struct sentence *problem;
};

static struct text shown(const char *typed)
{
    struct text text;
    utf8_escape(text.s, 48, typed, false);
    return text;
}

static const char *choice_name(enum switch_id id, int index)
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

static bool read_choice(struct reading *reading, enum switch_id id, const char *typed, int *index)
{
    *reading->problem =
        sentence_of("--%s \"%s\" is unknown. Choose from", switches[id].name, shown(typed).s);
    for (*index = 0; choice_name(id, *index); ++*index) {
        if (name_part_gap(typed, choice_name(id, *index)) == 0)
            return true;
        sentence_add(reading->problem, " %s%s", choice_name(id, *index),
                     choice_name(id, *index + 1) ? "," : ".");
    }
    return false;
}

static void order_lists(struct app *app, enum list_order order)
{
    for (int view = 0; view < VIEW_COUNT; view++) {
        if (views[view]->order_by)
            views[view]->order_by(app, order);
    }
}

static bool add_path(struct reading *reading, struct paths *paths, const char *path)
{
    const bool is_input = strcmp(path, "-") == 0;
    if (is_input && reading->invocation->reads_input)
        return REFUSE(reading->problem, "Standard input can be read only once.");
    reading->invocation->reads_input |= is_input;
    paths->list[paths->count++] = path;
    return true;
}

static bool read_switch(struct reading *reading, enum switch_id id, const char *typed)
{
    struct app *app = reading->app;
    int index = 0;
    if (!reading->invocation)
        return REFUSE(reading->problem, "--%s is no part of a question.", switches[id].name);
    reading->switched[id] = true;
    if (id == SWITCH_VERSUS)
        reading->invocation->versus = typed;
    else if (id == SWITCH_KEYS || id == SWITCH_INSPECT)
        return !typed || add_path(reading,
                                  id == SWITCH_KEYS ? &reading->invocation->keys
                                                    : &reading->invocation->inspected,
                                  typed);
    else if (switches[id].argument && !read_choice(reading, id, typed, &index))
        return false;
    if (id == SWITCH_VIEW)
        app->view = (enum view_id)index;
    else if (id == SWITCH_CHART)
        plot_choose_chart(app, (enum chart_id)index);
    else if (id == SWITCH_ORDER)
        order_lists(app, (enum list_order)index);
    else if (id == SWITCH_HASH)
        app->experiment.scheme = (enum hash_scheme)index;
    return true;
}

struct text option_name(enum field_id id)
{
    return fields[id].letter && id != FIELD_SYSTEM ? text_of("-%c", fields[id].letter)
                                                   : text_of("--%s", fields[id].option);
}

/* In a script, part of a name could come to mean another system. */
static bool read_system(struct reading *reading, const char *typed)
{
    const struct system *system = system_named(typed);
    if (system) {
        reading->values[FIELD_SYSTEM] = value_of_count((uint64_t)system_number(system));
        return true;
    }
    system = system_nearly_named(typed);
    *reading->problem = sentence_of("--library \"%s\" is unknown.", shown(typed).s);
    if (system)
        sentence_add(reading->problem, " Did you mean %s?", system->id);
    sentence_add(reading->problem, " --view libraries lists the systems.");
    return false;
}

static bool read_field(struct reading *reading, enum field_id id, const char *typed)
{
    if (!reading->invocation && strcasecmp(typed, "none") == 0) {
        reading->values[id] = (struct value){ .given = false };
        return true;
    }
    if (id == FIELD_SYSTEM)
        return read_system(reading, typed);
    /* The share of bits set and their number are two ways to say one thing. */
    if (!reading->invocation && (id == FIELD_FILL || id == FIELD_BITS_SET))
        reading->values[FIELD_FILL] = reading->values[FIELD_BITS_SET] =
            (struct value){ .given = false };

    struct sentence cause = sentence_of("It is empty. Try %s.", fields[id].examples);
    /* An empty argument is more likely an unset shell variable than a wish for the default. */
    if (typed[strspn(typed, " ")] && field_read(id, typed, &reading->values[id], &cause))
        return true;
    return REFUSE(reading->problem, "%.20s \"%s\": %.280s", option_name(id).s, shown(typed).s,
                  cause.s);
}

static bool read_bare_word(struct reading *reading, const char *word)
{
    if (reading->switched[SWITCH_INSPECT])
        return add_path(reading, &reading->invocation->inspected, word);
    return REFUSE(
        reading->problem,
        "\"%s\" belongs to no option. Quote a value that has spaces, as in -n '1 million'.",
        shown(word).s);
}

static bool read_option(struct reading *reading, int code, const char *word)
{
    for (enum field_id id = 0; id < FIELD_COUNT; id++) {
        if (code == FIELD_CODE + (int)id || code == fields[id].letter)
            return read_field(reading, id, optarg);
    }
    if (code >= SWITCH_CODE || code == 'h')
        return read_switch(
            reading, code == 'h' ? SWITCH_HELP : (enum switch_id)(code - SWITCH_CODE), optarg);
    if (code == BARE_WORD)
        return read_bare_word(reading, optarg);
    if (code == ':')
        return REFUSE(reading->problem, "%s needs a value.", shown(word).s);
    return REFUSE(reading->problem, "%s is not an option. --help lists them.",
                  shown(optopt && optopt < FIELD_CODE ? text_of("-%c", optopt).s : word).s);
}

static bool read_words(struct reading *reading, int count, char *const words[])
{
    struct option options[FIELD_COUNT + SWITCH_COUNT + 1] = { { .name = NULL } };
    for (int i = 0; i < FIELD_COUNT; i++)
        options[i] = (struct option){ fields[i].option, required_argument, NULL, FIELD_CODE + i };
    for (int i = 0; i < SWITCH_COUNT; i++)
        options[FIELD_COUNT + i] = (struct option){ switches[i].name,
                                                    i == SWITCH_INSPECT    ? optional_argument
                                                    : switches[i].argument ? required_argument
                                                                           : no_argument,
                                                    NULL, SWITCH_CODE + i };

    /* Words come in order, so the one at fault is the one that the call started on.  Where optind
     * stands afterwards differs between C libraries. */
    optind = 0;
    for (int code, at = 1; (code = getopt_long(count, words, "-:n:p:m:k:h", options, NULL)) != -1;
         at = optind) {
        if (!read_option(reading, code, words[at]))
            return false;
    }
    for (int at = optind; at < count; at++) {
        if (!read_bare_word(reading, words[at]))
            return false;
    }
    return true;
}

/* Splits in place at spaces outside quotes.  Returns the count, or -1 if a quote is left open. */
static int split_quoted(char *text, char **words, int most)
{
    int count = 0;
    for (const char *next = text; *(next += strspn(next, " \t\n")) && count < most;) {
        words[count++] = text;
        char quote = 0;
        for (; *next && (quote || !strchr(" \t\n", *next)); next++) {
            if (quote ? *next == quote : *next == '\'' || *next == '"')
                quote = (char)(quote ? 0 : *next);
            else
                *text++ = *next;
        }
        if (quote)
            return -1;
        next += *next != '\0';
        *text++ = '\0';
    }
    return count;
}

/* Lays the options over the values that the others gave, before any default is filled in. */
static bool read_versus(struct app *app, const char *versus, struct sentence *problem)
{
    struct sentence cause =
        sentence_of("It is empty, too long, or has an open quote. Try --versus '-p 1%%'.");
    struct reading reading = { .app = app, .values = app->pinned.values, .problem = &cause };
    char text[1024];
    char *words[MOST_VERSUS_WORDS + 1] = { NULL };
    const int length = snprintf(text, sizeof text, "versus %s", versus);
    const int count = split_quoted(text, words, MOST_VERSUS_WORDS);
    app->pinned = app->inputs;
    app->pinned.counted.lines = 0;
    app->is_pinned = true;
    if (count > 1 && count < MOST_VERSUS_WORDS && length < (int)sizeof text &&
        read_words(&reading, count, words) && inputs_start(&app->pinned, &cause))
        return true;
    return REFUSE(problem, "--versus: %.380s", cause.s);
}

enum view_id options_implied_view(const struct value *values, const bool *switched)
{
    if (switched[SWITCH_INSPECT])
        return VIEW_INSPECT;
    if (switched[SWITCH_ORDER] || (values[FIELD_GROWTH].given && !values[FIELD_SYSTEM].count))
        return VIEW_LIBRARIES;
    if (switched[SWITCH_CHART])
        return VIEW_PLOT;
    for (enum field_id id = FIELD_INSERTED; id <= FIELD_KEY_SIZE; id++) {
        if (values[id].given)
            return VIEW_WHATIF;
    }
    return switched[SWITCH_MEASURE] ? VIEW_LAB : VIEW_PLOT;
}

static enum output output_of(const bool *switched)
{
    return switched[SWITCH_HELP]                              ? OUTPUT_HELP
           : switched[SWITCH_VERSION]                         ? OUTPUT_VERSION
           : switched[SWITCH_JSON]                            ? OUTPUT_JSON
           : switched[SWITCH_SETTING]                         ? OUTPUT_SETTING
           : switched[SWITCH_PRINT] || switched[SWITCH_CHECK] ? OUTPUT_PRINT
                                                              : OUTPUT_EXPLORER;
}

static bool conclude(const struct reading *reading)
{
    struct app *app = reading->app;
    struct invocation *invocation = reading->invocation;
    const bool *switched = reading->switched;
    invocation->output = output_of(switched);
    invocation->measure = switched[SWITCH_MEASURE];
    invocation->check = switched[SWITCH_CHECK];
    invocation->ascii = switched[SWITCH_ASCII];
    if (!switched[SWITCH_VIEW])
        app->view = options_implied_view(app->inputs.values, switched);

    if (switched[SWITCH_PRINT] + switched[SWITCH_JSON] + switched[SWITCH_SETTING] > 1)
        return REFUSE(reading->problem,
                      "Give one of --print, --json and --setting, not both or all.");
    if (switched[SWITCH_KEYS] && reading->values[FIELD_ITEMS].given)
        return REFUSE(reading->problem, "--keys counts n, so -n cannot give it too.");
    if ((switched[SWITCH_INSPECT] || app->view == VIEW_INSPECT) && invocation->inspected.count == 0)
        return REFUSE(reading->problem, "--inspect needs a file, or - for standard input.");
    if (switched[SWITCH_INSPECT] && switched[SWITCH_SETTING])
        return REFUSE(reading->problem, "--inspect lists filters, and has no one line for "
                                        "--setting. In the explorer, Enter on a row gives it.");
    return true;
}

bool options_read(int argc, char *const argv[], struct app *app, struct invocation *invocation,
                  struct sentence *problem)
{
    struct reading reading = {
        .app = app, .values = app->inputs.values, .invocation = invocation, .problem = problem
    };
    *invocation = (struct invocation){ .keys.list = calloc((size_t)argc, sizeof(char *)),
                                       .inspected.list = calloc((size_t)argc, sizeof(char *)) };
    if (!invocation->keys.list || !invocation->inspected.list)
        return REFUSE(problem, "Out of memory.");
    return read_words(&reading, argc, argv) && conclude(&reading);
}

bool options_solve(struct app *app, const struct invocation *invocation, struct sentence *problem)
{
    return (!invocation->versus || read_versus(app, invocation->versus, problem)) &&
           inputs_start(&app->inputs, problem);
}
