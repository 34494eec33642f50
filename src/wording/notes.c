#include "wording/notes.h"

#include "answer/comparison.h"
#include "maths/classic.h"
#include "wording/reason.h"

#include <math.h>

#define OPTIMISTIC_BY 1.01
#define LIKELY_ACCURACY 0.75

static void add(struct notes *notes, enum severity severity, struct sentence text)
{
    notes->list[notes->count++] = (struct note){ severity, text };
}

static void note_slips(const struct inputs *inputs, struct notes *notes)
{
    const struct question *question = &inputs->answer.question;
    const enum field_id id = inputs_uses(inputs, FIELD_MEMORY) ? FIELD_MEMORY : FIELD_BUDGET;
    const struct value memory = inputs->values[id];
    const uint64_t items = question->items ? question->items : question->inserted;
    const double each = items && memory.unitless ? (double)memory.count / (double)items : 0;
    if (each < 2 && 8 * each >= 4)
        add(notes, NOTE_WARNING,
            sentence_of("A bare size is bits: %s an item. If you meant bytes, type %sB: that is %s "
                        "bits an item, and %s at best.",
                        format_real(each, 2).s, format_digits(memory.count).s,
                        format_real(8 * each, 3).s,
                        format_share(classic_ideal_rate(1, 8 * each), 2).s));
    if (question->target >= LIKELY_ACCURACY)
        add(notes, NOTE_WARNING,
            sentence_of(
                "p is the share of wrong answers. If %s is the accuracy that you want, p is %s.",
                format_share(question->target, 8).s, format_share(1 - question->target, 4).s));
}

static void note_unused(const struct answer *answer, struct notes *notes)
{
    const struct question *question = &answer->question;
    const struct system *system = question->system;
    const unsigned hashes = answer->now.filter.hashes;
    const bool sets_hashes =
        system->takes_hashes || (!answer->has_setting && hashes == question->hashes);
    if (question->hashes && !sets_hashes)
        add(notes, NOTE_WARNING,
            sentence_of("k = %u is not used: %s picks its own hashes.", question->hashes,
                        system->id));
    if (question->growth && !system->takes_growth)
        add(notes, NOTE_WARNING,
            sentence_of("The growth factor is not used by %s: it is for filters such as redis.",
                        system->id));
    if (question->entry_bytes && !system->usual_entry_bytes)
        add(notes, NOTE_WARNING,
            sentence_of("The entry size is not used by %s: it is for leveldb.", system->id));
    if (question->fill_source != FILL_UNKNOWN && system->has_no_fill)
        add(notes, NOTE_WARNING,
            sentence_of("The fill is not used: %s is no single array of bits.", system->id));
    if (system->takes == TAKES_WHOLE_BITS_PER_KEY &&
        question->size.per_item != floor(question->size.per_item))
        add(notes, NOTE_WARNING,
            sentence_of("The fraction is not used: %s takes whole bits per key.", system->id));
}

static void note_load(const struct answer *answer, struct notes *notes)
{
    const struct question *question = &answer->question;
    const struct built_filter *filter = &answer->now.filter;
    if (!answer_has_rate(answer))
        return;
    if (question->inserted && question->fill_source != FILL_UNKNOWN && answer->fill >= 0) {
        const double implied = classic_items_from_fill(answer->fill, (double)filter->bits,
                                                       (double)answer_items_each(answer));
        if (fabs(implied / filter->hashes - 1) > 0.1)
            add(notes, NOTE_WARNING,
                sentence_of("The load and the fill disagree: at k = %u, that fill means %s times "
                            "as many distinct items. The rate is the fill's.",
                            filter->hashes, format_real(implied / filter->hashes, 2).s));
    }
    if (answer->hashes_source == HASHES_ASSUMED)
        add(notes, NOTE_REMARK,
            sentence_of("By default it is taken to have been made for this load. Give k, or n and "
                        "p, if it was not."));
    if (question->system->usual_entry_bytes && !question->entry_bytes)
        add(notes, NOTE_REMARK,
            sentence_of("By default an entry is 116 bytes. The rate depends on it: see What if."));
}

