/* Reads the command line. */
#include "cli/options.h"

#include "cli/bare_word.h"
#include "systems/list.h"
#include "views/lab/exercise.h"
#include "views/learn/learn_view.h"
#include "views/learn/pages.h"
#include "views/plot/charts.h"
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

struct reading {
    struct app *app;
    struct value *values;
    bool switched[SWITCH_COUNT];
    const char *typed[FIELD_COUNT];
    bool bare[FIELD_COUNT];
    struct invocation *invocation; /* NULL within --versus */
    struct sentence *problem;
};

static struct text shown(const char *typed)
{
    struct text text;
    utf8_escape(text.s, 48, typed, false);
    return text;
}

static bool read_choice(struct reading *reading, enum switch_id id, const char *typed, int *index)
{
    *index = choice_named(id, typed);
    if (*index >= 0)
        return true;
    *reading->problem = sentence_of("--%s \"%s\" is unknown.", switches[id].name, shown(typed).s);
    if (nearest_choice(id, typed))
        sentence_add(reading->problem, " Did you mean %s?", nearest_choice(id, typed));
    for (int i = 0; choice_name(id, i); i++)
        sentence_add(reading->problem, "%s %s%s", i ? "" : " Choose from", choice_name(id, i),
                     choice_name(id, i + 1) ? "," : ".");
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

static bool read_teaching(struct app *app, enum switch_id id, const char *typed,
                          struct sentence *cause)
{
    struct exercise *exercise = exercise_of(app);
    struct quantity page;
    switch (id) {
    case SWITCH_COUNTING:
        exercise->filter.counting = true;
        return true;
    case SWITCH_HASH_FN:
        return exercise_add_function(exercise, typed, cause);
    case SWITCH_PAGE:
        if (parse_count(typed, &page, cause) != PARSED || page.number.high < 1 ||
            page.number.high > LESSON_COUNT)
            return REFUSE(cause, "The pages are 1 to %d.", LESSON_COUNT);
        learn_open_page(app, (int)page.number.high);
        return true;
    default:
        return exercise_do(exercise, (enum action)(id - SWITCH_ADD), typed, ',', cause);
    }
}

static bool read_switch(struct reading *reading, enum switch_id id, const char *typed)
{
    struct app *app = reading->app;
    int index = 0;
    if (!reading->invocation)
        return REFUSE(reading->problem, "--%s is no part of a question.", switches[id].name);
    reading->switched[id] = true;
    struct sentence cause;
    if (id >= SWITCH_ADD)
        return read_teaching(app, id, typed, &cause) ||
               REFUSE(reading->problem, "--%s \"%s\": %.280s", switches[id].name, shown(typed).s,
                      cause.s);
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

/* An option may be repeated to override it, but a bare word is too easily a slip. */
static bool claim_field(struct reading *reading, enum field_id id, const char *typed, bool bare)
{
    const char *earlier = reading->typed[id];
    if (earlier && (bare || reading->bare[id]))
        return REFUSE(reading->problem, "\"%s\" and \"%s\" both give %s. " QUOTING,
                      shown(earlier).s, shown(typed).s, option_name(id).s);
    reading->typed[id] = typed;
    reading->bare[id] = bare;
    return read_field(reading, id, typed);
}

static bool read_bare_word(struct reading *reading, const char *word)
{
    if (reading->switched[SWITCH_INSPECT])
        return add_path(reading, &reading->invocation->inspected, word);
    if (choice_named(SWITCH_VIEW, word) >= 0)
        return reading->switched[SWITCH_VIEW]
                   ? REFUSE(reading->problem, "\"%s\" is a second view.", shown(word).s)
                   : read_switch(reading, SWITCH_VIEW, word);
    struct sentence cause;
    const char *value = word;
    const enum field_id id = field_of_word(&value, &cause);
    return id < FIELD_COUNT ? claim_field(reading, id, value, true)
                            : REFUSE(reading->problem, "\"%s\": %.320s", shown(word).s, cause.s);
}

static bool refuse_option(const struct reading *reading, const char *word)
{
    const struct text typed = text_of("%.*s", (int)strcspn(word, "="), word);
    const char *nearest = strlen(typed.s) > 3 ? nearest_option(typed.s) : NULL;
    if (nearest && strcmp(typed.s + 2, nearest) == 0)
        return REFUSE(reading->problem, "--%s takes no value.", nearest);
    return REFUSE(reading->problem, "%s is not an option.%s%s%s --help lists them.",
                  shown(strlen(word) < sizeof typed.s ? typed.s : word).s,
                  nearest ? " Did you mean --" : "", nearest ? nearest : "", nearest ? "?" : "");
}

static bool read_option(struct reading *reading, int code, const char *word)
{
    for (enum field_id id = 0; id < FIELD_COUNT; id++) {
        if (code == FIELD_CODE + (int)id || code == fields[id].letter ||
            (code == 'e' && id == FIELD_RATE))
            return claim_field(reading, id, optarg, false);
    }
    if (code >= SWITCH_CODE || code == 'h')
        return read_switch(
            reading, code == 'h' ? SWITCH_HELP : (enum switch_id)(code - SWITCH_CODE), optarg);
    if (code == BARE_WORD)
        return read_bare_word(reading, optarg);
    if (code == ':')
        return REFUSE(reading->problem, "%s needs a value.", shown(word).s);
    return refuse_option(reading, word);
}

static bool read_words(struct reading *reading, int count, char *const words[])
{
    struct option options[(int)FIELD_COUNT + SWITCH_COUNT + ALIAS_COUNT + 1] = { { .name = NULL } };
    for (int i = 0; i < FIELD_COUNT; i++)
        options[i] = (struct option){ fields[i].option, required_argument, NULL, FIELD_CODE + i };
    for (int i = 0; i < SWITCH_COUNT; i++)
        options[FIELD_COUNT + i] = (struct option){ switches[i].name,
                                                    i == SWITCH_INSPECT    ? optional_argument
                                                    : switches[i].argument ? required_argument
                                                                           : no_argument,
                                                    NULL, SWITCH_CODE + i };
    for (int i = 0; i < ALIAS_COUNT; i++)
        options[(int)FIELD_COUNT + SWITCH_COUNT + i] =
            (struct option){ aliases[i].name, required_argument, NULL,
                             FIELD_CODE + (int)aliases[i].field };

    /* Words come in order, so the one at fault is the one that the call started on.  Where optind
     * stands afterwards differs between C libraries. */
    optind = 0;
    for (int code, at = 1; (code = getopt_long(count, words, "-:n:p:e:m:k:h", options, NULL)) != -1;
         at = optind) {
        if (!read_option(reading, code, words[at]))
            return false;
        /* musl takes a lone - for the end of the options. */
        for (; optind < count && strcmp(words[optind], "-") == 0; optind++) {
            if (!read_bare_word(reading, words[optind]))
                return false;
        }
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
    if (switched[SWITCH_PAGE])
        return VIEW_LEARN;
    for (enum switch_id id = SWITCH_ADD; id <= SWITCH_COUNTING; id++) {
        if (switched[id])
            return VIEW_LAB;
    }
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
    return exercise_imply_inputs(app, problem) &&
           (!invocation->versus || read_versus(app, invocation->versus, problem)) &&
           inputs_start(&app->inputs, problem) && exercise_start(app, problem);
}
