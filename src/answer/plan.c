#include "answer/plan.h"

#include "maths/classic.h"
#include "systems/outcome.h"

static struct requirement past_padding(const struct question *question)
{
    const struct question alone = { .system = question->system,
                                    .target = question->target,
                                    .entry_bytes = question->entry_bytes,
                                    .is_one_group = true };
    return requirement_for(&alone, ITEMS_PAST_PADDING);
}

double plan_floor(const struct question *question)
{
    const struct requirement required = past_padding(question);
    return question->system->under_load == FOLLOWS_THE_KEYS
               ? fit_lowest_rate(&required).modelled.rate
               : 0;
}

/* Such a system gives a few keys a lower rate by its padding alone, which is no plan. */
static bool is_below_floor(const struct question *question)
{
    if (question->system->under_load != FOLLOWS_THE_KEYS)
        return false;
    const struct requirement required = past_padding(question);
    return fit_any_near(&required).filter.refusal;
}

/* For a count that is solved, and so with no room per item. */
static struct requirement requirement_to_fill(const struct question *question, uint64_t items)
{
    struct requirement required = requirement_for(question, items);
    const struct split *split = &required.split;
    const uint64_t bits = size_of_each(split, question);
    required.room_bytes = question_memory_role(question) == MEMORY_IS_A_FACT
                              ? divide_up(question->size.bits, 8)
                              : room_for(split, question, 0);
    if (question_fills_its_size(question)) {
        const uint64_t bytes = required.room_bytes / split->filters;
        required.setting.bits = bytes < divide_up(bits, 8) ? 8 * bytes : bits;
    }
    return required;
}

uint64_t plan_most_items(const struct question *question, double slack)
{
    const struct requirement required = requirement_to_fill(question, 0);
    if (size_of_each(&required.split, question) == 0 ||
        required.room_bytes < required.split.filters || is_below_floor(question))
        return 0;
    return question_memory_role(question) == MEMORY_IS_A_FACT && !question_fills_its_size(question)
               ? capacity_of_default_call(question, &required, slack)
               : capacity_of_room(question, &required, slack);
}

/* Where not one item will do, the figures are for as many as the textbook would take. */
static uint64_t textbook_items(const struct question *question)
{
    const struct requirement required = requirement_to_fill(question, 0);
    const uint64_t step = split_step(question);
    const uint64_t each =
        classic_capacity(size_of_each(&required.split, question), required.target, 0);
    return step * max_count(1, min_count(each, split_most_items(question) / step));
}

static void plan_items(struct answer *answer)
{
    const struct question *question = &answer->question;
    const uint64_t most = plan_most_items(question, 0);
    answer->planned_items = most ? most : textbook_items(question);
    const struct requirement required = requirement_to_fill(question, answer->planned_items);
    answer->planned_split = required.split;
    answer->planned = question_fills_its_size(question) && !required.setting.bits
                          ? fit_given(&required)
                          : fit_to_capacity(&required);
}

static struct outcome filter_of_size(const struct question *question, struct requirement required,
                                     uint64_t items)
{
    const struct split *split = &required.split;
    const struct memory size = question->size;
    if (question->system->takes == TAKES_SIZE) {
        const uint64_t share = divide_up(split_items_sized(split, items), split->filters);
        required.setting.bits = size.bits ? size_of_each(split, question)
                                          : min_count(memory_bits(size, share), MAX_BITS);
        return fit_given(&required);
    }
    if (question->system->takes != TAKES_RATE && size.per_item > 0) {
        required.setting.bits_per_key = size.per_item;
        return fit_given(&required);
    }
    required.room_bytes = room_in(split, question, size, items);
    return fit_room(&required);
}

static struct outcome filter_for(const struct answer *answer, struct requirement required)
{
    const struct question *question = &answer->question;
    if (answer->memory_role == MEMORY_IS_A_LIMIT)
        return question->target > 0 ? fit_target(&required) : fit_room_with_any_capacity(&required);
    /* A filter that exists was made by n and p where its system takes those. */
    if (answer->memory_role == MEMORY_IS_A_FACT && question->target > 0 &&
        question->system->takes != TAKES_SIZE) {
        required.room_bytes = UNLIMITED_ROOM;
        return fit_target(&required);
    }
    return filter_of_size(question, required, question->items);
}

/* Whether a filter that exists is described well enough without a plan. */
static bool knows_hashes(const struct question *question)
{
    return !question->system->has_no_fill &&
           (question->hashes || (question->inserted && question_has_fill(question)));
}

static void check_floor(struct answer *answer)
{
    const struct question *question = &answer->question;
    const struct requirement any_room = { answer->planned.setting, answer->planned_split,
                                          question->target, .room_bytes = UNLIMITED_ROOM };
    const bool is_sound = answer->planned_split.each >= ITEMS_PAST_PADDING &&
                          fit_will_do(&any_room, &answer->planned);
    if (is_sound || !is_below_floor(question))
        return;
    answer->planned = outcome_refused(&answer->planned.setting, "no setting gets that low");
    answer->trouble = TROUBLE_FLOOR;
}

struct answer plan_for(const struct question *question)
{
    const struct requirement required =
        requirement_for(question, question->items ? question->items : question->inserted);
    const char *refusal =
        split_conflict(question) ? split_conflict(question) : split_unknown(question);
    struct answer answer = { .question = *question,
                             .solved = question_solves(question),
                             .memory_role = question_memory_role(question),
                             .planned_items = question->items,
                             .planned_split = required.split,
                             .has_setting = true,
                             .loaded = question_has_load(question) };
    if (refusal) {
        answer.planned = outcome_refused(&required.setting, refusal);
        answer.trouble = TROUBLE_QUESTION;
        return answer;
    }
    if (question->items) {
        answer.planned = filter_for(&answer, required);
    } else if (question->target > 0 && !(answer.loaded && knows_hashes(question))) {
        plan_items(&answer);
    } else {
        /* There is only a size and a load.  With nothing else to go by, it was made for that. */
        answer.solved = SOLVED_RATE;
        answer.has_setting = !knows_hashes(question) && !question_has_fill(question);
        answer.planned.setting = required.setting;
        if (answer.has_setting)
            answer.planned = filter_of_size(question, required, question->inserted);
        answer.hashes_source = answer.has_setting ? HASHES_ASSUMED : HASHES_UNKNOWN;
    }
    if (answer.memory_role == MEMORY_IS_A_LIMIT && question->target > 0)
        check_floor(&answer);
    return answer;
}
