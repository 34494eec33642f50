#include "answer/load.h"

#include "answer/requirement.h"
#include "maths/classic.h"
#include "systems/outcome.h"
#include "systems/sizing.h"

#include <math.h>

/* A size that is read off a system is rounded.  It may add a header for each sub-filter, or leave
 * out the padding. */
#define SIZE_TOLERANCE 0.02
#define HEADER_BYTES 160
#define CHAIN_FITTINGS 8

static double observed_fill(const struct answer *answer, uint64_t bits_each)
{
    const struct question *question = &answer->question;
    if (question->fill_source == FILL_AS_SHARE)
        return question->fill;
    return (double)question->bits_set / ((double)bits_each * (double)answer->split.filters);
}

/* A real system takes its k from n and p, so then a fill that disagrees means repeated items. */
static bool call_is_known(const struct question *question)
{
    return question_names_a_system(question) && question->items && question->target > 0;
}

/* The k that would leave so many items with this fill; 0 if that cannot or need not be asked. */
static unsigned inferred_hashes(const struct answer *answer, uint64_t bits_each)
{
    const struct question *question = &answer->question;
    if (!question->inserted || !question_has_fill(question) || bits_each == 0 ||
        call_is_known(question))
        return 0;
    const double fill = observed_fill(answer, bits_each);
    const double hashes =
        classic_items_from_fill(fill, (double)bits_each, (double)answer->split.each);
    return fill < 1 ? (unsigned)fmax(1, fmin(round(hashes), MAX_HASHES)) : 0;
}

/* The k of an array of that size: the first that is known, of the system's only one, the user's,
 * the one that the load shows, and the plan's. */
static unsigned find_hashes(struct answer *answer, uint64_t bits_each)
{
    const struct question *question = &answer->question;
    const unsigned known =
        question->system->fixed_hashes ? question->system->fixed_hashes : question->hashes;
    const unsigned inferred = inferred_hashes(answer, bits_each);
    const unsigned planned = answer->has_setting ? answer->planned.filter.hashes : 0;
    if (known) {
        answer->hashes_source = HASHES_PLANNED;
        return known;
    }
    if (inferred && inferred != planned) {
        answer->hashes_source = HASHES_INFERRED;
        return inferred;
    }
    if (planned)
        return planned;
    answer->hashes_source = question->inserted ? HASHES_ASSUMED : HASHES_UNKNOWN;
    return question->inserted ? classic_auto_hashes((double)answer->split.each, (double)bits_each)
                              : 1;
}

/* Makes the filter one array of that size, and keeps the plan's setting if that builds it. */
static void fix_array(struct answer *answer, uint64_t bits_each)
{
    const struct system *system = answer->question.system;
    const struct built_filter *built = &answer->now.filter;
    const unsigned hashes = find_hashes(answer, bits_each);
    answer->is_fixed = true;
    if (answer->has_setting && !built->refusal && answer->now.total_bits == bits_each &&
        answer->now.sub_filters == 1 && built->hashes == hashes)
        return;

    struct setting setting = answer->planned.setting;
    setting.bits = bits_each;
    setting.hashes = hashes;
    const struct built_filter array = built_as_described(&setting);
    answer->has_setting = system->takes == TAKES_SIZE && answer->hashes_source != HASHES_UNKNOWN;
    answer->planned =
        outcome_holding(&setting, &array, answer->planned_items ? answer->planned_split.each : 0);
    answer->now = outcome_holding(&setting, &array, answer->split.each);
}

static bool has_about_the_size(const struct answer *answer, uint64_t bits)
{
    const struct outcome *now = &answer->now;
    const double bytes = (double)bits / 8;
    const double headers = HEADER_BYTES * now->sub_filters * (double)answer->split.filters;
    const double spare =
        bytes - (double)split_bytes(&answer->split, &now->setting, now->total_bytes);
    const double padding = (now->setting.system->padding_bytes + 1) * (double)answer->split.filters;
    return !now->filter.refusal &&
           fabs(spare) <= SIZE_TOLERANCE * bytes + (spare > 0 ? headers : padding);
}

/* A filter that is no one array has no rate by its size alone, so it needs a setting. */
static void find_setting_of_size(struct answer *answer, uint64_t bits_each)
{
    struct requirement required = requirement_for(&answer->question, answer_items_held(answer));
    required.room_bytes = divide_up(bits_each, 8) * required.split.filters;
    answer->now = fit_room(&required);
    if (!answer->now.filter.refusal && fit_bytes(&required, &answer->now) > required.room_bytes)
        answer->now = outcome_refused(&required.setting, "no filter of that size holds so many");
    answer->planned = answer->now;
    answer->planned_items = 0;
    answer->hashes_source = HASHES_ASSUMED;
}

/* With n but no p, a filter that has grown was made with the rate that makes it so large. */
static void find_rate_of_chain(struct answer *answer, uint64_t bits_each)
{
    struct requirement required = requirement_for(&answer->question, answer->planned_items);
    for (int i = 0; i < CHAIN_FITTINGS && answer->now.sub_filters > 1; i++) {
        const double first_share =
            (double)answer->planned.total_bytes / (double)answer->now.total_bytes;
        required.room_bytes =
            (uint64_t)(first_share * (double)bits_each / 8) * required.split.filters;
        const uint64_t bytes_before = answer->planned.total_bytes;
        answer->planned = fit_room(&required);
        answer->now = answer_under_load(answer, answer->split.each);
        if (answer->planned.total_bytes == bytes_before)
            return;
    }
}

