#include "state/rows.h"

#include <string.h>

static void add_echo(struct row *row, const struct textbook *textbook, enum field_id id,
                     struct value value)
{
    const double number = value_number(value);
    if (id == FIELD_RATE) {
        row->detail = format_odds(number);
        row->short_detail = format_odds_short(number);
    } else if (id == FIELD_MEMORY) {
        row->detail = format_bytes(textbook->bytes);
        row->short_detail = value.per_item || strstr(row->value.s, "bit")
                                ? format_size((double)textbook->bytes)
                                : text_of("%s B", format_count(textbook->bytes).s);
    } else if (id == FIELD_HASHES) {
        row->detail = row->short_detail = text_of("pinned");
    } else if (number >= 1000) {
        row->detail = format_count_words(number);
        row->short_detail = format_count_short(number);
    }
}

struct row row_for_field(const struct inputs *inputs, enum field_id id)
{
    struct row row = { .label = fields[id].label, .short_label = fields[id].label };
    const struct value value = inputs_present(inputs, id);
    if (!inputs_uses(inputs, id) && id != FIELD_ITEMS) {
        row.value = text_of("%s", fields[id].when_unset ? fields[id].when_unset : "solved");
        row.short_value = row.value;
        if (id == FIELD_RATE)
            row.detail = row.short_detail = text_of("no target");
        return row;
    }

    row.value = field_text(id, value);
    row.short_value = field_short_text(id, value);
    add_echo(&row, &inputs->textbook, id, value);
    if (id == FIELD_ITEMS && inputs->solved == SOLVED_ITEMS) {
        row.detail = text_of("solved%s%s", row.detail.s[0] ? ": " : "", row.detail.s);
        row.short_detail = text_of("solved");
    } else if (id == FIELD_RATE && inputs->solved == SOLVED_RATE) {
        row.detail = text_of("target, %s", row.detail.s);
    }
    return row;
}

static struct row row_of(const char *label, const char *short_label, int need, struct text value,
                         struct text detail)
{
    return (struct row){ label, short_label, value, value, detail, detail, need, false };
}

static struct row rate_row(const char *label, int need, double rate, bool misses)
{
    struct row row = row_of(label, "Rate", need, format_rate(rate), format_odds(rate));
    row.short_detail = format_odds_short(rate);
    if (misses) {
        row.detail = text_of("%s, MISSES", row.detail.s);
        row.short_detail = text_of("MISSES");
        row.alarming = true;
    }
    return row;
}

static struct row count_row(const char *label, const char *short_label, int need, uint64_t count,
                            struct text detail)
{
    struct row row = row_of(label, short_label, need, format_count(count), detail);
    row.short_value = format_count_short((double)count);
    return row;
}

/* The figure that the question implies but did not ask for. */
static int add_sequel(const struct textbook *textbook, struct row *row)
{
    if (textbook->request.solved == SOLVED_MEMORY && textbook->guaranteed.size) {
        *row = count_row("Guaranteed", "Sure", 1, textbook->guaranteed.size,
                         text_of("bits, k = %u", textbook->guaranteed.hashes));
        row->short_detail = text_of("k = %u", textbook->guaranteed.hashes);
    } else if (textbook->request.solved == SOLVED_RATE && textbook->request.target > 0) {
        const bool at_limit = textbook->items_at_target == MAX_ITEMS;
        *row = count_row("Would hold", "Holds", 3, textbook->items_at_target,
                         text_of("%s at %s", at_limit ? "or more" : "items",
                                 format_rate(textbook->request.target).s));
        row->short_detail = text_of("%s", at_limit ? "or more" : "items");
    } else {
        return 0;
    }
    return 1;
}

static int drop_least_needed(struct row *rows, int count)
{
    int least = 0;
    for (int i = 1; i < count; i++)
        least = rows[i].need <= rows[least].need ? i : least;
    memmove(rows + least, rows + least + 1, (size_t)(count - least - 1) * sizeof *rows);
    return count - 1;
}

int rows_for_results(const struct textbook *textbook, int room, struct row rows[MAX_RESULT_ROWS])
{
    const bool misses = textbook->verdict == VERDICT_MISSED;
    const bool exact_differs = rates_differ(textbook->rate, textbook->exact_rate);
    const struct text per_item = format_real(textbook->bits_per_item, 3);
    const struct text ideal = format_real(textbook->ideal_hashes, 3);
    const struct text fill = format_share(textbook->fill, 3);
    int count = 0;

    rows[count] = row_of("Memory", "Size", 9, format_size((double)textbook->bytes),
                         format_bytes(textbook->bytes));
    rows[count++].short_detail = text_of("%s B", format_count(textbook->bytes).s);
    rows[count] =
        count_row("Bits m", "Bits", 6, textbook->bits, text_of("%s per item", per_item.s));
    rows[count++].short_detail = text_of("%s/item", per_item.s);
    struct row *hashes = &rows[count++];
    *hashes =
        row_of("Hashes k", "k", 7, format_count(textbook->hashes), text_of("ideal %s", ideal.s));
    rows[count++] =
        rate_row("Actual rate", exact_differs ? 4 : 8, textbook->rate, misses && !exact_differs);
    if (exact_differs)
        rows[count++] = rate_row("Exact rate", 8, textbook->exact_rate, misses);
    rows[count++] = row_of("Bits set", "Set", 0, fill, text_of("%s", ""));
    count += add_sequel(textbook, &rows[count]);

    if (count > room) /* the fill goes first, and may find a place beside k */
        hashes->detail = text_of("ideal %s, %s set", ideal.s, fill.s);
    while (count > room)
        count = drop_least_needed(rows, count);
    return count;
}
