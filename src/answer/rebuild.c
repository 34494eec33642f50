#include "answer/rebuild.h"

#include "answer/plan.h"
#include "maths/round_numbers.h"

#include <math.h>

#define OUTGROWN 1.05    /* times the planned items */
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

struct question rebuilding_question(const struct answer *answer)
{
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
    if (question->target > 0)
        return answer->now.sub_filters > 1 || !answer_has_line(answer);
    if (answer->planned_items)
        return (double)answer->items > OUTGROWN * (double)answer->planned_items &&
               (question->system->under_load != FOLLOWS_THE_KEYS || answer->is_fixed);
    return answer->fill > OVERFULL_FILL && answer->hashes_source != HASHES_ASSUMED;
}
