/* The rows of the results. */
#include "wording/rows.h"

#include "answer/cost.h"
#include "answer/textbook_figures.h"
#include "maths/classic.h"
#include "maths/exact.h"
#include "wording/reason.h"

#include <math.h>
#include <string.h>

#define HEADLINE 100

struct results {
    const struct inputs *inputs;
    const struct answer *answer, *pinned;
    struct row *rows;
    int count;
    bool in_full;             /* there is room for everything */
    struct textbook textbook; /* if the answer is that; or else of no items */
};

static struct row *add(struct results *results, const char *label, const char *short_label,
                       int priority, struct text value, struct text detail)
{
    struct row *row = &results->rows[results->count++];
    *row = (struct row){ label, short_label, value, value, detail, detail, priority, ROW_PLAIN };
    return row;
}

static struct row *add_count(struct results *results, const char *label, const char *short_label,
                             int priority, wide_count count, struct text detail)
{
    struct row *row = add(results, label, short_label, priority, format_count(count), detail);
    row->short_value = format_count_short((double)count);
    return row;
}

static void lead_with(struct row *row, bool is_headline)
{
    if (is_headline)
        row->priority = HEADLINE;
    if (is_headline && row->emphasis == ROW_PLAIN)
        row->emphasis = ROW_ANSWER;
}

static void alarm_with(struct row *row, const char *word)
{
    row->detail = text_of("%s%s%s", word, row->detail.s[0] ? ": " : "", row->detail.s);
    row->short_detail = text_of("%s", word);
    row->emphasis = ROW_ALARMING;
}

static void compare(struct row *row, double now, double pinned, struct text pinned_text)
{
    const double times = pinned > 0 ? now / pinned : 1;
    const struct text change = times >= 0.5 && times < 2 ? text_of("%+.1f%%", 100 * (times - 1))
                                                         : text_of("%sx", format_real(times, 3).s);
    row->short_detail = now == pinned ? text_of("as pinned") : text_of("was %s", pinned_text.s);
    row->detail = now == pinned || pinned == 0
                      ? row->short_detail
                      : text_of("%.40s, %.20s", row->short_detail.s, change.s);
}

static bool rate_leads(const struct answer *answer)
{
    return answer->solved == SOLVED_RATE || answer->loaded;
}

static void add_items(struct results *results)
{
    const struct answer *answer = results->answer;
    const bool solved = answer->solved == SOLVED_ITEMS && !answer->loaded;
    const bool changed = results->pinned && results->pinned->items != answer->items;
    if (!answer_has_rate(answer) || answer_holds_nothing(answer) ||
        !(solved || answer->loaded || changed))
        return;
    const double items = (double)answer->items;
    struct row *row = add_count(results, "Items", "n", 7, answer->items, format_count_words(items));
    if (answer->items_estimated) {
        row->value = text_of("~%s", format_count_words(items).s);
        row->short_value = text_of("~%s", format_count_short(items).s);
        row->detail = text_of("from the fill");
    }
    if (answer->loaded && answer->planned_items)
        row->detail =
            text_of("%sx the plan", format_real(items / (double)answer->planned_items, 3).s);
    else if (solved && textbook_for(answer).items != answer->items)
        row->detail =
            text_of("textbook %s", format_count_short((double)textbook_for(answer).items).s);
    row->short_detail = text_of("%s", "");
    if (results->pinned)
        compare(row, items, (double)results->pinned->items,
                format_count_short((double)results->pinned->items));
    if (answer->trouble == TROUBLE_REJECTS)
        alarm_with(row, "FULL");
    lead_with(row, solved);
}

static void add_memory(struct results *results)
{
    const struct answer *answer = results->answer;
    struct row *row = add(results, "Memory", "Size", 9, format_size((double)answer->bytes),
                          format_bytes(answer->bytes));
    row->short_detail = text_of("%s B", format_count(answer->bytes).s);
    if (results->in_full && answer->bytes >= 1000)
        row->detail =
            text_of("%.40s, or %.20s", row->detail.s, format_size_decimal((double)answer->bytes).s);
    if (results->pinned && answer_has_size(results->pinned))
        compare(row, (double)answer->bytes, (double)results->pinned->bytes,
                format_size((double)results->pinned->bytes));
    lead_with(row, answer->solved == SOLVED_MEMORY && !answer->loaded);
}

