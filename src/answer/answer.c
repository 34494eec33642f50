#include "answer/answer.h"

#include "answer/diagnosis.h"
#include "answer/load.h"
#include "answer/plan.h"
#include "maths/classic.h"
#include "systems/outcome.h"

#include <math.h>

/* Whole bytes: a size holds its last bits in a byte of their own, and a limit must cover them. */
static uint64_t bytes_of(struct memory memory, uint64_t items, bool is_size)
{
    const uint64_t bits = min_count(memory_bits(memory, items), MAX_BITS);
    return memory.per_item > 0 || is_size ? divide_up(bits, 8) : bits / 8;
}

/* The items that a figure per item is multiplied by. */
static uint64_t items_budgeted(const struct answer *answer)
{
    return answer->question.system->under_load == FOLLOWS_THE_KEYS ? answer_items_held(answer)
                                                                   : answer_nominal_items(answer);
}

static const struct split *split_budgeted(const struct answer *answer)
{
    return items_budgeted(answer) == answer->planned_items ? &answer->planned_split
                                                           : &answer->split;
}

/* The loosest setting of a system may still take more than the memory per item that was given. */
static bool passes_its_size(const struct answer *answer)
{
    const struct question *question = &answer->question;
    return answer->memory_role == MEMORY_IS_A_SETTING && question->system->takes == TAKES_RATE &&
           answer->planned_bytes >
               room_in(&answer->planned_split, question, question->size, answer->planned_items);
}

static uint64_t budget_of(const struct answer *answer)
{
    const struct question *question = &answer->question;
    const bool is_limit = answer->memory_role == MEMORY_IS_A_LIMIT;
    const uint64_t items = split_items_sized(split_budgeted(answer), items_budgeted(answer));
    const uint64_t budget = bytes_of(question->budget, items, false);
    const uint64_t size = bytes_of(question->size, items, !is_limit);
    if (is_limit || passes_its_size(answer))
        return memory_is_given(question->budget) && memory_is_given(question->size)
                   ? min_count(budget, size)
                   : max_count(budget, size);
    /* Beside a target, the size to build is also what other filters have to fit in. */
    const bool size_stands_in = answer->memory_role == MEMORY_IS_A_SETTING && question->target > 0;
    return budget || !size_stands_in ? budget : size;
}

static enum trouble trouble_with(const struct answer *answer)
{
    const struct question *question = &answer->question;
    const struct outcome *now = &answer->now;
    if (now->filter.refusal)
        return TROUBLE_REFUSED;
    if (now->rejects)
        return TROUBLE_REJECTS;
    if (answer_has_rate(answer) && verdict_of(answer->rate, question->target) == VERDICT_MISSED)
        return TROUBLE_RATE;
    if (answer->over_budget)
        return TROUBLE_SIZE;
    return now->filter.unsteady && !answer->loaded ? TROUBLE_UNSTEADY : TROUBLE_NONE;
}

static enum verdict verdict_on(const struct answer *answer)
{
    if (!answer_has_size(answer))
        return VERDICT_REFUSED;
    if (answer->trouble && answer->trouble != TROUBLE_NO_CLEAR_BIT)
        return VERDICT_MISSED;
    return answer_has_rate(answer) ? verdict_of(answer->rate, answer->question.target)
                                   : VERDICT_NONE;
}

double rate_of_all(const struct question *question, const struct split *split,
                   const struct outcome *full)
{
    return either_chance(split_stated_rate(split, split_mean_rate(split, full).rate),
                         split_collision_rate(split, question->hash_bits));
}

static uint64_t bytes_built(const struct answer *answer)
{
    return split_bytes(&answer->split, &answer->now.setting, answer->now.total_bytes);
}

static uint64_t bytes_taken(const struct answer *answer)
{
    const struct split *split = &answer->split;
    if (answer->memory_role != MEMORY_IS_A_FACT)
        return answer->is_fixed ? answer->planned_bytes : bytes_built(answer);
    return split->kind == SPLIT_TABLE
               ? divide_up(answer->question.size.bits, 8)
               : split->filters * divide_up(size_of_each(split, &answer->question), 8);
}

