#include "inputs/fields.h"

#include "maths/round_numbers.h"
#include "measure/schedule.h"
#include "numbers/numeral.h"
#include "systems/list.h"

#include <float.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#define BELOW_ONE (1 - DBL_EPSILON / 2)
#define LEAST_PER_ITEM 1e-15

#define ANY_COUNT_OF(things) .least = 1, .most = MAX_ITEMS, .limits = "1 to 1e15 " things
#define A_MEMORY                                                                                   \
    .measure = MEASURE_MEMORY, .least = 1, .most = (double)MAX_BITS, .limits = "1 to 2^62 bits",   \
    .values = &round_binary
#define A_SIZE_IN_BYTES                                                                            \
    .measure = MEASURE_KEY_SIZE, .least = 1, .most = 0x1p40, .limits = "1 byte to 1 TiB",          \
    .values = &round_binary
#define A_SHARE_SHORT_OF_ALL                                                                       \
    .measure = MEASURE_SHARE, .most = BELOW_ONE,                                                   \
    .limits = "0 to just under 100%, as a full filter hides its load"

const struct field fields[FIELD_COUNT] = {
    [FIELD_SYSTEM] = { .label = "system",
                       .letter = 'y',
                       .most = SYSTEM_COUNT - 1,
                       .limits = "the systems of Libraries",
                       .examples = "redis, guava or rocksdb",
                       .when_unset = "ideal",
                       .values = &round_numbers },
    [FIELD_ITEMS] = { .label = "items",
                      .letter = 'n',
                      ANY_COUNT_OF("items"),
                      .examples = "1000000, 2.5M or 1e9" },
    [FIELD_RATE] = { .label = "rate",
                     .letter = 'p',
                     .measure = MEASURE_SHARE,
                     .least = MIN_TARGET,
                     .most = BELOW_ONE,
                     .limits = "1e-30 to just under 100%",
                     .examples = "1%, 0.001 or 1 in 1000",
                     .values = &round_rates },
    [FIELD_MEMORY] = { .label = "memory",
                       .letter = 'm',
                       A_MEMORY,
                       .examples = "64 MiB, 8000000 or 10 bits/item" },
    [FIELD_HASHES] = { .label = "hashes",
                       .letter = 'k',
                       .least = 1,
                       .most = MAX_HASHES,
                       .limits = "1 to 256 hashes",
                       .examples = "7 or auto",
                       .when_unset = "auto",
                       .values = &round_numbers },
    [FIELD_BUDGET] = { .label = "Budget",
                       A_MEMORY,
                       .examples = "64 MiB or 10 bits/item",
                       .when_unset = "none" },
    [FIELD_ROWS] = { .label = "Rows",
                     ANY_COUNT_OF("rows"),
                     .examples = "500M or 2e9",
                     .when_unset = "as many as n" },
    [FIELD_GROUP_ROWS] = { .label = "Rows in a group",
                           ANY_COUNT_OF("rows in a group"),
                           .examples = "100k or 8192",
                           .when_unset = "usual" },
    [FIELD_INSERTED] = { .label = "Items inserted",
                         ANY_COUNT_OF("items"),
                         .examples = "2500000 or 2.5M",
                         .when_unset = "as planned",
                         .values = &round_loads },
    [FIELD_FILL] = { .label = "Bits set",
                     A_SHARE_SHORT_OF_ALL,
                     .examples = "75% or 0.75",
                     .when_unset = "unknown",
                     .values = &round_fills },
    [FIELD_BITS_SET] = { .label = "Bits set",
                         .measure = MEASURE_BIT_COUNT,
                         .most = (double)MAX_BITS,
                         .limits = "0 to 2^62 bits",
                         .examples = "5000000 or 5M",
                         .when_unset = "unknown",
                         .values = &round_loads },
    [FIELD_OBSERVED] = { .label = "Observed rate",
                         A_SHARE_SHORT_OF_ALL,
                         .examples = "30% or 25350/1M",
                         .when_unset = "unknown",
                         .values = &round_rates },
    [FIELD_HASH_BITS] = { .label = "Hash bits",
                          .measure = MEASURE_WIDTH,
                          .least = 1,
                          .most = 512,
                          .start = 64,
                          .limits = "1 to 512 bits",
                          .examples = "32 or 64",
                          .when_unset = "plenty",
                          .values = &round_widths },
    [FIELD_FILES] = { .label = "Files",
                      ANY_COUNT_OF("files"),
                      .examples = "40 or 2k",
                      .when_unset = "one" },
    [FIELD_GENERATIONS] = { .label = "Generations",
                            .least = 2,
                            .most = 1000,
                            .start = 7,
                            .limits = "2 to 1,000 generations",
                            .examples = "8",
                            .when_unset = "no window",
                            .values = &round_numbers },
    [FIELD_FILTERS] = { .label = "Filters asked",
                        ANY_COUNT_OF("filters"),
                        .examples = "5 or 2k",
                        .when_unset = "usual" },
    [FIELD_HIT_SHARE] = { .label = "Share of hits",
                          .measure = MEASURE_SHARE,
                          .most = 1,
                          .limits = "0 to 100%",
                          .examples = "90% or 1 in 1000",
                          .when_unset = "none",
                          .values = &round_hit_shares },
    [FIELD_LOOKUPS] = { .label = "Lookups a second",
                        .measure = MEASURE_FREQUENCY,
                        ANY_COUNT_OF("lookups"),
                        .start = 700,
                        .examples = "20k or 20k/s",
                        .when_unset = "unknown" },
    [FIELD_KEY_SIZE] = { .label = "Key size",
                         A_SIZE_IN_BYTES,
                         .start = 12,
                         .examples = "16, 128 bits or 1 KiB",
                         .when_unset = "unknown" },
    [FIELD_ENTRY_SIZE] = { .label = "Entry size",
                           A_SIZE_IN_BYTES,
                           .examples = "116 or 1 KiB",
                           .when_unset = "default" },
    [FIELD_GROWTH] = { .label = "Growth factor",
                       .least = 1,
                       .most = 1e6,
                       .start = 2,
                       .limits = "1 to 1,000,000",
                       .examples = "2 or 4",
                       .when_unset = "default",
                       .values = &round_numbers },
    [FIELD_PROBES] = { .label = "Probes",
                       .least = 1,
                       .most = MAX_PROBES,
                       .limits = "1 to 1e12 probes",
                       .examples = "1e7 or 10M",
                       .when_unset = "auto" },
    [FIELD_SEED] = { .label = "Seed",
                     .most = 0x1p64,
                     .limits = "0 to 2^64 - 1",
                     .examples = "42",
                     .when_unset = "random" },
    [FIELD_THREADS] = { .label = "Threads",
                        .least = 1,
                        .most = MAX_THREADS,
                        .limits = "1 to 64 threads",
                        .examples = "2",
                        .when_unset = "auto",
                        .values = &round_numbers },
};

