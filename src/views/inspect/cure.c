#include "views/inspect/cure.h"

#include "answer/alternatives.h"
#include "answer/rebuild.h"
#include "maths/blocks.h"
#include "maths/classic.h"
#include "maths/round_numbers.h"
#include "systems/list.h"
#include "systems/outcome.h"

#include "wording/reason.h"

#include <math.h>
#include <string.h>

#define DUCKDB_USUAL_DICTIONARY 0.2 /* of a group's rows */
#define DICTIONARY_ROOM 1.25
#define HALVING_MARGIN 0.7  /* for the error of a fill, to the eighth power */
#define SPARE_LINE_BYTES 24 /* for the longer figures of another p */
#define HASHES_AT_THE_DEFAULT 7
#define UNLIKE_GROUPS 1.1 /* times the rows */
#define DEVIATIONS 4
#define LEAST_ERROR 0.01 /* on large filters of known load, most were far less, and one 1.2% */

uint64_t growth_to_keep(const struct origin *origin)
{
    const struct system *system = origin->system;
    return system->takes_growth && origin->growth != system->chain->default_growth ? origin->growth
                                                                                   : 0;
}

static bool is_redis(const struct origin *origin)
{
    return origin->evidence == SHOWS_COUNTS;
}

/* How far the count may be off, as a share of it. */
static double error_of(const struct found_filter *filter, double items)
{
    const struct origin *origin = filter->origin;
    if (origin->evidence == SHOWS_SIZE || origin->system == &redis_cuckoo_system || items == 0)
        return 0;
    /* Which bits are set is a matter of chance, as are the keys that Redis took for repeats. */
    const double bits = (double)filter->bits;
    const double load = items * origin->hashes / bits;
    const double deviation = is_redis(origin) ? sqrt(items * filter->rate)
                                              : sqrt(bits * (expm1(load) - load)) / origin->hashes;
    return LEAST_ERROR + DEVIATIONS * deviation / items;
}

/* Raises a count that rests on the filter's fill past its error, to a round number. */
static double past_its_error(const struct found_filter *filter, double items)
{
    const double error = error_of(filter, found_items(filter));
    return error > 0 && isfinite(items * error) ? ceil(round_up_to_digits(items * (1 + error), 3))
                                                : items * (1 + error);
}

/* The rows that the line has to give its row groups, to keep them as they are. */
static uint64_t group_rows_of(const struct found_column *column, const struct system *system)
{
    const struct group_size size = system->group_size(UNKNOWN_ROW_BYTES);
    /* A writer that works in steps ends a group at the first step past its size. */
    if (column->most_cut)
        return max_count(column->most_cut / size.step, 1) * size.step;
    return max_count(size.usual, multiple_above(column->most_rows, size.step));
}

static void count_items(const struct group *group, enum health_mark mark,
                        struct inspected *inspected)
{
    const struct origin *origin = group->worst->origin;
    const double error = error_of(group->worst, found_items(group->worst));
    /* The line gives every file the largest groups, so the others' will hold more than now. */
    const struct found_column *column = &group->column;
    const double growth =
        column->most_cut ? (double)column->most_cut / (double)column->least_cut : 1;
    double items = past_its_error(group->worst, group->most_items * growth);
    inspected->least_items = isfinite(items) ? (uint64_t)(group->least_items / (1 + error)) : 0;
    if (group->is_column) {
        /* Where the writer counts for itself, the most that there could be costs nothing. */
        const bool is_unknown = column->missing && system_sizes_by_load(origin->system);
        const double values = (double)column->most_values;
        items = is_unknown || !(items < values) ? values : items;
        inspected->least_items = is_unknown ? 0 : inspected->least_items;
    } else if (origin->full) {
        items =
            2 * (double)(origin->system == &redis_cuckoo_system ? origin->bytes : origin->capacity);
    } else if (origin->evidence == SHOWS_RATE || (origin->evidence == SHOWS_SIZE && isinf(items))) {
        items = DEFAULT_ITEMS; /* their lines are the same for any */
    } else if (mark != MARK_OVERSIZED && isfinite(items)) {
        items = fmax(items, (double)origin->capacity);
    }
    inspected->items = items <= MAX_ITEMS ? (uint64_t)items : 0;
}

