#include "views/lab/exercise.h"

#include "answer/textbook_figures.h"
#include "text/shell.h"
#include "views/lab/samples.h"

#include <string.h>

#define TEST_QUERIES 100U
#define SEARCH_QUERIES 5000U
#define MODEL_CELLS 400 /* with no screen to fit it to */
#define RECORD_FULL "The Lab keeps at most 2,000 steps."

bool exercise_is_set(const struct exercise *exercise)
{
    const struct small_filter *filter = &exercise->filter;
    return filter->step_count || filter->function_count || filter->counting;
}

void exercise_replay(struct exercise *exercise)
{
    small_filter_replay(&exercise->filter);
    memset(exercise->unrecorded, 0, sizeof exercise->unrecorded);
    exercise->remark.s[0] = '\0';
}

void exercise_fit(struct app *app, unsigned room, unsigned model_room)
{
    struct small_filter *filter = &exercise_of(app)->filter;
    const struct textbook textbook = textbook_for(&app->inputs.answer);
    const struct value memory = app->inputs.values[FIELD_MEMORY];
    const bool by_hand = filter->function_count || (memory.given && !memory.held);
    const struct small_filter_shape before = filter->shape;
    filter->shape = small_filter_shape_for(
        &textbook, textbook.bits <= (by_hand ? MOST_CELLS : room) ? MOST_CELLS : model_room);
    if (filter->shape.bits != before.bits || filter->shape.hashes != before.hashes)
        exercise_replay(exercise_of(app));
}

/* Takes the next key, without the spaces round it; "" between two separators. */
static bool take_key(const char **cursor, char separator, struct key *key, struct sentence *problem)
{
    const char *start = *cursor + strspn(*cursor, " \t\r\n");
    const char *end = start + strcspn(start, (char[]){ separator, '\0' });
    *cursor = end + (*end != '\0');
    while (end > start && strchr(" \t\r\n", end[-1]))
        end--;
    int characters = 0;
    for (const char *at = start; at < end && characters <= FIELD_MAX_CHARACTERS; characters++)
        utf8_next(&at);
    if (characters > FIELD_MAX_CHARACTERS || end - start >= KEY_BYTES)
        return REFUSE(problem, "A key is too long: the limit is 64 characters.");
    memcpy(key->s, start, (size_t)(end - start));
    key->s[end - start] = '\0';
    return true;
}

bool exercise_do(struct exercise *exercise, enum action action, const char *keys, char separator,
                 struct sentence *problem)
{
    struct small_filter *filter = &exercise->filter;
    const unsigned before = filter->step_count;
    bool done = true;
    for (struct key key; done && *keys;) {
        done = take_key(&keys, separator, &key, problem) &&
               (!key.s[0] || ((!filter->shape.bits || small_filter_takes(filter, key.s, problem)) &&
                              (small_filter_do(filter, action, key.s, ++exercise->batches) ||
                               REFUSE(problem, RECORD_FULL))));
    }
    if (!done)
        small_filter_rewind(filter, before);
    else
        exercise->remark.s[0] = '\0';
    return done && (filter->step_count > before || REFUSE(problem, "There is no key."));
}

static bool needs_numbers(const struct small_filter *filter)
{
    bool needs = false;
    for (unsigned i = 0; i < filter->function_count; i++)
        needs |= filter->functions[i].needs_number;
    return needs;
}

static bool takes_every_key(const struct small_filter *filter, struct sentence *problem)
{
    /* In a model the positions would not be those of the exercise. */
    if (filter->shape.scaled && needs_numbers(filter))
        return REFUSE(problem, "A numeric hash function needs m to be set, to at most %s bits.",
                      format_count(MOST_CELLS).s);
    for (unsigned key = 0; key < filter->key_count && filter->shape.bits; key++) {
        if (!small_filter_takes(filter, small_filter_name(filter, key), problem))
            return false;
    }
    return true;
}

bool exercise_add_function(struct exercise *exercise, const char *typed, struct sentence *problem)
{
    struct small_filter *filter = &exercise->filter;
    if (filter->function_count == MOST_HASH_FUNCTIONS)
        return REFUSE(problem, "The limit is %u hash functions.", MOST_HASH_FUNCTIONS);
    if (!hash_function_read(typed, &filter->functions[filter->function_count], problem))
        return false;
    filter->function_count++;
    const bool taken = takes_every_key(filter, problem);
    filter->function_count -= !taken;
    exercise_replay(exercise);
    return taken;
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
    const struct small_filter *filter = &exercise_of(app)->filter;
    struct value *values = app->inputs.values;
    if (filter->function_count) {
        if (values[FIELD_HASHES].given && values[FIELD_HASHES].count != filter->function_count)
            return REFUSE(problem, "k is the number of hash functions, %u. Leave -k out.",
                          filter->function_count);
        values[FIELD_HASHES] = value_of_count(filter->function_count);
    }
    if (exercise_is_set(exercise_of(app)) && values[FIELD_MEMORY].given &&
        values[FIELD_MEMORY].count <= MOST_CELLS && !values[FIELD_ITEMS].given &&
        (filter->function_count || !values[FIELD_RATE].given))
        values[FIELD_ITEMS] = value_of_count(max_count(1, keys_added(filter)));
    return true;
}

bool exercise_start(struct app *app, struct sentence *problem)
{
    const struct small_filter *filter = &exercise_of(app)->filter;
    if (!exercise_is_set(exercise_of(app)))
        return true;
    exercise_fit(app, MOST_CELLS, MODEL_CELLS);
    return takes_every_key(filter, problem);
}