/* Sub-filters that do not add up to m contradict it.  Then the worse of the two readings stands. */
static void take_as_one_array(struct answer *answer, uint64_t bits_each)
{
    const struct answer grown = *answer;
    fix_array(answer, bits_each);
    if (grown.now.sub_filters > 1 && grown.now.modelled.rate > answer->now.modelled.rate)
        *answer = grown;
}

static void take_given_size(struct answer *answer)
{
    const struct question *question = &answer->question;
    const struct outcome *now = &answer->now;
    const uint64_t bits_each = size_of_each(&answer->split, question);
    if (question->target == 0 && answer->has_setting)
        find_rate_of_chain(answer, bits_each);
    const bool could_be_planned =
        answer->has_setting && has_about_the_size(answer, question->size.bits);
    if (question->items && question->target > 0 && answer->planned.filter.refusal)
        return;
    if (question->system->has_no_fill) {
        if (!could_be_planned)
            find_setting_of_size(answer, bits_each);
    } else if (could_be_planned && answer->split.last != answer->split.each) {
        return; /* m is not all of one size, and the plan says how it is shared */
    } else if (!could_be_planned || (now->sub_filters == 1 && !now->rejects)) {
        const bool same_bytes = could_be_planned && 8 * now->total_bytes == bits_each;
        take_as_one_array(answer, same_bytes ? now->total_bits : bits_each);
    }
}

static void apply_fill(struct answer *answer)
{
    const struct question *question = &answer->question;
    const struct built_filter filter = answer->now.filter;
    answer->fill = observed_fill(answer, filter.bits);
    if (!(answer->fill < 1)) {
        answer->trouble = TROUBLE_NO_CLEAR_BIT;
        return;
    }
    const double each = classic_items_from_fill(answer->fill, (double)filter.bits, filter.hashes);
    const double items = split_items_at(question, &answer->split, each);
    answer->items_estimated = !question->inserted;
    answer->items = question->inserted ? question->inserted : (wide_count)round(items);

    /* The fill gives the rate outright, unless the system's way of placing bits adds to it. */
    answer->now = answer_under_load(answer, (uint64_t)fmin(round(each), (double)MAX_BITS));
    if (!question->inserted)
        answer->split.each = answer->split.last = answer->now.items;
    const double outright = classic_rate_from_fill(answer->fill, filter.hashes);
    if (!question_names_a_system(question) || answer->now.modelled.rate < outright)
        answer->now.modelled = (struct modelled_rate){ outright, outright, false };
}

static void sum_up_plan(struct answer *answer)
{
    const struct split *split = &answer->planned_split;
    answer->planned_bytes =
        split_bytes(split, &answer->planned.setting, answer->planned.total_bytes);
    answer->planned_rate = split_stated_rate(split, split_mean_rate(split, &answer->planned).rate);
}

void load_filter(struct answer *answer)
{
    const struct question *question = &answer->question;
    const struct outcome *now = &answer->now;
    const bool has_fill = question_has_fill(question);
    answer->items = question->inserted ? question->inserted : answer->planned_items;
    answer->now = answer->planned;
    answer->fill = -1;
    answer->split =
        question->inserted ? answer_split_at(answer, question->inserted) : answer->planned_split;
    if (answer->trouble == TROUBLE_QUESTION)
        return;
    /* A fill was read off the filter as it is, so the load has not changed that filter. */
    if (question->inserted && !has_fill && answer->has_setting)
        answer->now = answer_under_load(answer, answer->split.each);

    sum_up_plan(answer);
    if (answer->memory_role == MEMORY_IS_A_FACT)
        take_given_size(answer);
    else if (has_fill && now->filter.bits > 0 && question->inserted && !question->hashes)
        fix_array(answer, now->filter.bits);
    answer->is_fixed |= has_fill;
    /* Of filters that are only described, each is taken to be like a full one. */
    if (answer->is_fixed) {
        answer->split.last = answer->split.each;
        answer->planned_split.last = answer->planned_split.each;
    }
    if (answer->memory_role == MEMORY_IS_A_FACT)
        sum_up_plan(answer);

    if (now->filter.bits == 0)
        return;
    if (has_fill)
        apply_fill(answer);
    else if (!question->system->has_no_fill && now->sub_filters == 1 && !now->rejects)
        answer->fill =
            classic_fill((double)answer->split.each, (double)now->filter.bits, now->filter.hashes);
}

struct split answer_split_at(const struct answer *answer, uint64_t items)
{
    /* Files stay as many, and otherwise a group stays as large. */
    const struct question *question = &answer->question;
    struct split split =
        split_of(question, items, question->files ? 0 : answer->planned_split.group_rows);
    if (answer->is_fixed)
        split.last = split.each;
    return split;
}

struct outcome answer_under_load(const struct answer *answer, uint64_t items_each)
{
    if (answer->planned.filter.refusal)
        return answer->planned;
    return answer->is_fixed ? outcome_holding(&answer->now.setting, &answer->now.filter, items_each)
                            : outcome_at(&answer->planned.setting, items_each);
}

bool answer_departs_from_plan(const struct answer *answer)
{
    const struct question *question = &answer->question;
    if (answer->memory_role != MEMORY_IS_A_FACT || !question->items || question->target == 0 ||
        question->system->takes == TAKES_SIZE || question->system->under_load == FOLLOWS_THE_KEYS ||
        !answer_has_size(answer))
        return false;
    struct question unsized = question_without_memory(*question);
    const struct answer planned = answer_to(&unsized);
    return !has_about_the_size(&planned, question->size.bits);
}