bool fields_are_rivals(enum field_id a, enum field_id b)
{
    static const enum field_id pairs[][2] = { { FIELD_FILL, FIELD_BITS_SET },
                                              { FIELD_GROUP_ROWS, FIELD_FILES },
                                              { FIELD_FILES, FIELD_GENERATIONS } };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if ((pairs[i][0] == a && pairs[i][1] == b) || (pairs[i][0] == b && pairs[i][1] == a))
            return true;
    }
    return false;
}

static bool is_within_limits(enum field_id id, struct quantity quantity)
{
    /* Past 2^53, a count just over its limit differs from it only in the low part. */
    const struct precise most =
        id == FIELD_SEED ? precise_of_count(UINT64_MAX) : precise_of(fields[id].most);
    return quantity.number.high >= (quantity.per_item ? LEAST_PER_ITEM : fields[id].least) &&
           precise_minus(quantity.number, most).high <= 0;
}

static bool suits(enum field_id id, const char *typed)
{
    struct quantity quantity;
    struct sentence ignored;
    return parse_quantity(fields[id].measure, typed, &quantity, &ignored) == PARSED &&
           is_within_limits(id, quantity);
}

/* Points to the main field that the text would suit, when that is plain. */
static bool point_elsewhere(enum field_id id, const char *typed, struct sentence *problem)
{
    const bool count = suits(FIELD_ITEMS, typed);
    if (id > FIELD_HASHES || (count && id != FIELD_RATE))
        return false;
    if (count)
        *problem = sentence_of("A rate must be under 100%%. That looks like an item count: "
                               "give it as n.");
    else if (id != FIELD_RATE && suits(FIELD_RATE, typed))
        sentence_add(problem, " If that is the rate, give it as p.");
    else if (id != FIELD_MEMORY && strpbrk(typed, "bB") && suits(FIELD_MEMORY, typed))
        sentence_add(problem, " If that is the memory, give it as m.");
    else
        return false;
    return true;
}

