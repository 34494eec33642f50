#include "inputs/inputs.h"

#include "numbers/numeral.h"
#include "systems/list.h"
#include "wording/reason.h"

#include <math.h>

#define DEFAULT_ITEMS 1000000
#define DEFAULT_RATE 0.01

static const enum field_id solved_fields[SOLVED_COUNT] = { FIELD_MEMORY, FIELD_RATE, FIELD_ITEMS };

const char *solved_name(enum solved solved)
{
    return fields[solved_fields[solved]].label;
}

uint64_t inputs_count(const struct inputs *inputs, enum field_id id)
{
    return inputs->values[id].given ? inputs->values[id].count : 0;
}

static bool has_load(const struct value *values)
{
    return values[FIELD_INSERTED].given || values[FIELD_FILL].given || values[FIELD_BITS_SET].given;
}

static struct memory memory_of(struct value value)
{
    return (struct memory){ value.count, value.real };
}

static struct question question_of(const struct inputs *inputs)
{
    const struct value *values = inputs->values;
    struct question question = {
        .system = systems[inputs_count(inputs, FIELD_SYSTEM)],
        .items = values[FIELD_ITEMS].count,
        .target = values[FIELD_RATE].real,
        .budget = memory_of(values[FIELD_BUDGET]),
        .hashes = (unsigned)inputs_count(inputs, FIELD_HASHES),
        .files = inputs_count(inputs, FIELD_FILES),
        .inserted = inputs_count(inputs, FIELD_INSERTED),
        .fill_source = values[FIELD_FILL].given       ? FILL_AS_SHARE
                       : values[FIELD_BITS_SET].given ? FILL_AS_COUNT
                                                      : FILL_UNKNOWN,
        .fill = values[FIELD_FILL].real,
        .bits_set = inputs_count(inputs, FIELD_BITS_SET),
        .hash_bits = (unsigned)inputs_count(inputs, FIELD_HASH_BITS),
        .growth = inputs_count(inputs, FIELD_GROWTH),
        .entry_bytes = inputs_count(inputs, FIELD_ENTRY_SIZE),
        .key_bytes = inputs_count(inputs, FIELD_KEY_SIZE),
        .filters = inputs_count(inputs, FIELD_FILTERS),
        .lookups = inputs_count(inputs, FIELD_LOOKUPS),
        .hit_share = values[FIELD_HIT_SHARE].real,
    };
    if (!question.key_bytes && inputs->counted.lines)
        question.key_bytes = (uint64_t)fmax(1, round(inputs->counted.mean_bytes));
    if (inputs->solved != SOLVED_MEMORY)
        question.size = memory_of(values[FIELD_MEMORY]);
    if (inputs->solved == SOLVED_RATE && inputs->no_target)
        question.target = 0;
    if (inputs->solved == SOLVED_ITEMS) {
        if (question.size.per_item > 0)
            question.size = (struct memory){
                min_count(bits_for_each(question.items, question.size.per_item), MAX_BITS), 0
            };
        question.items = 0;
        /* A size and a load describe a filter: no plan is made up for it. */
        if (values[FIELD_RATE].assumed && has_load(values))
            question.target = 0;
    }
    return question;
}

static enum textbook_status solve_textbook(struct inputs *inputs)
{
    const struct answer *answer = &inputs->answer;
    const struct value memory = inputs->values[FIELD_MEMORY];
    struct request request = {
        .solved = inputs->solved,
        .items = inputs->values[FIELD_ITEMS].count,
        .target = inputs->solved == SOLVED_ITEMS ? inputs->values[FIELD_RATE].real
                                                 : answer->question.target,
        .bits = memory.count,
        .bits_per_item = memory.real,
        .hashes = answer->question.hashes,
    };
    if (answer->planned_items > 0)
        return textbook_solve(&request, &inputs->textbook);
    if (!answer_has_rate(answer) && textbook_solve(&request, &inputs->textbook) == TEXTBOOK_OK)
        return TEXTBOOK_OK;

