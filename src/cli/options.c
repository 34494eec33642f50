#include "cli/options.h"

#include "state/experiment.h"
#include "views/charts.h"
#include "views/view.h"

#include <getopt.h>
#include <string.h>
#include <strings.h>

enum setting_id { VIEW, CHART, LIBRARY, MEASURE, HASH, PRINT, JSON, ASCII, HELP, VERSION_OPTION };

/* What getopt_long returns for the first field and the first setting. */
#define FIELD_CODE 256
#define SETTING_CODE (FIELD_CODE + FIELD_COUNT)

const struct setting_option setting_options[SETTING_OPTION_COUNT] = {
    [VIEW] = { "view", "NAME", "plot, whatif, libraries, designs, lab or learn" },
    [CHART] = { "chart", "NAME", "memory, hashes, load, budget or ladder" },
    [LIBRARY] = { "library", "ID", "one system of the libraries view" },
    [MEASURE] = { "measure", NULL, "build the filter and count its false positives" },
    [HASH] = { "hash", "NAME", "hashing to measure: ideal, double or 32bit" },
    [PRINT] = { "print", NULL, "print the view once, as plain text" },
    [JSON] = { "json", NULL, "print one JSON object" },
    [ASCII] = { "ascii", NULL, "draw with ASCII only" },
    [HELP] = { "help", NULL, "show this help" },
    [VERSION_OPTION] = { "version", NULL, "show the version" },
};

struct reading {
    struct app *app;
    struct invocation *invocation;
    bool given[SETTING_OPTION_COUNT];
    struct sentence *problem;
};

static struct text shown(const char *typed)
{
    struct text text;
    utf8_escape(text.s, sizeof text.s, typed, false);
    return text;
}

static const char *view_name(int index)
{
    return views[index]->name;
}

static const char *chart_name(int index)
{
    return charts[index].name;
}

static const char *library_name(int index)
{
    return systems[index].id;
}

static const char *scheme_name(int index)
{
    return hash_scheme_names[index];
}

/* Ignores case, spaces, hyphens and underscores: "What if" is whatif. */
static bool names_match(const char *typed, const char *name)
{
    for (;; typed++, name++) {
        typed += strspn(typed, " -_");
        name += strspn(name, " -_");
        if (!*typed || strncasecmp(typed, name, 1) != 0)
            return !*typed && !*name;
    }
}

static bool read_choice(struct reading *reading, enum setting_id id, const char *typed, int *index)
{
    static const struct {
        const char *(*name)(int index);
        int count;
    } choices[] = { [VIEW] = { view_name, VIEW_COUNT },
                    [CHART] = { chart_name, CHART_COUNT },
                    [LIBRARY] = { library_name, SYSTEM_COUNT },
                    [HASH] = { scheme_name, HASH_SCHEME_COUNT } };
    *reading->problem = sentence_of("--%s \"%.40s\" is unknown. Choose from",
                                    setting_options[id].name, shown(typed).s);
    for (*index = 0; *index < choices[id].count; ++*index) {
        if (names_match(typed, choices[id].name(*index)))
            return true;
        sentence_add(reading->problem, " %s%s", choices[id].name(*index),
                     *index + 1 < choices[id].count ? "," : ".");
    }
    return false;
}

static bool read_setting(struct reading *reading, enum setting_id id, const char *typed)
{
    struct app *app = reading->app;
    int index = 0;
    reading->given[id] = true;
    if (setting_options[id].argument && !read_choice(reading, id, typed, &index))
        return false;
    if (id == VIEW)
        app->view = (enum view_id)index;
    else if (id == CHART)
        app->chart = (enum chart_id)index;
    else if (id == LIBRARY)
        app->selected[VIEW_LIBRARIES] = index;
    else if (id == HASH)
        app->experiment.scheme = (enum hash_scheme)index;
    return true;
}

static struct text option_name(enum field_id id)
{
    return fields[id].letter ? text_of("-%c", fields[id].letter)
                             : text_of("--%s", fields[id].option);
}

static bool read_field(struct reading *reading, enum field_id id, const char *typed)
{
    struct sentence cause = sentence_of("It is empty. Try %s.", fields[id].examples);
    /* An empty argument is more likely an unset shell variable than a wish for the default. */
    if (typed[strspn(typed, " ")] &&
        field_read(id, typed, &reading->app->inputs.values[id], &cause))
        return true;
    return REFUSE(reading->problem, "%.20s \"%s\": %.280s", option_name(id).s, shown(typed).s,
                  cause.s);
}

static bool read_option(struct reading *reading, int code, const char *word)
{
    for (enum field_id id = 0; id < FIELD_COUNT; id++) {
        if (code == FIELD_CODE + (int)id || code == fields[id].letter)
            return read_field(reading, id, optarg);
    }
    if (code >= SETTING_CODE || code == 'h')
        return read_setting(reading, code == 'h' ? HELP : (enum setting_id)(code - SETTING_CODE),
                            optarg);
    if (code == ':')
        return REFUSE(reading->problem, "%s needs a value.", shown(word).s);
    return REFUSE(reading->problem, "%s is not an option. --help lists them.",
                  shown(optopt && optopt < FIELD_CODE ? text_of("-%c", optopt).s : word).s);
}

/* With no --view, options that belong to a view choose it. */
static enum view_id implied_view(const struct value *values, const bool *given)
{
    if (given[LIBRARY] || values[FIELD_GROWTH].given)
        return VIEW_LIBRARIES;
    if (given[CHART])
        return VIEW_PLOT;
    for (enum field_id id = FIELD_INSERTED; id <= FIELD_KEY_SIZE; id++) {
        if (values[id].given)
            return VIEW_WHATIF;
    }
    return given[MEASURE] ? VIEW_LAB : VIEW_PLOT;
}

