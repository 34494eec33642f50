#include "wording/notes.h"

#include "answer/comparison.h"
#include "answer/load.h"
#include "answer/requirement.h"
#include "answer/textbook_figures.h"
#include "maths/classic.h"
#include "wording/reason.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#define OPTIMISTIC_BY 1.01
#define WORTH_A_NOTE 1.1 /* times the rate of ideal hashing */
#define LIKELY_ACCURACY 0.75
#define CLEARLY_LOWER 0.99

void note_add(struct notes *notes, enum severity severity, const char *format, ...)
{
    struct note *note = &notes->list[notes->count++];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note->text.s, sizeof note->text.s, format, arguments);
    va_end(arguments);
    note->severity = severity;
}

static void note_slips(const struct inputs *inputs, struct notes *notes)
{
    const struct question *question = &inputs->answer.question;
    const enum field_id id = inputs_uses(inputs, FIELD_MEMORY) ? FIELD_MEMORY : FIELD_BUDGET;
    const struct value memory = inputs->values[id];
    const uint64_t items = question->items ? question->items : question->inserted;
    const double each = items && memory.unitless ? (double)memory.count / (double)items : 0;
    const bool fails_as_bits =
        inputs->answer.trouble == TROUBLE_SIZE && inputs->answer.bytes <= memory.count;
    if (8 * each >= 4 && (each < 2 || fails_as_bits))
        note_add(notes, NOTE_WARNING,
                 "A bare size is bits: %s an item. If you meant bytes, type %sB: that is %s "
                 "bits an item, and %s at best.",
                 format_real(each, 2).s, format_digits(memory.count).s, format_real(8 * each, 3).s,
                 format_share(classic_ideal_rate(1, 8 * each), 2).s);
    if (items && question->files > items && inputs->answer.split.kind == SPLIT_FILES)
        note_add(notes, NOTE_WARNING, "There are more files than items, so each is sized for one.");
    if (question->target >= LIKELY_ACCURACY)
        note_add(notes, NOTE_WARNING,
                 "p is the share of wrong answers. If %s is the accuracy that you want, p is %s.",
                 format_share(question->target, 8).s, format_share(1 - question->target, 4).s);
}

static void note_unused(const struct answer *answer, struct notes *notes)
{
    const struct question *question = &answer->question;
    const struct system *system = question->system;
    const bool describes_it = answer->is_fixed && answer->now.filter.hashes == question->hashes &&
                              answer->memory_role == MEMORY_IS_A_FACT;
    const bool sets_hashes = system->takes_hashes || describes_it;
    if (question->hashes && !sets_hashes)
        note_add(notes, NOTE_WARNING, "k = %u is not used: %s picks its own hashes.",
                 question->hashes, system->id);
    if (question->growth && !system->takes_growth)
        note_add(notes, NOTE_WARNING,
                 "The growth factor is not used by %s: it is for filters such as redis.",
                 system->id);
    if (question->entry_bytes && !system->usual_entry_bytes)
        note_add(notes, NOTE_WARNING, "The entry size is not used: it makes no difference to %s.",
                 system->id);
    if ((question->rows || question->group_rows) && !answer->split.group_rows &&
        answer->trouble != TROUBLE_QUESTION)
        note_add(notes, NOTE_WARNING, "The rows are not used: %s.",
                 system->grouping ? "the files say how many filters there are"
                                  : "they are for a table, as in parquet or clickhouse");
    if (question->fill_source != FILL_UNKNOWN && system->has_no_fill)
        note_add(notes, NOTE_WARNING, "The fill is not used: %s is no single array of bits.",
                 system->id);
    if (system->takes == TAKES_WHOLE_BITS_PER_KEY &&
        question->size.per_item != floor(question->size.per_item))
        note_add(notes, NOTE_WARNING, "The fraction is not used: %s takes whole bits per key.",
                 system->id);
}

static void note_load(const struct answer *answer, struct notes *notes)
{
    const struct question *question = &answer->question;
    const struct built_filter *filter = &answer->now.filter;
    if (!answer_has_rate(answer))
        return;
    if (question->inserted && question->fill_source != FILL_UNKNOWN && answer->fill >= 0) {
        const double implied =
            classic_items_from_fill(answer->fill, (double)filter->bits, (double)answer->split.each);
        if (fabs(implied / filter->hashes - 1) > 0.1)
            note_add(notes, NOTE_WARNING,
                     "The load and the fill disagree: at k = %u, that fill means %s times "
                     "as many distinct items. The rate is the fill's.",
                     filter->hashes, format_real(implied / filter->hashes, 2).s);
    }
    if (answer->hashes_source == HASHES_ASSUMED)
        note_add(notes, NOTE_REMARK, "By default it is taken to have been made for this load%s.",
                 question->system->has_no_fill ? ", with the best setting that fits m"
                                               : ". Give k, or n and p, if it was not");
    if (answer_departs_from_plan(answer))
        note_add(notes, NOTE_WARNING,
                 "By n and p, %s would have another size at this load. The rate is %s. If m "
                 "is a limit, give it as --budget.",
                 question->system->id,
                 answer->is_fixed ? "for one array of your m"
                                  : "that of the sub-filters that n and p give");
    else if (answer->memory_role == MEMORY_IS_A_FACT && question->system->under_load == GROWS &&
             answer->is_fixed && (!question->items || question->target == 0))
        note_add(notes, NOTE_REMARK,
                 "It is taken to be one array. If it has grown, give the n and p that made it.");
}