    /* With no plan, it is the filter at its load. */
    request = (struct request){ .solved = SOLVED_RATE,
                                .items = answer_items_held(answer),
                                .target = answer->question.target,
                                .bits = answer->question.size.bits,
                                .hashes = answer->hashes_source == HASHES_INFERRED
                                              ? answer->now.filter.hashes
                                              : request.hashes };
    return textbook_solve(&request, &inputs->textbook);
}

static bool solve(struct inputs *inputs, struct sentence *problem)
{
    static unsigned revisions;
    const struct question question = question_of(inputs);
    inputs->answer = answer_to(&question);
    switch (solve_textbook(inputs)) {
    case TEXTBOOK_TOO_MANY_BITS:
        return REFUSE(problem, "That needs more than the limit of 2^62 bits. Try fewer items, %s.",
                      inputs->solved == SOLVED_MEMORY ? "a looser rate, or k on auto"
                                                      : "or fewer bits per item");
    case TEXTBOOK_TOO_MANY_ITEMS:
        return REFUSE(problem, "That holds more than the limit of 1e15 items. Try less memory or "
                               "a tighter rate.");
    case TEXTBOOK_NO_ITEM_FITS:
        return REFUSE(problem, "Not even 1 item, the lower limit, fits at that rate. Try more "
                               "memory or a looser rate.");
    default:
        inputs->ways_out = ways_out_of(&inputs->answer);
        inputs->revision = ++revisions;
        return true;
    }
}

static bool check_bits_set(const struct inputs *inputs, struct sentence *problem)
{
    return inputs->answer.trouble != TROUBLE_NO_CLEAR_BIT ||
           REFUSE(problem, "%s", answer_reason(&inputs->answer).s);
}

bool inputs_start(struct inputs *inputs, struct sentence *problem)
{
    struct value *values = inputs->values;
    if (values[FIELD_FILL].given && values[FIELD_BITS_SET].given)
        return REFUSE(problem, "--fill and --bits-set each say how full it is: give only one.");

    inputs->solved = SOLVED_MEMORY;
    inputs->memory_typed = values[FIELD_MEMORY].given;
    if (values[FIELD_MEMORY].given)
        inputs->solved =
            values[FIELD_ITEMS].given || values[FIELD_MEMORY].per_item ? SOLVED_RATE : SOLVED_ITEMS;
    inputs->no_target = inputs->solved == SOLVED_RATE && !values[FIELD_RATE].given;
    if (!values[FIELD_RATE].given)
        values[FIELD_RATE] = (struct value){ .real = DEFAULT_RATE, .given = true, .assumed = true };
    if (!values[FIELD_ITEMS].given && values[FIELD_MEMORY].per_item && values[FIELD_INSERTED].given)
        values[FIELD_ITEMS] = values[FIELD_INSERTED];
    if (!values[FIELD_ITEMS].given)
        values[FIELD_ITEMS] = (struct value){ .count = DEFAULT_ITEMS,
                                              .given = inputs->solved != SOLVED_ITEMS,
                                              .assumed = true };
    return solve(inputs, problem) && check_bits_set(inputs, problem);
}

static uint64_t answered_items(const struct inputs *inputs)
{
    const uint64_t planned = inputs->answer.planned_items;
    return planned ? planned : inputs->textbook.items;
}

static uint64_t answered_bits(const struct inputs *inputs)
{
    const struct answer *answer = &inputs->answer;
    const struct outcome *planned = &answer->planned;
    const wide_count each =
        inputs_system(inputs)->takes == TAKES_SIZE && answer->question.files <= 1
            ? planned->total_bits
            : 8 * (wide_count)planned->total_bytes;
    const wide_count bits = each * question_files(&answer->question);
    return bits > 0 && bits <= MAX_BITS ? (uint64_t)bits : inputs->textbook.bits;
}

