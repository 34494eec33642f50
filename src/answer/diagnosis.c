#include "answer/diagnosis.h"

#include "answer/cost.h"
#include "maths/classic.h"
#include "maths/round_numbers.h"
#include "maths/search.h"

#include <math.h>

#define TOLERANCE 1.25 /* times a rate */
#define DEVIATIONS 3   /* that a count may be off by chance */
#define LOAD_DIGITS 5

/* How far a count can be from this rate by chance. */
static double noise_at(const struct observation *observed, double rate)
{
    const double trials = (double)observed->trials;
    return trials > 0 ? (DEVIATIONS * sqrt(rate * trials) + 1) / trials : 0;
}

static double most_seen_at(const struct observation *observed, double rate)
{
    return TOLERANCE * rate + noise_at(observed, rate);
}

static bool matches(const struct observation *observed, double rate)
{
    return observed->rate <= most_seen_at(observed, rate) &&
           rate <= most_seen_at(observed, observed->rate);
}

static struct answer answer_at_load(const struct question *question, uint64_t items)
{
    struct question loaded = question_without_load(*question);
    loaded.inserted = items;
    return answer_to(&loaded);
}

static uint64_t load_at(uint64_t position)
{
    return (uint64_t)round(round_number_at((int64_t)position, LOAD_DIGITS));
}

static bool is_enough_load(uint64_t position, const void *context)
{
    const struct question *question = context;
    const struct answer answer = answer_at_load(question, load_at(position));
    return !answer_has_rate(&answer) || answer.now.rejects ||
           answer.rate >= question->observed.rate;
}

static uint64_t load_that_explains(const struct question *question, const struct answer *expected)
{
    /* A system that sizes a filter by its keys gives much the same rate at every load. */
    const enum under_load under_load = question->system->under_load;
    const bool adapts =
        under_load == FOLLOWS_THE_KEYS ||
        (under_load == OVERFILLS_OR_SHRINKS && question->observed.rate < expected->rate);
    if ((adapts && expected->memory_role != MEMORY_IS_A_FACT) || question->observed.rate == 0)
        return 0;
    const double root = 1.0 / fmax(1, expected->now.filter.hashes);
    const double guess = (double)expected->items * log1p(-pow(question->observed.rate, root)) /
                         log1p(-pow(fmin(fmax(expected->rate, MIN_TARGET), 0.99), root));
    const uint64_t last =
        (uint64_t)round_index_below((double)split_most_items(question), LOAD_DIGITS);
    const uint64_t position = search_least(
        is_enough_load, question, 0,
        (uint64_t)round_index_below(fmax(1, fmin(guess, MAX_ITEMS)), LOAD_DIGITS), last);
    const uint64_t items = load_at(min_count(position, last));
    const struct answer found = answer_at_load(question, items);
    const struct observation exactly = { .rate = question->observed.rate };
    return answer_has_rate(&found) && !found.now.rejects && matches(&exactly, found.rate) ? items
                                                                                          : 0;
}

static unsigned hash_that_explains(const struct observation *observed,
                                   const struct answer *expected)
{
    static const unsigned usual_widths[] = { 32, 31, 16, 24, 48, 64 };
    const struct split *split = &expected->split;
    for (size_t i = 0; i < COUNT_OF(usual_widths); i++) {
        const double collisions = classic_collision_rate((double)split->each, usual_widths[i]);
        if (matches(observed, either_chance(expected->rate, split_stated_rate(split, collisions))))
            return usual_widths[i];
    }
    return 0;
}

/* At the load that was given, or else as planned.  With no plan, it was made to be half full. */
static struct answer expected_answer(const struct question *question, bool has_other_load)
{
    struct question unobserved = *question;
    unobserved.observed.given = false;
    if (has_other_load)
        return answer_to(&unobserved);
    if (question->items)
        return answer_at_load(question, question->items);
    const struct answer bare = answer_at_load(question, 1);
    if (bare.planned_items)
        return answer_at_load(question, bare.planned_items);
    const double each =
        question->hashes ? (double)bare.now.filter.bits * LN2 / question->hashes : 1;
    return answer_at_load(
        question, (uint64_t)fmax(1, fmin(split_items_at(question, &bare.split, each), MAX_ITEMS)));
}

static struct diagnosis diagnose(const struct question *question, const struct answer *expected,
                                 bool has_other_load)
{
    const struct observation *observed = &question->observed;
    const double rate = expected->rate;
    const bool is_known = has_other_load || expected->hashes_source != HASHES_ASSUMED;
    const double excess = observed->rate - rate;
    struct diagnosis found = { *observed, AS_EXPECTED, .expected_rate = is_known ? rate : 0,
                               .items = load_that_explains(question, expected) };
    if (!is_known || observed->rate <= most_seen_at(observed, rate)) {
        const bool may_be_chance =
            is_known && observed->trials && excess > -noise_at(observed, rate);
        found.implies_load = found.items && !has_other_load && !may_be_chance;
        return found;
    }
    const struct cost cost = cost_of(expected);
    found.implies_load = found.items && !has_other_load;
    found.is_a_lookups = cost.filters > 1 && matches(observed, cost.lookup_rate);
    found.hash_bits = found.is_a_lookups ? 0 : hash_that_explains(observed, expected);
    found.cause = found.implies_load ? OVERFULL : found.hash_bits ? NARROW_HASH : UNEXPLAINED;
    return found;
}

struct answer answer_to_observation(const struct question *question)
{
    const struct observation *observed = &question->observed;
    const bool has_other_load = question->inserted || question_has_fill(question);
    struct answer answer = expected_answer(question, has_other_load);
    const struct diagnosis found = answer_has_rate(&answer)
                                       ? diagnose(question, &answer, has_other_load)
                                       : (struct diagnosis){ *observed, .cause = UNEXPLAINED };
    if (found.implies_load) {
        answer = answer_at_load(question, found.items);
        answer.items_estimated = true;
    } else if (found.cause != AS_EXPECTED && !found.is_a_lookups && !answer.trouble &&
               verdict_of(observed->rate, question->target) == VERDICT_MISSED) {
        answer.trouble = TROUBLE_OBSERVED;
        answer.verdict = VERDICT_MISSED;
    }
    answer.diagnosis = found;
    return answer;
}