static void note_size(const struct inputs *inputs, struct notes *notes)
{
    const struct answer *answer = &inputs->answer;
    const struct alternative *first = inputs->alternatives.list;
    if (answer->trouble || inputs->alternatives.count == 0 || answer->now.filter.fallback)
        return;
    if (!answer->loaded)
        note_add(notes, NOTE_WARNING,
                 "It uses only %s of the memory, as %s builds no larger filter. Its rate is %s.",
                 format_size((double)answer->bytes).s, answer->question.system->id,
                 answer_rate_text(answer).s);
    else if (first->bytes <= answer->bytes / OVERSIZED)
        note_add(notes, NOTE_WARNING, "It is far too large for its load: %s would do.",
                 first->bytes < 1000 ? format_bytes(first->bytes).s
                                     : format_size((double)first->bytes).s);
}

static const char *correction_of(const struct answer *answer, const struct setting *call)
{
    const struct setting *line = &answer->now.setting;
    if (line->capacity > call->capacity && line->rate >= call->rate)
        return "this declares more items";
    return line->rate < call->rate ? "this asks for a lower rate" : "this differs from it";
}

/* Where the line is not the one that a user would have written. */
static void note_default_call(const struct answer *answer, struct notes *notes)
{
    struct default_call usual;
    if (!answer_has_line(answer) || answer->loaded || answer->solved != SOLVED_MEMORY ||
        !answer_default_call(answer, &usual))
        return;
    const struct outcome call = usual.outcome;
    const struct question *question = &answer->question;
    const struct text name =
        question_names_a_system(question)
            ? text_of("The default call")
            : text_of("The textbook's size, %.30s bit%s,", format_count(call.filter.bits).s,
                      plural(call.filter.bits));
    const double rate = fmax(usual.rate, call.modelled.rate);
    struct sentence text;
    if (call.filter.refusal)
        text = sentence_of("%s is refused: %s.", name.s, call.filter.refusal);
    else if (call.sub_filters > 1)
        text = sentence_of("%s would grow to %u sub-filters.", name.s, call.sub_filters);
    else if (verdict_of(rate, question->target) == VERDICT_MISSED)
        text = sentence_of("%s would give %s, so %s.", name.s,
                           rate_text(rate, call.modelled.estimated).s,
                           correction_of(answer, &call.setting));
    else if (usual.bytes > answer->bytes)
        text = sentence_of("%s would take %s, so this differs from it.", name.s,
                           format_size((double)usual.bytes).s);
    else
        return;
    note_add(notes, NOTE_REMARK, "%s", text.s);
}

static bool line_is_looser(const struct answer *answer)
{
    const struct setting *setting = &answer->now.setting;
    const double target = answer->question.target;
    return answer_has_line(answer) && answer->split.kind != SPLIT_WINDOW &&
           setting->system->under_load == GROWS && target > 0 && setting->rate > NEAR_MISS * target;
}

/* Where it is the system, and not the memory, that ends the items. */
static void note_most_items(const struct answer *answer, struct notes *notes)
{
    if (answer->solved != SOLVED_ITEMS || answer->loaded || answer->trouble)
        return;
    struct question more = question_without_memory(answer->question);
    more.items = min_count(2 * answer->planned_items, MAX_ITEMS);
    const bool is_stopped = answer->bytes <= answer->budget_bytes / 2 ||
                            answer->planned_items == split_most_items(&more);
    if (!is_stopped || answer->planned_items == more.rows)
        return;
    const struct answer larger = answer_to(&more);
    if (larger.trouble)
        note_add(notes, NOTE_WARNING, "More memory would not hold twice as many. %.300s",
                 answer_reason(&larger).s);
}

