#include "state/inputs.h"

#include "text/numeral.h"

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

static bool solve(struct inputs *inputs, struct sentence *problem)
{
    const struct value memory = inputs->values[FIELD_MEMORY];
    const bool untargeted = inputs->solved == SOLVED_RATE && inputs->no_target;
    const struct request request = {
        .solved = inputs->solved,
        .items = inputs->values[FIELD_ITEMS].count,
        .target = untargeted ? 0 : inputs->values[FIELD_RATE].real,
        .bits = memory.count,
        .bits_per_item = memory.real,
        .hashes = (unsigned)inputs_count(inputs, FIELD_HASHES),
    };
    switch (textbook_solve(&request, &inputs->textbook)) {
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
        return true;
    }
}

static bool is_load(enum field_id id)
{
    return id == FIELD_INSERTED || id == FIELD_FILL || id == FIELD_BITS_SET;
}

static bool check_bits_set(const struct inputs *inputs, struct sentence *problem)
{
    const uint64_t bits = inputs->textbook.bits;
    return inputs_count(inputs, FIELD_BITS_SET) < bits ||
           REFUSE(problem,
                  "The bits set must be fewer than the filter's %s: a full filter hides "
                  "its load.",
                  format_count(bits).s);
}

bool inputs_start(struct inputs *inputs, struct sentence *problem)
{
    struct value *values = inputs->values;
    if (values[FIELD_INSERTED].given + values[FIELD_FILL].given + values[FIELD_BITS_SET].given > 1)
        return REFUSE(problem,
                      "--inserted, --fill and --bits-set each set the load: give only one.");

    inputs->solved = SOLVED_MEMORY;
    if (values[FIELD_MEMORY].given)
        inputs->solved =
            values[FIELD_ITEMS].given || values[FIELD_MEMORY].per_item ? SOLVED_RATE : SOLVED_ITEMS;
    inputs->no_target = inputs->solved == SOLVED_RATE && !values[FIELD_RATE].given;
    if (!values[FIELD_RATE].given)
        values[FIELD_RATE] = value_of_share(DEFAULT_RATE);
    if (!values[FIELD_ITEMS].given)
        values[FIELD_ITEMS] =
            (struct value){ .count = DEFAULT_ITEMS, .given = inputs->solved != SOLVED_ITEMS };
    return solve(inputs, problem) && check_bits_set(inputs, problem);
}

/* Makes the present answer an input. */
static void hold(struct inputs *inputs, enum field_id id, bool given)
{
    const uint64_t answer = id == FIELD_ITEMS ? inputs->textbook.items : inputs->textbook.bits;
    inputs->values[id] = (struct value){ .count = answer, .given = given };
}

static void follow_the_rule(struct inputs *inputs, enum field_id id, struct value value)
{
    const enum solved was = inputs->solved;
    if (was == SOLVED_MEMORY && (id == FIELD_MEMORY || (id == FIELD_HASHES && value.given))) {
        hold(inputs, FIELD_MEMORY, true);
        inputs->solved = SOLVED_RATE;
        inputs->no_target = false;
    } else if (was != SOLVED_MEMORY && id == solved_fields[was]) {
        inputs->solved = SOLVED_MEMORY;
    } else if (was == SOLVED_ITEMS && value.per_item) {
        hold(inputs, FIELD_ITEMS, true);
        inputs->solved = SOLVED_RATE;
    } else if (was != SOLVED_MEMORY) {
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
    if (id < MAIN_FIELD_COUNT)
        follow_the_rule(&changed, id, value);
    for (enum field_id other = 0; is_load(id) && value.given && other < FIELD_COUNT; other++) {
        if (is_load(other))
            changed.values[other].given = false;
    }
    changed.values[id] = value;

    if (id < MAIN_FIELD_COUNT && !solve(&changed, problem))
        return false;
    if (id == FIELD_BITS_SET && !check_bits_set(&changed, problem))
        return false;
    *inputs = changed;
    return true;
}

bool inputs_solve_for(struct inputs *inputs, enum solved solved, struct sentence *problem)
{
    struct inputs changed = *inputs;
    const enum field_id answered = solved_fields[inputs->solved];
    if (!inputs->values[answered].given)
        hold(&changed, answered, false);
    changed.solved = solved;
    if (!solve(&changed, problem))
        return false;
    *inputs = changed;
    return true;
}

bool inputs_uses(const struct inputs *inputs, enum field_id id)
{
    if (id == FIELD_RATE)
        return inputs->textbook.request.target > 0;
    if (id == FIELD_ITEMS || id == FIELD_MEMORY)
        return id != solved_fields[inputs->solved];
    return inputs->values[id].given;
}

struct scenario inputs_scenario(const struct inputs *inputs)
{
    const struct value *values = inputs->values;
    return (struct scenario){
        .source = values[FIELD_INSERTED].given   ? LOAD_INSERTED
                  : values[FIELD_FILL].given     ? LOAD_FILL
                  : values[FIELD_BITS_SET].given ? LOAD_BITS_SET
                                                 : LOAD_AS_PLANNED,
        .inserted = inputs_count(inputs, FIELD_INSERTED),
        .fill = values[FIELD_FILL].real,
        .bits_set = inputs_count(inputs, FIELD_BITS_SET),
        .filters = max_count(1, inputs_count(inputs, FIELD_FILTERS)),
        .hit_share = values[FIELD_HIT_SHARE].given ? values[FIELD_HIT_SHARE].real : 0,
        .hash_bits = (unsigned)inputs_count(inputs, FIELD_HASH_BITS),
        .key_bytes = inputs_count(inputs, FIELD_KEY_SIZE),
    };
}

struct usage inputs_usage(const struct inputs *inputs)
{
    return (struct usage){ &inputs->textbook, inputs_count(inputs, FIELD_INSERTED),
                           inputs_count(inputs, FIELD_GROWTH) };
}

static double default_of(const struct inputs *inputs, enum field_id id)
{
    const struct textbook *textbook = &inputs->textbook;
    switch (id) {
    case FIELD_ITEMS:
    case FIELD_INSERTED:
        return (double)textbook->items;
    case FIELD_RATE:
        return inputs->values[FIELD_RATE].real;
    case FIELD_MEMORY:
        return (double)textbook->bits;
    case FIELD_HASHES:
        return textbook->hashes;
    case FIELD_FILL:
        return decimal_value(fmin(round(textbook->fill * 1000), 999), -3);
    case FIELD_BITS_SET:
        return fmin(round(textbook->fill * (double)textbook->bits), (double)textbook->bits - 1);
    case FIELD_HASH_BITS:
        return 64;
    case FIELD_KEY_SIZE:
        return 12; /* so that the first step gives 8 or 16 */
    case FIELD_GROWTH:
        return 2;
    default:
        return fields[id].least;
    }
}

struct value inputs_present(const struct inputs *inputs, enum field_id id)
{
    /* Bits per item cannot follow an item count that is itself being solved. */
    const bool as_bits = id == FIELD_MEMORY && inputs->solved == SOLVED_ITEMS;
    if (inputs_uses(inputs, id) && !as_bits)
        return inputs->values[id];
    return fields[id].kind == KIND_SHARE ? value_of_share(default_of(inputs, id))
                                         : value_of_count((uint64_t)default_of(inputs, id));
}
