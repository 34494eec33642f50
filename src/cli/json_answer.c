#include "cli/json_answer.h"

#include "answer/comparison.h"
#include "answer/cost.h"
#include "systems/outcome.h"
#include "wording/reason.h"

static void put_ways_out(json_object *list, const struct ways_out *ways)
{
    for (const struct way_out *way = ways->list; way < ways->list + ways->count; way++) {
        json_object *object = append_object(list);
        put_text(object, "change", change_names[way->change]);
        put_text(object, "system", way->setting.system->id);
        put_count(object, "items", way->items);
        put_count(object, "bytes", way->bytes);
        put_count(object, "files", way->files);
        put_real(object, "rate", way->rate);
        put_text(object, "setting", setting_line(&way->setting).s);
    }
}

static void put_defaults(json_object *list, const struct inputs *inputs)
{
    const struct question *question = &inputs->answer.question;
    const char *const names[] = {
        inputs->values[FIELD_ITEMS].assumed && question->items ? "items" : NULL,
        inputs->values[FIELD_RATE].assumed && question->target > 0 ? "target_rate" : NULL,
        inputs->answer.hashes_source == HASHES_ASSUMED ? "hashes" : NULL,
        question->system->usual_entry_bytes && !question->entry_bytes ? "entry_size" : NULL,
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (names[i])
            json_object_array_add(list, json_object_new_string(names[i]));
    }
}

static void put_readings(json_object *list, const struct answer *answer)
{
    for (unsigned hashes = 1; hashes <= LIKELY_HASHES; hashes++) {
        const struct fill_reading reading = fill_reading_at(answer, hashes);
        json_object *object = append_object(list);
        put_count(object, "hashes", hashes);
        put_count(object, "items", reading.items);
        put_real(object, "rate", reading.rate);
    }
}

static bool has_hashes(const struct built_filter *filter)
{
    return !filter->refusal && (filter->hashes || !filter->bits);
}

void put_answer(json_object *object, const struct inputs *inputs)
{
    static const char *const verdicts[] = { [VERDICT_NONE] = NULL,
                                            [VERDICT_MET] = "met",
                                            [VERDICT_NEAR] = "near",
                                            [VERDICT_MISSED] = "missed",
                                            [VERDICT_REFUSED] = "refused" };
    const struct answer *answer = &inputs->answer;
    const struct question *question = &answer->question;
    const bool sized = answer_has_size(answer);
    const bool rated = answer_has_rate(answer);
    const bool guessing = answer->hashes_source == HASHES_UNKNOWN;
    const struct cost cost = cost_of(answer);
    put_text(object, "system", question->system->id);
    put_flag(object, "measured", !question->system->unmeasured);
    put_text(object, "verdict", verdicts[answer->verdict]);
    put_text(object, "reason", answer_reason(answer).s);
    put_count_if(!guessing, object, "items", answer->items);
    put_count_if(sized, object, "bytes", answer->bytes);
    put_count(object, "files", question_files(question));
    put_count_if(sized, object, "bits", answer->now.filter.bits);
    put_count_if(has_hashes(&answer->now.filter) && !guessing, object, "hashes",
                 answer->now.filter.hashes);
    put_real_if(rated, object, "rate", answer->rate);
    put_flag(object, "estimated", answer->rate_estimated || answer->items_estimated);
    put_text(object, "setting",
             answer_has_line(answer) ? setting_line(&answer->now.setting).s : NULL);
    put_count_if(answer->budget_bytes > 0, object, "budget_bytes", answer->budget_bytes);
    put_real_if(rated, object, "wasted_reads_per_lookup", cost.wasted_reads_per_lookup);
    put_real_if(rated && question->lookups, object, "wasted_reads_per_second",
                cost.wasted_reads_per_second);
    put_defaults(put_list(object, "defaults"), inputs);
    put_ways_out(put_list(object, "ways_out"), &inputs->ways_out);
    if (guessing && !answer->trouble)
        put_readings(put_list(object, "rates_by_hashes"), answer);
}

