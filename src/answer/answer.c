#include "answer/answer.h"

#include "maths/classic.h"
#include "systems/hashing.h"
#include "systems/outcome.h"
#include "systems/sizing.h"

#include <math.h>

bool question_sets_size(const struct question *question)
{
    const enum takes takes = question->system->takes;
    return takes == TAKES_SIZE ? memory_is_given(question->size)
                               : takes != TAKES_RATE && question->size.per_item > 0;
}

static uint64_t bits_of(struct memory memory, uint64_t items)
{
    return memory.per_item > 0 ? min_count(bits_for_each(items, memory.per_item), MAX_BITS)
                               : memory.bits;
}

/* Whole bytes: a size holds its last bits in a byte of their own, and a budget must cover them. */
static uint64_t bytes_of(struct memory memory, uint64_t items, bool is_size)
{
    const uint64_t bits = bits_of(memory, items);
    return memory.per_item > 0 || is_size ? divide_up(bits, 8) : bits / 8;
}

/* For one file.  A figure per item leaves padding aside. */
static uint64_t room_in(const struct question *question, struct memory memory, uint64_t items_each)
{
    if (memory.per_item > 0)
        return bytes_of(memory, items_each, false) + question->system->padding_bytes;
    return memory.bits ? memory.bits / 8 / question_files(question) : UNLIMITED_ROOM;
}

/* Several files take whole bytes each, so that together they stay within the size. */
static uint64_t bits_each_of(const struct question *question)
{
    return question->files > 1 ? question->size.bits / 8 / question->files * 8
                               : question->size.bits;
}

struct need answer_need(const struct question *question, uint64_t items)
{
    const struct system *system = question->system;
    const uint64_t each = divide_up(items, question_files(question));
    struct need need = {
        .setting = { .system = system,
                     .capacity = each,
                     .hashes = system->takes_hashes ? question->hashes : 0,
                     .growth = system->takes_growth ? question->growth : 0,
                     .entry_bytes = question->entry_bytes },
        .target = question->target,
        .room_bytes = room_in(question, question->budget, each),
    };
    const struct memory size = question->size;
    if (!question_sets_size(question))
        need.room_bytes = min_count(need.room_bytes, room_in(question, size, each));
    else if (system->takes != TAKES_SIZE)
        need.setting.bits_per_key = size.per_item;
    else
        need.setting.bits = size.per_item > 0 ? bits_of(size, each) : bits_each_of(question);
    return need;
}

static bool has_fill(const struct question *question)
{
    return question->fill_source != FILL_UNKNOWN && !question->system->has_no_fill;
}

static void plan_items(struct answer *answer)
{
    const struct question *question = &answer->question;
    const uint64_t files = question_files(question);
    struct need need = answer_need(question, 0);
    const bool sized = question_sets_size(question);
    const uint64_t most = sized && !need.setting.bits ? 0 : fit_most_items(&need);
    /* Where not one item will do, the figures are for the textbook's. */
    const uint64_t usual = classic_capacity(question->size.bits / files, question->target, 0);
    need.setting.capacity = max_count(1, min_count(most ? most : usual, MAX_ITEMS / files));
    answer->solved = SOLVED_ITEMS;
    answer->planned_items = need.setting.capacity * files;
    answer->planned = sized ? fit_given_for_target(&need) : fit_target(&need);
}

static void plan(struct answer *answer, uint64_t items)
{
    const struct question *question = &answer->question;
    answer->has_setting = true;
    if (items == 0) {
        plan_items(answer);
        return;
    }
    const struct need need = answer_need(question, items);
    answer->planned_items = items;
    answer->solved =
        question_sets_size(question) || question->target == 0 ? SOLVED_RATE : SOLVED_MEMORY;
    answer->planned = question_sets_size(question) ? fit_given(&need)
                      : question->target > 0       ? fit_target(&need)
                                                   : fit_room(&need);
}

static double observed_fill(const struct question *question, uint64_t bits_each)
{
    return question->fill_source == FILL_AS_SHARE
               ? question->fill
               : (double)question->bits_set /
                     ((double)bits_each * (double)question_files(question));
}

