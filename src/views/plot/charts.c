#include "views/plot/charts.h"

#include "answer/comparison.h"
#include "answer/load.h"
#include "maths/classic.h"
#include "views/plot/chart_traces.h"
#include "views/plot/ladder_table.h"
#include "views/widgets.h"
#include "wording/reason.h"

#include <math.h>

#define ROUGH_PARTS 200
#define NOTABLE_JUMP 1.3     /* times the memory */
#define LOAD_REACH 4         /* times the capacity */
#define MOST_OVER_TEXTBOOK 3 /* a curve may leave the top of a chart past this */
#define FURTHEST_BUDGET 8    /* times the axis, beyond which a budget would flatten the curve */

const char *const chart_names[CHART_COUNT] = { "memory", "hashes", "load", "budget", "ladder" };

/* The least of start, 2 start, 4 start, ... that holds the value, so that an axis seldom moves. */
static double doubled_to_hold(double start, double value)
{
    return start * exp2(fmax(0, ceil(log2(value * 0.997 / start))));
}

static void draw_target(const struct chart *chart)
{
    const double target = chart->traces[0].answer->question.target;
    if (target > 0)
        plot_level(&chart->plot, decades_of(target), text_of("target %s", format_rate(target).s).s);
}

/* The rate that names an answer on a chart of targets: the target if it was sized for one. */
static double rate_on_target_axis(const struct answer *answer)
{
    return answer->solved == SOLVED_RATE ? answer_nominal_rate(answer) : answer->question.target;
}

static struct axis target_axis(const struct chart *chart)
{
    /* A real system's steps lie close together, and few go past 1e-6. */
    const double decades =
        decades_to_show(pow(10, -chart_furthest_x(chart)), chart->traces[0].is_real ? 6 : 12);
    return (struct axis){ AXIS_DECADES, "target rate", 0, decades };
}

static struct mark memory_mark(const struct answer *answer)
{
    const double rate = rate_on_target_axis(answer);
    const struct text label =
        rate_text(rate, answer->solved == SOLVED_RATE && answer->rate_estimated);
    return (struct mark){ decades_of(rate), answer_planned_bits(answer) / 8,
                          text_of("%.20s, %.20s", label.s,
                                  format_size((double)answer->planned_bytes).s) };
}

static void draw_memory(struct chart *chart, struct region region, const struct answer *answer,
                        const struct answer *pinned)
{
    chart_begin(chart, &bytes_by_target, answer, pinned, memory_mark);
    const struct axis x = target_axis(chart);
    chart_sample(chart, region, x, 0);
    const double usual = chart->traces[0].tracer.items * chart->traces[0].tracer.files * x.to *
                         classic_bits_per_item(0.1) / 8;
    const double most = chart_highest(chart, 0);
    double top = doubled_to_hold(fmax(1, most > 0 ? fmin(most, MOST_OVER_TEXTBOOK * usual) : usual),
                                 chart_furthest_y(chart));
    const double budget = answer->solved == SOLVED_MEMORY ? (double)answer->budget_bytes : 0;
    if (budget <= FURTHEST_BUDGET * top)
        top = fmax(top, budget);
    chart_draw_curves(chart, (struct axis){ AXIS_BYTES, "memory", 0, top });
    chart_draw_marks(chart);
    chart_name_textbook(chart);
    if (budget > 0)
        plot_level(&chart->plot, budget, text_of("budget %s", format_size_brief(budget).s).s);
}

static struct mark items_mark(const struct answer *answer)
{
    const double items = answer_holds_nothing(answer) ? 0 : (double)answer->planned_items;
    return (struct mark){ decades_of(rate_on_target_axis(answer)), items,
                          text_of("%.20s, %.20s items", format_rate(rate_on_target_axis(answer)).s,
                                  format_count_short(items).s) };
}

static void draw_items(struct chart *chart, struct region region, const struct answer *answer,
                       const struct answer *pinned)
{
    chart_begin(chart, &items_by_target, answer,
                pinned && pinned->question.size.bits ? pinned : NULL, items_mark);
    const struct axis x = target_axis(chart);
    struct tracer *tracer = &chart->traces[0].tracer;
    tracer->resolution = chart->kind->textbook(tracer, 1) / ROUGH_PARTS;
    chart_sample(chart, region, x, chart->kind->system(tracer, 1).y);
    /* Toward 100% the curve rises without end, so the axis is fitted from 10% on. */
    const double most = chart_highest(chart, (int)(chart->plot.samples / x.to));
    chart_draw_curves(chart,
                      (struct axis){ AXIS_COUNT, "items", 0,
                                     doubled_to_hold(fmax(most, 1), chart_furthest_y(chart)) });
    chart_draw_marks(chart);
    chart_name_textbook(chart);
}

