#include "views/plot/charts.h"

#include "answer/comparison.h"
#include "answer/load.h"
#include "maths/classic.h"
#include "views/plot/chart_traces.h"
#include "views/plot/ladder_table.h"
#include "views/widgets.h"
#include "wording/reason.h"

#include <math.h>

#define ROUGH_PARTS 50
#define MOST_ROUNDING 1.6 /* of an axis's end, to suit its ticks */
#define NOTABLE_JUMP 1.4  /* times the memory */
#define ROWS_FOR_TWO 17   /* plots, one above the other */
#define COLUMNS_FOR_TWO 110
#define SATURATED 3          /* items for each bit, at which no k gives under 95% */
#define LOAD_REACH 4         /* times the capacity */
#define MOST_OVER_TEXTBOOK 3 /* a curve may leave the top of a chart past this */
#define FURTHEST_BUDGET 8    /* times the axis, beyond which a budget would flatten the curve */

const char *const chart_names[CHART_COUNT] = { "memory", "hashes", "load", "budget", "ladder" };

static const char *const titles[CHART_COUNT] = { "Memory by target rate",
                                                 "Rate by number of hashes",
                                                 "Rate by items inserted", "Rate by memory",
                                                 "Cost of each factor of ten" };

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

double chart_rate_of(const struct answer *answer)
{
    return answer->solved == SOLVED_RATE ? answer_nominal_rate(answer) : answer->question.target;
}

/* A real system's steps lie close together, and few go past 1e-6. */
static double depth_to_show(const struct chart *chart, double decades)
{
    return decades_to_show(pow(10, -decades), chart->traces[0].is_real ? 6 : 12);
}

static struct axis target_axis(const struct chart *chart)
{
    return (struct axis){ AXIS_DECADES, "target rate", 0, depth_to_show(chart, chart->furthest_x) };
}

/* What the textbook's filter takes at a rate of so many decades. */
static double usual_bytes(const struct chart *chart, double decades)
{
    const struct tracer *tracer = &chart->traces[0].tracer;
    return tracer->items * tracer->files * decades * classic_bits_per_item(0.1) / 8;
}

/* Under a load the results have other figures than a chart of the plan. */
static const char *plan_word(const struct answer *answer)
{
    return answer->loaded && answer->items != answer->planned_items && answer->planned_items
               ? "planned: "
               : "";
}

static struct mark memory_mark(const struct answer *answer)
{
    const double rate = chart_rate_of(answer);
    const struct text label =
        rate_text(rate, answer->solved == SOLVED_RATE && answer->rate_estimated);
    return (struct mark){ decades_of(rate), answer_planned_bits(answer) / 8,
                          text_of("%s%.20s, %.20s", plan_word(answer), label.s,
                                  format_size((double)answer->planned_bytes).s) };
}

static void draw_memory(struct chart *chart, struct region region, const struct answer *answer,
                        const struct answer *pinned)
{
    chart_begin(chart, &bytes_by_target, answer, pinned, memory_mark);
    const struct axis x = target_axis(chart);
    const double usual = usual_bytes(chart, x.to);
    const double budget = answer->solved == SOLVED_MEMORY ? (double)answer->budget_bytes : 0;
    const double most_top = doubled_to_hold(MOST_OVER_TEXTBOOK * usual, chart->furthest_y);
    chart->ceiling = MOST_ROUNDING * fmax(most_top, budget) + region.height;
    chart_sample(chart, region, x, usual);
    const double most = chart_highest(chart);
    double top = doubled_to_hold(fmax(1, most > 0 ? fmin(most, MOST_OVER_TEXTBOOK * usual) : usual),
                                 chart->furthest_y);
    if (budget <= FURTHEST_BUDGET * top)
        top = fmax(top, budget);
    chart_draw_curves(chart, (struct axis){ AXIS_BYTES, "memory", 0, top });
    if (budget > 0)
        plot_level(&chart->plot, budget, text_of("budget %s", format_size_brief(budget).s).s);
    chart_label(chart);
}

static struct mark items_mark(const struct answer *answer)
{
    const double items = answer_holds_nothing(answer) ? 0 : (double)answer->planned_items;
    return (struct mark){ decades_of(chart_rate_of(answer)), items,
                          text_of("%.20s, %.20s item%s", format_rate(chart_rate_of(answer)).s,
                                  format_count_short(items).s, plural((wide_count)items)) };
}

