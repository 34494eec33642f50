#include "cli/help.h"

#include "cli/option_table.h"

#include <string.h>

#define HELP_WIDTH 79
#define SCRIPT_WIDTH 90

/* Words that wrap to an indented line. */
struct flow {
    FILE *out;
    int width, column;
};

static void flow_word(struct flow *flow, const char *word)
{
    if (flow->column + 1 + (int)strlen(word) > flow->width)
        flow->column = fprintf(flow->out, "\n%10s", "") - 1;
    flow->column += fprintf(flow->out, " %s", word);
}

static struct text usage_of(const struct option_row *row)
{
    return row->argument ? text_of("--%s %s", row->names[0], row->argument)
                         : text_of("--%s", row->names[0]);
}

static void write_group(FILE *out, enum option_group group, const char *title)
{
    struct flow flow = { out, HELP_WIDTH, fprintf(out, "%s", title) };
    for (const struct option_row *row = option_rows; row < option_rows + OPTION_COUNT; row++) {
        if (row->group == group && row->help)
            fprintf(out, "\n  %-4s%-20s%s", row->letters ? text_of("-%c,", row->letters[0]).s : "",
                    usage_of(row).s, row->help);
        else if (row->group == group)
            flow_word(&flow, usage_of(row).s);
    }
    fputc('\n', out);
}

static void write_other_names(FILE *out)
{
    struct flow flow = { out, HELP_WIDTH, fprintf(out, "Aliases:  ") };
    for (int id = 0; id < OPTION_COUNT; id++) {
        const struct option_row *row = &option_rows[id];
        if (row->letters && row->letters[1])
            flow_word(&flow, text_of("-%c", row->letters[1]).s);
        for (int i = 1; i < MOST_NAMES && row->names[i]; i++)
            flow_word(&flow, text_of("--%s", row->names[i]).s);
        if (row->names[1])
            flow_word(&flow, text_of("(for %.20s)", option_name(id).s).s);
    }
    fputc('\n', out);
}

void write_help(FILE *out)
{
    fputs("bloomscope 50M 0.1%                      size a Bloom filter, and explore it\n"
          "bloomscope redis 64MiB 1e-3 --setting    the line to paste, for what fits\n"
          "bloomscope clickhouse 2B 1%              the filters of a whole table\n"
          "bloomscope --inspect lake/               which filters are bad, and why?\n"
          "bloomscope learn                         a course, from nothing\n\n",
          out);
    write_group(out, GROUP_QUESTION,
                "A bare count is n, a fraction p, a size m, and a name a system or a view.");
    write_group(out, GROUP_PRINTING, "Results:");
    write_group(out, GROUP_SEVERAL, "Tables, shards and windows of time:");
    write_group(out, GROUP_IN_USE, "A filter in use:");
    write_group(out, GROUP_SHOWING, "Showing:  ");
    write_group(out, GROUP_MEASURING, "Measuring:");
    write_group(out, GROUP_TEACHING, "Teaching: ");
    write_other_names(out);
    write_group(out, GROUP_PROGRAM,
                "In the explorer, ? lists the keys. See also man bloomscope, and:");
}

/* Such as "-n --items --capacity", or with bars for a pattern. */
static struct text spellings_of(const struct option_row *row, const char *gap)
{
    struct sentence all = { "" };
    for (const char *letter = row->letters; letter && *letter; letter++)
        sentence_add(&all, "-%c%s", *letter, gap);
    for (int i = 0; i < MOST_NAMES && row->names[i]; i++)
        sentence_add(&all, "%s--%s", i ? gap : "", row->names[i]);
    return text_of("%.79s", all.s);
}

static void flow_choices(struct flow *flow, const struct option_row *row)
{
    for (int index = 0; row->choice && row->choice(index); index++)
        flow_word(flow, row->choice(index));
}

void write_completion(FILE *out)
{
    fputs("# Bash completion for bloomscope, as written by: bloomscope --completion\n"
          "# shellcheck shell=bash\n\n"
          "_bloomscope() {\n"
          "    local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]} choices\n"
          "    # Bash splits --view=plot into three words.\n"
          "    if [[ $word == = ]]; then\n        word=\n"
          "    elif [[ $option == = ]]; then\n        option=${COMP_WORDS[COMP_CWORD - 2]}\n"
          "    elif [[ $word == -* ]]; then\n        option=-\n"
          "    elif [[ $option != -* && \" ${COMP_WORDS[*]} \" == *\" --inspect \"* ]]; then\n     "
          "   option=--inspect\n"
          "    fi\n\n"
          "    # With no choices, bash offers file names.\n"
          "    case $option in\n",
          out);
    struct flow flow = { out, SCRIPT_WIDTH, 0 };
    for (const struct option_row *row = option_rows; row < option_rows + OPTION_COUNT; row++) {
        if (!row->argument)
            continue;
        flow.column = fprintf(out, "    %s) choices='", spellings_of(row, " | ").s);
        flow_choices(&flow, row);
        fputs("' ;;\n", out);
    }
    flow.column = fprintf(out, "    -) choices='");
    for (const struct option_row *row = option_rows; row < option_rows + OPTION_COUNT; row++)
        flow_word(&flow, spellings_of(row, " ").s);
    fputs("' ;;\n", out);
    flow.column = fprintf(out, "    *) choices='");
    flow_choices(&flow, &option_rows[FIELD_SYSTEM]);
    flow_choices(&flow, &option_rows[OPTION_VIEW]);
    fputs("' ;;\n    esac\n"
          "    # shellcheck disable=SC2207 # the bash of macOS has no mapfile, and no choice has a "
          "space\n"
          "    COMPREPLY=($(compgen -W \"$choices\" -- \"$word\"))\n"
          "}\n\ncomplete -o default -F _bloomscope bloomscope\n",
          out);
}