/* Makes the present answer an input. */
static void hold(struct inputs *inputs, enum field_id id, bool given)
{
    const uint64_t answer = id == FIELD_ITEMS ? answered_items(inputs) : answered_bits(inputs);
    inputs->values[id] = (struct value){ .count = answer, .given = given };
    inputs->memory_typed &= id != FIELD_MEMORY;
}

static void solve_memory_again(struct inputs *inputs)
{
    if (inputs->solved != SOLVED_MEMORY && inputs->memory_typed)
        inputs->values[FIELD_BUDGET] = inputs->values[FIELD_MEMORY];
    inputs->solved = SOLVED_MEMORY;
}

static void follow_memory(struct inputs *inputs, struct value value)
{
    inputs->values[FIELD_BUDGET] = (struct value){ .given = false };
    if (!value.given || (value.per_item && inputs->solved == SOLVED_ITEMS))
        hold(inputs, FIELD_ITEMS, true);
    if (!value.given) {
        inputs->solved = SOLVED_MEMORY;
    } else if (inputs->solved == SOLVED_MEMORY || value.per_item) {
        inputs->no_target &= inputs->solved == SOLVED_RATE;
        inputs->solved = SOLVED_RATE;
    }
    inputs->memory_typed = value.given;
}

static void follow_the_rule(struct inputs *inputs, enum field_id id, struct value value)
{
    const enum solved was = inputs->solved;
    if (id == FIELD_MEMORY) {
        const struct value items = inputs->values[FIELD_ITEMS];
        follow_memory(inputs, value);
        if (was != SOLVED_ITEMS)
            inputs->values[FIELD_ITEMS] = items;
    } else if (was == SOLVED_MEMORY) {
        if (id == FIELD_HASHES && value.given && inputs_system(inputs)->takes == TAKES_SIZE) {
            hold(inputs, FIELD_MEMORY, true);
            inputs->solved = SOLVED_RATE;
            inputs->no_target = false;
        }
    } else if (id == FIELD_ITEMS && inputs->answer.planned_items == 0) {
        /* This is the plan that a filter known by its size and load was made for. */
        inputs->solved = SOLVED_RATE;
        inputs->no_target = inputs->answer.question.target == 0;
    } else if (id == solved_fields[was] && inputs->keeps_memory && inputs->memory_typed) {
        inputs->solved = SOLVED_RATE;
    } else if (id == solved_fields[was]) {
        solve_memory_again(inputs);
    } else {
        inputs->values[FIELD_MEMORY].given = true; /* the user has built on it */
    }
    if (id == FIELD_RATE)
        inputs->no_target = false;
    if (inputs->solved != SOLVED_ITEMS)
        inputs->values[FIELD_ITEMS].given = true;
}

bool inputs_set(struct inputs *inputs, enum field_id id, struct value value,
                struct sentence *problem)
{
    struct inputs changed = *inputs;
    if (id >= FIELD_ITEMS && id <= FIELD_HASHES)
        follow_the_rule(&changed, id, value);
    if (value.given && (id == FIELD_FILL || id == FIELD_BITS_SET))
        changed.values[id == FIELD_FILL ? FIELD_BITS_SET : FIELD_FILL] =
            (struct value){ .given = false };
    changed.values[id] = value;
    if (id == FIELD_ITEMS)
        changed.counted.lines = 0;
    /* A load is tried on the plan that is on the screen, default and all. */
    if (inputs->solved == SOLVED_ITEMS && !has_load(inputs->values) && has_load(changed.values))
        changed.values[FIELD_RATE].assumed = false;

    if (!solve(&changed, problem) || (id == FIELD_BITS_SET && !check_bits_set(&changed, problem)))
        return false;
    *inputs = changed;
    return true;
}