/* Where the line is not the one that a user would have written. */
static void note_mend(const struct answer *answer, struct notes *notes)
{
    struct plain_call plain;
    if (!answer_has_line(answer) || answer->loaded || !plain_call_for(answer, &plain))
        return;
    const struct outcome *outcome = &plain.outcome;
    const struct text rate = rate_text(outcome->modelled.rate, outcome->modelled.estimated);
    if (plain.verdict == VERDICT_REFUSED)
        add(notes, NOTE_REMARK,
            sentence_of("The plain call is refused: %s.", outcome->filter.refusal));
    else if (outcome->sub_filters > 1)
        add(notes, NOTE_REMARK,
            sentence_of("The plain call would grow to %u sub-filters and give %s.",
                        outcome->sub_filters, rate.s));
    else if (plain.verdict == VERDICT_MISSED && answer->question.system->kind == KIND_IDEAL)
        add(notes, NOTE_REMARK,
            sentence_of(
                "The textbook's %s bit%s would really give %s, so this is the guaranteed size.",
                format_count(outcome->filter.bits).s, plural(outcome->filter.bits), rate.s));
    else if (plain.verdict == VERDICT_MISSED)
        add(notes, NOTE_REMARK,
            sentence_of("The plain call would give %s, so the line differs from it.", rate.s));
}

static void note_unusual_rate(const struct answer *answer, struct notes *notes)
{
    struct system strict = *answer->question.system;
    if (strict.usual_rate == 0 || answer->solved != SOLVED_RATE || !answer_has_line(answer))
        return;
    strict.usual_rate = 0;
    const struct answer lowest = answer_in(&answer->question, &strict);
    if (lowest.rate < answer->rate)
        add(notes, NOTE_REMARK,
            sentence_of("That is the default. %s gives %s in the same memory, with k = %u.",
                        format_shortest(lowest.now.setting.rate).s, answer_rate_text(&lowest).s,
                        lowest.now.filter.hashes));
}

static void note_ideal(const struct inputs *inputs, struct notes *notes)
{
    const struct textbook *textbook = &inputs->textbook;
    const struct built_filter *filter = &inputs->answer.now.filter;
    if (filter->bits > UINT64_C(1) << 32)
        add(notes, NOTE_WARNING,
            sentence_of("Over 2^32 bits: a 32-bit hash or index cannot reach the whole filter."));
    else if (filter->bits >= UINT64_C(1) << 31)
        add(notes, NOTE_WARNING,
            sentence_of("2^31 bits or more: a signed 32-bit size or index overflows."));
    if (!inputs_show_textbook(inputs))
        return;
    if (textbook->exact_rate > textbook->rate * OPTIMISTIC_BY)
        add(notes, NOTE_WARNING,
            sentence_of("So small that the standard formula is optimistic: really %s.",
                        format_rate(textbook->exact_rate).s));
    if (textbook->request.hashes == 0 && round(textbook->ideal_hashes) > MAX_HASHES)
        add(notes, NOTE_REMARK,
            sentence_of("k is capped at the limit of 256; the ideal is %s.",
                        format_real(textbook->ideal_hashes, 3).s));
    if (textbook->better_hashes)
        add(notes, NOTE_REMARK,
            sentence_of("k = %u would give a lower rate in the same memory: %s.",
                        textbook->better_hashes, format_rate(textbook->better_rate).s));
}

void notes_for(const struct inputs *inputs, struct notes *notes)
{
    const struct answer *answer = &inputs->answer;
    const struct system *system = inputs_system(inputs);
    const struct sentence reason = answer_reason(answer);
    notes->count = 0;
    if (reason.s[0])
        add(notes, answer->trouble ? NOTE_ALARM : NOTE_WARNING, reason);
    note_slips(inputs, notes);
    note_unused(answer, notes);
    if (system->beside_line && answer_has_line(answer))
        add(notes, NOTE_BESIDE_LINE, sentence_of("%s", system->beside_line));
    note_load(answer, notes);
    note_mend(answer, notes);
    note_unusual_rate(answer, notes);
    if (system->kind == KIND_IDEAL)
        note_ideal(inputs, notes);
    if (system->trap_applies == APPLIES_ALWAYS ||
        (system->trap_applies == APPLIES_TO_ESTIMATES && answer->now.modelled.estimated))
        add(notes, NOTE_BACKGROUND, sentence_of("%s", system->trap));
}
