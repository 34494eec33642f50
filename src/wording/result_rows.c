/* The rows of the results. */
#include "wording/rows.h"

#include "answer/cost.h"
#include "answer/textbook_figures.h"
#include "maths/exact.h"
#include "wording/reason.h"

#include <math.h>
#include <string.h>

#define HEADLINE 100

struct results {
    const struct inputs *inputs;
    const struct answer *answer, *other; /* that it is compared with, or NULL */
    struct row *rows;
    int count;
    bool in_full;             /* there is room for everything */
    struct textbook textbook; /* if the answer is that; or else of no items */
};

static struct row *add(struct results *results, const char *label, const char *short_label,
                       int priority, struct text value, struct text detail)
{
    struct row *row = &results->rows[results->count++];
    *row =
        (struct row){ label, short_label, value, value, detail, detail, priority, .figure = label };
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

static bool rate_leads(const struct answer *answer)
{
    return answer->solved == SOLVED_RATE || answer->loaded;
}

static void add_items(struct results *results)
{
    const struct answer *answer = results->answer;
    const bool solved = answer->solved == SOLVED_ITEMS && !answer->loaded;
    const bool changed = results->other && results->other->items != answer->items;
    if (!answer_has_rate(answer) || answer_holds_nothing(answer) ||
        !(solved || answer->loaded || changed))
        return;
    const double items = (double)answer->items;
    struct row *row = add_count(results, "Items", "n", 7, answer->items, format_count_words(items));
    if (answer->items_estimated) {
        row->value = text_of("~%s", format_count_words(items).s);
        row->short_value = text_of("~%s", format_count_short(items).s);
        row->detail = text_of(answer->diagnosis.implies_load ? "from the rate" : "from the fill");
    }
    if (answer->diagnosis.assumes_load)
        row->detail = text_of("assumed");
    else if (answer->loaded && answer->planned_items)
        row->detail =
            text_of("%sx the plan", format_real(items / (double)answer->planned_items, 3).s);
    else if (solved && (answer->split.filters == 1 || answer->split.kind == SPLIT_FILES) &&
             textbook_for(answer).items != answer->items)
        row->detail =
            text_of("textbook %s", format_count_short((double)textbook_for(answer).items).s);
    row->short_detail = text_of("%s", "");
    row->number = items;
    row->alarm = answer->trouble == TROUBLE_REJECTS ? "FULL" : NULL;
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
    row->number = (double)answer->bytes;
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
        row->alarm = "OVER";
        row->priority = 9;
    }
}