static void note_usual_rate(const struct answer *answer, struct notes *notes)
{
    const struct setting *setting = &answer->now.setting;
    if (setting->rate == 0 || setting->rate != setting->system->usual_rate ||
        answer->solved != SOLVED_RATE || !answer_has_line(answer))
        return;
    struct requirement required = requirement_for(&answer->question, answer_items_held(answer));
    required.room_bytes = answer->bytes;
    const struct outcome lowest = fit_lowest_rate(&required);
    if (lowest.modelled.rate < answer->now.modelled.rate)
        note_add(
            notes, NOTE_REMARK, "That is the default. %s gives %s in the same memory, with k = %u.",
            format_shortest(fit_shortened(&lowest).rate).s,
            rate_text(lowest.modelled.rate, lowest.modelled.estimated).s, lowest.filter.hashes);
}

static void note_ideal(const struct answer *answer, struct notes *notes)
{
    const struct built_filter *filter = &answer->now.filter;
    if (filter->bits > UINT64_C(1) << 32)
        note_add(notes, NOTE_WARNING,
                 "Over 2^32 bits: a 32-bit hash or index cannot reach the whole filter.");
    else if (filter->bits >= UINT64_C(1) << 31)
        note_add(notes, NOTE_WARNING,
                 "2^31 bits or more: a signed 32-bit size or index overflows.");
    if (!answer_is_textbook(answer))
        return;
    const struct textbook textbook =
        textbook_of(answer_items_held(answer), filter->bits, filter->hashes, 0);
    /* A size that was corrected has a note of its own. */
    const bool is_corrected =
        answer->solved == SOLVED_MEMORY && filter->bits != textbook_for(answer).bits;
    if (textbook.exact_rate > textbook.rate * OPTIMISTIC_BY && !is_corrected)
        note_add(notes, NOTE_WARNING,
                 "So small that the standard formula is optimistic: really %s.",
                 format_rate(textbook.exact_rate).s);
    if (answer->question.hashes == 0 && round(textbook.ideal_hashes) > MAX_HASHES)
        note_add(notes, NOTE_REMARK, "k is capped at the limit of 256; the ideal is %s.",
                 format_real(textbook.ideal_hashes, 3).s);
    const unsigned best = answer_best_hashes(answer);
    const double rate = answer_rate_with_hashes(answer, best).rate;
    if (rate < answer->rate * CLEARLY_LOWER)
        note_add(notes, NOTE_REMARK, "k = %u would give a lower rate in the same memory: %s.", best,
                 format_rate(rate).s);
}

static bool trap_applies_to(const struct answer *answer)
{
    const struct outcome *now = &answer->now;
    const enum trap_applies applies = answer->question.system->trap_applies;
    if (answer->split.kind == SPLIT_WINDOW && answer->question.system->under_load == GROWS)
        return false; /* a generation never grows */
    if (line_is_looser(answer))
        return false; /* its room to grow is spent */
    if (!answer_has_rate(answer) || applies != APPLIES_TO_ESTIMATES)
        return answer_has_size(answer) && applies == APPLIES_ALWAYS;
    const double ideal =
        classic_rate((double)answer->split.each, (double)now->filter.bits, now->filter.hashes);
    return now->modelled.estimated && now->modelled.rate > WORTH_A_NOTE * ideal;
}

void notes_for(const struct inputs *inputs, const char *remark, struct notes *notes)
{
    const struct answer *answer = &inputs->answer;
    const struct system *system = inputs_system(inputs);
    const struct sentence reason = answer_reason(answer);
    notes->count = 0;
    if (reason.s[0])
        note_add(notes, answer->trouble ? NOTE_ALARM : NOTE_WARNING, "%s", reason.s);
    if (answer->diagnosis.observed.given && answer->trouble != TROUBLE_OBSERVED &&
        answer->trouble != TROUBLE_RATE && answer_has_rate(answer))
        note_add(notes, answer->diagnosis.cause ? NOTE_WARNING : NOTE_REMARK, "%s",
                 diagnosis_text(answer).s);
    if (*remark)
        note_add(notes, NOTE_WARNING, "%s", remark);
    note_slips(inputs, notes);
    note_size(inputs, notes);
    note_most_items(answer, notes);
    note_unused(answer, notes);
    note_reads(answer, notes);
    if (answer_assumes_entry_size(answer) && answer_has_size(answer))
        note_add(notes, NOTE_BESIDE_LINE, "%s", system->entry_assumed);
    if (system->beside_line && answer_has_line(answer))
        note_add(notes, NOTE_BESIDE_LINE, "%s", system->beside_line);
    note_split(answer, notes);
    note_load(answer, notes);
    note_default_call(answer, notes);
    if (line_is_looser(answer))
        note_add(notes, NOTE_BESIDE_LINE,
                 "The line asks for %s, and keeps to %s only until the filter grows.",
                 format_rate(answer->now.setting.rate).s, format_rate(answer->question.target).s);
    note_usual_rate(answer, notes);
    if (!question_names_a_system(&answer->question))
        note_ideal(answer, notes);
    if (trap_applies_to(answer))
        note_add(notes, NOTE_BACKGROUND, "%s", system->trap);
}