static struct mark load_mark(const struct answer *answer)
{
    const double items = (double)answer->items;
    return (struct mark){ items, decades_of(answer->rate),
                          text_of("%.20s item%s: %.20s", format_count_short(items).s,
                                  plural(answer->items), answer_rate_text(answer).s) };
}

static void mark_overloads(struct chart *chart)
{
    static const double overloads[] = { 3, 2, 1.5 };
    struct trace *trace = chart->traces;
    for (size_t i = 0; i < COUNT_OF(overloads) && trace->answer->planned_items >= 2; i++) {
        const double items = overloads[i] * (double)trace->answer->planned_items;
        const struct sample at = chart->kind->system(&trace->tracer, items);
        const double rate = pow(10, -at.y);
        if (isnan(at.y) || at.failing || fabs(items - trace->mark.x) < 2 * chart->plot.x_per_column)
            continue;
        plot_point(&chart->plot, items, at.y, U'○', STYLE_ACCENT);
        plot_label(&chart->plot, items, at.y,
                   text_of("%gx: %s", overloads[i], format_share(rate, rate < 0.1 ? 2 : 3).s).s,
                   STYLE_ACCENT);
    }
}

/* Where a growing filter adds a sub-filter, its memory jumps.  Returns whether it ever does. */
static bool mark_growth(struct chart *chart)
{
    struct trace *trace = chart->traces;
    const struct answer *answer = trace->answer;
    uint64_t before = answer->planned_bytes;
    for (int i = 1; i < chart->plot.samples && answer->question.system->under_load == GROWS; i++) {
        const double items = plot_sample_x(&chart->plot, i);
        const struct split split = answer_split_at(answer, (uint64_t)fmin(items, MAX_ITEMS));
        const struct outcome grown = answer_under_load(answer, split.each);
        const uint64_t bytes = split_bytes(&split, &grown.setting, grown.total_bytes);
        if ((double)bytes < NOTABLE_JUMP * (double)before)
            continue;
        before = bytes;
        if (fabs(items - trace->mark.x) > 2 * chart->plot.x_per_column)
            plot_point(&chart->plot, items, trace->system.y[i], U'○', STYLE_ACCENT);
        plot_label(&chart->plot, items, trace->system.y[i],
                   text_of("grows to %s", format_size((double)bytes).s).s, STYLE_ACCENT);
    }
    return before != answer->planned_bytes;
}

static void draw_load(struct chart *chart, struct region region, const struct answer *answer,
                      const struct answer *pinned)
{
    chart_begin(chart, &rate_by_load, answer, pinned, load_mark);
    const double reach =
        doubled_to_hold(LOAD_REACH * (double)answer_nominal_items(answer), chart_furthest_x(chart));
    const double target = answer->question.target;
    double deepest = fmax(decades_of(answer->planned_items ? answer->planned_rate : 1),
                          target > 0 ? decades_of(target) : 0);
    if (answer->items > 0)
        deepest = fmax(deepest, chart_furthest_y(chart));
    chart_sample(chart, region, (struct axis){ AXIS_COUNT, "items inserted", 0, reach }, deepest);
    chart_draw_curves(chart, (struct axis){ AXIS_DECADES, "log rate", 0,
                                            fmin(doubled_to_hold(3, deepest + 0.5), 300) });
    chart_draw_marks(chart);
    if (!mark_growth(chart))
        mark_overloads(chart);
    draw_target(chart);
}

static struct mark budget_mark(const struct answer *answer)
{
    const double rate = answer_nominal_rate(answer);
    return (struct mark){ (double)answer->planned_bytes, decades_of(rate),
                          text_of("%.20s, %.20s", format_size((double)answer->planned_bytes).s,
                                  rate_text(rate, answer->rate_estimated).s) };
}

static void draw_budget(struct chart *chart, struct region region, const struct answer *answer,
                        const struct answer *pinned)
{
    chart_begin(chart, &rate_by_bytes, answer, pinned, budget_mark);
    const struct tracer *tracer = &chart->traces[0].tracer;
    const double depth =
        decades_to_show(pow(10, -chart_furthest_y(chart)), chart->traces[0].is_real ? 6 : 12);
    const double usual = tracer->items * tracer->files * depth * classic_bits_per_item(0.1) / 8;
    chart_sample(chart, region,
                 (struct axis){ AXIS_BYTES, "memory", 0,
                                doubled_to_hold(fmax(usual, 2), chart_furthest_x(chart)) },
                 depth);
    chart_draw_curves(chart, (struct axis){ AXIS_DECADES, "log rate", 0, depth });
    chart_draw_marks(chart);
    chart_name_textbook(chart);
    if (answer->budget_bytes)
        draw_target(chart);
}

static struct mark hashes_mark(const struct answer *answer)
{
    return (struct mark){ answer->now.filter.hashes, decades_of(answer->rate),
                          text_of("k = %u: %s", answer->now.filter.hashes,
                                  answer_rate_text(answer).s) };
}