static void add_shape(struct results *results)
{
    const struct answer *answer = results->answer;
    const struct outcome *now = &answer->now;
    const struct split *split = &answer->split;
    const uint64_t files = split->filters;
    if (files > 1) {
        const struct text size = format_size((double)now->total_bytes);
        struct row *row =
            add_count(results, "Filters", "Files", 7, files, text_of("of %s each", size.s));
        row->number = (double)files;
        if (split->group_rows && results->in_full)
            row->detail = text_of("of %.10s, each for %.25s row%s", size.s,
                                  format_count(split->group_rows).s, plural(split->group_rows));
    }
    if (now->sub_filters > 1)
        add_count(results, "Grown to", "Parts", 5, now->sub_filters, text_of("sub-filters"));

    const double bits = outcome_size_in_bits(now);
    const struct text each = format_real(bits / (double)max_count(1, answer->split.each), 3);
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
    struct row *row = add_count(results, "Hashes k", "k", answer->split.filters > 1 ? 4 : 7, hashes,
                                text_of("%s", sources[answer->hashes_source]));
    if (results->textbook.items)
        row->detail = row->short_detail =
            text_of("ideal %s", format_real(results->textbook.ideal_hashes, 3).s);
    if (results->other && results->other->now.filter.hashes != hashes)
        row->number = hashes;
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

static const char *rate_label(const struct answer *answer)
{
    if (answer->trouble == TROUBLE_OBSERVED)
        return "Expected";
    if (answer->split.filters > 1)
        return answer->split.kind == SPLIT_WINDOW ? "Lookup rate" : "Rate, each";
    return answer->loaded ? "Rate now" : "Actual rate";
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
    const char *label = exact_differs ? "Exact rate" : rate_label(answer);
    struct row *row =
        add(results, label, "Rate", 8, rate_text(rate, answer->rate_estimated), format_odds(rate));
    row->short_detail = format_odds_short(rate);
    if (answer->rate_estimated)
        row->detail = row->short_detail = text_of("estimated");
    row->number = rate;
    if (answer->loaded && answer->question.inspected.items)
        row->alarm = answer->question.inspected.fault;
    if (answer->split.filters == 1)
        row->figure = "Lookup rate";
    if (answer->trouble == TROUBLE_RATE) {
        row->detail = text_of("target %s", format_rate(answer->question.target).s);
        row->alarm = "MISSES";
    }
    if (answer->trouble == TROUBLE_OBSERVED) {
        row = add(results, "Observed", "Seen", 9, format_rate(answer->diagnosis.observed.rate),
                  text_of("target %s", format_rate(answer->question.target).s));
        row->alarm = "MISSES";
    }
    lead_with(row, rate_leads(answer));
}

struct text derived_share_text(const struct answer *answer, double share)
{
    return answer->rate_estimated ? format_estimate(share) : format_share(share, 3);
}

struct text reads_text(const struct answer *answer, double reads)
{
    if (answer->rate_estimated)
        return text_of("~%.30s",
                       (reads >= 100 ? format_count_short(reads) : format_real(reads, 3)).s);
    if (reads >= 1e9)
        return format_count_short(reads);
    return reads >= 100 ? format_count((wide_count)round(reads)) : format_real(reads, 3);
}

static struct row *add_reads_row(struct results *results, const char *label,
                                 const char *short_label, int priority, double reads,
                                 struct text detail)
{
    struct row *row =
        add(results, label, short_label, priority, reads_text(results->answer, reads), detail);
    if (reads >= 1000 && !results->answer->rate_estimated)
        row->short_value = format_count_short(reads);
    row->number = reads;
    return row;
}

/* What the filters are for. */
static void add_reads(struct results *results)
{
    const struct answer *answer = results->answer;
    const struct question *question = &answer->question;
    const struct cost cost = cost_of(answer);
    const bool is_window = answer->split.kind == SPLIT_WINDOW;
    if (cost.filters > 1) {
        const double rate = is_window ? cost.filter_rate : cost.lookup_rate;
        add(results, is_window ? "Rate, each" : "Lookup rate", is_window ? "Each" : "Any",
            answer->split.group_rows ? 2 : 7, derived_share_text(answer, rate),
            is_window ? text_of("%s", "")
                      : text_of("asking %s", format_count_short((double)cost.filters).s))
            ->number = rate;
    }
    const bool is_asked = question->filters || question->lookups || question->hit_share > 0;
    if (!is_asked && (answer->split.filters == 1 || is_window))
        return;
    const struct text without = format_count_short((double)cost.filters);
    add_reads_row(results, "Lookup reads", "Reads", 8, cost.reads,
                  text_of("%s with no filter", format_count(cost.filters).s))
        ->short_detail = text_of("%s without", without.s);
    if (answer->split.group_rows && question->hit_share == 0)
        add_reads_row(results, "A hit reads", "Hit", 7, cost.reads_per_hit,
                      text_of("%ss", question->system->container));
    if (question->lookups)
        add_reads_row(results, "Reads saved", "Saved", 8,
                      cost.saved_reads * (double)question->lookups, text_of("a second"));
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
    if (answer_is_textbook(answer))
        results->textbook = textbook_of(answer_items_held(answer), answer->now.filter.bits,
                                        answer->now.filter.hashes, answer->question.target);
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

const struct row *row_like(const struct row *row, const struct row *rows, int count)
{
    for (int i = 0; i < count; i++) {
        if (strcmp(rows[i].figure, row->figure) == 0)
            return &rows[i];
    }
    return NULL;
}

struct text row_change(const struct row *from, const struct row *to)
{
    const double times = from->number > 0 && to->number > 0 ? to->number / from->number : 1;
    if (times == 1)
        return text_of("%s", "");
    return times >= 0.5 && times < 2 ? text_of("%+.1f%%", 100 * (times - 1))
                                     : text_of("%sx", format_real(times, 3).s);
}

static void compare(struct row *row, const struct row *pinned)
{
    if (!pinned || row->number == 0 || pinned->number == 0)
        return;
    row->detail = row->short_detail = row->number == pinned->number
                                          ? text_of("as pinned")
                                          : text_of("vs %s", pinned->short_value.s);
    if (row->number != pinned->number)
        row->detail = text_of("%.40s, %.20s", row->short_detail.s, row_change(pinned, row).s);
}

static void raise_alarm(struct row *row)
{
    row->detail = text_of("%s%s%s", row->alarm, row->detail.s[0] ? ": " : "", row->detail.s);
    row->short_detail = text_of("%s", row->alarm);
    row->emphasis = ROW_ALARMING;
}

int rows_to_compare(const struct inputs *inputs, const struct answer *other,
                    struct row rows[MAX_RESULT_ROWS])
{
    struct results results = { inputs, &inputs->answer, other, rows, .in_full = false };
    gather(&results);
    return results.count;
}

int rows_for_results(const struct inputs *inputs, const struct inputs *pinned, int room,
                     struct row rows[MAX_RESULT_ROWS])
{
    struct results results = { inputs, &inputs->answer, pinned ? &pinned->answer : NULL, rows,
                               .in_full = room >= MAX_RESULT_ROWS };
    struct row before[MAX_RESULT_ROWS];
    const int pinned_count = pinned ? rows_to_compare(pinned, &inputs->answer, before) : 0;
    gather(&results);
    for (struct row *row = rows; row < rows + results.count; row++) {
        compare(row, row_like(row, before, pinned_count));
        if (row->alarm)
            raise_alarm(row);
    }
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
