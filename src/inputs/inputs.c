#include "inputs/inputs.h"

#include "answer/cost.h"
#include "answer/textbook_figures.h"
#include "maths/round_numbers.h"
#include "numbers/numeral.h"
#include "systems/list.h"

#include <math.h>

static const enum field_id solved_fields[SOLVED_COUNT] = {
    [SOLVED_MEMORY] = FIELD_MEMORY, [SOLVED_RATE] = FIELD_RATE, [SOLVED_ITEMS] = FIELD_ITEMS
};

static const struct value unset = { .given = false };

const char *solved_name(enum solved solved)
{
    return fields[solved_fields[solved]].label;
}

uint64_t inputs_count(const struct inputs *inputs, enum field_id id)
{
    return inputs->values[id].count;
}

static struct memory memory_of(struct value value)
{
    return (struct memory){ value.count, value.real };
}

struct question inputs_question_for(const struct inputs *inputs, const struct system *system)
{
    const struct value *values = inputs->values;
    struct question question = {
        .system = system,
        .items = values[FIELD_ITEMS].count,
        .target = values[FIELD_RATE].real,
        .size = memory_of(values[FIELD_MEMORY]),
        .budget = memory_of(values[FIELD_BUDGET]),
        .hashes = (unsigned)values[FIELD_HASHES].count,
        .files = values[FIELD_FILES].count,
        .generations = values[FIELD_GENERATIONS].count,
        .rows = values[FIELD_ROWS].count,
        .group_rows = values[FIELD_GROUP_ROWS].count,
        .lines = inputs->counted.lines,
        .inserted = values[FIELD_INSERTED].count,
        .fill_source = values[FIELD_FILL].given       ? FILL_AS_SHARE
                       : values[FIELD_BITS_SET].given ? FILL_AS_COUNT
                                                      : FILL_UNKNOWN,
        .fill = values[FIELD_FILL].real,
        .bits_set = values[FIELD_BITS_SET].count,
        .hash_bits = (unsigned)values[FIELD_HASH_BITS].count,
        .observed = { values[FIELD_OBSERVED].given, values[FIELD_OBSERVED].real,
                      values[FIELD_OBSERVED].trials },
        .growth = values[FIELD_GROWTH].count,
        .entry_bytes = values[FIELD_ENTRY_SIZE].count,
        .key_bytes = values[FIELD_KEY_SIZE].count,
        .filters = values[FIELD_FILTERS].count,
        .lookups = values[FIELD_LOOKUPS].count,
        .hit_share = values[FIELD_HIT_SHARE].real,
    };
    if (!question.key_bytes && inputs->counted.lines)
        question.key_bytes = (uint64_t)fmax(1, round(inputs->counted.mean_bytes));
    if (system == systems[values[FIELD_SYSTEM].count])
        question.inspected = inputs->inspected;
    question = question_completed(question);
    question.is_one_group |=
        question.inspected.group_rows && !question.rows && !question.group_rows && !question.files;
    return question;
}

static struct question question_of(const struct inputs *inputs)
{
    return inputs_question_for(inputs, systems[inputs->values[FIELD_SYSTEM].count]);
}

static bool check_limits(const struct answer *answer, struct sentence *problem)
{
    switch (textbook_limit_on(answer)) {
    case TOO_MANY_BITS:
        return REFUSE(problem, "That needs more than the limit of 2^62 bits. Try fewer items, %s.",
                      answer->solved == SOLVED_MEMORY ? "a looser rate, or k on auto"
                                                      : "or fewer bits per item");
    case TOO_MANY_ITEMS:
        return REFUSE(problem, "That holds more than the limit of 1e15 items. Try less memory or "
                               "a tighter rate.");
    case NO_ITEM_FITS:
        return REFUSE(problem, "Not even 1 item, the lower limit, fits at that rate. Try more "
                               "memory or a looser rate.");
    default:
        return true;
    }
}

static bool check_bits_set(const struct answer *answer, struct sentence *problem)
{
    const wide_count bits = (wide_count)answer->now.filter.bits * answer->split.filters;
    return answer->trouble != TROUBLE_NO_CLEAR_BIT ||
           REFUSE(problem,
                  "The bits set must be fewer than the filter's %s: a full filter hides its load.",
                  format_count(bits).s);
}

static void keep_answer(struct inputs *inputs, const struct answer *answer)
{
    static unsigned revisions;
    inputs->answer = *answer;
    inputs->alternatives = alternatives_to(answer);
    inputs->revision = ++revisions;
}

bool inputs_start(struct inputs *inputs, struct sentence *problem)
{
    const struct question question = question_of(inputs);
    if (split_conflict(&question))
        return REFUSE(problem, "For %s, %s.", question.system->id, split_conflict(&question));
    const struct answer answer = answer_to(&question);
    keep_answer(inputs, &answer);
    return check_limits(&answer, problem) && check_bits_set(&answer, problem);
}

