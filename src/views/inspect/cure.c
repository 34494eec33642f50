#include "views/inspect/cure.h"

#include "answer/alternatives.h"
#include "answer/rebuild.h"
#include "maths/round_numbers.h"
#include "systems/list.h"
#include "systems/outcome.h"
#include "wording/reason.h"

#include <math.h>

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

/* The rows that the line has to give its row groups, to keep them as they are. */
static uint64_t group_rows_of(const struct found_column *column, const struct system *system)
{
    const struct group_size size = system->group_size(UNKNOWN_ROW_BYTES);
    /* A writer that works in steps ends a group at the first step past its size. */
    if (column->is_cut)
        return max_count(column->most_rows / size.step, 1) * size.step;
    return max_count(size.usual, multiple_above(column->most_rows, size.step));
}

static void count_items(const struct group *group, enum health_mark mark,
                        struct inspected *inspected)
{
    const struct origin *origin = group->worst->origin;
    const double error = error_of(group->worst, found_items(group->worst));
    double items = group->most_items * (1 + error);
    items = error > 0 && isfinite(items) ? ceil(round_up_to_digits(items, 3)) : items;
    inspected->least_items = isfinite(items) ? (uint64_t)(group->least_items / (1 + error)) : 0;
    if (group->is_column) {
        /* Where the writer counts for itself, the most that there could be costs nothing. */
        const bool is_unknown = group->column.missing && system_sizes_by_load(origin->system);
        const double values = (double)group->column.most_values;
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
    if (mark == MARK_OVERSIZED)
        return "This is for the items that it has now. Leave it be if many more will come.";
    if (group->is_column && isinf(group->most_items))
        return "Saturation hides the count, so this is for all the values of a row group.";
    return NULL;
}

static struct inspected inspected_of(const struct group *group, enum health_mark mark)
{
    const struct origin *origin = group->worst->origin;
    struct inspected inspected = { .target = origin->target >= MIN_TARGET ? origin->target
                                                                          : DEFAULT_TARGET };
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
    if (is_redis(origin))
        inspected.next =
            "A filter cannot list its items: add them again, then RENAME to the old key.";
    return inspected;
}

static void find_line(struct cure *cure, const struct origin *origin, double target)
{
    const struct question question =
        curing_question(&(struct question){ .system = origin->system,
                                            .target = target,
                                            .growth = growth_to_keep(origin),
                                            .inspected = cure->inspected });
    const struct answer answer = answer_to(&question);
    const struct alternatives others = alternatives_to(&answer);
    const bool other_will_do = others.count > 0 && others.list[0].change <= CHANGE_SYSTEM;
    const struct setting *setting = answer_has_line(&answer) ? &answer.now.setting
                                    : other_will_do          ? &others.list[0].setting
                                                             : NULL;
    if (!setting)
        cure->advice = answer_reason(&answer);
    else if (!setting_takes_its_name(setting))
        cure->advice = sentence_of("Its name is too long for a line, or is not UTF-8.");
    else
        cure->line = setting_line(setting);
    const char *const advice[] = { cure->inspected.why, cure->inspected.next,
                                   origin->system->beside_line };
    for (size_t i = 0; i < COUNT_OF(advice) && cure->line.s[0]; i++) {
        if (advice[i])
            sentence_add(&cure->advice, "%s%s", cure->advice.s[0] ? " " : "", advice[i]);
    }
}

struct cure cure_for(const struct group *group, double target)
{
    struct cure cure = { .line = { "" } };
    const enum health_mark mark = group_mark(group, target);
    if (group->filters > 0)
        cure.inspected = inspected_of(group, mark);
    if (mark == MARK_NONE)
        return cure;
    if (cure.inspected.items == 0)
        cure.advice = sentence_of(
            "%s", group->most_items > 0
                      ? "It is saturated, so its count is unknown. Count its keys with --keys."
                      : "It is empty, so there is nothing to size it for.");
    else if (group->worst->origin->system == &ideal_system)
        cure.advice = sentence_of("We write no line for %s. Size it for %s keys in a file.",
                                  group_format(group), format_count(cure.inspected.items).s);
    else
        find_line(&cure, group->worst->origin, target);
    return cure;
}
