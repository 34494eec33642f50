#include "cli/options.h"

#include "cli/bare_word.h"
#include "cli/link.h"
#include "systems/list.h"
#include "views/lab/exercise.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* What getopt_long returns for a word that is no option, and for the first option. */
#define BARE_WORD 1
#define FIRST_CODE 256
#define MOST_VERSUS_WORDS 48

struct reading {
    struct app *app;
    struct value *values;
    bool *given;
    struct text typed[FIELD_COUNT];
    bool bare[FIELD_COUNT];
    const char *system_before;     /* the last word, if that was a system's name */
    struct invocation *invocation; /* NULL within --versus */
    struct sentence *problem;
};

static struct text shown(const char *typed)
{
    struct text text;
    utf8_escape(text.s, 48, typed, false);
    return text;
}

static void remark(const struct reading *reading, struct sentence text)
{
    struct sentence *remarks = &reading->app->remark;
    sentence_add(remarks, "%s%s", remarks->s[0] ? " " : "", text.s);
}

static bool read_choice(struct reading *reading, int id, const char *typed)
{
    const struct option_row *row = &option_rows[id];
    const int index = choice_named(id, typed);
    if (index >= 0) {
        row->choose(reading->app, index);
        return true;
    }
    *reading->problem = sentence_of("--%s \"%s\" is unknown.", row->names[0], shown(typed).s);
    if (nearest_choice(id, typed))
        sentence_add(reading->problem, " Did you mean %s?", nearest_choice(id, typed));
    for (int i = 0; row->choice(i); i++)
        sentence_add(reading->problem, "%s %s%s", i ? "" : " Choose from", row->choice(i),
                     row->choice(i + 1) ? "," : ".");
    return false;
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

static bool read_switch(struct reading *reading, int id, const char *typed)
{
    const struct option_row *row = &option_rows[id];
    struct invocation *invocation = reading->invocation;
    struct sentence cause;
    if (!invocation)
        return REFUSE(reading->problem, "--%s is no part of a question.", row->names[0]);
    if (row->choice)
        return read_choice(reading, id, typed);
    if (row->read)
        return row->read(reading->app, id, typed, &cause) ||
               REFUSE(reading->problem, "--%s \"%s\": %.280s", row->names[0], shown(typed).s,
                      cause.s);
    if (row->takes_files && typed)
        return add_path(reading, id == OPTION_KEYS ? &invocation->keys : &invocation->inspected,
                        typed);
    if (id == OPTION_VERSUS && invocation->versus)
        return REFUSE(reading->problem, "--versus compares two answers, so give it only once.");
    if (id == OPTION_VERSUS)
        invocation->versus = typed;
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

    for (enum field_id other = 0; other < FIELD_COUNT; other++) {
        if (reading->given[other] && reading->values[other].given && fields_are_rivals(id, other))
            return REFUSE(reading->problem, "%s and %s each say %s: give only one.",
                          option_name((int)other).s, option_name((int)id).s,
                          id == FIELD_FILL || other == FIELD_FILL ? "how full it is"
                                                                  : "how many filters there are");
    }

    struct value value;
    struct sentence cause = sentence_of("It is empty. Try %s.", fields[id].examples);
    /* An empty argument is more likely an unset shell variable than a wish for the default. */
    if (typed[strspn(typed, " ")] && field_read(id, typed, &value, &cause)) {
        values_put(reading->values, id, value);
        return true;
    }
    return REFUSE(reading->problem, "%.20s \"%s\": %.280s", option_name((int)id).s, shown(typed).s,
                  cause.s);
}

/* An option may be repeated to override it, but a bare word is too easily a slip. */
static bool take_option(struct reading *reading, int id, const char *typed, bool bare)
{
    const bool is_again =
        reading->given[id] && option_rows[id].argument && !option_rows[id].repeats;
    reading->given[id] = true;
    if (is_again && id < FIELD_COUNT && (bare || reading->bare[id]))
        return REFUSE(reading->problem, "\"%s\" and \"%s\" both give %s. " QUOTING,
                      reading->typed[id].s, shown(typed).s, option_name(id).s);
    if (is_again && bare)
        return REFUSE(reading->problem, "\"%s\" is a second view.", shown(typed).s);
    if (is_again)
        remark(reading, sentence_of("%s is given twice: the last counts.", option_name(id).s));
    if (id >= FIELD_COUNT)
        return read_switch(reading, id, typed);
    reading->typed[id] = shown(typed);
    reading->bare[id] = bare;
    return read_field(reading, (enum field_id)id, typed);
}

static bool read_link(struct reading *reading, const char *word)
{
    struct link link;
    struct sentence cause;
    if (!link_read(word, &link, &cause))
        return REFUSE(reading->problem, "\"%s\": %.320s", shown(word).s, cause.s);
    for (int id = 0; id < MAIN_FIELD_COUNT; id++) {
        if (link.values[id].s[0] && !take_option(reading, id, link.values[id].s, true))
            return false;
    }
    return true;
}

/* After a system's name, a number of one or two digits may well be its version. */
static bool check_for_version(const struct reading *reading, const char *name, const char *word)
{
    const size_t digits = strspn(word, "0123456789");
    if (word[0] == '0' || digits < 1 || digits > 2 || word[strspn(word, "0123456789.")])
        return true;
    const struct system *versioned = system_named(text_of("%s-%s", name, word).s);
    if (versioned)
        return REFUSE(reading->problem, "Is %s a version or the items? Type %s, or n=%s.", word,
                      versioned->id, word);
    if (!word[digits])
        remark(reading,
               sentence_of("%s is taken for the items, not a version: the figures are for %s.",
                           word, system_named(name)->version));
    return true;
}

static bool read_bare_word(struct reading *reading, const char *word)
{
    const char *system_before = reading->system_before;
    reading->system_before = system_named(word) ? word : NULL;
    if (reading->given[OPTION_INSPECT])
        return add_path(reading, &reading->invocation->inspected, word);
    if (choice_named(OPTION_VIEW, word) >= 0)
        return take_option(reading, OPTION_VIEW, word, true);
    if (is_link(word))
        return read_link(reading, word);
    if (system_before && !check_for_version(reading, system_before, word))
        return false;
    struct sentence cause;
    const char *value = word;
    const enum field_id id = field_of_word(&value, &cause);
    return id < FIELD_COUNT ? take_option(reading, (int)id, value, true)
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
    if (code == BARE_WORD)
        return read_bare_word(reading, optarg);
    if (code == ':')
        return REFUSE(reading->problem, "%s needs a value.", shown(word).s);
    if (code == '?')
        return refuse_option(reading, word);
    reading->system_before = NULL;
    const int id = code >= FIRST_CODE ? code - FIRST_CODE : option_named(text_of("%c", code).s);
    return take_option(reading, id, optarg, false);
}

struct getopt_tables {
    struct sentence letters;
    struct option names[OPTION_COUNT * MOST_NAMES + 1];
};

static void describe_for_getopt(struct getopt_tables *tables)
{
    struct option *next = tables->names;
    tables->letters = sentence_of("-:");
    for (int id = 0; id < OPTION_COUNT; id++) {
        const struct option_row *row = &option_rows[id];
        const int argument = id == OPTION_INSPECT ? optional_argument
                             : row->argument      ? required_argument
                                                  : no_argument;
        for (const char *letter = row->letters; letter && *letter; letter++)
            sentence_add(&tables->letters, "%c%s", *letter, row->argument ? ":" : "");
        for (int i = 0; i < MOST_NAMES && row->names[i]; i++)
            *next++ = (struct option){ row->names[i], argument, NULL, FIRST_CODE + id };
    }
    *next = (struct option){ .name = NULL };
}

static bool read_words(struct reading *reading, int count, char *const words[])
{
    struct getopt_tables tables;
    describe_for_getopt(&tables);

    /* Words come in order, so the one at fault is the one that the call started on.  Where optind
     * stands afterwards differs between C libraries. */
    optind = 0;
    for (int code, at = 1;
         (code = getopt_long(count, words, tables.letters.s, tables.names, NULL)) != -1;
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
    struct reading reading = { .app = app,
                               .values = app->pinned.values,
                               .given = (bool[OPTION_COUNT]){ false },
                               .problem = &cause };
    char text[1024];
    char *words[MOST_VERSUS_WORDS + 1] = { NULL };
    const int length = snprintf(text, sizeof text, "versus %s", versus);
    const int count = split_quoted(text, words, MOST_VERSUS_WORDS);
    app->pinned = app->inputs;
    app->is_pinned = true;
    const bool is_read = count > 1 && count < MOST_VERSUS_WORDS && length < (int)sizeof text &&
                         read_words(&reading, count, words);
    if (reading.given[FIELD_ITEMS])
        app->pinned.counted.lines = 0;
    if (is_read && inputs_start(&app->pinned, &cause))
        return true;
    return REFUSE(problem, "--versus: %.380s", cause.s);
}

static enum output output_of(const bool *given)
{
    if (given[OPTION_JSON] || given[OPTION_SETTING])
        return given[OPTION_JSON] ? OUTPUT_JSON : OUTPUT_SETTING;
    return given[OPTION_PRINT] || given[OPTION_CHECK] ? OUTPUT_PRINT : OUTPUT_EXPLORER;
}

static bool conclude(const struct reading *reading)
{
    struct app *app = reading->app;
    struct invocation *invocation = reading->invocation;
    const bool *given = invocation->given;
    invocation->output = output_of(given);
    exercise_of(app)->filter.counting = given[OPTION_COUNTING];
    if (!given[OPTION_VIEW])
        app->view = view_implied_by(given, reading->values[FIELD_SYSTEM].count > 0);

    if (given[OPTION_PRINT] + given[OPTION_JSON] + given[OPTION_SETTING] > 1)
        return REFUSE(reading->problem,
                      "Give one of --print, --json and --setting, not both or all.");
    if (given[OPTION_KEYS] && reading->values[FIELD_ITEMS].given)
        return REFUSE(reading->problem, "--keys counts n, so -n cannot give it too.");
    if ((given[OPTION_INSPECT] || app->view == VIEW_INSPECT) && invocation->inspected.count == 0)
        return REFUSE(reading->problem, "--inspect needs a file, or - for standard input.");

    return true;
}

bool options_read(int argc, char *const argv[], struct app *app, struct invocation *invocation,
                  struct sentence *problem)
{
    struct reading reading = { .app = app,
                               .values = app->inputs.values,
                               .given = invocation->given,
                               .invocation = invocation,
                               .problem = problem };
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

bool options_ask_for_view(const struct app *app, const struct invocation *invocation)
{
    return app->view != VIEW_PLOT || invocation->given[OPTION_VIEW] ||
           invocation->given[OPTION_CHART];
}