/* Takes over the changed inputs if they have an answer. */
static bool adopt(struct inputs *inputs, const struct inputs *changed, struct sentence *problem)
{
    struct question question = question_of(changed);
    struct answer answer = answer_to(&question);
    /* An m that is too small for any item must not be turned away, as its n or p may come next. */
    if (textbook_limit_on(&answer) == NO_ITEM_FITS) {
        question.items = 1;
        question.items_by_default = true;
        answer = answer_to(&question);
    }
    const bool counts_anew = question.bits_set != inputs->answer.question.bits_set;
    if (!check_limits(&answer, problem) || (counts_anew && !check_bits_set(&answer, problem)))
        return false;
    *inputs = *changed;
    keep_answer(inputs, &answer);
    return true;
}

/* A memory that the user gave stays as the budget, and one that was only held is let go. */
static void release_memory(struct inputs *inputs)
{
    const uint64_t items = answer_nominal_items(&inputs->answer);
    struct value *memory = &inputs->values[FIELD_MEMORY];
    struct value *budget = &inputs->values[FIELD_BUDGET];
    const bool is_tighter = !budget->given || memory_bits(memory_of(*memory), items) <
                                                  memory_bits(memory_of(*budget), items);
    if (memory->given && !memory->held && is_tighter)
        *budget = *memory;
    *memory = unset;
}

void values_put(struct value values[FIELD_COUNT], enum field_id id, struct value value)
{
    for (enum field_id other = 0; other < FIELD_COUNT; other++) {
        if (value.given && fields_are_rivals(id, other))
            values[other] = unset;
    }
    values[id] = value.given ? value : unset;
}

static void put(struct inputs *inputs, enum field_id id, struct value value)
{
    const bool is_load = id >= FIELD_INSERTED && id <= FIELD_OBSERVED;
    /* Beside a load m is the filter's size, so one that shows as the budget has to become that. */
    if (value.given && is_load && inputs->answer.solved == SOLVED_MEMORY)
        release_memory(inputs);
    if (id == FIELD_MEMORY || !value.given)
        id = inputs_field_in_row(inputs, id);
    if (id == FIELD_ITEMS)
        inputs->counted.lines = 0;
    /* The cure that came with a row is for its load, at any rate; and its name is for its system.
     */
    if (id == FIELD_SYSTEM) {
        inputs->inspected = (struct inspected){ .name = NULL };
    } else if (id != FIELD_RATE) {
        inputs->inspected.items = 0;
        inputs->inspected.why = NULL;
    }
    if (id < MAIN_FIELD_COUNT)
        inputs->set_aside[id] = unset;
    values_put(inputs->values, id, value);
}

bool inputs_set(struct inputs *inputs, enum field_id id, struct value value,
                struct sentence *problem)
{
    struct inputs changed = *inputs;
    put(&changed, id, value);
    return adopt(inputs, &changed, problem);
}

/* Makes an input of a field that is solved, or is at its default. */
static void hold(struct inputs *inputs, enum field_id id)
{
    if (inputs->values[id].given)
        return;
    inputs->values[id] = inputs_present(inputs, id);
    inputs->values[id].held = true;
}

bool inputs_step(struct inputs *inputs, enum field_id id, struct value value,
                 struct sentence *problem)
{
    const struct answer *answer = &inputs->answer;
    struct inputs changed = *inputs;
    const bool resizes = id == FIELD_MEMORY && inputs_memory_field(inputs) == FIELD_MEMORY;
    const bool tries_hashes = id == FIELD_HASHES && inputs_system(inputs)->takes == TAKES_SIZE;
    if (answer->solved == SOLVED_MEMORY && (resizes || tries_hashes)) {
        hold(&changed, FIELD_ITEMS);
        hold(&changed, FIELD_RATE);
        if (tries_hashes)
            hold(&changed, FIELD_MEMORY);
    } else if (answer->solved != SOLVED_MEMORY && id == solved_fields[answer->solved] &&
               answer->planned_items) {
        release_memory(&changed);
    }
    value.held = false;
    put(&changed, id, value);
    return adopt(inputs, &changed, problem);
}

/* Gives n, p and m each a value: its own, the one that was set aside, or the one on the screen. */
static void hold_all(struct inputs *inputs)
{
    struct value *values = inputs->values;
    if (inputs_memory_field(inputs) == FIELD_BUDGET) {
        values[FIELD_MEMORY] = values[FIELD_BUDGET];
        values[FIELD_BUDGET] = unset;
    }
    for (enum field_id id = FIELD_ITEMS; id <= FIELD_MEMORY; id++) {
        if (inputs->set_aside[id].given)
            values[id] = inputs->set_aside[id];
        inputs->set_aside[id] = unset;
        hold(inputs, id);
    }
}