static const char *reason_for_count(const struct group *group, enum health_mark mark)
{
    const struct origin *origin = group->worst->origin;
    if (origin->remark == REMARK_REPEATS)
        return "Deletions or repeats made it grow, not its load. Add items with CF.ADDNX.";
    if (origin->full && origin->system == &redis_cuckoo_system)
        return "It refused keys. This holds twice its capacity, with spare slots for p.";
    if (origin->full)
        return "A full filter hides how many keys it refused, so this is twice its capacity.";
    const struct found_column *column = &group->column;
    if (column->least_cut && (double)column->most_rows > UNLIKE_GROUPS * (double)column->least_cut)
        return "The files have row groups of different sizes, and this gives them all one size.";
    if (mark == MARK_OVERSIZED)
        return "This is for the items that it has now. Leave it be if many more will come.";
    if (group->is_column && isinf(group->most_items))
        return "A saturated filter hides its count, so this is for all the values of a row group.";
    return NULL;
}

/* Where none is recorded it is 1%, unless the filter was plainly made for less. */
static double target_to_keep(const struct group *group, enum health_mark mark)
{
    const struct origin *origin = group->worst->origin;
    if (origin->target >= MIN_TARGET)
        return origin->target;
    double target = DEFAULT_TARGET;
    if (origin->evidence == SHOWS_BITS && origin->hashes > HASHES_AT_THE_DEFAULT)
        target = round_up_to_digits(fmax(exp2(-(double)origin->hashes), MIN_TARGET), 1);
    if (origin->evidence == SHOWS_BITS && mark == MARK_OVERFULL)
        target = fmin(target, round_down_to_digits(fmax(group_rate(group), MIN_TARGET), 1));
    return target;
}

static struct inspected inspected_of(const struct group *group, enum health_mark mark)
{
    const struct origin *origin = group->worst->origin;
    struct inspected inspected = { .target = target_to_keep(group, mark) };
    if (group->is_column) {
        inspected.name = group->name;
        inspected.group_rows = group_rows_of(&group->column, origin->system);
    }
    if (mark == MARK_NONE)
        return inspected;
    count_items(group, mark, &inspected);
    if (!group->is_column)
        inspected.name = origin->name ? origin->name : is_redis(origin) ? "key" : group->table;
    inspected.why = reason_for_count(group, mark);
    inspected.fault = mark == MARK_FULL       ? "FULL"
                      : mark == MARK_MISSING  ? "MISSING"
                      : mark == MARK_OVERFULL ? "OVERFULL"
                                              : NULL;
    inspected.kept.has_expansion = origin->system == &redis_cuckoo_system && origin->growth != 1;
    inspected.kept.expansion = (unsigned)min_count(origin->growth, UINT16_MAX);
    if (is_redis(origin))
        inspected.next =
            "A filter cannot list its items: add them again, then RENAME to the old key.";
    return inspected;
}

/* Its ratio and its dictionary are the whole file's.  Half a filter has the square of its clear
 * share. */
static void keep_duckdb_options(const struct group *group, enum health_mark mark,
                                const struct filtered_columns *columns, struct inspected *inspected)
{
    const double halved = pow(1 - pow(columns->most_clear, 2), SPLIT_BLOCK_HASHES);
    if (mark != MARK_OVERSIZED && halved > 2 * MIN_TARGET)
        inspected->loosest_target = round_down_to_digits(HALVING_MARGIN * halved, 2);
    if (columns->faulty > 1)
        inspected->next = "These options are for the whole file. Of its columns' lines, take the "
                          "highest limit and the lowest ratio. Other columns may gain filters.";
    else if (group->column.missing)
        inspected->next =
            "The dictionary's limit is the whole file's: other columns may gain filters.";
    if (group->column.missing)
        return;
    const double most = fmin(ceil(DICTIONARY_ROOM * columns->most_items), MAX_ITEMS);
    inspected->kept.dictionary = max_count((uint64_t)most, inspected->items);
    inspected->kept.has_usual_dictionary =
        most <= DUCKDB_USUAL_DICTIONARY * (double)columns->least_rows;
}

/* pyarrow gives no filter to a column that the line leaves out. */
static void list_other_columns(struct setting *setting, const struct filtered_columns *columns,
                               struct inspected *inspected)
{
    setting->kept.columns = columns->list;
    const struct sentence line = setting_line(setting);
    if (!setting_takes_its_name(setting) || strstr(line.s, "\\ufffd") ||
        strlen(line.s) + SPARE_LINE_BYTES >= sizeof line.s) {
        setting->kept.columns = NULL;
        inspected->next =
            "Add the other columns, which do not fit here, or they lose their filters.";
    }
    inspected->kept = setting->kept;
}