static void add_budget(struct results *results)
{
    const struct answer *answer = results->answer;
    const struct question *question = &answer->question;
    const bool has_limit =
        memory_is_given(question->budget) ||
        (answer->memory_role == MEMORY_IS_A_LIMIT && question_names_a_system(question));
    if (!answer->budget_bytes || (!has_limit && answer->trouble != TROUBLE_SIZE))
        return;
    const double share = (double)answer->bytes / (double)answer->budget_bytes;
    const struct text used = share < 10 ? format_share(share, share < 0.01 ? 2 : 3)
                                        : text_of("%sx", format_real(share, 3).s);
    struct row *row =
        add(results, "Budget used", "Used", answer->solved == SOLVED_MEMORY ? 8 : 2, used,
            text_of("of %s", format_size_brief((double)answer->budget_bytes).s));
    if (answer->trouble == TROUBLE_SIZE) {
        alarm_with(row, "OVER");
        row->priority = 9;
    }
}

static void add_shape(struct results *results)
{
    const struct answer *answer = results->answer;
    const struct outcome *now = &answer->now;
    const uint64_t files = question_files(&answer->question);
    if (files > 1)
        add_count(results, "Filters", "Files", 5, files,
                  text_of("of %s each", format_size((double)now->total_bytes).s));
    if (now->sub_filters > 1)
        add_count(results, "Grown to", "Parts", 5, now->sub_filters, text_of("sub-filters"));

    const double bits = outcome_size_in_bits(now);
    const struct text each = format_real(bits / (double)max_count(1, answer_items_each(answer)), 3);
    struct row *row =
        add_count(results, files > 1 ? "Bits, each" : "Bits m", "Bits", files > 1 ? 3 : 6,
                  (wide_count)bits, text_of("%s per item", each.s));
    row->short_detail = text_of("%s/item", each.s);
    if (bits == (double)now->total_bits)
        row->value = format_count(now->total_bits);
    if (!answer_has_rate(answer) || answer->items == 0)
        row->detail = row->short_detail = text_of("%s", "");
}

static void add_hashes(struct results *results)
{
    static const char *const sources[] = {
        [HASHES_PLANNED] = "", [HASHES_ASSUMED] = "default", [HASHES_INFERRED] = "inferred"
    };
    const struct answer *answer = results->answer;
    const unsigned hashes = answer->now.filter.hashes;
    if (hashes == 0 || answer->hashes_source == HASHES_UNKNOWN)
        return;
    struct row *row = add_count(results, "Hashes k", "k", 7, hashes,
                                text_of("%s", sources[answer->hashes_source]));
    if (results->textbook.items)
        row->detail = row->short_detail =
            text_of("ideal %s", format_real(results->textbook.ideal_hashes, 3).s);
    if (results->pinned && answer_has_rate(results->pinned) &&
        results->pinned->now.filter.hashes != hashes)
        row->detail = row->short_detail = text_of("was %u", results->pinned->now.filter.hashes);
}

static void add_likely_rates(struct results *results)
{
    static const char *const labels[] = { "If k = 3", "If k = 5", "If k = 7", "If k = 10" };
    static const unsigned hashes[] = { 3, 5, 7, 10 };
    for (size_t i = 0; i < COUNT_OF(hashes); i++) {
        const struct fill_reading reading = fill_reading_at(results->answer, hashes[i]);
        struct row *row = add(results, labels[i], labels[i] + strlen("If k "), 12 - (int)i,
                              rate_text(reading.rate, reading.estimated),
                              text_of("~%s items", format_count_short((double)reading.items).s));
        row->short_detail = text_of("%s", "");
    }
}

static void add_rate(struct results *results)
{
    const struct answer *answer = results->answer;
    const struct textbook *textbook = &results->textbook;
    const bool exact_differs =
        textbook->items && rates_differ(textbook->rate, textbook->exact_rate);
    if (exact_differs)
        add(results, "By formula", "Book", 4, format_rate(textbook->rate),
            format_odds(textbook->rate))
            ->short_detail = format_odds_short(textbook->rate);

    const double rate = exact_differs ? textbook->exact_rate : answer->rate;
    const char *label = exact_differs ? "Exact rate" : answer->loaded ? "Rate now" : "Actual rate";
    struct row *row =
        add(results, label, "Rate", 8, rate_text(rate, answer->rate_estimated), format_odds(rate));
    row->short_detail = format_odds_short(rate);
    if (answer->rate_estimated)
        row->detail = row->short_detail = text_of("estimated");
    if (results->pinned && answer_has_rate(results->pinned))
        compare(row, answer->rate, results->pinned->rate, answer_rate_text(results->pinned));
    else if (answer->trouble == TROUBLE_RATE)
        row->detail = text_of("target %s", format_rate(answer->question.target).s);
    if (answer->trouble == TROUBLE_RATE)
        alarm_with(row, "MISSES");
    lead_with(row, rate_leads(answer));
}

static bool asks_about_reads(const struct question *question)
{
    return question->files > 1 || question->filters || question->lookups;
}

