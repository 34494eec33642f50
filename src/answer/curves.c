#include "answer/curves.h"

#include "answer/candidates.h"
#include "maths/classic.h"
#include "systems/outcome.h"

#include <math.h>

#define ITEMS_SLACK 0.002 /* well under a dot on any screen */

static const struct sample gap = { NAN, false };

struct tracer tracer_of(const struct answer *answer)
{
    const struct question *question = &answer->question;
    struct tracer tracer = { .answer = answer,
                             .files = (double)question_files(question),
                             .need = answer_need(question, answer_nominal_items(answer)),
                             .reach = HUGE_VAL,
                             .last_ratio = 1 };
    tracer.items = (double)tracer.need.setting.capacity;
    return tracer;
}

double decades_of(double rate)
{
    return -log10(fmax(rate, RATE_FLOOR));
}

/* To three digits, as a user might type it. */
static double target_at(double decades)
{
    return fmin(cut_to_digits(fmax(pow(10, -decades), MIN_TARGET), 3, true), 0.999);
}

/* The k that the user sizes by, if any: with the memory held, k is only a trial. */
static unsigned sizing_hashes(const struct tracer *tracer)
{
    return tracer->answer->solved == SOLVED_RATE ? 0 : tracer->need.setting.hashes;
}

static double bits_per_item(const struct tracer *tracer, double decades)
{
    const unsigned hashes = sizing_hashes(tracer);
    return hashes ? classic_bits_per_item_at(fmax(pow(10, -decades), RATE_FLOOR), hashes)
                  : decades * M_LN10 / (LN2 * LN2);
}

static double textbook_bytes(const struct tracer *tracer, double decades)
{
    return tracer->files * tracer->items * bits_per_item(tracer, decades) / 8;
}

static struct sample system_bytes(struct tracer *tracer, double decades)
{
    struct need need = tracer->need;
    need.target = target_at(decades);
    need.setting.hashes = sizing_hashes(tracer);
    need.setting.bits = 0;
    const struct outcome outcome =
        decades > tracer->reach ? fit_plain(&need, false) : fit_target(&need);
    const bool failing = !outcome_serves(&outcome, need.target);
    if (failing && decades > 1)
        tracer->reach = fmin(tracer->reach, decades);
    return outcome.filter.refusal
               ? gap
               : (struct sample){ tracer->files * (double)outcome.total_bytes, failing };
}

static double textbook_items(const struct tracer *tracer, double decades)
{
    return (double)tracer->answer->question.size.bits / bits_per_item(tracer, decades);
}

static struct sample system_items(struct tracer *tracer, double decades)
{
    if (decades > tracer->reach)
        return gap;
    struct need need = tracer->need;
    need.target = target_at(decades);
    const double textbook = textbook_items(tracer, decades) / tracer->files;
    const double most = (double)fit_about_most_items(
        &need, (uint64_t)fmax(1, fmin(textbook * tracer->last_ratio, MAX_ITEMS)), ITEMS_SLACK);
    if (most == 0 && decades > 1)
        tracer->reach = decades;
    tracer->last_ratio = most > 0 ? most / textbook : 1;
    return most > 0 ? (struct sample){ tracer->files * most, false } : gap;
}

static double with_collisions(const struct tracer *tracer, double rate, double items)
{
    const unsigned bits = tracer->answer->question.hash_bits;
    return decades_of(bits ? either_chance(rate, classic_collision_rate(items, bits)) : rate);
}

static double planned_bits(const struct tracer *tracer)
{
    const struct outcome *planned = &tracer->answer->planned;
    return planned->setting.system->kind == KIND_IDEAL ? (double)planned->total_bits
                                                       : 8 * (double)planned->total_bytes;
}

static double textbook_load(const struct tracer *tracer, double items)
{
    const struct outcome *planned = &tracer->answer->planned;
    const double bits = planned_bits(tracer);
    const unsigned hashes = planned->setting.system->has_no_fill
                                ? classic_auto_hashes(tracer->items, bits)
                                : planned->filter.hashes;
    return with_collisions(tracer, classic_rate(items / tracer->files, bits, hashes),
                           items / tracer->files);
}

static struct sample system_load(struct tracer *tracer, double items)
{
    const double each = fmax(1, fmin(round(items / tracer->files), MAX_ITEMS));
    const struct outcome outcome = answer_under_load(tracer->answer, (uint64_t)each);
    return outcome.filter.refusal
               ? gap
               : (struct sample){ with_collisions(tracer, outcome.modelled.rate, each),
                                  outcome.rejects };
}

static double textbook_memory(const struct tracer *tracer, double bytes)
{
    const double bits = 8 * bytes / tracer->files;
    const unsigned hashes = tracer->need.setting.hashes;
    return decades_of(classic_rate(tracer->items, bits,
                                   hashes ? hashes : classic_auto_hashes(tracer->items, bits)));
}

static struct sample system_memory(struct tracer *tracer, double bytes)
{
    struct need need = tracer->need;
    need.room_bytes = (uint64_t)fmin(bytes / tracer->files, (double)MAX_BITS / 8);
    need.setting.bits = 8 * need.room_bytes;
    const struct outcome outcome =
        need.setting.system->takes == TAKES_SIZE ? fit_given(&need) : fit_room(&need);
    return outcome.filter.refusal || outcome.total_bytes > need.room_bytes
               ? gap
               : (struct sample){ decades_of(outcome.modelled.rate), false };
}

/* This one is drawn at the present load. */
static double textbook_hashes(const struct tracer *tracer, double hashes)
{
    const struct answer *answer = tracer->answer;
    return decades_of(
        classic_rate((double)answer_items_each(answer), (double)answer->now.filter.bits, hashes));
}

static struct sample system_hashes(struct tracer *tracer, double hashes)
{
    const struct answer *answer = tracer->answer;
    struct built_filter filter = answer->now.filter;
    filter.hashes = (unsigned)hashes;
    return (struct sample){ decades_of(outcome_holding(&answer->now.setting, &filter,
                                                       answer_items_each(answer))
                                           .modelled.rate),
                            false };
}

const struct curve_kind bytes_by_target = { textbook_bytes, system_bytes };
const struct curve_kind items_by_target = { textbook_items, system_items };
const struct curve_kind rate_by_load = { textbook_load, system_load };
const struct curve_kind rate_by_bytes = { textbook_memory, system_memory };
const struct curve_kind rate_by_hashes = { textbook_hashes, system_hashes };
