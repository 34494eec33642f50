#include "wording/reason.h"

#include "answer/cost.h"
#include "answer/plan.h"
#include "maths/round_numbers.h"
#include "systems/outcome.h"

#include <math.h>

#define HASH_HEADROOM 10 /* times as many hash values as would just meet the target */

struct text rate_text(double rate, bool estimated)
{
    return estimated ? format_estimate(rate) : format_rate(rate);
}

struct text answer_rate_text(const struct answer *answer)
{
    return rate_text(answer->rate, answer->rate_estimated);
}

struct sentence diagnosis_text(const struct answer *answer)
{
    const struct diagnosis *found = &answer->diagnosis;
    const struct text expected =
        found->expected_rate > 0 ? format_share(found->expected_rate, 3) : text_of("rate");
    const struct text items = format_count_words((double)found->items);
    struct sentence text = sentence_of("The observed %s", format_share(found->observed.rate, 3).s);
    if (found->is_a_lookups)
        sentence_add(&text, " matches a whole lookup, which asks %s filters. For one filter, it",
                     format_count(cost_of(answer).filters).s);
    if (found->cause == AS_EXPECTED && found->expected_rate == 0)
        sentence_add(&text, " cannot be judged without k, or n and p.");
    else if (found->cause == AS_EXPECTED)
        sentence_add(&text, " is %s the expected %s.",
                     found->observed.rate <= found->expected_rate ? "no more than"
                     : found->observed.trials                     ? "within chance of"
                                                                  : "near",
                     expected.s);
    else if (found->cause == OVERFULL)
        sentence_add(&text, " means that it holds about %s item%s", items.s, plural(found->items));
    else if (found->cause == NARROW_HASH)
        sentence_add(&text,
                     " is what a %u-bit hash gives, where %s is expected. More memory is no cure: "
                     "use a wider hash.",
                     found->hash_bits, expected.s);
    else if (found->is_a_lookups)
        sentence_add(&text, " would be far over the expected %s.", expected.s);
    else if (found->items)
        sentence_add(&text,
                     " is over the expected %s. It would take about %s items: check the load, and "
                     "that the keys asked were absent.",
                     expected.s, items.s);
    else
        sentence_add(&text,
                     " is over the expected %s, and no load explains it. Check the setting in "
                     "force, and that the keys asked were absent.",
                     expected.s);
    if (found->cause == OVERFULL && answer->planned_items)
        sentence_add(&text, ", %s times its plan",
                     format_real((double)found->items / (double)answer->planned_items, 2).s);
    if (found->cause == OVERFULL && found->hash_bits)
        sentence_add(&text, "; or else that its hash has only %u bits", found->hash_bits);
    sentence_add(&text, "%s", found->cause == OVERFULL ? "." : "");
    return text;
}

static struct sentence why_it_misses(const struct answer *answer)
{
    const struct question *question = &answer->question;
    const struct text target = format_rate(question->target);
    const struct text rate = answer_rate_text(answer);
    if (answer_needs_wider_hash(answer)) {
        const double values = HASH_HEADROOM * (double)answer->split.each /
                              split_filter_rate(&answer->split, question->target);
        return sentence_of("Misses the %s target: with a hash of %u bits, no memory gets below %s. "
                           "Use a wider hash, of %.0f bits or more.",
                           target.s, question->hash_bits, format_share(answer->collision_rate, 3).s,
                           ceil(log2(values)));
    }
    if (answer->diagnosis.observed.given)
        return sentence_of("Misses the %.20s target. %.360s", target.s, diagnosis_text(answer).s);
    if (answer->loaded)
        return sentence_of("Misses the %s target: at this load the rate is %s.", target.s, rate.s);
    if (answer->memory_role == MEMORY_IS_A_SETTING && answer_leaves_memory_unused(answer))
        return sentence_of("Misses the %s target: %s builds no filter over %s, which gives %s.",
                           target.s, question->system->id,
                           format_size((double)answer->now.total_bytes).s, rate.s);
    if (answer->memory_role == MEMORY_IS_A_SETTING)
        return sentence_of("Misses the %s target: at that size the rate is %s.", target.s, rate.s);
    if (answer->solved == SOLVED_ITEMS)
        return sentence_of("No setting of %s meets %s in that memory.", question->system->id,
                           target.s);
    return sentence_of("No setting of %s meets %s for %s item%s%s: the default call gives %s.",
                       question->system->id, target.s, format_count(answer->split.each).s,
                       plural(answer->split.each),
                       question->hash_bits              ? ", with so narrow a hash"
                       : answer->now.modelled.estimated ? ", as its hashing sets a floor"
                                                        : "",
                       rate.s);
}