static void add_reads(struct results *results)
{
    const struct answer *answer = results->answer;
    const struct answer *pinned = results->pinned;
    if (!asks_about_reads(&answer->question))
        return;
    const struct cost cost = cost_of(answer);
    struct row *row = add(results, "Wasted reads", "Waste", 8,
                          format_real(cost.wasted_reads_per_lookup, 2), text_of("a lookup"));
    if (answer->question.lookups)
        row->detail = text_of("a lookup, %s/s", format_count_short(cost.wasted_reads_per_second).s);
    if (pinned && answer_has_rate(pinned)) {
        const double before = cost_of(pinned).wasted_reads_per_lookup;
        compare(row, cost.wasted_reads_per_lookup, before, format_real(before, 2));
    }
}

static void add_keys(struct results *results)
{
    const struct key_count *counted = &results->inputs->counted;
    if (!counted->lines || !results->answer->question.items)
        return;
    const char *about = counted->exact ? "" : "~";
    const struct text repeats = format_share(1 - (double)counted->distinct / (double)counted->lines,
                                             counted->exact ? 3 : 2);
    /* An estimate cannot tell a few repeats from none. */
    const bool few = !counted->exact && (double)counted->distinct > 0.99 * (double)counted->lines;
    add_count(results, "Lines read", "Lines", 7, counted->lines,
              few ? text_of("<1%% repeats") : text_of("%s%.20s repeats", about, repeats.s));
    const double bytes = round((double)counted->distinct * counted->mean_bytes);
    add(results, "Keys alone", "Keys", 7,
        text_of("%s%.20s", counted->distinct < counted->lines ? "~" : about, format_size(bytes).s),
        text_of("%.20sx filter",
                format_real(bytes / fmax(1, (double)results->answer->bytes), 2).s));
}

/* The figure that the question implies but did not ask for. */
static void add_sequel(struct results *results)
{
    const struct answer *answer = results->answer;
    const struct textbook *textbook = &results->textbook;
    if (answer->solved == SOLVED_MEMORY) {
        const struct sizing sure =
            exact_guarantee(textbook->items, textbook->target, answer->question.hashes);
        if (sure.size &&
            (sure.size != textbook->bits || textbook->exact_rate <= textbook->rate * NEAR_MISS))
            add_count(results, "Guaranteed", "Sure", 1, sure.size,
                      text_of("bits, k = %u", sure.hashes))
                ->short_detail = text_of("k = %u", sure.hashes);
    } else if (answer->solved == SOLVED_RATE && textbook->target > 0) {
        const uint64_t items = textbook_items_at_target(textbook, answer->question.hashes);
        const char *noun = items == MAX_ITEMS ? "or more" : "items";
        add_count(results, "Would hold", "Holds", 3, items,
                  text_of("%s at %s", noun, format_rate(textbook->target).s))
            ->short_detail = text_of("%s", noun);
    }
}

static void gather(struct results *results)
{
    const struct answer *answer = results->answer;
    if (!answer_has_size(answer)) {
        add(results, "Filter", "", HEADLINE, text_of("REFUSED"), text_of("%s", ""))->emphasis =
            ROW_ALARMING;
        return;
    }
    if (answer->hashes_source == HASHES_UNKNOWN && !answer->trouble)
        add_likely_rates(results);
    add_items(results);
    add_memory(results);
    add_budget(results);
    add_shape(results);
    add_hashes(results);
    if (answer_has_rate(answer)) {
        add_rate(results);
        add_reads(results);
    }
    if (answer->fill >= 0 && answer->fill <= 1)
        add(results, "Bits set", "Set", answer->loaded ? 6 : 0, format_share(answer->fill, 3),
            text_of("%s", ""));
    add_keys(results);
    if (results->textbook.items)
        add_sequel(results);
}

static int find_priority(const struct results *results, bool most)
{
    int found = 0;
    for (int i = 1; i < results->count; i++) {
        const int priority = results->rows[i].priority;
        if (most ? priority > results->rows[found].priority
                 : priority <= results->rows[found].priority)
            found = i;
    }
    return found;
}

int rows_for_results(const struct inputs *inputs, const struct answer *pinned, int room,
                     struct row rows[MAX_RESULT_ROWS])
{
    const struct answer *answer = &inputs->answer;
    struct results results = { inputs, answer, pinned, rows, .in_full = room >= MAX_RESULT_ROWS };
    if (answer_is_textbook(answer))
        results.textbook = textbook_of(answer_items_held(answer), answer->now.filter.bits,
                                       answer->now.filter.hashes, answer->question.target);
    gather(&results);
    while (results.count > room) {
        const int least = find_priority(&results, false);
        memmove(rows + least, rows + least + 1, (size_t)(--results.count - least) * sizeof *rows);
    }
    const int first = find_priority(&results, true);
    if (results.count > 0 && first > 0 && rows[first].priority == HEADLINE) {
        const struct row headline = rows[first];
        memmove(rows + 1, rows, (size_t)first * sizeof *rows);
        rows[0] = headline;
    }
    return results.count;
}
