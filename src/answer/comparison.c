#include "answer/comparison.h"

#include "systems/outcome.h"

#include <math.h>

struct answer answer_in(const struct question *question, const struct system *system)
{
    struct question same = *question;
    same.system = system;
    return answer_to(&same);
}

static struct question unloaded(const struct answer *answer)
{
    struct question question = answer->question;
    question.items = answer_nominal_items(answer);
    question.inserted = question.hash_bits = 0;
    question.fill_source = FILL_UNKNOWN;
    question.size = question.budget = (struct memory){ 0, 0 };
    return question;
}

struct rung rung_of(const struct answer *answer)
{
    const struct outcome *planned = &answer->planned;
    const uint64_t files = question_files(&answer->question);
    const bool flat = planned->total_bytes == divide_up(planned->total_bits, 8);
    const double bits = flat ? (double)planned->total_bits : 8 * (double)planned->total_bytes;
    const double rate = answer_nominal_rate(answer);
    const double target = answer->solved == SOLVED_RATE ? rate : answer->question.target;
    const bool built = !planned->filter.refusal && answer_has_size(answer);
    return (struct rung){ target,
                          built,
                          built && outcome_serves(planned, target),
                          planned->filter.bits,
                          planned->total_bytes * files,
                          planned->filter.hashes,
                          rate,
                          bits * (double)files / (double)unloaded(answer).items };
}

struct rung ladder_rung(const struct answer *answer, int index)
{
    struct question question = unloaded(answer);
    question.target = decimal_value(1, -1 - index);
    /* With the memory held, k is only a trial. */
    if (answer->solved == SOLVED_RATE)
        question.hashes = 0;
    const struct answer sized = answer_to(&question);
    return rung_of(&sized);
}

bool plain_call_for(const struct answer *answer, struct plain_call *call)
{
    const struct question *question = &answer->question;
    if (!question->items || question->target == 0)
        return false;
    const struct need need = answer_need(question, question->items);
    struct answer plain = *answer;
    plain.planned = question_sets_size(question) ? fit_given(&need) : fit_plain(&need, true);
    plain.has_setting = true;
    *call =
        (struct plain_call){ .outcome = answer->loaded
                                            ? answer_under_load(&plain, answer_items_each(answer))
                                            : plain.planned };
    const struct outcome *outcome = &call->outcome;
    call->verdict = outcome->filter.refusal ? VERDICT_REFUSED
                    : outcome->rejects      ? VERDICT_MISSED
                                            : verdict_of(outcome->modelled.rate, question->target);
    call->over_budget = outcome->total_bytes > need.room_bytes;
    return true;
}

void plain_call_find_fix(const struct answer *answer, struct plain_call *call)
{
    struct question question = unloaded(answer);
    const uint64_t held = (uint64_t)fmin((double)answer->items, MAX_ITEMS);
    for (int tried = 0;
         tried < 2 && question.system && !call->has_fix && call->verdict != VERDICT_MET; tried++) {
        const struct need need = answer_need(&question, max_count(question.items, held));
        const struct outcome plain = fit_plain(&need, true);
        call->has_fix = fit_mend(&need, &plain, &call->fix);
        question.system = question.system->variant;
    }
}

uint64_t answer_items_that_fit(const struct answer *answer)
{
    struct question question = unloaded(answer);
    question.items = 0;
    question.size.bits = 8 * min_count(answer->budget_bytes, MAX_BITS / 8);
    if (question.size.bits == 0)
        return 0;
    const struct answer most =
        answer->solved == SOLVED_ITEMS && !answer->loaded ? *answer : answer_to(&question);
    return most.trouble ? 0 : most.planned_items;
}