/* A filter that is known by its size and its load, and not by the call that made it. */
static void describe(struct answer *answer, uint64_t bits_each)
{
    const struct question *question = &answer->question;
    const struct system *system = question->system;
    const uint64_t inserted_each = divide_up(question->inserted, question_files(question));
    const double fill = bits_each ? observed_fill(question, bits_each) : 0;
    double hashes = system->fixed_hashes ? system->fixed_hashes : question->hashes;
    if (hashes == 0 && question->inserted && has_fill(question) && fill < 1) {
        hashes = round(classic_items_from_fill(fill, (double)bits_each, (double)inserted_each));
        answer->hashes_source = HASHES_INFERRED;
    } else if (hashes == 0) {
        answer->hashes_source = HASHES_UNKNOWN;
    }

    struct setting setting = answer_need(question, question->inserted).setting;
    setting.bits = bits_each;
    setting.hashes = (unsigned)fmax(1, fmin(hashes, MAX_HASHES));
    const struct built_filter filter = system->takes == TAKES_SIZE ? system->build(&setting)
                                       : bits_each ? built_of(bits_each, setting.hashes)
                                                   : built_too_small();
    answer->has_setting = system->takes == TAKES_SIZE && answer->hashes_source != HASHES_UNKNOWN;
    answer->planned = outcome_holding(&setting, &filter,
                                      divide_up(answer->planned_items, question_files(question)));
    answer->solved = SOLVED_RATE;
}

/* Decides which filter the question is about. */
static void find_filter(struct answer *answer)
{
    const struct question *question = &answer->question;
    const struct system *system = question->system;
    const bool loaded = question->inserted || has_fill(question);
    const bool infers_hashes = question->inserted && has_fill(question);
    const bool knows_hashes = !system->has_no_fill && (question->hashes || infers_hashes);
    if (question->items == 0 && loaded && (question->target == 0 || knows_hashes)) {
        if (knows_hashes || has_fill(question)) {
            describe(answer, bits_each_of(question));
            return;
        }
        /* Only the load and the size are known, so it is taken to have been made for that load. */
        plan(answer, question->inserted);
        answer->planned_items = 0;
        answer->hashes_source = HASHES_ASSUMED;
        return;
    }
    if (question->items == 0 && question->target == 0) {
        const struct setting setting = { .system = system };
        answer->planned = outcome_refused(&setting, "a fill tells nothing of it, so give n or p");
        return;
    }

    plan(answer, question->items);
    const struct built_filter *filter = &answer->planned.filter;
    if (infers_hashes && !question->hashes && !filter->refusal && filter->bits > 0) {
        struct answer described = *answer;
        describe(&described, filter->bits);
        if (described.planned.filter.hashes != filter->hashes)
            *answer = described;
    }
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
    return answer->planned_items ? answer->planned.modelled.rate : answer->rate;
}

uint64_t answer_items_each(const struct answer *answer)
{
    const uint64_t files = question_files(&answer->question);
    const wide_count each = (answer->items + files - 1) / files;
    return each < MAX_BITS ? (uint64_t)each : MAX_BITS;
}

struct outcome answer_under_load(const struct answer *answer, uint64_t items_each)
{
    const struct outcome *planned = &answer->planned;
    if (planned->filter.refusal)
        return *planned;
    /* A fill was read off the filter as it is, so that filter does not change with the load. */
    return answer->has_setting && !has_fill(&answer->question)
               ? outcome_at(&planned->setting, items_each)
               : outcome_holding(&planned->setting, &planned->filter, items_each);
}

