#include "wording/answer_json.h"

#include "answer/comparison.h"
#include "answer/cost.h"
#include "answer/textbook_figures.h"
#include "maths/classic.h"
#include "maths/exact.h"
#include "systems/outcome.h"
#include "wording/reason.h"

/* A ribbon has none to count, and a filter that is turned off has 0. */
static void put_shape(json_object *object, const struct built_filter *filter, bool knows_hashes)
{
    put_count_if(!filter->refusal, object, "bits", filter->bits);
    put_count_if(!filter->refusal && knows_hashes && (filter->hashes || !filter->bits), object,
                 "hashes", filter->hashes);
}

void put_filter_figures(json_object *object, const struct answer *answer)
{
    put_shape(object, &answer->now.filter, answer->hashes_source != HASHES_UNKNOWN);
    put_real_if(answer_has_rate(answer), object, "rate", answer->rate);
}

static void put_guarantee(json_object *root, const struct textbook *textbook, unsigned hashes)
{
    const struct sizing sure = exact_guarantee(textbook->items, textbook->target, hashes);
    if (sure.size == 0) {
        put_null(root, "guaranteed");
        return;
    }
    json_object *object = put_object(root, "guaranteed");
    put_count(object, "bits", sure.size);
    put_count(object, "hashes", sure.hashes);
    put_real(object, "exact_rate", sure.rate);
}

static void put_aim(json_object *root, double target, enum solved solved)
{
    put_real_if(target > 0, root, "target_rate", target);
    put_text(root, "solved", solved_name(solved));
}

static void put_textbook(json_object *root, const struct answer *answer)
{
    const struct textbook textbook = textbook_for(answer);
    put_count(root, "items", textbook.items);
    put_count(root, "bytes", textbook.bytes);
    put_count(root, "bits", textbook.bits);
    put_count(root, "hashes", textbook.hashes);
    put_real(root, "rate", textbook.rate);
    put_real(root, "exact_rate", textbook.exact_rate);
    put_real(root, "ideal_hashes", textbook.ideal_hashes);
    put_real(root, "bits_per_item", textbook.bits_per_item);
    put_real(root, "fill", textbook.fill);
    put_aim(root, textbook.target,
            answer->hashes_source == HASHES_UNKNOWN ? SOLVED_ITEMS : answer->solved);
    const bool has_own_hashes = answer->hashes_source == HASHES_INFERRED && !answer->planned_items;
    if (answer->solved == SOLVED_RATE && answer->question.target > 0)
        put_count(root, "items_at_target",
                  textbook_items_at_target(&textbook, has_own_hashes ? textbook.hashes
                                                                     : answer->question.hashes));
    if (answer->solved == SOLVED_MEMORY)
        put_guarantee(root, &textbook, answer->question.hashes);
}

static void put_real_filter(json_object *root, const struct answer *answer)
{
    const bool has_load = answer_has_rate(answer) && answer->items > 0;
    const double items = (double)max_count(1, answer->split.each);
    const double bits = outcome_size_in_bits(&answer->now);
    put_count_if(answer_knows_items(answer), root, "items", answer->items);
    put_count_if(answer_has_size(answer), root, "bytes", answer->bytes);
    put_filter_figures(root, answer);
    put_real_if(answer_has_rate(answer), root, "exact_rate", answer->rate);
    put_real_if(has_load, root, "ideal_hashes", classic_ideal_hashes(items, bits));
    put_real_if(has_load, root, "bits_per_item", bits / items);
    put_real_if(answer->fill >= 0, root, "fill", answer->fill);
    put_aim(root, answer->question.target, answer->solved);
    if (answer->solved == SOLVED_RATE && answer->question.target > 0)
        put_count(root, "items_at_target", answer_items_within(answer, answer->bytes));
    if (answer->solved == SOLVED_MEMORY)
        put_null(root, "guaranteed");
}

void put_headline(json_object *root, const struct answer *answer)
{
    const bool is_real = question_names_a_system(&answer->question) || answer->question.generations;
    (is_real ? put_real_filter : put_textbook)(root, answer);
}

