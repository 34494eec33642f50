#include "cli/command.h"

#include "cli/option_table.h"

#include "text/shell.h"
#include "views/inspect/inspect_view.h"
#include "views/lab/experiment.h"
#include "views/view.h"

#include <stdlib.h>
#include <string.h>

/* The field as an argument, or "none". */
static struct text argument_of(const struct inputs *inputs, enum field_id id)
{
    /* A count of set bits that the filter has since shrunk below would be refused. */
    const bool outdated = id == FIELD_BITS_SET && inputs->answer.trouble == TROUBLE_NO_CLEAR_BIT;
    /* The keys will not be counted again, and their lines were the rows. */
    if (id == FIELD_ROWS && inputs->answer.split.holders > 1)
        return format_digits(inputs->answer.split.rows);
    return inputs_uses(inputs, id) && !outdated ? field_argument(id, inputs_present(inputs, id))
                                                : text_of("none");
}

/* The system reads best after the figures. */
static enum field_id field_in_place(int place)
{
    return (enum field_id)(place < FIELD_BUDGET    ? place + 1
                           : place == FIELD_BUDGET ? FIELD_SYSTEM
                                                   : place);
}

static void write_versus(const struct app *app, FILE *out)
{
    const char *gap = "";
    fputs(" --versus '", out);
    for (int place = 0; place < QUESTION_FIELD_COUNT; place++) {
        const enum field_id id = field_in_place(place);
        const struct text pinned = argument_of(&app->pinned, id);
        if (strcmp(pinned.s, argument_of(&app->inputs, id).s) != 0) {
            fprintf(out, "%s%s %s", gap, option_name((int)id).s,
                    id == FIELD_SYSTEM ? inputs_system(&app->pinned)->id : pinned.s);
            gap = " ";
        }
    }
    if (!*gap)
        fprintf(out, "--library %s", inputs_system(&app->pinned)->id);
    fputc('\'', out);
}

/* The files, to be read again.  Standard input cannot be, so then there is no command. */
static void write_inspection(const struct app *app, FILE *out)
{
    const struct inspection *inspection = app->inspection;
    bool has_dash = false;
    for (int i = 0; i < inspection->path_count; i++) {
        if (strcmp(inspection->paths[i], "-") == 0)
            return;
        has_dash |= inspection->paths[i][0] == '-';
    }
    fputs("bloomscope", out);
    inspect_view.write_options(app, out);
    fputs(has_dash ? " --inspect --" : " --inspect", out);
    for (int i = 0; i < inspection->path_count; i++) {
        fputc(' ', out);
        write_shell_word(inspection->paths[i], out);
    }
    fputc('\n', out);
}

void write_command(const struct app *app, FILE *out)
{
    if (app->view == VIEW_INSPECT) {
        write_inspection(app, out);
        return;
    }
    const struct inputs *inputs = &app->inputs;
    const bool measured = app->experiment.shown;
    fputs("bloomscope", out);
    for (int place = 0; place < FIELD_COUNT; place++) {
        const enum field_id id = field_in_place(place);
        const struct text argument = argument_of(inputs, id);
        if (id == FIELD_SEED && measured)
            fprintf(out, " --seed %s", format_digits(app->experiment.result.schedule.seed).s);
        else if (strcmp(argument.s, "none") != 0)
            fprintf(out, " %s %s", option_name((int)id).s, argument.s);
    }
    if (app->is_pinned)
        write_versus(app, out);

    /* Each view's state comes back, so the view that is open must be named over theirs. */
    char *states = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&states, &length);
    for (int view = 0; stream && view < VIEW_INSPECT; view++) {
        if (views[view]->write_options)
            views[view]->write_options(app, stream);
    }
    if (stream)
        fclose(stream);
    bool given[OPTION_COUNT] = { [OPTION_MEASURE] = measured };
    for (enum field_id id = 0; id < FIELD_COUNT; id++)
        given[id] = inputs_uses(inputs, id);
    if (app->view != VIEW_PLOT || length ||
        view_implied_by(given, given[FIELD_SYSTEM]) != VIEW_PLOT)
        fprintf(out, " --view %s", views[app->view]->name);
    fputs(states ? states : "", out);
    free(states);
    if (measured)
        fputs(" --measure", out);
    if (app->experiment.scheme != HASH_OWN)
        fprintf(out, " --hash %s", hash_scheme_name(app->experiment.scheme));
    fputs(app->ascii && app->unicode_possible ? " --ascii\n" : "\n", out);
}
