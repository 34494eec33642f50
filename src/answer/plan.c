#include "answer/plan.h"

#include "maths/classic.h"

#include "systems/outcome.h"

#include <math.h>

#define ITEMS_PAST_PADDING 100000

uint64_t size_of_each(const struct question *question)
{
    /* Several files take whole bytes each, so that together they stay within the size. */
    const uint64_t bits = question->size.bits;
    return question->files > 1 ? bits / 8 / question->files * 8 : bits;
}

uint64_t room_in(const struct question *question, struct memory memory, uint64_t items)
{
    const uint64_t files = question_files(question);
    if (memory.bits)
        return memory.bits / 8 / files;
    if (memory.per_item == 0 || items == 0)
        return UNLIMITED_ROOM;
    /* A figure per item leaves padding aside. */
    const uint64_t bits =
        min_count(memory_bits(memory, question_share_of(question, items)), MAX_BITS);
    return divide_up(bits, 8) + question->system->padding_bytes;
}

/* Whether the filter is to have all of m, and as many items as the textbook puts in that. */
static bool fills_its_size(const struct question *question)
{
    const bool is_sure_of_size = !question_names_a_system(question) || question_has_load(question);
    return question->system->takes == TAKES_SIZE && question->items == 0 && is_sure_of_size;
}

uint64_t room_for(const struct question *question, uint64_t items)
{
    const uint64_t budgeted = room_in(question, question->budget, items);
    const bool is_limit =
        question_memory_role(question) == MEMORY_IS_A_LIMIT && !fills_its_size(question);
    return is_limit ? min_count(budgeted, room_in(question, question->size, items)) : budgeted;
}

struct requirement requirement_for(const struct question *question, uint64_t items)
{
    const struct system *system = question->system;
    return (struct requirement){
        .setting = { .system = system,
                     .capacity = question_share_of(question, items),
                     .hashes = system->takes_hashes ? question->hashes : 0,
                     .growth = system->takes_growth ? question->growth : 0,
                     .entry_bytes = question->entry_bytes,
                     .limit_raised = question->limit_raised },
        .target = question->target,
        .hash_bits = question->hash_bits,
        .room_bytes = room_for(question, items),
    };
}

static struct requirement past_padding(const struct question *question)
{
    struct requirement required = requirement_for(question, 0);
    required.setting.capacity = ITEMS_PAST_PADDING;
    required.hash_bits = 0;
    required.room_bytes = UNLIMITED_ROOM;
    return required;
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
    const struct outcome outcome = fit_target(&required);
    return !fit_will_do(&required, &outcome);
}

static struct requirement requirement_to_fill(const struct question *question)
{
    struct requirement required = requirement_for(question, 0);
    const bool is_fact = question_memory_role(question) == MEMORY_IS_A_FACT;
    if (is_fact)
        required.room_bytes = divide_up(size_of_each(question), 8);
    if (fills_its_size(question)) {
        const bool is_cut = required.room_bytes < divide_up(size_of_each(question), 8);
        required.setting.bits = is_cut ? 8 * required.room_bytes : size_of_each(question);
    }
    return required;
}

uint64_t plan_most_items(const struct question *question, struct haste haste)
{
    const uint64_t files = question_files(question);
    const struct requirement required = requirement_to_fill(question);
    haste = (struct haste){ haste.guess / (double)files, haste.slack / (double)files };
    const bool exists =
        question_memory_role(question) == MEMORY_IS_A_FACT && !fills_its_size(question);
    if (size_of_each(question) == 0 || required.room_bytes == 0 || is_below_floor(question))
        return 0;
    const uint64_t most =
        exists ? capacity_of_default_call(&required) : capacity_of_room(&required, haste);
    return min_count(most, MAX_ITEMS / files) * files;
}

static void plan_items(struct answer *answer)
{
    const struct question *question = &answer->question;
    const uint64_t files = question_files(question);
    struct requirement required = requirement_to_fill(question);
    const uint64_t most = plan_most_items(question, (struct haste){ 0 }) / files;
    /* Where not one item will do, the figures are for as many as the textbook would take. */
    const uint64_t usual = classic_capacity(size_of_each(question), question->target, 0);
    required.setting.capacity = most ? most : max_count(1, min_count(usual, MAX_ITEMS / files));
    answer->planned_items = required.setting.capacity * files;
    answer->planned = fills_its_size(question) && !required.setting.bits
                          ? fit_given(&required)
                          : fit_to_capacity(&required);
}

static struct outcome filter_of_size(const struct question *question, uint64_t items)
{
    struct requirement required = requirement_for(question, items);
    const struct memory size = question->size;
    if (question->system->takes == TAKES_SIZE) {
        required.setting.bits =
            size.bits ? size_of_each(question)
                      : min_count(memory_bits(size, required.setting.capacity), MAX_BITS);
        return fit_given(&required);
    }
    if (question->system->takes != TAKES_RATE && size.per_item > 0) {
        required.setting.bits_per_key = size.per_item;
        return fit_given(&required);
    }
    required.room_bytes = room_in(question, size, items);
    return fit_room(&required);
}

static struct outcome filter_for(const struct answer *answer, uint64_t items)
{
    const struct question *question = &answer->question;
    struct requirement required = requirement_for(question, items);
    if (answer->memory_role == MEMORY_IS_A_LIMIT)
        return question->target > 0 ? fit_target(&required) : fit_room(&required);
    /* A filter that exists was made by n and p where its system takes those. */
    if (answer->memory_role == MEMORY_IS_A_FACT && question->target > 0 &&
        question->system->takes != TAKES_SIZE) {
        required.room_bytes = UNLIMITED_ROOM;
        return fit_target(&required);
    }
    return filter_of_size(question, items);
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
    const struct requirement any_room = { answer->planned.setting, question->target,
                                          .room_bytes = UNLIMITED_ROOM };
    const bool is_sound = answer->planned_items / question_files(question) >= ITEMS_PAST_PADDING &&
                          fit_will_do(&any_room, &answer->planned);
    if (is_sound || !is_below_floor(question))
        return;
    answer->planned = outcome_refused(&answer->planned.setting, "no setting gets that low");
    answer->trouble = TROUBLE_FLOOR;
}

void plan_filter(struct answer *answer)
{
    const struct question *question = &answer->question;
    answer->has_setting = true;
    if (question->items) {
        answer->planned_items = question->items;
        answer->planned = filter_for(answer, question->items);
    } else if (question->target > 0 && !(answer->loaded && knows_hashes(question))) {
        plan_items(answer);
    } else {
        /* There is only a size and a load.  With nothing else to go by, it was made for that. */
        answer->solved = SOLVED_RATE;
        answer->has_setting = !knows_hashes(question) && !question_has_fill(question);
        answer->planned.setting = requirement_for(question, question->inserted).setting;
        if (answer->has_setting)
            answer->planned = filter_of_size(question, question->inserted);
        answer->hashes_source = answer->has_setting ? HASHES_ASSUMED : HASHES_UNKNOWN;
    }
    if (answer->memory_role == MEMORY_IS_A_LIMIT && question->target > 0)
        check_floor(answer);
}
