#include "views/charts.h"

#include "draw/plot.h"
#include "maths/classic.h"
#include "views/ladder_table.h"
#include "views/widgets.h"

#include <math.h>

#define LOAD_REACH 4 /* times the capacity */

static double decades_of(double rate)
{
    return -log10(rate);
}

/* The least of start, 2 start, 4 start, ... that holds the value. */
static double doubled_to_hold(double start, double value)
{
    return start * exp2(fmax(0, ceil(log2(value / start))));
}

static double bytes_per_decade(const struct plan *plan)
{
    return (double)plan->items * (double)classic_bits_per_item(0.1) / 8;
}

static struct axis memory_axis(const struct plan *plan, double decades)
{
    /* A dot a hair past the end, as rounding m up leaves it, still lands in the last cell. */
    const double bytes = (double)plan->bits / 8 * 0.997;
    return (struct axis){ AXIS_BYTES, doubled_to_hold(decades * bytes_per_decade(plan), bytes) };
}

static double bytes_at_decades(double decades, const void *slope)
{
    return decades * *(const double *)slope;
}

static void draw_memory(struct region region, const struct plan *plan, bool lean)
{
    (void)lean;
    const double rate = plan_nominal_rate(plan);
    const double reach = decades_to_show(rate);
    const double slope = bytes_per_decade(plan);
    const struct plot plot =
        plot_open(region, (struct axis){ AXIS_DECADES, reach }, memory_axis(plan, reach));
    plot_curve(&plot, bytes_at_decades, &slope, false);
    plot_present(&plot, decades_of(rate), (double)plan->bits / 8,
                 text_of("%s, %s", format_rate(rate).s, format_size((double)plan->bytes).s).s);
}

static double rate_with_hashes(const struct plan *plan, double hashes)
{
    return classic_rate((double)plan->items, (double)plan->bits, hashes);
}

static double decades_with_hashes(double hashes, const void *plan)
{
    return decades_of(rate_with_hashes(plan, hashes));
}

static void draw_hashes(struct region region, const struct plan *plan, bool lean)
{
    const unsigned best = classic_best_hashes((double)plan->items, (double)plan->bits);
    const double lowest = rate_with_hashes(plan, best);
    const double wanted = fmax(3 * best, plan->hashes);
    const double reach = fmin(wanted <= 10 ? 10 : doubled_to_hold(25, wanted), MAX_HASHES);
    const double depth = lean ? fmin(doubled_to_hold(3, decades_of(lowest) + 1e-9), 300)
                              : ceil(decades_of(lowest) * 0.97);
    const struct plot plot = plot_open(region, (struct axis){ AXIS_COUNT, reach },
                                       (struct axis){ AXIS_DECADES_DOWN, fmax(depth, 1) });

    if (!lean)
        plot_curve(&plot, decades_with_hashes, plan, false);
    const unsigned stride = (unsigned)ceil(plot.x_per_column * 1.9);
    for (unsigned hashes = stride; hashes <= reach; hashes += stride)
        plot_point(&plot, hashes, decades_with_hashes(hashes, plan), U'○', STYLE_ACCENT);
    plot_point(&plot, best, decades_of(lowest), U'◆', STYLE_GOOD);
    plot_present(&plot, plan->hashes, decades_of(plan->rate),
                 text_of("k = %u%s: %s", plan->hashes, best == plan->hashes ? ", the best" : "",
                         format_rate(plan->rate).s)
                     .s);
    if (best != plan->hashes)
        plot_label(&plot, best, decades_of(lowest),
                   text_of("best k = %u: %s", best, format_rate(lowest).s).s);
}

static double rate_at_load(double items, const void *context)
{
    const struct plan *plan = context;
    return classic_rate(items, (double)plan->bits, plan->hashes);
}

static double decades_at_load(double items, const void *context)
{
    return decades_of(rate_at_load(items, context));
}

static void draw_load(struct region region, const struct plan *plan, bool lean)
{
    static const double overloads[] = { 1.5, 2, 3 };
    const double items = (double)plan->items;
    const double target = plan->request.target;
    const double capacity = fmax(items, (double)plan->items_at_target);
    const double deepest = decades_of(target > 0 ? fmin(target, plan->rate) : plan->rate);
    const struct plot plot =
        plot_open(region, (struct axis){ AXIS_COUNT, LOAD_REACH * capacity },
                  (struct axis){ AXIS_DECADES_DOWN, fmin(doubled_to_hold(3, deepest + 0.5), 300) });
    plot_curve(&plot, decades_at_load, plan, lean);
    for (size_t i = 0; i < COUNT_OF(overloads); i++)
        plot_point(&plot, overloads[i] * items, decades_at_load(overloads[i] * items, plan), U'○',
                   STYLE_ACCENT);
    plot_present(&plot, items, decades_of(plan->rate),
                 text_of("%s items: %s", format_count_short(items).s, format_rate(plan->rate).s).s);
    for (size_t i = COUNT_OF(overloads); i-- > 0;) {
        const double rate = rate_at_load(overloads[i] * items, plan);
        plot_label(&plot, overloads[i] * items, decades_of(rate),
                   text_of("%gx: %s", overloads[i], format_share(rate, rate < 0.1 ? 2 : 3).s).s);
    }
    if (target > 0)
        plot_level(&plot, decades_of(target), text_of("target %s", format_rate(target).s).s);
}

static double decades_at_bytes(double bytes, const void *context)
{
    const struct plan *plan = context;
    const double items = (double)plan->items;
    const unsigned pinned = plan->request.hashes;
    return decades_of(
        classic_rate(items, 8 * bytes, pinned ? pinned : classic_auto_hashes(items, 8 * bytes)));
}

static void draw_budget(struct region region, const struct plan *plan, bool lean)
{
    (void)lean;
    const double reach = decades_to_show(plan->rate);
    const struct plot plot =
        plot_open(region, memory_axis(plan, reach), (struct axis){ AXIS_DECADES_DOWN, reach });
    plot_curve(&plot, decades_at_bytes, plan, false);
    plot_present(
        &plot, (double)plan->bits / 8, decades_of(plan->rate),
        text_of("%s, %s", format_size((double)plan->bytes).s, format_rate(plan->rate).s).s);
    if (plan_has_budget(plan))
        plot_level(&plot, decades_of(plan->request.target),
                   text_of("target %s", format_rate(plan->request.target).s).s);
}

static void draw_ladder(struct region region, const struct plan *plan, bool lean)
{
    (void)lean;
    ladder_table_draw(region, plan);
}

const struct chart charts[CHART_COUNT] = {
    [CHART_MEMORY] = { "memory", "Memory by target rate", draw_memory },
    [CHART_HASHES] = { "hashes", "Rate by number of hashes", draw_hashes },
    [CHART_LOAD] = { "load", "Rate by items inserted", draw_load },
    [CHART_BUDGET] = { "budget", "Rate by memory", draw_budget },
    [CHART_LADDER] = { "ladder", "Cost of each factor of ten", draw_ladder },
};