static void find_line(struct cure *cure, const struct origin *origin, double target,
                      const struct filtered_columns *columns)
{
    const struct question question =
        curing_question(&(struct question){ .system = origin->system,
                                            .target = target,
                                            .growth = growth_to_keep(origin),
                                            .inspected = cure->inspected });
    const struct answer answer = answer_to(&question);
    const struct alternatives others = alternatives_to(&answer);
    const bool other_will_do = others.count > 0 && others.list[0].change <= CHANGE_SYSTEM;
    if (!answer_has_line(&answer) && !other_will_do) {
        cure->advice = answer_reason(&answer);
        return;
    }
    struct setting setting = answer_has_line(&answer) ? answer.now.setting : others.list[0].setting;
    if (!setting_takes_its_name(&setting)) {
        cure->advice = sentence_of("Its name is too long for a line, or is not UTF-8.");
        return;
    }
    if (setting.system == &parquet_system && setting.name && columns->count > 1)
        list_other_columns(&setting, columns, &cure->inspected);
    cure->line = setting_line(&setting);
    cure->filter =
        (struct column_filter){ setting.name, setting_most_values(&setting), setting.rate };
    const char *const advice[] = { cure->inspected.why, cure->inspected.next,
                                   origin->system->beside_line };
    for (size_t i = 0; i < COUNT_OF(advice); i++) {
        if (advice[i])
            sentence_add(&cure->advice, "%s%s", cure->advice.s[0] ? " " : "", advice[i]);
    }
}

static struct cure cure_among(const struct group *group, double target,
                              const struct filtered_columns *columns)
{
    struct cure cure = { .line = { "" } };
    const enum health_mark mark = group_mark(group, target);
    if (group->filters > 0)
        cure.inspected = inspected_of(group, mark);
    if (mark == MARK_NONE)
        return cure;
    if (group->worst->origin->system == &duckdb_system)
        keep_duckdb_options(group, mark, columns, &cure.inspected);
    if (cure.inspected.items == 0)
        cure.advice = sentence_of(
            "%s", group->most_items > 0
                      ? "It is saturated, so its count is unknown. Count its keys with --keys."
                      : "It is empty, so there is nothing to size it for.");
    else if (group->worst->origin->system == &ideal_system)
        cure.advice = sentence_of("We write no line for %s. Size it for %s keys in a file.",
                                  group_format(group), format_count(cure.inspected.items).s);
    else
        find_line(&cure, group->worst->origin, target, columns);
    return cure;
}

struct cure cure_for(const struct group *group, double target,
                     const struct filtered_columns *tables)
{
    return cure_among(group, target, &tables[group_table_number(group)]);
}

/* A marked column gets its cure, and any other what it has. */
static struct column_filter filter_to_keep(const struct group *group, double target)
{
    const struct cure cure = cure_among(group, target, &(struct filtered_columns){ .count = 0 });
    if (cure.line.s[0])
        return cure.filter;
    struct inspected counted = { .items = 0 };
    count_items(group, MARK_NONE, &counted);
    /* Any lower, and the count with its margin would get twice the bits. */
    const struct found_filter *worst = group->worst;
    const double held = fmax(1, past_its_error(worst, found_items(worst)));
    const double with_margin = classic_rate(held, (double)worst->bits, SPLIT_BLOCK_HASHES);
    const double rate =
        worst->bits > SPLIT_BLOCK_BITS
            ? round_up_to_digits(fmax(fmax(worst->rate, MIN_TARGET), with_margin), 2)
            : 1;
    return (struct column_filter){ group->name, max_count(counted.items, 1),
                                   fmin(rate, target > 0 ? target : DEFAULT_TARGET) };
}

void find_filtered_columns(const struct groups *groups, double target,
                           struct filtered_columns *tables)
{
    for (uint32_t i = 0; i < groups->column_count; i++)
        tables[i] = (struct filtered_columns){ .least_rows = MAX_ITEMS };
    for (size_t i = 0; i < groups->count; i++) {
        const struct group *group = groups->list[i];
        if (!group->is_column || group->filters == 0)
            continue;
        struct filtered_columns *columns = &tables[group_table_number(group)];
        if (columns->count++ < MOST_LISTED_COLUMNS)
            columns->list[columns->count - 1] = filter_to_keep(group, target);
        columns->faulty += group_mark(group, target) != MARK_NONE;
        columns->most_items = fmax(columns->most_items, group->most_items);
        columns->most_clear = fmax(columns->most_clear, group->most_clear);
        columns->least_rows = min_count(columns->least_rows, group->column.least_rows);
    }
}
