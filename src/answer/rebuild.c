#include "answer/rebuild.h"

#include "answer/plan.h"
#include "maths/round_numbers.h"
#include "maths/search.h"
#include "systems/outcome.h"

#include <math.h>

#define OUTGROWN 1.05 /* times the planned items */
#define TIGHTENING 0.8
#define MOST_TIGHTENINGS 30
#define EXACT_ITEMS 1000 /* above this, an estimate is rounded up */

/* The rate that it was planned for, or the one that its k suits. */
static double rate_it_was_made_for(const struct answer *answer)
{
    const bool has_telling_hashes =
        !answer->question.system->fixed_hashes && answer->hashes_source != HASHES_ASSUMED;
    const double rate =
        answer->planned_items ? answer->planned_rate
        : has_telling_hashes
            ? split_stated_rate(&answer->split, ldexp(1, -(int)answer->now.filter.hashes))
            : DEFAULT_TARGET;
    const double useful = fmax(MIN_TARGET, fmin(rate, LOOSEST_USEFUL_RATE));
    const double floor = fmax(MIN_TARGET, plan_floor(&answer->question));
    return fmax(round_up_to_digits(useful, answer->planned_items ? 2 : 1),
                round_up_to_digits(floor, 2));
}

static bool takes_its_full_size(uint64_t items, const void *context)
{
    const struct outcome *full = context;
    return setting_build_for(&full->setting, items).bytes >= full->filter.bytes;
}

/* A writer that sizes a filter by its values halves it for a few less, and is then at its worst. */
static bool misses_with_fewer_items(const struct question *question, double target)
{
    const struct answer answer = answer_to(question);
    if (!answer_has_line(&answer) || !system_sizes_by_load(question->system) ||
        !question->system->grouping)
        return false;
    const uint64_t halved =
        search_least(takes_its_full_size, &answer.now, 1, question->items, question->items) - 1;
    return halved > 0 && halved >= question->inspected.least_items &&
           outcome_at(&answer.now.setting, halved).modelled.rate > target;
}

struct question curing_question(const struct question *question)
{
    struct question cure = question_without_memory(question_without_load(*question));
    const double target =
        cure.target > 0 && !cure.target_by_default ? cure.target : cure.inspected.target;
    cure.items = cure.inspected.items;
    cure.target = target;
    cure.hashes = 0;
    cure.is_one_group = true;
    for (int i = 0; i < MOST_TIGHTENINGS && misses_with_fewer_items(&cure, target); i++)
        cure.target = round_down_to_digits(cure.target * TIGHTENING, 2);
    if (cure.inspected.loosest_target > 0)
        cure.target = fmin(cure.target, cure.inspected.loosest_target);
    return cure;
}

struct question rebuilding_question(const struct answer *answer)
{
    if (answer->question.inspected.items)
        return curing_question(&answer->question);
    struct question question = question_without_load(answer->question);
    const double items = (double)answer_items_held(answer);
    question.items =
        (uint64_t)(answer->items_estimated && items > EXACT_ITEMS ? round_up_to_digits(items, 3)
                                                                  : items);
    question.target = question.target > 0 ? question.target : rate_it_was_made_for(answer);
    question.items = min_count(question.items, split_most_items(&question));
    question.size = (struct memory){ 0, 0 };
    if (answer->memory_role != MEMORY_IS_A_LIMIT)
        question.hashes = 0;
    return question;
}

bool answer_has_outgrown_its_plan(const struct answer *answer)
{
    const struct question *question = &answer->question;
    if (question->inspected.items)
        return true;
    if (question->target > 0)
        return answer->now.sub_filters > 1 || !answer_has_line(answer);
    if (answer->planned_items)
        return (double)answer->items > OUTGROWN * (double)answer->planned_items &&
               (question->system->under_load != FOLLOWS_THE_KEYS || answer->is_fixed);
    return answer->fill > OVERFULL_FILL && answer->hashes_source != HASHES_ASSUMED;
}