static double decades_with(struct trace *trace, unsigned hashes)
{
    return rate_by_hashes.system(&trace->tracer, hashes).y;
}

static void draw_hashes(struct chart *chart, struct region region, const struct answer *answer,
                        const struct answer *pinned)
{

    chart_begin(chart, &rate_by_hashes, answer,
                pinned && answer_could_change_hashes(pinned) ? pinned : NULL, hashes_mark);
    struct trace *trace = chart->traces;
    const unsigned best = answer_best_hashes(answer);
    const double lowest = decades_with(trace, best);
    const double reach = fmin(5 * ceil(fmax(2.5 * best, chart_furthest_x(chart)) / 5), MAX_HASHES);
    chart_sample(chart, region, (struct axis){ AXIS_COUNT, "hashes k", 0, reach }, 0);

    /* From just under the lowest point up to the right arm's end, so that the U fills the frame. */
    double top = fmin(lowest - 0.1,
                      reach > best ? decades_with(trace, (unsigned)reach) : decades_with(trace, 1));
    for (int i = 0; i < chart->count; i++)
        top = fmin(top, chart->traces[i].mark.y);
    top = fmax(top, 0);
    const double bottom = fmax(lowest, chart_furthest_y(chart));
    plot_draw_axes(&chart->plot, (struct axis){ AXIS_DECADES, "log rate", top,
                                                bottom + fmax(0.12 * (bottom - top), 0.01) });
    const bool departs =
        fabs(rate_by_hashes.textbook(&trace->tracer, best) - lowest) > 0.03 * (bottom - top);
    if (chart->count > 1)
        plot_curve(&chart->plot, &chart->traces[1].textbook, STYLE_WARNING);
    plot_curve(&chart->plot, &trace->textbook, departs ? STYLE_QUIET : STYLE_ACCENT);
    const unsigned stride = (unsigned)ceil(chart->plot.x_per_column * 2.9);
    for (unsigned hashes = stride; departs && chart->plot.samples && hashes <= reach;
         hashes += stride)
        plot_point(&chart->plot, hashes, decades_with(trace, hashes), U'○', STYLE_ACCENT);

    plot_point(&chart->plot, best, lowest, U'◆', STYLE_GOOD);
    if (best == trace->mark.x)
        trace->mark.label = text_of("k = %u, the best: %s", best, answer_rate_text(answer).s);
    chart_draw_marks(chart);
    if (best != trace->mark.x)
        plot_label(
            &chart->plot, best, lowest,
            text_of("best k = %u: %s", best,
                    rate_text(pow(10, -lowest), answer_rate_with_hashes(answer, best).estimated).s)
                .s,
            STYLE_GOOD);
}

const char *chart_title(enum chart_id chart, const struct answer *answer)
{
    static const char *const titles[CHART_COUNT] = { "Memory by target rate",
                                                     "Rate by number of hashes",
                                                     "Rate by items inserted", "Rate by memory",
                                                     "Cost of each factor of ten" };
    return chart == CHART_MEMORY && answer->solved == SOLVED_ITEMS ? "Items by target rate"
                                                                   : titles[chart];
}

bool chart_applies(enum chart_id chart, const struct answer *answer)
{
    const struct system *system = answer->question.system;
    /* More values make more groups of a table, not fuller ones, unless its rows or files are given.
     */
    if (chart == CHART_LOAD)
        return answer->split.kind != SPLIT_TABLE || answer->question.rows || answer->question.files;
    return chart != CHART_HASHES || !(system->fixed_hashes || system->has_no_fill);
}

void chart_draw(enum chart_id id, struct region region, const struct answer *answer,
                const struct answer *pinned)
{
    static struct chart chart; /* too large for the stack of every C library */
    if (id == CHART_LADDER) {
        ladder_table_draw(region, answer);
    } else if (id == CHART_MEMORY) {
        (answer->solved == SOLVED_ITEMS ? draw_items : draw_memory)(&chart, region, answer, pinned);
    } else if (id == CHART_BUDGET) {
        draw_budget(&chart, region, answer, pinned);
    } else if (id == CHART_LOAD && answer_has_rate(answer) && chart_applies(id, answer)) {
        draw_load(&chart, region, answer, pinned);
    } else if (id == CHART_HASHES && answer_could_change_hashes(answer)) {
        draw_hashes(&chart, region, answer, pinned);
    } else {
        struct pen pen = pen_on(region);
        if (!chart_applies(id, answer))
            pen_line(&pen, STYLE_PLAIN, "There is no such chart for %s, %s.",
                     answer->question.system->id,
                     id == CHART_LOAD ? "where more values make more groups"
                                      : "whose k cannot be varied");
        else
            pen_line(&pen, STYLE_PLAIN, "There is no %s to draw.",
                     answer_has_rate(answer) ? "single array of bits, holding items," : "filter");
    }
}
