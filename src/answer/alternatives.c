#include "answer/alternatives.h"

#include "answer/more_files.h"
#include "answer/plan.h"
#include "answer/rebuild.h"
#include "maths/round_numbers.h"

#include <math.h>

#define LEAST_SHARE_OF_ITEMS 0.1 /* that anybody would settle for */

static void add(struct alternatives *found, enum change change, const struct answer *answer)
{
    found->list[found->count++] = (struct alternative){
        .change = change,
        .setting = answer->now.setting,
        .items = (uint64_t)answer->items,
        .bytes = answer->bytes,
        .files = answer->split.filters,
        .rate = answer->rate,
        .estimated = answer->rate_estimated,
    };
}

static bool is_of_use(const struct answer *answer)
{
    return answer_has_line(answer) &&
           (answer->question.target > 0 || answer->rate <= LOOSEST_USEFUL_RATE);
}

static bool offer(struct alternatives *found, enum change change, const struct question *question)
{
    const struct answer answer = answer_to(question);
    if (is_of_use(&answer))
        add(found, change, &answer);
    return is_of_use(&answer);
}

/* The question with all the memory that it allows as its m. */
static struct question within_limits(struct question question)
{
    if (!memory_is_given(question.size))
        question.size =
            memory_is_given(question.budget) ? question.budget : (struct memory){ MAX_BITS, 0 };
    return question;
}

static void offer_memory(struct alternatives *found, const struct question *question)
{
    struct question roomy = *question;
    roomy.budget = (struct memory){ 0, 0 };
    const bool has_size = question_memory_role(question) != MEMORY_IS_A_LIMIT;
    if (has_size && memory_is_given(question->budget) && offer(found, CHANGE_MEMORY, &roomy))
        return;
    /* With no rate to size for, it is the filter that was found too large. */
    roomy.size = (struct memory){ question->target > 0 ? 0 : 8 * answer_to(question).bytes, 0 };
    const bool had_memory = memory_is_given(question->size) || memory_is_given(question->budget);
    if (had_memory && (question->target > 0 || roomy.size.bits))
        offer(found, CHANGE_MEMORY, &roomy);
}

/* Where the size to build breaks the budget, no rate can help: only a smaller size. */
static void offer_less_memory(struct alternatives *found, struct question question)
{
    question.size = question.budget;
    if (question.target == 0)
        offer(found, CHANGE_MEMORY, &question);
}

static bool offer_looser(struct alternatives *found, struct question question,
                         const struct answer *looser)
{
    /* A table's short last group may lower the mean, but a full one has to meet the target. */
    const double rate = fmax(looser->rate, looser->now.modelled.rate);
    if (!answer_has_line(looser) || rate > LOOSEST_USEFUL_RATE ||
        rate <= fmax(MIN_TARGET, NEAR_MISS * question.target))
        return false;
    /* A user who types back the rate as it is shown must get a line. */
    question.target =
        looser->rate_estimated ? round_up_to_digits(rate, 2) : round_down_to_digits(rate, 4);
    const struct answer typed_back = answer_to(&question);
    if (!answer_has_line(&typed_back))
        return false;
    add(found, CHANGE_RATE, looser);
    found->list[found->count - 1].rate = rate;
    return true;
}

/* A system that refuses the target may meet the tightest rate that it takes, by a larger capacity.
 */
static bool offer_tightest_taken(struct alternatives *found, const struct question *question)
{
    struct question taken = *question;
    taken.target = question->system->accepted.least;
    if (!system_can_enlarge(question->system) || question->target == 0 ||
        question->target >= taken.target)
        return false;
    const struct answer answer = answer_to(&taken);
    return offer_looser(found, *question, &answer);
}

static void offer_rate(struct alternatives *found, struct question question, uint64_t items)
{
    if (offer_tightest_taken(found, &question))
        return;
    struct question open = within_limits(question);
    open.items = items;
    open.target = 0;
    struct answer best = answer_to(&open);
    const double floor = plan_floor(&question);
    /* Where the system sets the limit, its very best takes memory for nothing. */
    if (!question.items || open.size.bits == MAX_BITS || best.rate < floor) {
        open = question;
        open.target = round_up_to_digits(
            fmax(fmax(MIN_TARGET, floor), fmin(best.rate, LOOSEST_USEFUL_RATE)), 2);
        best = answer_to(&open);
    }
    offer_looser(found, question, &best);
}

