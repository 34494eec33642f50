#include "views/lab/exercise.h"

#include "answer/textbook_figures.h"
#include "draw/pen.h"
#include "state/editing.h"
#include "views/lab/key_list.h"

#include <string.h>

#define STRANGERS 5000U /* in a test or a search: enough to meet some 50 false positives at 1% */

bool exercise_is_set(const struct exercise *exercise)
{
    const struct small_filter *filter = &exercise->filter;
    return filter->step_count || small_filter_is_given(filter) || filter->counting;
}

static void forget_last_command(struct exercise *exercise)
{
    memset(exercise->tested, 0, sizeof exercise->tested);
    exercise->remark.s[0] = '\0';
}

void exercise_replay(struct exercise *exercise)
{
    small_filter_replay(&exercise->filter);
    forget_last_command(exercise);
}

void exercise_fit(struct app *app, unsigned room, unsigned model_room)
{
    struct small_filter *filter = &exercise_of(app)->filter;
    const struct textbook textbook = textbook_for(&app->inputs.answer);
    const struct value memory = app->inputs.values[FIELD_MEMORY];
    const bool by_hand = small_filter_is_given(filter) || (memory.given && !memory.held);
    const struct small_filter_shape before = filter->shape;
    filter->shape = small_filter_shape_for(
        &textbook, textbook.bits <= (by_hand ? MOST_CELLS : room) ? MOST_CELLS : model_room);
    if (filter->shape.bits != before.bits || filter->shape.hashes != before.hashes)
        exercise_replay(exercise_of(app));
}

bool exercise_do(struct exercise *exercise, enum action action, const char *keys, char separator,
                 struct sentence *problem)
{
    struct small_filter *filter = &exercise->filter;
    const unsigned before = filter->step_count;
    struct key_list list;
    bool done = key_list_open(&list, keys, separator, problem);
    for (struct key key; done && !key_list_ended(&list);) {
        exercise->batches += list.numbers_left == 0;
        done = key_list_take(&list, &key, problem) &&
               (!key.s[0] || ((!filter->shape.bits || small_filter_takes(filter, key.s, problem)) &&
                              (small_filter_do(filter, action, key.s, exercise->batches) ||
                               REFUSE(problem, RECORD_FULL))));
    }
    if (!done)
        small_filter_rewind(filter, before);
    else
        forget_last_command(exercise);
    return done && (filter->step_count > before || REFUSE(problem, "There is no key."));
}

void exercise_type(struct app *app, struct exercise *exercise, const char *keys)
{
    struct sentence problem;
    if (!exercise_do(exercise, exercise->prompted, keys, strchr(keys, ',') ? ',' : ' ', &problem))
        app_complain(app, problem);
}

bool exercise_is_workable(const struct exercise *exercise, struct sentence *problem)
{
    const struct small_filter *filter = &exercise->filter;
    /* In a model the positions would not be those of the exercise. */
    if (filter->shape.scaled && (small_filter_needs_numbers(filter) || filter->table_rows))
        return REFUSE(problem, "%s needs m to be set, to at most %s bits.",
                      filter->table_rows ? "--positions" : "A numeric hash function",
                      format_count(MOST_CELLS).s);
    for (unsigned row = 0; row < filter->table_rows && filter->shape.bits; row++) {
        if (!small_filter_takes(filter, filter->table[row].key.s, problem))
            return false;
    }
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
    if (filter->function_count &&
        (filter->functions[0].index || filter->functions[filter->function_count].index))
        return REFUSE(problem, "A function of i stands for all k of them, so give no other.");
    filter->function_count++;
    const bool taken = exercise_is_workable(exercise, problem);
    filter->function_count -= !taken;
    exercise_replay(exercise);
    return taken;
}

void exercise_set_up(struct exercise *exercise, const struct setup *setup)
{
    struct small_filter *filter = &exercise->filter;
    filter->shape = (struct small_filter_shape){ .bits = setup->bits, .hashes = setup->hashes };
    filter->counting = false;
    filter->function_count = 0;
    exercise_reset(exercise);
    for (size_t i = 0; i < COUNT_OF(setup->functions) && setup->functions[i]; i++)
        exercise_add_function(exercise, setup->functions[i], &exercise->remark);
    exercise_do(exercise, ACTION_ADD, setup->added, ',', &exercise->remark);
}

