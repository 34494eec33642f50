#include "answer/diagnosis.h"

#include "answer/cost.h"
#include "answer/plan.h"
#include "maths/classic.h"
#include "maths/round_numbers.h"
#include "maths/search.h"

#include <math.h>

#define TOLERANCE 1.25 /* times a rate */
#define DEVIATIONS 3   /* that a count may be off by chance */
#define LOAD_DIGITS 5
#define LOAD_GUESSES 3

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

/* The filter that was observed: its plan, made once for all the loads that are tried. */
struct subject {
    const struct question *question;
    struct answer plan;
};

static struct answer answer_at_load(const struct subject *subject, uint64_t items)
{
    struct answer plan = subject->plan;
    plan.question.inserted = items;
    /* With no planned items, a filter is taken to have been made for its load. */
    const bool stands = items == 1 || (plan.planned_items && !split_conflict(&plan.question));
    return stands ? answer_from_plan(plan) : answer_to(&plan.question);
}

static uint64_t load_at(uint64_t position)
{
    return (uint64_t)round(round_number_at((int64_t)position, LOAD_DIGITS));
}

static bool is_enough_load(uint64_t position, const void *context)
{
    const struct subject *subject = context;
    const struct answer answer = answer_at_load(subject, load_at(position));
    return !answer_has_rate(&answer) || answer.now.rejects ||
           answer.rate >= subject->question->observed.rate;
}

/* The load of an array with that rate, in positions set for each of its bits. */
static double throws_at(double rate, unsigned hashes)
{
    return -log1p(-pow(rate, 1 / fmax(1, hashes)));
}

/* First by the size alone.  Each guess is then corrected by its own answer, which spares the
 * search most of its steps. */
static uint64_t guess_load(const struct subject *subject, const struct answer *expected)
{
    const double rate = subject->question->observed.rate;
    const double most = (double)split_most_items(subject->question);
    const unsigned hashes = expected->hashes_source == HASHES_ASSUMED
                                ? classic_hashes_for_rate(rate)
                                : expected->now.filter.hashes;
    double guess = 8 * (double)expected->bytes * throws_at(rate, hashes) / fmax(1, hashes);
    for (int i = 0; i < LOAD_GUESSES; i++) {
        const struct answer tried = answer_at_load(subject, (uint64_t)fmax(1, fmin(guess, most)));
        const unsigned used = tried.now.filter.hashes;
        if (tried.rate > 0 && tried.rate < 1)
            guess = (double)tried.items * throws_at(rate, used) / throws_at(tried.rate, used);
    }
    return (uint64_t)fmax(1, fmin(guess, most));
}

static uint64_t load_that_explains(const struct subject *subject, const struct answer *expected)
{
    const struct question *question = subject->question;
    /* A system that sizes a filter by its keys gives much the same rate at every load. */
    const enum under_load under_load = question->system->under_load;
    const bool adapts =
        under_load == FOLLOWS_THE_KEYS ||
        (under_load == OVERFILLS_OR_SHRINKS && question->observed.rate < expected->rate);
    if ((adapts && expected->memory_role != MEMORY_IS_A_FACT) || question->observed.rate == 0)
        return 0;
    const double guess = (double)guess_load(subject, expected);
    const uint64_t last =
        (uint64_t)round_index_below((double)split_most_items(question), LOAD_DIGITS);
    const uint64_t position = search_least(is_enough_load, subject, 0,
                                           (uint64_t)round_index_below(guess, LOAD_DIGITS), last);
    const uint64_t items = load_at(min_count(position, last));
    const struct answer found = answer_at_load(subject, items);
    const struct observation exactly = { .rate = question->observed.rate };
    return answer_has_rate(&found) && !found.now.rejects && matches(&exactly, found.rate) ? items
                                                                                          : 0;
}

static unsigned hash_that_explains(const struct observation *observed,
                                   const struct answer *expected)
{
    static const unsigned usual_widths[] = { 32, 31, 16, 24, 48, 64 };
    for (size_t i = 0; i < COUNT_OF(usual_widths); i++) {
        const double collisions = split_collision_rate(&expected->split, usual_widths[i]);
        if (matches(observed, either_chance(expected->rate, collisions)))
            return usual_widths[i];
    }
    return 0;
}

/* At the load that was given, or else as planned.  With no plan, it was made to be half full. */
static struct answer expected_answer(const struct subject *subject, bool has_other_load)
{
    const struct question *question = subject->question;
    struct question unobserved = *question;
    unobserved.observed.given = false;
    if (has_other_load)
        return answer_to(&unobserved);
    if (subject->plan.planned_items)
        return answer_at_load(subject, subject->plan.planned_items);
    const struct answer bare = answer_at_load(subject, 1);
    const double each =
        question->hashes ? (double)bare.now.filter.bits * LN2 / question->hashes : 1;
    return answer_at_load(
        subject, (uint64_t)fmax(1, fmin(split_items_at(question, &bare.split, each), MAX_ITEMS)));
}

static struct diagnosis diagnose(const struct subject *subject, const struct answer *expected,
                                 bool has_other_load)
{
    const struct observation *observed = &subject->question->observed;
    const double rate = expected->rate;
    const bool is_known = has_other_load || expected->hashes_source != HASHES_ASSUMED;
    const double excess = observed->rate - rate;
    struct diagnosis found = { *observed, AS_EXPECTED, .expected_rate = is_known ? rate : 0,
                               .items = load_that_explains(subject, expected) };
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
    struct question unloaded = question_without_load(*question);
    unloaded.inserted = 1;
    const struct subject subject = { question, plan_for(&unloaded) };
    struct answer answer = expected_answer(&subject, has_other_load);
    const struct diagnosis found = answer_has_rate(&answer)
                                       ? diagnose(&subject, &answer, has_other_load)
                                       : (struct diagnosis){ *observed, .cause = UNEXPLAINED };
    if (found.implies_load) {
        answer = answer_at_load(&subject, found.items);
        answer.items_estimated = true;
    } else if (found.cause != AS_EXPECTED && !found.is_a_lookups && !answer.trouble &&
               verdict_of(observed->rate, question->target) == VERDICT_MISSED) {
        answer.trouble = TROUBLE_OBSERVED;
        answer.verdict = VERDICT_MISSED;
    }
    answer.diagnosis = found;
    answer.diagnosis.assumes_load = !has_other_load && !found.implies_load;
    return answer;
}
