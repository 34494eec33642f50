#include "views/lab/lab_keys.h"

#include "answer/textbook_figures.h"
#include "state/editing.h"
#include "views/lab/exercise.h"
#include "views/lab/experiment.h"

#include <string.h>

static void take_keys(struct app *app, const char *keys)
{
    exercise_type(app, exercise_of(app), keys);
}

static void set_hashes(struct app *app, struct value hashes)
{
    struct sentence problem;
    /* As a step, which keeps the size of the filter. */
    if (!inputs_step(&app->inputs, FIELD_HASHES, hashes, &problem))
        app_complain(app, problem);
}

void lab_hold_shape(struct app *app)
{
    const struct small_filter *filter = &exercise_of(app)->filter;
    const unsigned hashes = small_filter_given_hashes(filter);
    if (filter->start.count && textbook_for(&app->inputs.answer).bits != filter->start.count) {
        editing_set(app, FIELD_MEMORY, value_of_count(filter->start.count));
        app_say(app, sentence_of("m is %u, the number of cells given.", filter->start.count));
    }
    if (hashes && inputs_count(&app->inputs, FIELD_HASHES) != hashes) {
        app_say(app, sentence_of("k is %u, the number of %s.", hashes,
                                 filter->table_rows ? "positions given"
                                                    : "hash functions. Press l to drop them"));
        set_hashes(app, value_of_count(hashes));
    }
}

static void add_function(struct app *app, const char *typed)
{
    struct exercise *exercise = exercise_of(app);
    struct sentence problem;
    if (exercise->filter.function_count == 0)
        exercise->hashes_before = app->inputs.values[FIELD_HASHES];
    if (exercise_add_function(exercise, typed, &problem) &&
        exercise_repeat_function(exercise, exercise->filter.shape.hashes, &problem))
        set_hashes(app, value_of_count(small_filter_given_hashes(&exercise->filter)));
    else
        app_complain(app, problem);
}

static void next_weak_function(struct app *app)
{
    struct exercise *exercise = exercise_of(app);
    struct small_filter *filter = &exercise->filter;
    const bool had_any = filter->function_count > 0;
    const bool had_length = filter->function_count == 1 &&
                            strcmp(filter->functions[0].expression.text.s, "len(x)") == 0;
    filter->function_count = 0;
    exercise_replay(exercise);
    if (had_any)
        set_hashes(app, exercise->hashes_before);
    if (!had_any || had_length) {
        add_function(app, had_length ? "first(x)" : "len(x)");
        exercise->remark = sentence_of(
            "A weak hash, the key's %s. Keys crowd into a few cells, and strangers land on the "
            "same ones, so the rate is far above fill^k. Press t to count, or l to go on.",
            had_length ? "first letter" : "length");
    }
}

bool lab_lacks_samples(const struct app *app, uint32_t key)
{
    return small_filter_is_closed(&exercise_of(app)->filter) && strchr("bftx", (int)key);
}

static void run_command(struct app *app, uint32_t key)
{
    static const char prompt_keys[] = "wcdog"; /* in the order of the actions */
    static const struct prompt prompts[] = {
        { "Add", take_keys, PROMPT_REPEATS },
        { "Query", take_keys, PROMPT_REPEATS },
        { "Delete", take_keys, PROMPT_REPEATS },
        { "Add to filter B", take_keys, PROMPT_REPEATS },
        { "Hash function, as (3x+2) mod m", add_function, PROMPT_REPEATS },
    };
    struct exercise *exercise = exercise_of(app);
    experiment_stop(app);
    app->experiment.shown = false;
    const char *prompted = strchr(prompt_keys, (int)key);
    if (prompted) {
        exercise->prompted = (enum action)(prompted - prompt_keys);
        editing_prompt(app, &prompts[exercise->prompted]);
    } else if (lab_lacks_samples(app, key)) {
        exercise->remark = sentence_of("That needs sample keys, and only the keys of --positions "
                                       "have positions. Press c to query those.");
    } else if (key == '#') {
        exercise->filter.counting = !exercise->filter.counting;
        exercise_replay(exercise);
    } else if (key == 'l') {
        next_weak_function(app);
    } else {
        (key == 'b'   ? exercise_add_batch
         : key == 'f' ? exercise_fill
         : key == 't' ? exercise_test
         : key == 'x' ? exercise_find_false_positive
         : key == '-' ? exercise_undo
                      : exercise_reset)(exercise);
    }
}

static void run_measure(struct app *app, uint32_t key)
{
    if (key == 'h')
        experiment_next_scheme(app);
    experiment_start(app);
}

const struct binding lab_bindings[] = {
    { { 'w' }, "w", "add keys, separated by spaces or commas, until Esc", "w add", run_command },
    { { 'c' }, "c", "query keys", "c query", run_command },
    { { 'd' }, "d", "delete keys", "d delete", run_command },
    { { '-' }, "-", "undo a step", "- undo", run_command },
    { { 'f' }, "f", "fill to capacity; again to overfill", "f fill", run_command },
    { { 'x' }, "x", "find a false positive", "x false+", run_command },
    { { 'e' }, "e", "measure the rate at full size; Esc cancels", "e measure", run_measure },
    { { '#' }, "#", "switch between bits and counters", "# counters", run_command },
    { { 'o' }, "o", "add keys to a second filter", "o other", run_command },
    { { 'g' }, "g", "give hash functions of your own", "g function", run_command },
    { { 'l' },
      "l",
      "hash by length, then by first letter, then well again",
      "l weak",
      run_command },
    { { 'b' }, "b", "add a batch of sample keys", "b batch", run_command },
    { { 'r' }, "r", "empty the filter", "r reset", run_command },
    { { 't' }, "t", "test 5,000 absent keys, and all those added", "t test", run_command },
    { { 'h' },
      "h",
      "measure with the next hashing: its own, ideal, double, 32bit",
      "h hashing",
      run_measure },
    { .name = NULL },
};
