/* An exercise on the command line: read, checked against the other options, and written back. */
#include "answer/textbook_figures.h"
#include "maths/classic.h"
#include "text/shell.h"
#include "views/lab/exercise.h"
#include "views/lab/key_list.h"

bool exercise_add_table_row(struct exercise *exercise, const char *typed, struct sentence *problem)
{
    struct small_filter *filter = &exercise->filter;
    if (filter->table_rows == MOST_TABLE_ROWS)
        return REFUSE(problem, "The limit is %u keys with given positions.", MOST_TABLE_ROWS);
    struct table_row *row = &filter->table[filter->table_rows];
    if (!table_row_read(typed, row, problem))
        return false;
    if (small_filter_table_row(filter, row->key.s))
        return REFUSE(problem, "That key has its positions already.");
    filter->table_rows++;
    return true;
}

static unsigned keys_added(const struct small_filter *filter)
{
    bool added[MOST_STEPS] = { false };
    unsigned count = 0;
    for (const struct step *step = filter->steps; step < filter->steps + filter->step_count;
         step++) {
        count += step->action == ACTION_ADD && !added[step->key];
        added[step->key] |= step->action == ACTION_ADD;
    }
    return count;
}

bool exercise_imply_inputs(struct app *app, struct sentence *problem)
{
    struct small_filter *filter = &exercise_of(app)->filter;
    struct value *values = app->inputs.values;
    if (!exercise_repeat_function(exercise_of(app), values[FIELD_HASHES].count, problem))
        return false;
    const unsigned hashes = small_filter_given_hashes(filter);
    if (hashes && values[FIELD_HASHES].given && values[FIELD_HASHES].count != hashes)
        return REFUSE(problem, "k is the number of %s, %u. Leave -k out.",
                      filter->function_count ? "hash functions" : "positions of a key", hashes);
    if (hashes)
        values[FIELD_HASHES] = value_of_count(hashes);
    if (filter->start.count && !values[FIELD_MEMORY].given)
        values[FIELD_MEMORY] = value_of_count(filter->start.count);
    for (unsigned cell = 0; cell < filter->start.count; cell++)
        filter->counting |= filter->start.of[cell] > 1;
    if (filter->table_rows && !values[FIELD_MEMORY].given)
        return REFUSE(problem, "--positions needs the size of the array: give -m or --array.");
    /* The Lab can show an array that is too small to hold a key at the usual rate. */
    const bool is_bare_array = app->view == VIEW_LAB && values[FIELD_MEMORY].count &&
                               !classic_capacity(values[FIELD_MEMORY].count, DEFAULT_TARGET,
                                                 (unsigned)values[FIELD_HASHES].count);
    if ((exercise_is_set(exercise_of(app)) || is_bare_array) && values[FIELD_MEMORY].given &&
        values[FIELD_MEMORY].count <= MOST_CELLS && !values[FIELD_ITEMS].given &&
        (small_filter_is_given(filter) || !values[FIELD_RATE].given))
        values[FIELD_ITEMS] = value_of_count(max_count(1, keys_added(filter)));
    return true;
}

bool exercise_start(struct app *app, struct sentence *problem)
{
    const struct small_filter *filter = &exercise_of(app)->filter;
    if (!exercise_is_set(exercise_of(app)))
        return true;
    exercise_fit(app, MOST_CELLS, PRINTED_MODEL_CELLS);
    if (filter->start.count && (filter->shape.scaled || filter->start.count != filter->shape.bits))
        return REFUSE(problem, "m is the number of cells in --array, %u. Leave -m out.",
                      filter->start.count);
    return exercise_is_workable(exercise_of(app), problem);
}

static void write_given(const struct small_filter *filter, FILE *out)
{
    fputs(filter->counting ? " --counting" : "", out);
    const char *gap = filter->counting ? "," : "";
    for (unsigned cell = 0; cell < filter->start.count; cell++)
        fprintf(out, "%s%d", cell ? gap : " --array ", small_filter_start(filter, cell));
    for (unsigned i = 0; i < filter->function_count && filter->functions[i].index <= 1; i++) {
        fputs(" --hash-fn ", out);
        write_shell_word(filter->functions[i].expression.text.s, out);
    }
    for (const struct table_row *row = filter->table; row < filter->table + filter->table_rows;
         row++) {
        fputs(" --positions ", out);
        key_write(row->key.s, out);
        for (unsigned i = 0; i < row->count; i++)
            fprintf(out, "%c%d", i ? ',' : '=', row->of[i]);
    }
}

static void write_steps(const struct small_filter *filter, FILE *out)
{
    for (const struct step *step = filter->steps; step < filter->steps + filter->step_count;
         step++) {
        if (step > filter->steps && step->action == step[-1].action)
            fputc(',', out);
        else
            fprintf(out, " --%s ", action_names[step->action]);
        key_write(small_filter_name(filter, step->key), out);
    }
}

void exercise_write_options(const struct app *app, FILE *out)
{
    const struct small_filter *filter = &exercise_of(app)->filter;
    const struct textbook textbook = textbook_for(&app->inputs.answer);
    const unsigned hashes = small_filter_given_hashes(filter);
    const bool inputs_moved_on =
        (hashes && hashes != textbook.hashes) ||
        (small_filter_needs_numbers(filter) && textbook.bits > MOST_CELLS) ||
        ((filter->start.count || filter->table_rows) && textbook.bits != filter->shape.bits);
    if (inputs_moved_on)
        return;
    write_given(filter, out);
    write_steps(filter, out);
}
