#include "wording/reason.h"

struct text rate_text(double rate, bool estimated)
{
    return estimated ? format_estimate(rate) : format_rate(rate);
}

struct text answer_rate_text(const struct answer *answer)
{
    return rate_text(answer->rate, answer->rate_estimated);
}

static struct sentence why_it_misses(const struct answer *answer)
{
    const struct question *question = &answer->question;
    const struct text target = format_rate(question->target);
    const struct text rate = answer_rate_text(answer);
    if (verdict_of(answer->now.modelled.rate, question->target) != VERDICT_MISSED)
        return sentence_of("Misses the %s target: a hash of %u bits takes the rate to %s.",
                           target.s, question->hash_bits, rate.s);
    if (answer->loaded)
        return sentence_of("Misses the %s target: at this load the rate is %s.", target.s, rate.s);
    if (question_sets_size(question))
        return sentence_of("Misses the %s target: the real rate is %s.", target.s, rate.s);
    return sentence_of("No setting of %s meets %s%s: the plain call gives %s.",
                       question->system->id, target.s,
                       answer->solved == SOLVED_ITEMS ? " in that memory" : " here", rate.s);
}

static struct sentence why_it_is_too_large(const struct answer *answer)
{
    const struct text size = format_size((double)answer->bytes);
    const struct text budget = format_size_brief((double)answer->budget_bytes);
    const struct text excess = answer->bytes > answer->budget_bytes
                                   ? format_size((double)(answer->bytes - answer->budget_bytes))
                                   : text_of("rounding");
    if (answer->question.target == 0 && !answer->loaded)
        return sentence_of("Nothing fits in %s: the loosest setting takes %s.", budget.s, size.s);
    return sentence_of("It takes %s, which is %s over the budget of %s.", size.s, excess.s,
                       budget.s);
}

struct sentence answer_reason(const struct answer *answer)
{
    const struct built_filter *filter = &answer->now.filter;
    const char *id = answer->question.system->id;
    switch (answer->trouble) {
    case TROUBLE_REFUSED:
        return sentence_of("Refused by %s: %s.", id, filter->refusal);
    case TROUBLE_REJECTS:
        return sentence_of("It is full: %s turns away the items past its capacity.", id);
    case TROUBLE_RATE:
        return why_it_misses(answer);
    case TROUBLE_SIZE:
        return why_it_is_too_large(answer);
    case TROUBLE_UNSTEADY:
        return sentence_of("So near a doubling, %s may or may not halve the filter.", id);
    case TROUBLE_NO_CLEAR_BIT:
        return sentence_of(
            "The bits set must be fewer than the filter's %s: a full filter hides its load.",
            format_count((wide_count)filter->bits * question_files(&answer->question)).s);
    default:
        if (answer->hashes_source == HASHES_UNKNOWN)
            return sentence_of(
                "The rate depends on k, which nothing here fixes. Give k, or the items inserted.");
        return sentence_of("%s", filter->fallback ? filter->fallback : "");
    }
}

struct sentence way_out_summary(const struct way_out *way)
{
    const struct text items = format_count(way->items);
    const struct text changes[CHANGE_COUNT] = {
        [CHANGE_RESIZE] = text_of("Rebuilt for %.30s items", items.s),
        [CHANGE_SYSTEM] = text_of("With %s", way->setting.system->id),
        [CHANGE_MEMORY] = text_of("With more memory"),
        [CHANGE_FILES] = text_of("As %.30s filters", format_count(way->files).s),
        [CHANGE_RATE] = text_of("At a looser rate"),
        [CHANGE_ITEMS] = text_of("With only %.30s item%s", items.s, plural(way->items)),
    };
    return sentence_of("%s: %s in %s", changes[way->change].s,
                       rate_text(way->rate, way->estimated).s, format_size((double)way->bytes).s);
}