static void set_aside(struct inputs *inputs, enum field_id id, struct value stand_in)
{
    inputs->set_aside[id] = inputs->values[id];
    inputs->values[id] = stand_in;
}

bool inputs_solve_for(struct inputs *inputs, enum solved solved, struct sentence *problem)
{
    struct inputs changed = *inputs;
    struct value *values = changed.values;
    hold_all(&changed);
    if (solved == SOLVED_MEMORY) {
        release_memory(&changed);
    } else if (solved == SOLVED_RATE) {
        /* A p that the user gave stays as the target, unless it would have memory solved again. */
        const struct question question = question_of(&changed);
        if (values[FIELD_RATE].held || question_solves(&question) != SOLVED_RATE)
            set_aside(&changed, FIELD_RATE, unset);
    } else {
        const uint64_t bits =
            memory_bits(memory_of(values[FIELD_MEMORY]), values[FIELD_ITEMS].count);
        if (values[FIELD_MEMORY].per_item)
            set_aside(&changed, FIELD_MEMORY, value_of_count(min_count(bits, MAX_BITS)));
        set_aside(&changed, FIELD_ITEMS, unset);
    }
    struct inputs solving = *inputs;
    if (!adopt(&solving, &changed, problem))
        return false;
    if (solving.answer.solved != solved)
        return REFUSE(problem, "The other fields leave that no room.");
    *inputs = solving;
    return true;
}

enum field_id inputs_memory_field(const struct inputs *inputs)
{
    const struct value *values = inputs->values;
    return values[FIELD_BUDGET].given && !values[FIELD_MEMORY].given ? FIELD_BUDGET : FIELD_MEMORY;
}

enum field_id inputs_field_in_row(const struct inputs *inputs, enum field_id id)
{
    if (id == FIELD_FILL && inputs->values[FIELD_BITS_SET].given)
        return FIELD_BITS_SET;
    return id == FIELD_MEMORY ? inputs_memory_field(inputs) : id;
}

bool inputs_uses(const struct inputs *inputs, enum field_id id)
{
    const struct question *question = &inputs->answer.question;
    if ((id == FIELD_ITEMS && question->items_by_default) ||
        (id == FIELD_RATE && question->target_by_default))
        return true;
    return id == FIELD_SYSTEM ? question_names_a_system(question) : inputs->values[id].given;
}

/* The size of all the filters as they were planned. */
static uint64_t answered_bits(const struct answer *answer)
{
    const bool takes_bits =
        answer->question.system->takes == TAKES_SIZE && answer->split.filters == 1;
    const wide_count bits =
        takes_bits ? answer->planned.total_bits : 8 * (wide_count)answer->planned_bytes;
    return bits > 0 && bits <= MAX_BITS ? (uint64_t)bits : textbook_for(answer).bits;
}

/* Where stepping starts, for a field that was not given. */
static struct value stand_in_for(const struct answer *answer, enum field_id id)
{
    const double fill = answer->fill >= 0 && answer->fill < 1 ? answer->fill : 0.5;
    switch (id) {
    case FIELD_ITEMS:
    case FIELD_INSERTED:
    case FIELD_ROWS:
        return value_of_count(answer_nominal_items(answer));
    case FIELD_RATE:
        return value_of_share(DEFAULT_TARGET);
    case FIELD_MEMORY:
        return value_of_count(answered_bits(answer));
    case FIELD_HASHES:
        return value_of_count(max_count(1, min_count(answer->now.filter.hashes, MAX_HASHES)));
    case FIELD_FILL:
        return value_of_share(decimal_value(fmin(round(fill * 1000), 999), -3));
    case FIELD_OBSERVED:
        return value_of_share(round_up_to_digits(fmax(MIN_TARGET, fmin(answer->rate, 0.5)), 1));
    case FIELD_GROUP_ROWS:
        return value_of_count(max_count(1, answer->split.group_rows));
    case FIELD_FILES:
        return value_of_count(answer->split.filters);
    case FIELD_FILTERS:
        return value_of_count(cost_of(answer).filters);
    case FIELD_ENTRY_SIZE:
        return value_of_count(max_count(1, answer->question.system->usual_entry_bytes));
    default: {
        const double start = fmax(fields[id].start, fields[id].least);
        return fields[id].measure == MEASURE_SHARE ? value_of_share(start)
                                                   : value_of_count((uint64_t)start);
    }
    }
}

struct value inputs_present(const struct inputs *inputs, enum field_id id)
{
    if (inputs->values[id].given)
        return inputs->values[id];
    if (id == FIELD_RATE && inputs->set_aside[id].given && !inputs_uses(inputs, id))
        return inputs->set_aside[id];
    return stand_in_for(&inputs->answer, id);
}
