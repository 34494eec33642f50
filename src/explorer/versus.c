#include "explorer/versus.h"

#include "views/widgets.h"

#define ROOMY_WIDTH 70

static void write_pair(struct pen *pen, const struct row *first, const struct row *second,
                       const char *change)
{
    const bool roomy = pen->region.width >= ROOMY_WIDTH;
    const int width = roomy ? 20 : 9;
    const struct row *const rows[] = { first, second };
    const struct row *named = first ? first : second;
    pen_label(pen, STYLE_PLAIN, roomy ? named->label : named->short_label, roomy ? ROW_VALUE_X : 9);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const struct row *row = rows[i];
        const bool is_whole = row && text_width(row->value.s) <= width;
        const struct text cell = !row ? text_of("-") : is_whole ? row->value : row->short_value;
        pen_add(pen, row ? row_style(row) : STYLE_QUIET, "%-*s  ", width, cell.s);
    }
    pen_line(pen, STYLE_PLAIN, "%s", change);
}

static void write_inputs(struct pen *pen, const struct inputs *first, const struct inputs *second)
{
    for (enum field_id id = 0; id < QUESTION_FIELD_COUNT; id++) {
        const bool uses[] = { id == FIELD_SYSTEM || inputs_uses(first, id),
                              id == FIELD_SYSTEM || inputs_uses(second, id) };
        struct row rows[] = { row_for_field(first, id), row_for_field(second, id) };
        const struct text label = field_title(id);
        rows[0].label = rows[1].label = label.s;
        if (uses[0] || uses[1])
            write_pair(pen, uses[0] ? &rows[0] : NULL, uses[1] ? &rows[1] : NULL, "");
    }
}

void versus_write(struct pen *pen, const struct inputs *first, const struct inputs *second)
{
    write_pair(pen, &(struct row){ "", "", { "First" }, .emphasis = ROW_PLAIN },
               &(struct row){ "", "", { "Second" }, .emphasis = ROW_PLAIN }, "Change");
    write_inputs(pen, first, second);
    pen_end(pen);

    struct row firsts[MAX_RESULT_ROWS];
    struct row seconds[MAX_RESULT_ROWS];
    const int first_count = rows_to_compare(first, &second->answer, firsts);
    const int second_count = rows_to_compare(second, &first->answer, seconds);
    for (const struct row *row = firsts; row < firsts + first_count; row++) {
        const struct row *other = row_like(row, seconds, second_count);
        write_pair(pen, row, other, other ? row_change(row, other).s : "");
    }
    for (const struct row *row = seconds; row < seconds + second_count; row++) {
        if (!row_like(row, firsts, first_count))
            write_pair(pen, NULL, row, "");
    }
}