/* A bare number from 1 up, given for a share, has two readings. */
static bool offer_readings(enum field_id id, const char *typed, double number,
                           struct sentence *problem)
{
    if (fields[id].measure != MEASURE_SHARE || number < 1 || number >= 1e4 ||
        strpbrk(typed, "%/:inINkK"))
        return false;
    const struct text digits = format_shortest(number);
    if (number == 1)
        *problem =
            sentence_of("Is that 1%%, or certainty (100%%, past the limit)? Type 1%% or 0.01.");
    else if (number < 100)
        *problem = sentence_of("Is that %s%% or 1 in %s? Type one of those.", digits.s, digits.s);
    else
        *problem = sentence_of("The limits are %s. Did you mean 1 in %s%s?", fields[id].limits,
                               digits.s, id == FIELD_RATE ? ", or n, the item count" : "");
    return true;
}

static bool means_unset(const struct field *field, const char *typed)
{
    struct text tidy;
    struct sentence ignored;
    if (!numeral_tidy(typed, &tidy, &ignored))
        return typed[strspn(typed, " ")] == '\0';
    return strcasecmp(tidy.s, field->when_unset) == 0 || strcasecmp(tidy.s, "auto") == 0;
}

static bool read_system(const char *typed, struct value *value, struct sentence *problem)
{
    const struct system *system = system_partly_named(typed);
    if (system) {
        *value = value_of_count((uint64_t)system_number(system));
        return true;
    }
    system = system_nearly_named(typed);
    return system ? REFUSE(problem, "No system has that name. Did you mean %s?", system->id)
                  : REFUSE(problem, "No system has that name. Libraries (F4) lists them.");
}

bool field_read(enum field_id id, const char *typed, struct value *value, struct sentence *problem)
{
    const struct field *field = &fields[id];
    if (field->when_unset && means_unset(field, typed)) {
        *value = (struct value){ .given = false };
        return true;
    }

    if (id == FIELD_SYSTEM)
        return read_system(typed, value, problem);

    struct quantity quantity;
    const enum parsed parsed = parse_quantity(field->measure, typed, &quantity, problem);
    if (parsed != PARSED) {
        if (parsed != PARSED_TWO_WAYS && !point_elsewhere(id, typed, problem))
            sentence_add(problem, " Try %s.", field->examples);
        return false;
    }
    if (!is_within_limits(id, quantity)) {
        *problem = sentence_of("Out of range: the limits are %s.", field->limits);
        if (!offer_readings(id, typed, quantity.number.high, problem))
            point_elsewhere(id, typed, problem);
        return false;
    }
    *value = field->measure == MEASURE_SHARE || quantity.per_item
                 ? value_of_share(quantity.number.high)
                 : value_of_count(precise_count(quantity.number));
    value->per_item = quantity.per_item;
    value->unitless = quantity.unitless;
    value->trials = id == FIELD_OBSERVED ? quantity.trials : 0;
    return true;
}

