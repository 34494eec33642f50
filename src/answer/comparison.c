#include "answer/comparison.h"

#include "answer/candidates.h"
#include "answer/load.h"
#include "answer/plan.h"

struct question question_of_items(const struct answer *answer)
{
    struct question question = question_without_load(question_without_memory(answer->question));
    question.items = answer_nominal_items(answer);
    return question;
}

struct answer answer_at_target(const struct answer *answer, double target)
{
    struct question question = question_of_items(answer);
    question.target = target;
    /* With the memory held, k is only a trial. */
    if (answer->solved == SOLVED_RATE)
        question.hashes = 0;
    return answer_to(&question);
}

struct answer answer_on_ladder(const struct answer *answer, int step)
{
    return answer_at_target(answer, decimal_value(1, -1 - step));
}

uint64_t answer_items_within(const struct answer *answer, uint64_t bytes)
{
    if (answer->solved == SOLVED_ITEMS && !answer->loaded && bytes == answer->budget_bytes)
        return answer->trouble ? 0 : answer->planned_items;
    struct question question = question_of_items(answer);
    question.items = 0;
    question.size.bits = 8 * min_count(bytes, MAX_BITS / 8);
    return plan_most_items(&question, 0);
}

bool answer_default_call(const struct answer *answer, struct default_call *found)
{
    const struct question *question = &answer->question;
    if (!question->items || question->target == 0 || answer->trouble == TROUBLE_QUESTION)
        return false;
    const struct requirement required = requirement_for(question, question->items);
    struct outcome *call = &found->outcome;
    struct answer usual = *answer;
    usual.now = usual.planned = fit_default_call(&required);
    usual.is_fixed = question_has_fill(question);
    *call = answer->loaded ? answer_under_load(&usual, answer->split.each) : usual.planned;

    found->bytes = split_bytes(&answer->split, &call->setting, call->total_bytes);
    found->rate = rate_of_all(question, &answer->split, call);

    const struct setting *ours = &answer->now.setting;
    const bool is_the_line =
        answer_has_line(answer) && same_filter(&call->filter, &answer->now.filter) &&
        call->setting.rate == ours->rate && call->setting.capacity == ours->capacity;
    return !is_the_line;
}

struct modelled_rate answer_rate_with_hashes(const struct answer *answer, unsigned hashes)
{
    const struct split *split = &answer->split;
    struct modelled_rate modelled = outcome_rate_with_hashes(&answer->now, split->each, hashes);
    if (split->last != split->each) {
        const struct outcome last = split_last(split, &answer->now);
        modelled.rate = split_mean(split, modelled.rate,
                                   outcome_rate_with_hashes(&last, split->last, hashes).rate);
    }
    modelled.rate = either_chance(split_stated_rate(split, modelled.rate), answer->collision_rate);
    modelled.estimated |= answer->question.system->unmeasured != NULL;
    return modelled;
}

unsigned answer_best_hashes(const struct answer *answer)
{
    return fit_best_hashes(&answer->now, answer->split.each);
}