void put_whatif(json_object *object, const struct answer *answer)
{
    const bool rated = answer_has_rate(answer);
    const struct cost cost = cost_of(answer);
    put_count_if(rated, object, "inserted", answer->items);
    put_flag(object, "estimated", answer->items_estimated);
    put_real_if(answer->fill >= 0, object, "fill", answer->fill);
    put_real_if(rated, object, "rate", answer->rate);
    put_real_if(rated, object, "collision_rate", answer->collision_rate);
    put_real_if(rated, object, "any_filter_rate", cost.any_filter_rate);
    put_real_if(rated, object, "per_filter_target", cost.per_filter_target);
    put_count_if(answer_has_size(answer), object, "total_bytes", cost.total_bytes);
    put_real_if(rated, object, "wrong_share_of_lookups", cost.wrong_share_of_lookups);
    put_real_if(rated, object, "wrong_share_of_maybes", cost.wrong_share_of_maybes);
    put_count_if(rated && answer->question.key_bytes, object, "exact_set_bytes",
                 cost.exact_set_bytes);
}

static void put_outcome(json_object *object, const struct outcome *outcome, bool rated,
                        bool with_line)
{
    const struct built_filter *filter = &outcome->filter;
    const struct system *system = outcome->setting.system;
    const bool built = !filter->refusal;
    put_count_if(built, object, "bits", filter->bits);
    put_count_if(has_hashes(filter) && rated, object, "hashes", filter->hashes);
    put_count_if(built, object, "bytes", filter->bytes);
    put_real_if(built && rated, object, "rate", outcome->modelled.rate);
    put_flag(object, "estimated", outcome->modelled.estimated || system->unmeasured);
    put_text(object, "setting", built && with_line ? setting_line(&outcome->setting).s : NULL);
    if (system->takes == TAKES_BITS_PER_KEY || system->takes == TAKES_WHOLE_BITS_PER_KEY)
        put_real(object, "bits_per_key", outcome->setting.bits_per_key);
    if (system->under_load == GROWS) {
        put_count_if(built, object, "links", outcome->sub_filters);
        put_count_if(built, object, "total_bytes", outcome->total_bytes);
    }
}

void put_library(json_object *object, const struct answer *answer)
{
    const struct question *question = &answer->question;
    struct plain_call call = { answer->now, answer->verdict, answer->trouble == TROUBLE_SIZE,
                               .has_fix = false };
    const bool plain = plain_call_for(answer, &call);
    if (plain)
        plain_call_find_fix(answer, &call);
    put_text(object, "id", question->system->id);
    put_text(object, "status", call.outcome.filter.refusal ? "refused" : "ok");
    put_text(object, "reason", call.outcome.filter.refusal);
    put_text(object, "version", question->system->version);
    put_flag(object, "measured", !question->system->unmeasured);
    put_count_if(answer->hashes_source != HASHES_UNKNOWN, object, "items", answer->items);
    put_outcome(object, &call.outcome, answer->hashes_source != HASHES_UNKNOWN,
                plain || answer_has_line(answer));
    if (question->target > 0)
        put_flag(object, "meets_target", call.verdict == VERDICT_MET);
    else
        put_null(object, "meets_target");
    if (answer->budget_bytes)
        put_flag(object, "over_budget", call.over_budget);
    if (answer->budget_bytes && question->target > 0)
        put_count(object, "items_that_fit", answer_items_that_fit(answer));
    if (call.has_fix)
        put_outcome(put_object(object, "fix"), &call.fix, true, true);
    else
        put_null(object, "fix");
}

void put_ladder(json_object *list, const struct answer *answer)
{
    for (int i = 0; i < LADDER_RUNGS; i++) {
        const struct rung rung = ladder_rung(answer, i);
        json_object *object = append_object(list);
        put_real(object, "target_rate", rung.target);
        put_count_if(rung.built, object, "bits", rung.bits);
        put_count_if(rung.built, object, "bytes", rung.bytes);
        put_count_if(rung.built && rung.hashes, object, "hashes", rung.hashes);
        put_real_if(rung.built, object, "rate", rung.rate);
    }
}
