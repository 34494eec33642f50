#include "support/tsv.h"

#include "support/suite.h"
#include "text/format.h"

#include <stdlib.h>

static bool read_line(FILE *file, struct tsv_line *line)
{
    do {
        if (!fgets(line->text, sizeof line->text, file))
            return false;
    } while (line->text[0] == '#');
    line->text[strcspn(line->text, "\n")] = '\0';
    char *rest = line->text;
    for (int i = 0; i < TSV_MAX_COLUMNS; i++)
        line->cells[i] = strsep(&rest, "\t");
    return true;
}

void tsv_open(struct tsv *table, const char *name)
{
    *table =
        (struct tsv){ .file = fopen(sentence_of("%s/tests/data/%s.tsv", SOURCE_DIR, name).s, "r") };
    ck_assert_msg(table->file && read_line(table->file, &table->heading), "cannot read %s", name);
}

bool tsv_next(struct tsv *table)
{
    if (read_line(table->file, &table->row))
        return ++table->rows_read;
    fclose(table->file);
    ck_assert_int_gt(table->rows_read, 0);
    return false;
}

const char *tsv_text(const struct tsv *table, const char *column)
{
    for (int i = 0; i < TSV_MAX_COLUMNS && table->heading.cells[i]; i++) {
        const char *cell = table->row.cells[i];
        if (strcmp(table->heading.cells[i], column) == 0)
            return cell && strcmp(cell, "-") != 0 ? cell : NULL;
    }
    return NULL;
}

double tsv_number(const struct tsv *table, const char *column)
{
    const char *text = tsv_text(table, column);
    return text ? strtod(text, NULL) : 0;
}
