#include "state/notes.h"

#include <math.h>

#define OPTIMISTIC_BY 1.01

static struct sentence *add(struct notes *notes, enum severity severity, struct sentence text)
{
    notes->list[notes->count] = (struct note){ severity, text };
    return &notes->list[notes->count++].text;
}

static void add_mend(struct sentence *text, const struct textbook *textbook)
{
    const struct sizing *mend = &textbook->guaranteed;
    if (mend->size == 0) {
        sentence_add(text, " No size up to 2^62 bits meets it with this k.");
        return;
    }
    sentence_add(text, " %s bits", format_count(mend->size).s);
    const uint64_t bytes = divide_up(mend->size, 8);
    if (bytes > textbook->bytes)
        sentence_add(text, " (+%s)",
                     bytes - textbook->bytes < 1024
                         ? format_bytes(bytes - textbook->bytes).s
                         : format_size((double)(bytes - textbook->bytes)).s);
    if (mend->hashes != textbook->hashes)
        sentence_add(text, " with k = %u", mend->hashes);
    sentence_add(text, " meets it.");
}

static void note_miss(const struct textbook *textbook, struct notes *notes)
{
    const double target = textbook->request.target;
    if (textbook->verdict == VERDICT_MISSED) {
        add_mend(add(notes, NOTE_ALARM,
                     sentence_of("Misses the %s target: the real rate is %s.",
                                 format_rate(target).s, format_rate(textbook->exact_rate).s)),
                 textbook);
    } else if (textbook->verdict == VERDICT_NEAR) {
        const bool from_rounding =
            textbook->request.solved == SOLVED_MEMORY && textbook->rate > target;
        add_mend(add(notes, NOTE_REMARK,
                     sentence_of("Just over target%s.", from_rounding ? ", as k is rounded" : "")),
                 textbook);
    }
}

static void note_width(const struct textbook *textbook, struct notes *notes)
{
    if (textbook->bits > UINT64_C(1) << 32)
        add(notes, NOTE_WARNING,
            sentence_of("Over 2^32 bits: a 32-bit hash or index cannot reach the whole filter."));
    else if (textbook->bits >= UINT64_C(1) << 31)
        add(notes, NOTE_WARNING,
            sentence_of("2^31 bits or more: a signed 32-bit size or index overflows."));
}

void notes_for(const struct textbook *textbook, struct notes *notes)
{
    notes->count = 0;
    if (textbook->verdict == VERDICT_MISSED)
        note_miss(textbook, notes);
    note_width(textbook, notes);
    if (textbook->verdict == VERDICT_NEAR)
        note_miss(textbook, notes);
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
    add(notes, NOTE_REMARK,
        sentence_of("This is a theoretical minimum, for a standard filter with ideal hashing."));
}