static void draw_items(struct chart *chart, struct region region, const struct answer *answer,
                       const struct answer *pinned)
{
    chart_begin(chart, &items_by_target, answer,
                pinned && pinned->question.size.bits ? pinned : NULL, items_mark);
    const struct axis x = target_axis(chart);
    /* Toward 100% the curve rises without end, so the axis is fitted to it at 10%. */
    double top = 1;
    for (int i = 0; i < chart->count; i++) {
        struct tracer *tracer = &chart->traces[i].tracer;
        tracer->resolution = chart->kind->textbook(tracer, 1) / ROUGH_PARTS;
        top = fmax(top, chart->kind->system(tracer, 1).y);
    }
    top = doubled_to_hold(top, chart->furthest_y);
    chart->ceiling = MOST_ROUNDING * top + region.height;
    chart_sample(chart, region, x, top);
    chart_draw_curves(chart, (struct axis){ AXIS_COUNT, "items", 0, top });
    chart_label(chart);
}

static struct mark load_mark(const struct answer *answer)
{
    const double items = (double)answer->items;
    return (struct mark){ items, decades_of(answer->rate),
                          text_of("%.20s item%s: %.20s", format_count_short(items).s,
                                  plural(answer->items), answer_rate_text(answer).s) };
}

static struct axis load_axis(const struct chart *chart)
{
    const double usual = LOAD_REACH * (double)answer_nominal_items(chart->traces[0].answer);
    return (struct axis){ AXIS_COUNT, "items inserted", 0,
                          doubled_to_hold(usual, chart->furthest_x) };
}

static void draw_load(struct chart *chart, struct region region, const struct answer *answer,
                      const struct answer *pinned)
{
    static const double overloads[] = { 2, 3, 1.5 };
    chart_begin(chart, &rate_by_load, answer, pinned, load_mark);
    const double target = answer->question.target;
    double deepest = fmax(decades_of(answer->planned_items ? answer->planned_rate : 1),
                          target > 0 ? decades_of(target) : 0);
    if (answer->items > 0)
        deepest = fmax(deepest, chart->furthest_y);
    chart_sample(chart, region, load_axis(chart), deepest);
    chart_draw_curves(chart, (struct axis){ AXIS_DECADES, "rate", 0,
                                            fmin(doubled_to_hold(3, deepest + 0.5), 300) });
    draw_target(chart);
    chart_label(chart);
    for (size_t i = 0; i < COUNT_OF(overloads) && answer->planned_items >= 2; i++) {
        const double items = overloads[i] * (double)answer->planned_items;
        const struct sample at = chart->kind->system(&chart->traces[0].tracer, items);
        const double rate = pow(10, -at.y);
        if (!isnan(at.y) && !at.failing)
            plot_remark(&chart->plot, items, at.y,
                        text_of("%gx: %s%s", overloads[i], answer->rate_estimated ? "~" : "",
                                format_share(rate, rate < 0.1 ? 2 : 3).s)
                            .s,
                        STYLE_ACCENT);
    }
}

static struct mark growth_mark(const struct answer *answer)
{
    struct mark mark = load_mark(answer);
    mark.y = (double)answer->bytes;
    mark.label = text_of("%.20s, %.20s", format_size(mark.y).s, answer_rate_text(answer).s);
    return mark;
}

/* Where a growing filter adds a sub-filter, its memory jumps. */
static void draw_growth(struct chart *chart, struct region region, const struct answer *answer,
                        const struct answer *pinned)
{
    chart_begin(chart, &bytes_by_load, answer, pinned, growth_mark);
    chart_sample(chart, region, load_axis(chart), 0);
    chart_draw_curves(chart,
                      (struct axis){ AXIS_BYTES, "memory", 0, fmax(1, chart_highest(chart)) });
    chart_label(chart);
    const double *bytes = chart->traces[0].system.y;
    for (int i = chart->plot.samples - 1; i > 0; i--) {
        if (!(bytes[i] > NOTABLE_JUMP * bytes[i - 1]))
            continue;
        const double items = plot_sample_x(&chart->plot, i);
        const double grown = chart->kind->system(&chart->traces[0].tracer, items).y;
        plot_label(&chart->plot, items, grown, NEARBY,
                   text_of("grows to %s", format_size(grown).s).s, STYLE_ACCENT);
    }
}

static struct mark budget_mark(const struct answer *answer)
{
    const double rate = answer_nominal_rate(answer);
    return (struct mark){ (double)answer->planned_bytes, decades_of(rate),
                          text_of("%s%.20s, %.20s", plan_word(answer),
                                  format_size((double)answer->planned_bytes).s,
                                  rate_text(rate, answer->rate_estimated).s) };
}