static struct sentence why_it_is_too_large(const struct answer *answer)
{
    const struct text size = format_size((double)answer->bytes);
    const struct text budget = format_size_brief((double)answer->budget_bytes);
    const struct text excess = answer->bytes > answer->budget_bytes
                                   ? format_size((double)(answer->bytes - answer->budget_bytes))
                                   : text_of("rounding");
    const bool was_sought = answer->memory_role == MEMORY_IS_A_LIMIT
                                ? answer->question.target == 0
                                : !memory_is_given(answer->question.budget);
    if (was_sought && !answer->loaded)
        return sentence_of("Nothing fits in %s: the loosest setting takes %s.", budget.s, size.s);
    return sentence_of("It takes %s, which is %s over the budget of %s.", size.s, excess.s,
                       budget.s);
}

struct sentence answer_reason(const struct answer *answer)
{
    const struct built_filter *filter = &answer->now.filter;
    const char *id = answer->question.system->id;
    switch (answer->trouble) {
    case TROUBLE_QUESTION:
        return sentence_of("Refused for %s: %s.", id, filter->refusal);
    case TROUBLE_REFUSED:
        return sentence_of("Refused by %s: %s.", id, filter->refusal);
    case TROUBLE_FLOOR:
        return sentence_of("Refused: %s is below the floor of %s, which is %s at best.",
                           format_rate(answer->question.target).s, id,
                           format_estimate(plan_floor(&answer->question)).s);
    case TROUBLE_REJECTS:
        return sentence_of("It is full: %s turns away the items past its capacity.", id);
    case TROUBLE_RATE:
    case TROUBLE_OBSERVED:
        return why_it_misses(answer);
    case TROUBLE_SIZE:
        return why_it_is_too_large(answer);
    case TROUBLE_UNSTEADY:
        return sentence_of("So near a doubling, %s may or may not halve the filter.", id);
    case TROUBLE_NO_CLEAR_BIT:
        return sentence_of("All its bits are set: a full filter hides its load.");
    default:
        if (answer->hashes_source == HASHES_UNKNOWN)
            return sentence_of(
                "The rate depends on k, which nothing here fixes. Give k, or the items inserted.");
        return sentence_of("%s", filter->fallback ? filter->fallback : "");
    }
}

static double size_rounded_up(double bytes)
{
    const double unit = pow(1024, floor(log2(fmax(bytes, 1)) / 10));
    return bytes < 1024 ? bytes : unit * round_up_to_digits(bytes / unit, 3);
}

struct sentence alternative_summary(const struct alternative *alternative,
                                    const struct answer *answer)
{
    const struct system *system = alternative->setting.system;
    const struct text items = format_count(alternative->items);
    const struct text files = format_count(alternative->files);
    const bool is_larger =
        alternative->bytes > (answer->budget_bytes ? answer->budget_bytes : answer->bytes);
    const struct text changes[CHANGE_COUNT] = {
        [CHANGE_RESIZE] = text_of("Rebuilt for %.30s item%s", items.s, plural(alternative->items)),
        [CHANGE_LIMIT] = text_of("With the server's limit raised"),
        [CHANGE_SYSTEM] = text_of("With %s", system->id),
        [CHANGE_MEMORY] = text_of(is_larger ? "With more memory" : "With less memory"),
        [CHANGE_FILES] =
            answer->question.generations ? text_of("As %.30s generations", files.s)
            : system->container
                ? text_of("As %.30s %ss", files.s, system->container)
                : text_of("As %.22s filters (split keys by hash, so a lookup asks one)", files.s),
        [CHANGE_RATE] = text_of("At a looser rate"),
        [CHANGE_ITEMS] = text_of("With only %.30s item%s", items.s, plural(alternative->items)),
    };
    struct sentence summary = sentence_of("%s", changes[alternative->change].s);
    if (answer->loaded && alternative->change != CHANGE_RESIZE &&
        alternative->setting.capacity != answer->now.setting.capacity)
        sentence_add(&summary, ", rebuilt");
    if (alternative->change != CHANGE_SYSTEM && system != answer->question.system)
        sentence_add(&summary, " of %s", system->id);
    const uint64_t group = system->grouping ? setting_unusual_group(&alternative->setting) : 0;
    if (group && group > system->group_size(alternative->setting.entry_bytes).usual)
        sentence_add(&summary, " (%s rows to a filter, more than is usual)",
                     format_count_short((double)group).s);
    /* What is to be typed back is rounded up, so that it is met. */
    const bool rounds_rate = alternative->change == CHANGE_RATE && alternative->estimated;
    const double bytes = (double)alternative->bytes;
    sentence_add(
        &summary, ": %s in %s",
        rate_text(rounds_rate ? round_up_to_digits(alternative->rate, 2) : alternative->rate,
                  alternative->estimated)
            .s,
        format_size(alternative->change == CHANGE_MEMORY ? size_rounded_up(bytes) : bytes).s);
    if (alternative->change != CHANGE_ITEMS && answer_holds_nothing(answer))
        sentence_add(&summary, ", for %s item%s", items.s, plural(alternative->items));
    return summary;
}