bool inputs_solve_for(struct inputs *inputs, enum solved solved, struct sentence *problem)
{
    struct inputs changed = *inputs;
    struct value *values = changed.values;
    const enum field_id answered = solved_fields[inputs->solved];
    if (answered == FIELD_MEMORY && values[FIELD_BUDGET].given) {
        values[FIELD_MEMORY] = values[FIELD_BUDGET];
        values[FIELD_BUDGET] = (struct value){ .given = false };
        changed.memory_typed = true;
    } else if (!values[answered].given) {
        hold(&changed, answered, false);
    }

    if (solved == SOLVED_MEMORY)
        solve_memory_again(&changed);
    changed.solved = solved;
    /* Beside a target, a real system would take the memory for a budget and solve memory again. */
    changed.no_target |= solved == SOLVED_RATE && inputs_system(inputs)->takes != TAKES_SIZE;
    if (!solve(&changed, problem))
        return false;
    *inputs = changed;
    return true;
}

bool inputs_uses(const struct inputs *inputs, enum field_id id)
{
    if (id == FIELD_RATE)
        return inputs->answer.question.target > 0;
    if (id == FIELD_ITEMS || id == FIELD_MEMORY)
        return id != solved_fields[inputs->solved];
    return id == FIELD_SYSTEM ? inputs_count(inputs, id) > 0 : inputs->values[id].given;
}

bool inputs_show_textbook(const struct inputs *inputs)
{
    const struct answer *answer = &inputs->answer;
    const struct textbook *textbook = &inputs->textbook;
    return inputs_system(inputs)->kind == KIND_IDEAL && !answer->loaded &&
           !answer->question.hash_bits && answer->items == textbook->items &&
           answer->now.filter.bits == textbook->bits &&
           answer->now.filter.hashes == textbook->hashes && answer->question.files <= 1;
}

static struct value default_of(const struct inputs *inputs, enum field_id id)
{
    const struct answer *answer = &inputs->answer;
    const double fill =
        answer->fill >= 0 && answer->fill < 1 ? answer->fill : inputs->textbook.fill;
    const double bits = (double)answered_bits(inputs);
    switch (id) {
    case FIELD_ITEMS:
    case FIELD_INSERTED:
        return value_of_count(answered_items(inputs));
    case FIELD_RATE:
        return value_of_share(inputs->values[FIELD_RATE].real);
    case FIELD_MEMORY:
        return inputs->values[FIELD_BUDGET].given ? inputs->values[FIELD_BUDGET]
                                                  : value_of_count(answered_bits(inputs));
    case FIELD_HASHES:
        return value_of_count(max_count(1, min_count(answer->now.filter.hashes, MAX_HASHES)));
    case FIELD_FILL:
        return value_of_share(decimal_value(fmin(round(fill * 1000), 999), -3));
    case FIELD_BITS_SET:
        return value_of_count((uint64_t)fmin(round(fill * bits), bits - 1));
    case FIELD_HASH_BITS:
        return value_of_count(64);
    case FIELD_FILTERS:
        return value_of_count(question_files(&answer->question));
    case FIELD_HIT_SHARE:
        return value_of_share(0);
    case FIELD_LOOKUPS:
        return value_of_count(700); /* so that the first step gives 500 or 1,000 */
    case FIELD_KEY_SIZE:
        return value_of_count(12);
    case FIELD_ENTRY_SIZE:
        return value_of_count(116);
    case FIELD_GROWTH:
        return value_of_count(2);
    default:
        return value_of_count((uint64_t)fields[id].least);
    }
}

struct value inputs_present(const struct inputs *inputs, enum field_id id)
{
    /* Bits per item cannot follow an item count that is itself being solved. */
    if (id == FIELD_MEMORY && inputs->solved == SOLVED_ITEMS && inputs->values[id].per_item)
        return value_of_count(inputs->answer.question.size.bits);
    return inputs_uses(inputs, id) ? inputs->values[id] : default_of(inputs, id);
}