bool exercise_repeat_function(struct exercise *exercise, uint64_t hashes, struct sentence *problem)
{
    struct small_filter *filter = &exercise->filter;
    if (!filter->function_count || !filter->functions[0].index)
        return true;
    const bool fits = hashes >= 1 && hashes <= MOST_HASH_FUNCTIONS;
    filter->function_count = fits ? (unsigned)hashes : 0;
    for (unsigned i = 1; i < filter->function_count; i++) {
        filter->functions[i] = filter->functions[0];
        filter->functions[i].index = i + 1;
    }
    exercise_replay(exercise);
    return fits || REFUSE(problem, "A function of i needs -k, from 1 to %u, for the last i.",
                          MOST_HASH_FUNCTIONS);
}

static void add_samples(struct exercise *exercise, unsigned count)
{
    struct small_filter *filter = &exercise->filter;
    const unsigned set_before = small_filter_cells_set(filter);
    unsigned added = 0;
    exercise->batches++;
    forget_last_command(exercise);
    exercise->remark = sentence_of(RECORD_FULL " Press r to start again.");
    for (unsigned number = 0; added < count && number < 2 * MOST_STEPS; number++) {
        const struct key key = small_filter_sample(filter, number);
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

/* Asks for the next absent sample.  False, with a remark, if it has no positions. */
static bool ask_stranger(struct exercise *exercise, struct key *key, enum query_outcome *outcome)
{
    do {
        *key = small_filter_sample(&exercise->filter, exercise->strangers_asked++);
        *outcome = small_filter_ask(&exercise->filter, key->s);
    } while (*outcome == TRUE_POSITIVE || *outcome == FALSE_NEGATIVE);
    return !small_filter_is_given(&exercise->filter) ||
           small_filter_takes(&exercise->filter, key->s, &exercise->remark);
}

void exercise_test(struct exercise *exercise)
{
    const struct small_filter *filter = &exercise->filter;
    unsigned answers[QUERY_OUTCOME_COUNT] = { 0 };
    struct key key;
    forget_last_command(exercise);
    for (unsigned asked = 0; asked < STRANGERS; asked++) {
        enum query_outcome outcome = TRUE_NEGATIVE;
        if (!ask_stranger(exercise, &key, &outcome))
            return;
        answers[outcome]++;
    }
    const unsigned passed = STRANGERS - answers[TRUE_NEGATIVE];
    for (unsigned i = 0; i < filter->key_count; i++) {
        if (filter->keys[i].copies)
            answers[small_filter_ask(filter, small_filter_name(filter, i))]++;
    }
    memcpy(exercise->tested, answers, sizeof answers);
    exercise->remark = sentence_of("Asked for %s keys that were not added: " BOLD "%s" PLAIN
                                   " got a maybe, or " BOLD "%s" PLAIN ". Asked for "
                                   "the %u in the set: %u got a false no.",
                                   format_count(STRANGERS).s, format_count(passed).s,
                                   format_share((double)passed / STRANGERS, 2).s, filter->items,
                                   answers[FALSE_NEGATIVE]);
}

void exercise_find_false_positive(struct exercise *exercise)
{
    struct key key;
    enum query_outcome outcome = TRUE_NEGATIVE;
    for (unsigned tries = 0; tries < STRANGERS && outcome == TRUE_NEGATIVE; tries++) {
        if (!ask_stranger(exercise, &key, &outcome))
            return;
    }
    if (outcome != TRUE_NEGATIVE)
        exercise_do(exercise, ACTION_QUERY, key.s, ',', &exercise->remark);
    else
        exercise->remark =
            sentence_of("No false positive in %s tries. Fill the filter further (f), or "
                        "loosen the rate.",
                        format_count(STRANGERS).s);
}

void exercise_undo(struct exercise *exercise)
{
    struct small_filter *filter = &exercise->filter;
    unsigned count = filter->step_count;
    while (count > 0 &&
           filter->steps[count - 1].batch == filter->steps[filter->step_count - 1].batch)
        count--;
    small_filter_rewind(filter, count);
    forget_last_command(exercise);
}

void exercise_reset(struct exercise *exercise)
{
    small_filter_rewind(&exercise->filter, 0);
    exercise->strangers_asked = 0;
    exercise_replay(exercise);
}