struct answer answer_from_plan(struct answer answer)
{
    const struct question *question = &answer.question;
    load_filter(&answer);

    if (bytes_built(&answer) > MAX_BITS || answer.planned_bytes > MAX_BITS)
        answer.now =
            outcome_refused(&answer.now.setting, "the files together would pass 2^62 bytes");
    answer.collision_rate = split_collision_rate(&answer.split, question->hash_bits);
    answer.rate = rate_of_all(question, &answer.split, &answer.now);
    answer.rate_estimated = answer.now.modelled.estimated || question->system->unmeasured;
    answer.bytes = answer_has_size(&answer) ? bytes_taken(&answer) : 0;
    if (answer.is_fixed)
        answer.planned_bytes = answer.bytes;
    answer.budget_bytes = budget_of(&answer);
    answer.over_budget =
        answer.bytes > room_for(split_budgeted(&answer), question, items_budgeted(&answer)) ||
        passes_its_size(&answer);
    if (answer.trouble == TROUBLE_NONE)
        answer.trouble = trouble_with(&answer);
    answer.verdict = verdict_on(&answer);
    return answer;
}

struct answer answer_to(const struct question *question)
{
    return question->observed.given ? answer_to_observation(question)
                                    : answer_from_plan(plan_for(question));
}

bool answer_knows_items(const struct answer *answer)
{
    return answer->hashes_source != HASHES_UNKNOWN && !answer_holds_nothing(answer);
}

bool answer_has_size(const struct answer *answer)
{
    return !answer->now.filter.refusal;
}

bool answer_has_rate(const struct answer *answer)
{
    return answer_has_size(answer) && answer->hashes_source != HASHES_UNKNOWN &&
           answer->trouble != TROUBLE_NO_CLEAR_BIT;
}

bool answer_has_line(const struct answer *answer)
{
    return answer->has_setting && answer->trouble == TROUBLE_NONE &&
           (answer->memory_role != MEMORY_IS_A_FACT || answer->bytes == bytes_built(answer));
}

bool answer_holds_nothing(const struct answer *answer)
{
    return answer->solved == SOLVED_ITEMS && answer->trouble && !answer->loaded;
}

bool answer_assumes_entry_size(const struct answer *answer)
{
    const struct system *system = answer->question.system;
    return system->entry_assumed && !answer->question.entry_bytes &&
           (system->grouping == NO_GROUPS || answer->split.kind == SPLIT_TABLE);
}

bool answer_could_change_hashes(const struct answer *answer)
{
    const struct system *system = answer->question.system;
    const struct outcome *now = &answer->now;
    return answer_has_rate(answer) && !system->has_no_fill && !system->fixed_hashes &&
           now->sub_filters == 1 && now->filter.bits > 0 && now->filter.hashes <= MAX_HASHES &&
           answer->items > 0;
}

uint64_t answer_items_held(const struct answer *answer)
{
    return (uint64_t)fmax(1, fmin((double)answer->items, MAX_ITEMS));
}

uint64_t answer_nominal_items(const struct answer *answer)
{
    return answer->planned_items ? answer->planned_items : answer_items_held(answer);
}

double answer_nominal_rate(const struct answer *answer)
{
    return answer->planned_items && answer->loaded ? answer->planned_rate : answer->rate;
}

double answer_planned_bits(const struct answer *answer)
{
    const struct outcome *planned = &answer->planned;
    return planned->total_bytes ? outcome_size_in_bits(planned) *
                                      ((double)answer->planned_bytes / (double)planned->total_bytes)
                                : 0;
}

double outcome_size_in_bits(const struct outcome *outcome)
{
    const bool is_flat = outcome->total_bytes == divide_up(outcome->total_bits, 8);
    return is_flat ? (double)outcome->total_bits : 8 * (double)outcome->total_bytes;
}
