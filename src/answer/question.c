#include "answer/question.h"

enum { N = 1, P = 2, M = 4 };

/* By which of n, p and m are given.  The options and the screen both go by this. */
static const struct rule {
    int defaults;
    enum solved solved;
} rules[] = {
    [0] = { .defaults = N | P, .solved = SOLVED_MEMORY },
    [N] = { .defaults = P, .solved = SOLVED_MEMORY },
    [P] = { .defaults = N, .solved = SOLVED_MEMORY },
    [N | P] = { .solved = SOLVED_MEMORY },
    [M] = { .defaults = P, .solved = SOLVED_ITEMS },
    [M | P] = { .solved = SOLVED_ITEMS },
    [N | M] = { .solved = SOLVED_RATE },
    [N | M | P] = { .solved = SOLVED_RATE }, /* unless m is only a limit */
};

static const struct rule *rule_for(const struct question *question)
{
    return &rules[(question->items ? N : 0) | (question->target > 0 ? P : 0) |
                  (memory_is_given(question->size) ? M : 0)];
}

bool question_has_fill(const struct question *question)
{
    return question->fill_source != FILL_UNKNOWN && !question->system->has_no_fill;
}

bool question_has_load(const struct question *question)
{
    return question->inserted || question_has_fill(question) || question->observed.given;
}

enum memory_role question_memory_role(const struct question *question)
{
    if (question->size.per_item > 0)
        return MEMORY_IS_A_SETTING;
    if (question->size.bits && question_has_load(question))
        return MEMORY_IS_A_FACT;
    const bool takes_it = question->system->takes == TAKES_SIZE && question->items;
    return question->size.bits && takes_it ? MEMORY_IS_A_SETTING : MEMORY_IS_A_LIMIT;
}

enum solved question_solves(const struct question *question)
{
    if (question->items && question->target > 0 &&
        question_memory_role(question) == MEMORY_IS_A_LIMIT)
        return SOLVED_MEMORY;
    return rule_for(question)->solved;
}

struct question question_completed(struct question question)
{
    if (question.generations)
        question.files = question.generations;
    question.is_one_group =
        question_has_load(&question) && !question.rows && !question.group_rows && !question.files;
    if (question_memory_role(&question) == MEMORY_IS_A_FACT) {
        /* No plan is made up for a filter that exists.  Where nothing else could tell k, n is
         * taken for what it holds. */
        if (question_has_fill(&question) && !question.inserted && question.target == 0 &&
            !question.hashes) {
            question.inserted = question.items;
            question.items = 0;
        }
        return question;
    }
    /* Memory per item is no size until there are items. */
    const bool needs_items = question.size.per_item > 0 && !question.items;
    if (needs_items)
        question.items = question.inserted;
    question.items_by_default = needs_items ? !question.items : rule_for(&question)->defaults & N;
    const bool has_rows = question.rows && question.system->grouping != NO_GROUPS &&
                          question.system->grouping != GROUPS_OF_TOKENS;
    if (question.items_by_default)
        question.items = has_rows ? question.rows : DEFAULT_ITEMS;
    question.target_by_default = rule_for(&question)->defaults & P;
    if (question.target_by_default)
        question.target = DEFAULT_TARGET;
    return question;
}

uint64_t memory_bits(struct memory memory, uint64_t items)
{
    if (memory.per_item == 0)
        return memory.bits;
    return precise_count(
        precise_ceil(precise_times(precise_of_count(items), precise_meant(memory.per_item))));
}
