#include "views/libraries_json.h"

#include "answer/comparison.h"
#include "systems/outcome.h"
#include "wording/answer_json.h"
#include "wording/reason.h"

void put_library(json_object *object, const struct answer *answer)
{
    const struct question *question = &answer->question;
    const struct system *system = question->system;
    const struct outcome *now = &answer->now;
    const bool built = answer_has_size(answer);
    put_text(object, "id", system->id);
    put_text(object, "status", built ? "ok" : "refused");
    put_text(object, "reason", answer_reason(answer).s);
    put_text(object, "version", system->version);
    put_flag(object, "measured", !system->unmeasured);
    put_count_if(answer_knows_items(answer), object, "items", answer->items);
    put_count_if(built, object, "bytes",
                 now->sub_filters > 1 ? now->filter.bytes * answer->split.filters : answer->bytes);
    put_filter_figures(object, answer);
    put_flag(object, "estimated", answer->rate_estimated);
    put_text(object, "setting", answer_has_line(answer) ? setting_line(&now->setting).s : NULL);
    if (system->takes == TAKES_BITS_PER_KEY || system->takes == TAKES_WHOLE_BITS_PER_KEY)
        put_real_if(built && answer->has_setting, object, "bits_per_key",
                    now->setting.bits_per_key);
    if (system->under_load == GROWS) {
        put_count_if(built, object, "links", now->sub_filters);
        put_count_if(built, object, "total_bytes", answer->bytes);
    }
    if (question->target > 0)
        put_flag(object, "meets_target",
                 answer_has_rate(answer) && !now->rejects &&
                     verdict_of(answer->rate, question->target) == VERDICT_MET);
    else
        put_null(object, "meets_target");
    if (answer->budget_bytes)
        put_flag(object, "over_budget", answer->over_budget);
    if (answer->budget_bytes && question->target > 0)
        put_count(object, "items_that_fit", answer_items_within(answer, answer->budget_bytes));
}