void exercise_write_options(const struct app *app, FILE *out)
{
    const struct small_filter *filter = &exercise_of(app)->filter;
    const struct textbook textbook = textbook_for(&app->inputs.answer);
    if ((filter->function_count && filter->function_count != textbook.hashes) ||
        (needs_numbers(filter) && textbook.bits > MOST_CELLS))
        return; /* the inputs have moved on from the exercise */
    fputs(filter->counting ? " --counting" : "", out);
    for (unsigned i = 0; i < filter->function_count; i++) {
        fputs(" --hash-fn ", out);
        write_shell_word(filter->functions[i].expression.text.s, out);
    }
    for (const struct step *step = filter->steps; step < filter->steps + filter->step_count;
         step++) {
        if (step > filter->steps && step->action == step[-1].action)
            fputc(',', out);
        else
            fprintf(out, " --%s ", action_names[step->action]);
        write_shell_word(small_filter_name(filter, step->key), out);
    }
}

/* Words, or small numbers in a shuffled order for functions that need those. */
static struct key sample_key(const struct small_filter *filter, unsigned number)
{
    struct key key;
    sample_write(key.s, number);
    if (needs_numbers(filter))
        snprintf(key.s, sizeof key.s, "%u", number / 100 * 100 + (number * 37 + 12) % 100);
    return key;
}

static void add_samples(struct exercise *exercise, unsigned count)
{
    struct small_filter *filter = &exercise->filter;
    const unsigned set_before = small_filter_cells_set(filter);
    unsigned added = 0;
    exercise->batches++;
    exercise->remark = sentence_of(RECORD_FULL " Press r to start again.");
    for (unsigned number = 0; added < count && number < 2 * MOST_STEPS; number++) {
        const struct key key = sample_key(filter, number);
        if (!small_filter_holds(filter, key.s) &&
            small_filter_takes(filter, key.s, &exercise->remark))
            added += small_filter_do(filter, ACTION_ADD, key.s, exercise->batches);
    }
    const unsigned fresh = small_filter_cells_set(filter) - set_before;
    if (added)
        exercise->remark = sentence_of(
            "Added %u sample key%s, which set %u more %s%s. The filter is at %.0f%% of its "
            "capacity%s.",
            added, plural(added), fresh, filter->counting ? "counter" : "bit", plural(fresh),
            100.0 * filter->items / filter->shape.capacity,
            filter->items > filter->shape.capacity ? ", and does not complain" : "");
}

void exercise_add_batch(struct exercise *exercise)
{
    add_samples(exercise, (unsigned)divide_up(exercise->filter.shape.capacity, 8));
}

void exercise_fill(struct exercise *exercise)
{
    const struct small_filter *filter = &exercise->filter;
    const unsigned capacity = filter->shape.capacity;
    add_samples(exercise, filter->items < capacity ? capacity - filter->items : (capacity + 1) / 2);
}

/* Asks for the next sample that is not in the set, and tallies a no. */
static bool stranger_passes(struct exercise *exercise, struct key *key)
{
    enum query_outcome outcome = TRUE_POSITIVE;
    while (outcome == TRUE_POSITIVE || outcome == FALSE_NEGATIVE) {
        *key = sample_key(&exercise->filter, exercise->strangers_asked++);
        outcome = small_filter_ask(&exercise->filter, key->s);
    }
    exercise->unrecorded[TRUE_NEGATIVE] += outcome == TRUE_NEGATIVE;
    return outcome == FALSE_POSITIVE;
}

void exercise_test(struct exercise *exercise)
{
    const struct small_filter *filter = &exercise->filter;
    unsigned answers[QUERY_OUTCOME_COUNT] = { 0 };
    struct key key;
    for (unsigned i = 0; i < TEST_QUERIES; i++)
        answers[FALSE_POSITIVE] += stranger_passes(exercise, &key);
    for (unsigned i = 0; i < filter->key_count; i++) {
        if (filter->keys[i].copies)
            answers[small_filter_ask(filter, small_filter_name(filter, i))]++;
    }
    for (int outcome = 0; outcome < QUERY_OUTCOME_COUNT; outcome++)
        exercise->unrecorded[outcome] += answers[outcome];
    exercise->remark =
        sentence_of("Asked for %u keys that are not in the set: %u got a false maybe. Asked for "
                    "the %u in it: %u got a false no.",
                    TEST_QUERIES, answers[FALSE_POSITIVE], filter->items, answers[FALSE_NEGATIVE]);
}

void exercise_find_false_positive(struct exercise *exercise)
{
    struct key key;
    for (unsigned tries = 0; tries < SEARCH_QUERIES; tries++) {
        if (stranger_passes(exercise, &key)) {
            exercise_do(exercise, ACTION_QUERY, key.s, ',', &exercise->remark);
            return;
        }
    }
    exercise->remark = sentence_of("No false positive in %s tries. Fill the filter further (f), or "
                                   "loosen the rate.",
                                   format_count(SEARCH_QUERIES).s);
}

void exercise_undo(struct exercise *exercise)
{
    struct small_filter *filter = &exercise->filter;
    unsigned count = filter->step_count;
    while (count > 0 &&
           filter->steps[count - 1].batch == filter->steps[filter->step_count - 1].batch)
        count--;
    small_filter_rewind(filter, count);
    exercise->remark.s[0] = '\0';
}

void exercise_reset(struct exercise *exercise)
{
    small_filter_rewind(&exercise->filter, 0);
    exercise->strangers_asked = 0;
    exercise_replay(exercise);
}
