#include "views/plot/ladder_table.h"

#include "answer/comparison.h"
#include "draw/pen.h"
#include "draw/table.h"
#include "maths/classic.h"
#include "views/plot/charts.h"
#include "wording/answer_json.h"

#include <math.h>

#define HALF_WIDTH 39

enum { RATE, PER_ITEM, HASHES, MEMORY, BAR, COLUMN_COUNT };

static double bytes_of(const struct answer *step)
{
    return (double)step->planned_bytes;
}

/* The present answer is shown by its plan, whatever its load or its budget make of that. */
static bool will_do(const struct answer *step)
{
    return answer_has_size(step) &&
           verdict_of(answer_nominal_rate(step), chart_rate_of(step)) <= VERDICT_NEAR;
}

static void draw_step(const struct table *table, int row, const struct answer *step,
                      double most_bytes, bool present, bool and_lower)
{
    const enum style style = present ? STYLE_STRONG : will_do(step) ? STYLE_PLAIN : STYLE_QUIET;
    const struct region line = table_line(table, row);
    const unsigned hashes = step->planned.filter.hashes;
    const double each = answer_planned_bits(step) /
                        (double)split_items_sized(&step->planned_split, answer_nominal_items(step));
    if (present)
        region_put(line, 0, 0, U'●', STYLE_DOT);
    table_cell(table, row, RATE, format_rate(chart_rate_of(step)).s, style);
    if (!will_do(step)) {
        const char *why = answer_has_size(step) ? "out of reach" : "refused";
        region_text_whole(line, max_int(table->x[PER_ITEM], 13), 0,
                          text_of("%s%s", and_lower ? "and lower: " : "  ", why).s, style);
        return;
    }
    table_cell(table, row, PER_ITEM,
               each >= 1 && each < 1000 ? text_of("%.1f", each).s
               : each < 1               ? format_real(each, 2).s
                                        : format_count_short(each).s,
               style);
    table_cell(table, row, HASHES, hashes ? format_count(hashes).s : "-", style);
    table_cell(table, row, MEMORY, format_size(bytes_of(step)).s, style);
    table_bar(table, row, BAR, bytes_of(step) / most_bytes, STYLE_ACCENT);
}

void ladder_table_draw(struct region region, const struct answer *answer)
{
    const struct sentence lesson =
        sentence_of("%sach factor of ten costs %s bits per item and about %s hashes.",
                    question_names_a_system(&answer->question) ? "Ideally, e" : "E",
                    format_real(classic_bits_per_item(0.1), 2).s,
                    format_real(classic_ideal_hashes(1, classic_bits_per_item(0.1)), 2).s);
    const int lesson_rows = region.height < 8 ? 0 : 1 + (text_width(lesson.s) > region.width);

    struct answer steps[LADDER_STEPS + 1];
    int present = LADDER_STEPS;
    int listed = 0;
    double most_bytes = 1;
    /* The first that fails stands for all the lower ones. */
    for (bool goes_on = true; goes_on && listed < LADDER_STEPS; listed++) {
        struct answer *step = &steps[listed];
        *step = answer_on_ladder(answer, listed);
        goes_on = will_do(step);
        most_bytes = fmax(most_bytes, goes_on ? bytes_of(step) : 0);
        if (chart_rate_of(answer) == chart_rate_of(step) && bytes_of(answer) == bytes_of(step))
            present = listed;
    }
    const bool is_between = present == LADDER_STEPS && chart_rate_of(answer) > 0;
    const int count = listed + is_between;
    for (present = min_int(present, listed);
         is_between && present > 0 && chart_rate_of(&steps[present - 1]) < chart_rate_of(answer);
         present--)
        steps[present] = steps[present - 1];
    steps[present] = *answer;

    const bool split = region.height - lesson_rows < listed + 2 && region.width >= 2 * HALF_WIDTH;
    const struct column columns[COLUMN_COUNT] = {
        { "Rate", 10, 9, false },
        { "Bits/item", 10, 8, false },
        { "k", 3, 7, false },
        { "Memory", 9, 9, false },
        { "", split ? 0 : clamp_int(region.width - HALF_WIDTH, 0, 48), 0, true },
    };
    const int per_part = split ? listed / 2 + 1 : listed + 1;
    const int height = min_int(region.height - lesson_rows, min_int(per_part, count) + 1);
    for (int first = 0; first < count; first += per_part) {
        const struct region part = region_part(region, first ? HALF_WIDTH : 0, 0,
                                               split ? HALF_WIDTH : region.width, height);
        const struct table table = table_open(part, columns, COLUMN_COUNT,
                                              min_int(per_part, count - first), present - first);
        for (int row = table.first; row < table.end; row++)
            draw_step(&table, row, &steps[first + row], most_bytes, first + row == present,
                      first + row == count - 1 - (is_between && present == listed) &&
                          listed < LADDER_STEPS);
    }
    struct pen pen =
        pen_on(region_rows(region, height + (height + lesson_rows < region.height), lesson_rows));
    pen_line(&pen, STYLE_PLAIN, "%s", lesson.s);
}

void ladder_put_json(json_object *list, const struct answer *answer)
{
    for (int i = 0; i < LADDER_STEPS; i++) {
        const struct answer step = answer_on_ladder(answer, i);
        json_object *object = append_object(list);
        put_real(object, "target_rate", step.question.target);
        put_count_if(answer_has_size(&step), object, "bytes", step.bytes);
        put_filter_figures(object, &step);
    }
}