static bool conclude(const struct reading *reading)
{
    const bool *given = reading->given;
    *reading->invocation = (struct invocation){ .output = given[HELP]             ? OUTPUT_HELP
                                                          : given[VERSION_OPTION] ? OUTPUT_VERSION
                                                          : given[JSON]           ? OUTPUT_JSON
                                                          : given[PRINT]          ? OUTPUT_PRINT
                                                                                  : OUTPUT_EXPLORER,
                                                .measure = given[MEASURE],
                                                .ascii = given[ASCII] };
    if (given[PRINT] && given[JSON])
        return REFUSE(reading->problem, "Give --print or --json, not both.");
    if (!given[VIEW])
        reading->app->view = implied_view(reading->app->inputs.values, given);
    reading->app->one_library = given[LIBRARY];
    return inputs_start(&reading->app->inputs, reading->problem);
}

bool options_read(int argc, char *const argv[], struct app *app, struct invocation *invocation,
                  struct sentence *problem)
{
    struct option options[FIELD_COUNT + SETTING_OPTION_COUNT + 1] = { { .name = NULL } };
    for (int i = 0; i < FIELD_COUNT; i++)
        options[i] = (struct option){ fields[i].option, required_argument, NULL, FIELD_CODE + i };
    for (int i = 0; i < SETTING_OPTION_COUNT; i++)
        options[FIELD_COUNT + i] =
            (struct option){ setting_options[i].name,
                             setting_options[i].argument ? required_argument : no_argument, NULL,
                             SETTING_CODE + i };

    struct reading reading = { .app = app, .invocation = invocation, .problem = problem };
    optind = 0;
    for (int code; (code = getopt_long(argc, argv, "+:n:p:m:k:h", options, NULL)) != -1;) {
        if (!read_option(&reading, code, argv[optind - 1]))
            return false;
    }
    if (optind < argc)
        return REFUSE(problem,
                      "\"%s\" belongs to no option. Quote a value that has spaces, as in "
                      "-n '1 million'.",
                      shown(argv[optind]).s);
    return conclude(&reading);
}

static void write_option(FILE *out, char letter, const char *name, const char *argument,
                         const char *help)
{
    fprintf(out, "  %-4s%-20s%s\n", letter ? text_of("-%c,", letter).s : "",
            text_of("--%s %s", name, argument ? argument : "").s, help);
}

static void write_fields(FILE *out, const char *title, enum field_id first, enum field_id last)
{
    fprintf(out, "\n%s\n", title);
    for (const struct field *field = fields + first; field <= fields + last; field++)
        write_option(out, field->letter, field->option, field->argument, field->help);
}

void options_write_help(FILE *out)
{
    fputs("Usage: bloomscope [-n ITEMS] [-p RATE] [-m MEMORY] [-k HASHES] [OPTION]...\n"
          "Size a Bloom filter. On a terminal this opens the explorer, where ? lists the keys.\n",
          out);
    write_fields(out,
                 "The filter (-m alone solves items; -n with -m solves the rate):", FIELD_ITEMS,
                 FIELD_HASHES);
    fputs("\nWhat to show:\n", out);
    for (size_t i = 0; i < SETTING_OPTION_COUNT; i++)
        write_option(out, i == HELP ? 'h' : 0, setting_options[i].name, setting_options[i].argument,
                     setting_options[i].help);
    write_fields(out, "What if, and growing filters:", FIELD_INSERTED, FIELD_GROWTH);
    write_fields(out, "Measuring:", FIELD_PROBES, FIELD_THREADS);
    fputs("\nExamples:\n"
          "  bloomscope -n 50M -p 0.1%\n"
          "  bloomscope -m 64MiB -p '1 in 1000' --library redis --print\n",
          out);
}

void options_write_command(const struct app *app, FILE *out)
{
    const struct inputs *inputs = &app->inputs;
    const bool measured = app->experiment.shown;
    fputs("bloomscope", out);
    for (enum field_id id = 0; id < FIELD_COUNT; id++) {
        const struct value value = inputs_present(inputs, id);
        /* A count of set bits that the filter has since shrunk below would be refused. */
        const bool outdated = id == FIELD_BITS_SET && value.count >= inputs->textbook.bits;
        if (id == FIELD_SEED && measured)
            fprintf(out, " --seed %s", format_digits(app->experiment.result.schedule.seed).s);
        else if (inputs_uses(inputs, id) && !outdated)
            fprintf(out, " %s %s", option_name(id).s, field_argument(id, value).s);
    }

    const bool given[SETTING_OPTION_COUNT] = { [MEASURE] = measured };
    if (app->view != VIEW_PLOT || implied_view(inputs->values, given) != VIEW_PLOT)
        fprintf(out, " --view %s", views[app->view]->name);
    if (app->chart != CHART_MEMORY)
        fprintf(out, " --chart %s", charts[app->chart].name);
    if (app->view == VIEW_LIBRARIES && app->selected[VIEW_LIBRARIES] > 0)
        fprintf(out, " --library %s", systems[app->selected[VIEW_LIBRARIES]].id);
    if (measured)
        fputs(" --measure", out);
    if (app->experiment.scheme != HASH_IDEAL)
        fprintf(out, " --hash %s", hash_scheme_names[app->experiment.scheme]);
    fputs(app->ascii && app->unicode_possible ? " --ascii\n" : "\n", out);
}
