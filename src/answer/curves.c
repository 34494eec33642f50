#include "answer/curves.h"

#include "answer/comparison.h"
#include "answer/load.h"
#include "answer/plan.h"
#include "maths/classic.h"
#include "maths/round_numbers.h"

#include <math.h>

static const struct sample gap = { NAN, false };

struct tracer tracer_of(const struct answer *answer)
{
    const struct split *split = answer->planned_items ? &answer->planned_split : &answer->split;
    return (struct tracer){ answer, split, (double)max_count(1, split->each),
                            .files = split_in_full_filters(split) };
}

bool answer_follows_formulas(const struct answer *answer)
{
    /* The formulas are too low by about k^2 / 4m. */
    const struct built_filter *filter = &answer->now.filter;
    return !question_names_a_system(&answer->question) && !answer->question.hash_bits &&
           (filter->refusal || UINT64_C(10) * filter->hashes * filter->hashes <= filter->bits);
}

double decades_of(double rate)
{
    return -log10(fmax(rate, RATE_FLOOR));
}

/* To three digits, as a user might type it. */
static double target_at(double decades)
{
    return fmin(round_up_to_digits(fmax(pow(10, -decades), MIN_TARGET), 3), 0.999);
}

static unsigned given_hashes(const struct tracer *tracer)
{
    const struct question *question = &tracer->answer->question;
    return question->system->takes_hashes ? question->hashes : 0;
}

static double bits_per_item(const struct tracer *tracer, double decades)
{
    const unsigned hashes = tracer->answer->solved == SOLVED_RATE ? 0 : given_hashes(tracer);
    const double rate = split_filter_rate(tracer->split, fmax(pow(10, -decades), RATE_FLOOR));
    return hashes ? classic_bits_per_item_at(rate, hashes) : classic_bits_per_item(rate);
}

static double textbook_bytes(const struct tracer *tracer, double decades)
{
    return tracer->files * tracer->items * bits_per_item(tracer, decades) / 8;
}

static struct sample system_bytes(const struct tracer *tracer, double decades)
{
    const struct answer sized = answer_at_target(tracer->answer, target_at(decades));
    return answer_has_size(&sized)
               ? (struct sample){ answer_planned_bits(&sized) / 8, sized.trouble != TROUBLE_NONE }
               : gap;
}

static double textbook_items(const struct tracer *tracer, double decades)
{
    const struct answer *answer = tracer->answer;
    const bool is_cut = answer->memory_role == MEMORY_IS_A_LIMIT && answer->question.budget.bits;
    const double bits =
        is_cut ? 8 * (double)answer->budget_bytes : (double)answer->question.size.bits;
    return split_items_at(&answer->question, tracer->split,
                          bits / tracer->files / bits_per_item(tracer, decades));
}

static struct sample system_items(const struct tracer *tracer, double decades)
{
    struct question question = tracer->answer->question;
    question.target = target_at(decades);
    const uint64_t most = plan_most_items(&question, tracer->resolution);
    return most > 0 ? (struct sample){ (double)most, false } : gap;
}

static double stated_decades(const struct tracer *tracer, double filter_rate)
{
    return decades_of(split_stated_rate(tracer->split, filter_rate));
}

static double textbook_load(const struct tracer *tracer, double items)
{
    const struct outcome *planned = &tracer->answer->planned;
    const double bits = outcome_size_in_bits(planned);
    const unsigned hashes = planned->setting.system->has_no_fill
                                ? classic_auto_hashes(tracer->items, bits)
                                : planned->filter.hashes;
    const struct question *question = &tracer->answer->question;
    const double each = items / (double)split_step(question);
    const double collisions = classic_collision_rate(each, question->hash_bits);
    /* A table's groups are no fixed arrays. */
    return tracer->split->kind == SPLIT_TABLE
               ? NAN
               : stated_decades(tracer,
                                either_chance(classic_rate(each, bits, hashes), collisions));
}

static struct split split_at(const struct answer *answer, double items)
{
    return answer_split_at(answer, (uint64_t)fmax(1, fmin(round(items), (double)MAX_BITS)));
}

static struct sample system_load(const struct tracer *tracer, double items)
{
    const struct answer *answer = tracer->answer;
    if (items > (double)split_most_items(&answer->question) && tracer->split->kind == SPLIT_TABLE)
        return gap;
    const struct split split = split_at(answer, items);
    const struct outcome outcome = answer_under_load(answer, min_count(split.each, MAX_ITEMS));
    /* A filter that is folded to fit fewer items is another filter at each halving. */
    const bool is_folded = outcome.total_bytes < answer->planned.total_bytes &&
                           outcome.total_bytes != answer->now.total_bytes &&
                           answer->question.system->under_load == OVERFILLS_OR_SHRINKS;
    return outcome.filter.refusal || is_folded
               ? gap
               : (struct sample){ decades_of(rate_of_all(&answer->question, &split, &outcome)),
                                  outcome.rejects };
}

static double textbook_growth(const struct tracer *tracer, double items)
{
    (void)items;
    return question_names_a_system(&tracer->answer->question) ? NAN : (double)tracer->answer->bytes;
}

static struct sample system_growth(const struct tracer *tracer, double items)
{
    const struct split split = split_at(tracer->answer, items);
    const struct outcome grown =
        answer_under_load(tracer->answer, min_count(split.each, MAX_ITEMS));
    const double bytes = (double)split_bytes(&split, &grown.setting, grown.total_bytes);
    return grown.filter.refusal ? gap : (struct sample){ bytes, grown.rejects };
}

static double textbook_memory(const struct tracer *tracer, double bytes)
{
    const double bits = 8 * bytes / tracer->files;
    const unsigned hashes = given_hashes(tracer);
    return stated_decades(tracer,
                          classic_rate(tracer->items, bits,
                                       hashes ? hashes : classic_auto_hashes(tracer->items, bits)));
}

static struct sample system_memory(const struct tracer *tracer, double bytes)
{
    struct question question = question_of_items(tracer->answer);
    question.target = 0;
    question.size.bits = 8 * (uint64_t)fmax(1, fmin(bytes, (double)MAX_BITS / 8));
    const struct answer best = answer_to(&question);
    return best.trouble ? gap : (struct sample){ decades_of(best.rate), false };
}

/* This one is drawn at the present load. */
static double textbook_hashes(const struct tracer *tracer, double hashes)
{
    const struct answer *answer = tracer->answer;
    return stated_decades(
        tracer, classic_rate((double)answer->split.each, (double)answer->now.filter.bits, hashes));
}

static struct sample system_hashes(const struct tracer *tracer, double hashes)
{
    return (struct sample){
        decades_of(answer_rate_with_hashes(tracer->answer, (unsigned)hashes).rate), false
    };
}

const struct curve_kind bytes_by_target = { textbook_bytes, system_bytes, "misses the target" };
const struct curve_kind items_by_target = { textbook_items, system_items, NULL };
const struct curve_kind rate_by_load = { textbook_load, system_load, "refuses items" };
const struct curve_kind bytes_by_load = { textbook_growth, system_growth, "refuses items" };
const struct curve_kind rate_by_bytes = { textbook_memory, system_memory, NULL };
const struct curve_kind rate_by_hashes = { textbook_hashes, system_hashes, NULL };
