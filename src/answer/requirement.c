#include "answer/requirement.h"

#include "answer/walk.h"
#include "maths/classic.h"
#include "maths/round_numbers.h"
#include "maths/search.h"
#include "maths/verdict.h"

#include <math.h>

#define TARGET_DIGITS 3

uint64_t room_in(const struct split *split, const struct question *question, struct memory memory,
                 uint64_t items)
{
    if (memory.bits)
        return memory.bits / 8;
    if (memory.per_item == 0 || items == 0)
        return UNLIMITED_ROOM;
    /* A figure per item leaves each filter's padding aside. */
    const uint64_t share = divide_up(split_items_sized(split, items), split->filters);
    const uint64_t bytes = divide_up(min_count(memory_bits(memory, share), MAX_BITS), 8) +
                           question->system->padding_bytes;
    return min_count(bytes, MAX_BITS / split->filters) * split->filters;
}

bool question_fills_its_size(const struct question *question)
{
    const bool is_sure_of_size = !question_names_a_system(question) || question_has_load(question);
    return question->system->takes == TAKES_SIZE && question->items == 0 && is_sure_of_size;
}

uint64_t room_for(const struct split *split, const struct question *question, uint64_t items)
{
    const uint64_t budgeted = room_in(split, question, question->budget, items);
    const bool is_limit =
        question_memory_role(question) == MEMORY_IS_A_LIMIT && !question_fills_its_size(question);
    return is_limit ? min_count(budgeted, room_in(split, question, question->size, items))
                    : budgeted;
}

uint64_t size_of_each(const struct split *split, const struct question *question)
{
    const uint64_t bits = question->size.bits;
    const uint64_t bytes = bits / 8;
    if (split->last != split->each && system_sizes_by_load(question->system))
        return 8 * (uint64_t)((double)bytes / split_in_full_filters(split));
    /* Several filters take whole bytes each, so that together they stay within the size. */
    return split->filters > 1 ? bytes / split->filters * 8 : bits;
}

static struct requirement with_groups_of(const struct question *question, uint64_t items,
                                         uint64_t group_rows)
{
    const struct system *system = question->system;
    const struct split split = split_of(question, items, group_rows);
    const double target = split_filter_rate(&split, question->target);
    const uint64_t kept_rows = split.group_rows ? 0 : question->inspected.group_rows;
    const bool is_written_out = target != question->target && system->takes == TAKES_RATE;
    return (struct requirement){
        .setting = { .system = system,
                     .capacity = split.each,
                     .hashes = system->takes_hashes ? question->hashes : 0,
                     .growth = system->takes_growth ? question->growth : 0,
                     .entry_bytes = kept_rows ? UNKNOWN_ROW_BYTES : question->entry_bytes,
                     .rows = split.rows,
                     .group_rows = kept_rows ? kept_rows : split.group_rows,
                     .name = question->inspected.name,
                     .kept = question->inspected.kept,
                     .limit_raised = question->limit_raised },
        .split = split,
        .target = is_written_out ? round_down_to_digits(target, TARGET_DIGITS) : target,
        .hash_bits = question->hash_bits,
        .room_bytes = room_for(&split, question, items),
    };
}

struct group_trial {
    const struct question *question;
    uint64_t items, step;
};

static bool aims_at_target(const struct question *question)
{
    return question->target > 0 && question_memory_role(question) != MEMORY_IS_A_SETTING;
}

static bool outgrows_the_limit(uint64_t steps, const void *context)
{
    const struct group_trial *trial = context;
    const struct question *question = trial->question;
    const struct range accepted = question->system->accepted;
    struct requirement required = with_groups_of(question, trial->items, steps * trial->step);
    const struct split *split = &required.split;
    const double room = (double)min_count(required.room_bytes,
                                          room_in(split, question, question->size, trial->items));
    const double rate =
        aims_at_target(question)
            ? question->target
            : classic_ideal_rate((double)split->each * (double)split->filters, 8 * room);
    required.setting.rate = fmax(accepted.least, fmin(rate, accepted.most));
    return question->system->build(&required.setting).refusal;
}

static bool cannot_be_met(uint64_t steps, const void *context)
{
    const struct group_trial *trial = context;
    struct requirement required =
        with_groups_of(trial->question, trial->items, steps * trial->step);
    if (!could_reach(required.setting.system, required.split.each, (double)MAX_BITS,
                     NEAR_MISS * required.target))
        return true;
    required.room_bytes = UNLIMITED_ROOM;
    required.split.rated_as_full = true;
    return fit_any_near(&required).filter.refusal;
}

/* The largest group, up to the usual one, whose filter the system will build.  If the target needs
 * a correction, which takes more room, it may have to be smaller still. */
static uint64_t group_that_fits(const struct question *question, uint64_t items)
{
    const struct group_size size = question->system->group_size(question->entry_bytes);
    const struct group_trial trial = { question, items, size.step };
    const uint64_t usual = size.usual / size.step;
    const uint64_t most = search_least(outgrows_the_limit, &trial, 2, usual, usual) - 1;
    if (aims_at_target(question)) {
        const uint64_t met = search_least(cannot_be_met, &trial, 1, most, most) - 1;
        return size.step * (met ? met : most);
    }
    /* A short last group would take as much of a fixed memory as a full one, so even them out. */
    const struct split split = split_of(question, items, size.step * most);
    const bool is_evened = most < usual && split.filters > 1 && question->size.bits;
    return is_evened ? multiple_above(divide_up(split.rows, split.filters), size.step)
                     : size.step * most;
}

struct requirement requirement_for(const struct question *question, uint64_t items)
{
    const bool is_ours_to_choose = question->system->grouping == GROUPS_CUT_TO_FIT && items &&
                                   split_kind_of(question) == SPLIT_TABLE && !question->files &&
                                   !question->group_rows;
    return with_groups_of(question, items,
                          is_ours_to_choose ? group_that_fits(question, items) : 0);
}
