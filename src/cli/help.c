/* --help, which fits two screens of 24 rows. */
#include "cli/options.h"

static void write_option(FILE *out, char letter, const char *name, const char *argument,
                         const char *help)
{
    fprintf(out, "  %-4s%-20s%s\n", letter ? text_of("-%c,", letter).s : "",
            text_of("--%s %s", name, argument ? argument : "").s, help);
}

static void write_fields(FILE *out, enum field_id first, enum field_id last)
{
    for (enum field_id id = first; id <= last; id++)
        write_option(out, (char)(id == FIELD_SYSTEM ? 0 : fields[id].letter), fields[id].option,
                     fields[id].argument, fields[id].help);
}

static void write_switches(FILE *out, enum switch_id first, enum switch_id last)
{
    for (enum switch_id id = first; id <= last; id++)
        write_option(out, 0, switches[id].name, switches[id].argument, switches[id].help);
}

void options_write_help(FILE *out)
{
    fputs("bloomscope 50M 0.1%                      size a Bloom filter, and explore it\n"
          "bloomscope redis 64MiB 1e-3 --setting    the line to paste, for what fits\n"
          "bloomscope 1M 1% --inserted 3M           its rate once it is overfull\n"
          "bloomscope --keys urls.txt 0.1%          count the distinct lines for n\n"
          "bloomscope --inspect data/*.parquet      how full are these filters?\n"
          "\nA bare count is n, a fraction p, a size m, and a name a system or a view.\n",
          out);
    write_fields(out, FIELD_SYSTEM, FIELD_BUDGET);
    write_switches(out, SWITCH_KEYS, SWITCH_INSPECT);
    fputs("  Also --system; --capacity for -n; and -e, --fpp, --fpr, --error-rate for -p.\n"
          "What to show:\n",
          out);
    write_switches(out, SWITCH_VIEW, SWITCH_ASCII);
    fputs("In use:\n", out);
    write_fields(out, FIELD_INSERTED, FIELD_GROWTH);
    fputs("Measuring: --measure [--probes N] [--seed N] [--threads N] [--hash NAME]\n"
          "Teaching:  --add, --query, --delete, --other KEYS; --hash-fn EXPR; --counting;\n"
          "           --page N\n"
          "\nIn the explorer, ? lists the keys. See also --version, and man bloomscope.\n",
          out);
}