static void offer_items(struct alternatives *found, const struct question *question)
{
    if (question->target == 0 || question->size.per_item > 0 || question->budget.per_item > 0)
        return;
    struct question fewer = within_limits(*question);
    fewer.items = 0;
    const uint64_t most = plan_most_items(&fewer, 0);
    fewer = *question;
    fewer.items = most;
    if (most < question->items && (double)most >= LEAST_SHARE_OF_ITEMS * (double)question->items)
        offer(found, CHANGE_ITEMS, &fewer);
}

static void offer_files(struct alternatives *found, const struct question *question)
{
    const struct question spread = question_in_files(*question, files_needed_for(question));
    if (spread.files)
        offer(found, CHANGE_FILES, &spread);
}

static void offer_limit(struct alternatives *found, const struct question *question)
{
    struct question raised = *question;
    raised.limit_raised = true;
    if (question->system->has_server_limit && answer_to(&raised).bytes != answer_to(question).bytes)
        offer(found, CHANGE_LIMIT, &raised);
}

/* Returns the question as it was put to the variant, which has no system if there is none. */
static struct question offer_variant(struct alternatives *found, struct question question)
{
    question.system = question.system->variant;
    if (question.system)
        offer(found, CHANGE_SYSTEM, &question);
    return question;
}

static void offer_all(struct alternatives *found, const struct question *question)
{
    const struct answer answer = answer_to(question);
    offer_limit(found, question);
    const struct question varied = offer_variant(found, *question);
    offer_memory(found, question);
    offer_files(found, question);
    if (answer.memory_role == MEMORY_IS_A_SETTING && answer.over_budget &&
        memory_is_given(question->budget))
        offer_less_memory(found, *question);
    else if (!answer_needs_wider_hash(&answer))
        offer_rate(found, *question, question->items);
    offer_items(found, question);
    /* Two changes, only where no single one will do. */
    if (found->count == 0 && varied.system && question->target == 0)
        offer_files(found, &varied);
}

static void offer_for_load(struct alternatives *found, const struct answer *answer)
{
    struct question question = rebuilding_question(answer);
    if (answer->trouble || answer_has_outgrown_its_plan(answer)) {
        offer(found, CHANGE_RESIZE, &question);
        struct question unbudgeted = answer->question;
        unbudgeted.budget = (struct memory){ 0, 0 };
        if (answer->trouble == TROUBLE_SIZE)
            offer(found, CHANGE_MEMORY, &unbudgeted);
        if (found->count == 0)
            offer_all(found, &question);
    } else if (answer->memory_role == MEMORY_IS_A_FACT && !answer->question.items) {
        if (answer->question.target == 0)
            question.target = fmin(question.target, DEFAULT_TARGET);
        const struct answer smaller = answer_to(&question);
        if (is_of_use(&smaller) && smaller.bytes <= answer->bytes / OVERSIZED)
            add(found, CHANGE_RESIZE, &smaller);
    }
}

struct alternatives alternatives_to(const struct answer *answer)
{
    struct alternatives found = { .count = 0 };
    struct question question = answer->question;
    question.items = answer->planned_items;
    if (answer->hashes_source == HASHES_UNKNOWN || answer->trouble == TROUBLE_NO_CLEAR_BIT ||
        answer->trouble == TROUBLE_QUESTION ||
        (answer->trouble == TROUBLE_OBSERVED && !question.inspected.items) || answer->items == 0)
        return found;

    if (answer->loaded) {
        offer_for_load(&found, answer);
    } else if (answer->trouble == TROUBLE_FLOOR || answer_holds_nothing(answer)) {
        /* Neither files nor fewer items can help. */
        offer_variant(&found, answer->question);
        offer_rate(&found, answer->question, answer->planned_items);
    } else if (answer->trouble) {
        offer_all(&found, &question);
    } else if (answer->now.filter.fallback ||
               (question.target == 0 && answer_leaves_memory_unused(answer))) {
        offer_limit(&found, &question);
        offer_files(&found, &question);
    }
    return found;
}

bool answer_leaves_memory_unused(const struct answer *answer)
{
    return answer->bytes <=
           memory_bits(answer->question.size,
                       split_items_sized(&answer->planned_split, answer->planned_items)) /
               8 / 2;
}

bool answer_needs_wider_hash(const struct answer *answer)
{
    return answer->question.target > 0 && answer->collision_rate > answer->question.target;
}