static void draw_budget(struct chart *chart, struct region region, const struct answer *answer,
                        const struct answer *pinned)
{
    chart_begin(chart, &rate_by_bytes, answer, pinned, budget_mark);
    const double depth = depth_to_show(chart, chart->furthest_y);
    const double reach = doubled_to_hold(fmax(usual_bytes(chart, depth), 2), chart->furthest_x);
    chart_sample(chart, region, (struct axis){ AXIS_BYTES, "memory", 0, reach }, depth);
    chart_draw_curves(chart, (struct axis){ AXIS_DECADES, "rate", 0, depth });
    if (answer->budget_bytes)
        draw_target(chart);
    chart_label(chart);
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
    const double reach = fmin(5 * ceil(fmax(2.5 * best, chart->furthest_x) / 5), MAX_HASHES);
    chart_sample(chart, region, (struct axis){ AXIS_COUNT, "hashes k", 0, reach }, 0);

    /* From just under the lowest point up to the right arm's end, so that the U fills the frame. */
    double top = fmin(lowest - 0.1,
                      reach > best ? decades_with(trace, (unsigned)reach) : decades_with(trace, 1));
    for (int i = 0; i < chart->count; i++)
        top = fmin(top, chart->traces[i].mark.y);
    top = fmax(top, 0);
    const double bottom = fmax(lowest, chart->furthest_y);
    chart_draw_curves(chart, (struct axis){ AXIS_DECADES, "rate", top,
                                            bottom + fmax(0.12 * (bottom - top), 0.01) });
    const bool has_best = best == trace->mark.x;
    if (has_best)
        trace->mark.label = text_of("k = %u, the best: %s", best, answer_rate_text(answer).s);
    else
        plot_point(&chart->plot, best, lowest, U'○', STYLE_GOOD);
    chart_label(chart);
    const struct text rate =
        rate_text(pow(10, -lowest), answer_rate_with_hashes(answer, best).estimated);
    if (!has_best)
        plot_label(&chart->plot, best, lowest, ANYWHERE, text_of("best k = %u: %s", best, rate.s).s,
                   STYLE_GOOD);
}

static bool grows(const struct answer *answer)
{
    return answer->question.system->under_load == GROWS && !answer->is_fixed;
}

const char *chart_title(enum chart_id chart, const struct answer *answer)
{
    if (chart == CHART_LOAD && grows(answer))
        return "Memory by items inserted";
    return chart == CHART_MEMORY && answer->solved == SOLVED_ITEMS ? "Items by target rate"
                                                                   : titles[chart];
}

/* More items change no rate where they get a filter to suit them, or more groups of a table. */
static bool can_be_overfilled(const struct answer *answer)
{
    const struct question *question = &answer->question;
    return (question->system->under_load != FOLLOWS_THE_KEYS || answer->is_fixed) &&
           (answer->split.kind != SPLIT_TABLE || question->rows || question->files);
}

bool chart_applies(enum chart_id chart, const struct answer *answer)
{
    if (chart == CHART_LOAD)
        return answer_has_rate(answer) && can_be_overfilled(answer);
    if (chart == CHART_HASHES)
        return answer_could_change_hashes(answer) &&
               answer->split.each / SATURATED < answer->now.filter.bits;
    return chart == CHART_MEMORY || answer->trouble != TROUBLE_QUESTION;
}

void chart_draw(enum chart_id id, struct region region, const struct answer *answer,
                const struct answer *pinned)
{
    static struct chart chart; /* too large for the stack of every C library */
    if (id == CHART_HASHES && !answer_could_change_hashes(answer))
        return;
    if (id == CHART_LADDER) {
        ladder_table_draw(region, answer);
        return;
    }
    const bool is_tall = region.height >= ROWS_FOR_TWO;
    if (id == CHART_LOAD && grows(answer) && (is_tall || region.width >= COLUMNS_FOR_TWO)) {
        const struct region rates =
            is_tall ? region_rows(region, region.height / 2, region.height)
                    : region_part(region, region.width / 2, 0, region.width, region.height);
        draw_rule(region_rows(rates, 0, 1), titles[id]);
        draw_load(&chart, region_rows(rates, 1, rates.height), answer, pinned);
        *(is_tall ? &region.height : &region.width) /= 2;
    }
    if (id == CHART_MEMORY)
        (answer->solved == SOLVED_ITEMS ? draw_items : draw_memory)(&chart, region, answer, pinned);
    else if (id == CHART_LOAD)
        (grows(answer) ? draw_growth : draw_load)(&chart, region, answer, pinned);
    else
        (id == CHART_BUDGET ? draw_budget : draw_hashes)(&chart, region, answer, pinned);
}