void put_diagnosis(json_object *object, const struct diagnosis *found)
{
    static const char *const causes[] = { [AS_EXPECTED] = "as_expected",
                                          [OVERFULL] = "overfull",
                                          [NARROW_HASH] = "narrow_hash",
                                          [UNEXPLAINED] = "unexplained" };
    put_real(object, "observed_rate", found->observed.rate);
    put_real_if(found->expected_rate > 0, object, "expected_rate", found->expected_rate);
    put_count_if(found->items > 0, object, "items", found->items);
    put_count_if(found->hash_bits > 0, object, "hash_bits", found->hash_bits);
    put_text(object, "cause", causes[found->cause]);
}

static void put_alternatives(json_object *list, const struct alternatives *alternatives)
{
    static const char *const changes[CHANGE_COUNT] = {
        [CHANGE_RESIZE] = "resize", [CHANGE_LIMIT] = "limit", [CHANGE_SYSTEM] = "system",
        [CHANGE_MEMORY] = "memory", [CHANGE_FILES] = "files", [CHANGE_RATE] = "rate",
        [CHANGE_ITEMS] = "items",
    };
    for (int i = 0; i < alternatives->count; i++) {
        const struct alternative *alternative = &alternatives->list[i];
        json_object *object = append_object(list);
        put_text(object, "change", changes[alternative->change]);
        put_text(object, "system", alternative->setting.system->id);
        put_count(object, "items", alternative->items);
        put_count(object, "bytes", alternative->bytes);
        put_count(object, "files", alternative->files);
        put_real(object, "rate", alternative->rate);
        put_text(object, "setting", setting_line(&alternative->setting).s);
    }
}

static void put_defaults(json_object *list, const struct answer *answer)
{
    const struct question *question = &answer->question;
    const char *const names[] = {
        question->items_by_default ? "items" : NULL,
        question->target_by_default ? "target_rate" : NULL,
        answer->hashes_source == HASHES_ASSUMED ? "hashes" : NULL,
        answer_assumes_entry_size(answer) ? "entry_size" : NULL,
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (names[i])
            json_object_array_add(list, json_object_new_string(names[i]));
    }
}

static void put_default_call(json_object *parent, const struct answer *answer)
{
    struct default_call call;
    if (!answer_default_call(answer, &call)) {
        put_null(parent, "default_call");
        return;
    }
    json_object *object = put_object(parent, "default_call");
    const bool built = !call.outcome.filter.refusal;
    put_text(object, "status", built ? "ok" : "refused");
    put_shape(object, &call.outcome.filter, true);
    put_count_if(built, object, "bytes", call.bytes);
    put_real_if(built, object, "rate", call.rate);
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

static void put_reads(json_object *object, const struct answer *answer)
{
    const bool rated = answer_has_rate(answer);
    const double lookups = (double)answer->question.lookups;
    const struct cost cost = cost_of(answer);
    put_real_if(rated, object, "wasted_reads_per_lookup", cost.wasted_reads);
    put_real_if(rated && lookups > 0, object, "wasted_reads_per_second",
                cost.wasted_reads * lookups);
    put_real_if(rated, object, "saved_reads_per_lookup", cost.saved_reads);
    put_real_if(rated && lookups > 0, object, "saved_reads_per_second", cost.saved_reads * lookups);
    put_real_if(rated, object, "reads_per_hit", cost.reads_per_hit);
    put_real_if(rated, object, "lookup_rate", cost.lookup_rate);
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

    put_text(object, "system", question->system->id);
    put_flag(object, "measured", !question->system->unmeasured);
    put_text(object, "verdict", verdicts[answer->verdict]);
    put_text(object, "reason", answer_reason(answer).s);
    put_count_if(answer_knows_items(answer), object, "items", answer->items);
    put_count_if(answer_has_size(answer), object, "bytes", answer->bytes);
    put_count(object, "files", answer->split.filters);
    put_filter_figures(object, answer);
    put_flag(object, "estimated", answer->rate_estimated || answer->items_estimated);
    put_text(object, "setting",
             answer_has_line(answer) ? setting_line(&answer->now.setting).s : NULL);
    put_default_call(object, answer);
    put_count_if(answer->budget_bytes > 0, object, "budget_bytes", answer->budget_bytes);
    put_reads(object, answer);
    put_defaults(put_list(object, "defaults"), answer);
    put_alternatives(put_list(object, "ways_out"), &inputs->alternatives);
    if (answer->hashes_source == HASHES_UNKNOWN && !answer->trouble)
        put_readings(put_list(object, "rates_by_hashes"), answer);
}