struct value field_step(enum field_id id, struct anchors *anchors, struct value from,
                        struct stride stride)
{
    const struct field *field = &fields[id];
    if (id == FIELD_RATE)
        stride.direction = -stride.direction; /* Right tightens */
    if (from.per_item)
        return round_step(&round_per_item, anchors, from, stride, LEAST_PER_ITEM, field->most);
    return round_step(field->values ? field->values : &round_counts, anchors, from, stride,
                      field->least, field->most);
}

/* The bits as a short, exact number of bytes, such as "1.5 MiB" or "10 MB"; "" if there is none. */
static struct text round_size(uint64_t bits, const char *gap)
{
    static const char *const units[] = { "PiB", "TiB", "GiB", "MiB", "KiB",
                                         "PB",  "TB",  "GB",  "MB",  "kB" };
    for (int i = 0; i < 10; i++) {
        const uint64_t unit = max_count(
            8, 8 * (uint64_t)(i < 5 ? ldexp(1, 50 - 10 * i) : decimal_value(1, 30 - 3 * i)));
        const uint64_t parts = i < 5 ? 4 : 100;
        /* As typed, 82.8 MiB is no whole number of bits. */
        const double typed =
            i < 4 && bits >= unit ? round_up_to_digits((double)bits / (double)unit, 3) : 0;
        if (typed > 0 && typed < 1000 &&
            precise_count(
                precise_floor(precise_times(precise_meant(typed), precise_of_count(unit)))) == bits)
            return text_of("%s%s%s", format_shortest(typed).s, gap, units[i]);
        if (bits >= unit && bits / unit < 1024 && bits % unit * parts % unit == 0)
            return text_of("%s%s%s", format_shortest((double)bits / (double)unit).s, gap, units[i]);
    }
    return text_of("%s", "");
}

bool field_is_round_size(struct value memory)
{
    return round_size(memory.count, "").s[0] != '\0';
}

struct text field_text(enum field_id id, struct value value)
{
    if (id == FIELD_SYSTEM)
        return text_of("%s", systems[value.count]->id);
    switch (fields[id].measure) {
    case MEASURE_SHARE:
        if (value.trials)
            return text_of("%.0f/%.30s", value.real * (double)value.trials,
                           format_digits(value.trials).s);
        return format_share_in_full(value.real);

    case MEASURE_KEY_SIZE:
        return format_bytes(value.count);
    case MEASURE_MEMORY: {
        if (value.per_item)
            return text_of("%s bits/item", format_shortest(value.real).s);
        const struct text size = round_size(value.count, " ");
        const wide_count bits = value.count;
        return size.s[0] ? size : text_of("%s bit%s", format_count(bits).s, plural(bits));
    }
    default:
        return format_count(value.count);
    }
}

struct text field_short_text(enum field_id id, struct value value)
{
    const double number = value_number(value);
    switch (fields[id].measure) {
    case MEASURE_SHARE:
        return format_rate(number);

    case MEASURE_KEY_SIZE:
        return format_size(number);
    case MEASURE_MEMORY:
        return value.per_item ? text_of("%s bpk", format_real(number, 3).s)
                              : format_size(number / 8);
    default:
        return id == FIELD_SYSTEM ? field_text(id, value) : format_count_short(number);
    }
}

struct text field_argument(enum field_id id, struct value value)
{
    if (fields[id].measure == MEASURE_SHARE || id == FIELD_SYSTEM)
        return field_text(id, value);
    if (value.per_item)
        return text_of("%sbpk", format_shortest(value.real).s);
    const struct text size = round_size(fields[id].measure == MEASURE_MEMORY ? value.count : 0, "");
    return size.s[0] ? size : format_digits(value.count);
}