static void apply_fill(struct answer *answer)
{
    const struct question *question = &answer->question;
    const struct built_filter *filter = &answer->planned.filter;
    answer->fill = observed_fill(question, filter->bits);
    if (!(answer->fill < 1)) {
        answer->trouble = TROUBLE_NO_CLEAR_BIT;
        return;
    }
    const double all_bits = (double)filter->bits * (double)question_files(question);
    const double items = classic_items_from_fill(answer->fill, all_bits, filter->hashes);
    answer->items_estimated = !question->inserted;
    answer->items = question->inserted ? question->inserted : (wide_count)round(items);

    /* With ideal hashing the fill gives the rate outright.  Other layouts need their model. */
    const double each = round(items / (double)question_files(question));
    answer->now = answer_under_load(answer, (uint64_t)fmin(each, (double)MAX_BITS));
    const double outright = classic_rate_from_fill(answer->fill, filter->hashes);
    const bool ideal =
        question->system->kind == KIND_IDEAL || question->system->rate == rate_with_ideal_hashing;
    if (ideal || answer->now.modelled.rate < outright)
        answer->now.modelled = rate_known(outright);
}

static void apply_load(struct answer *answer)
{
    const struct question *question = &answer->question;
    const struct built_filter *planned = &answer->planned.filter;
    answer->loaded = question->inserted || has_fill(question);
    answer->items = question->inserted ? question->inserted : answer->planned_items;
    answer->now = answer->planned;
    answer->fill = -1;
    if (has_fill(question) && !planned->refusal && planned->bits > 0) {
        apply_fill(answer);
        return;
    }
    if (question->inserted)
        answer->now = answer_under_load(answer, answer_items_each(answer));
    const struct outcome *now = &answer->now;
    if (!question->system->has_no_fill && now->sub_filters == 1 && now->filter.bits > 0 &&
        !now->rejects)
        answer->fill = classic_fill((double)answer_items_each(answer), (double)now->filter.bits,
                                    now->filter.hashes);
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

    /* A filter that is only described has the size that was given. */
    struct question limits = *question;
    if (!answer->has_setting)
        limits.size = (struct memory){ 0, 0 };
    const bool resized =
        question->system->under_load == FOLLOWS_THE_KEYS || answer->planned_items == 0;
    const uint64_t items =
        resized ? (uint64_t)fmin((double)answer->items, MAX_ITEMS) : answer->planned_items;
    if (now->total_bytes > answer_need(&limits, items).room_bytes)
        return TROUBLE_SIZE;
    return answer->planned.filter.unsteady && !answer->loaded ? TROUBLE_UNSTEADY : TROUBLE_NONE;
}

static uint64_t budget_of(const struct answer *answer)
{
    const struct question *question = &answer->question;
    const bool follows = question->system->under_load == FOLLOWS_THE_KEYS && question->inserted;
    const uint64_t items =
        follows || !answer->planned_items ? question->inserted : answer->planned_items;
    const bool is_size = question_sets_size(question) || !answer->has_setting;
    const uint64_t budget = bytes_of(question->budget, items, false);
    /* A size that is simply the filter's is a budget only beside a target. */
    const uint64_t size =
        is_size && question->target == 0 ? 0 : bytes_of(question->size, items, is_size);
    return budget && (budget < size || !size || is_size) ? budget : size;
}

struct answer answer_to(const struct question *question)
{
    struct answer answer = { .question = *question };
    find_filter(&answer);
    apply_load(&answer);
    if (answer.now.total_bytes > MAX_BITS / question_files(question))
        answer.now =
            outcome_refused(&answer.now.setting, "the files together would pass 2^62 bytes");

    if (question->hash_bits)
        answer.collision_rate =
            classic_collision_rate((double)answer_items_each(&answer), question->hash_bits);
    answer.rate = either_chance(answer.now.modelled.rate, answer.collision_rate);
    answer.rate_estimated = answer.now.modelled.estimated || question->system->unmeasured;
    answer.bytes = answer.now.total_bytes * question_files(question);
    answer.budget_bytes = budget_of(&answer);
    if (answer.trouble == TROUBLE_NONE)
        answer.trouble = trouble_with(&answer);

    if (answer.trouble == TROUBLE_REFUSED)
        answer.verdict = VERDICT_REFUSED;
    else if (question->target > 0 && answer_has_rate(&answer))
        answer.verdict =
            answer.trouble ? VERDICT_MISSED : verdict_of(answer.rate, question->target);
    return answer;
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
    return answer->has_setting && answer->trouble == TROUBLE_NONE;
}
