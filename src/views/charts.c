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

static double bytes_per_decade(const struct textbook *textbook)
{
    return (double)textbook->items * classic_bits_per_item(0.1) / 8;
}

static struct axis memory_axis(const struct textbook *textbook, double decades)
{
    /* A dot a hair past the end, as rounding m up leaves it, still lands in the last cell. */
    const double bytes = (double)textbook->bits / 8 * 0.997;
    return (struct axis){ AXIS_BYTES,
                          doubled_to_hold(decades * bytes_per_decade(textbook), bytes) };
}

static double bytes_at_decades(double decades, const void *slope)
{
    return decades * *(const double *)slope;
}

static void draw_memory(struct region region, const struct textbook *textbook)
{
    const double rate = textbook_nominal_rate(textbook);
    const double reach = decades_to_show(rate);
    const double slope = bytes_per_decade(textbook);
    const struct plot plot =
        plot_open(region, (struct axis){ AXIS_DECADES, reach }, memory_axis(textbook, reach));
    plot_curve(&plot, bytes_at_decades, &slope);
    plot_present(&plot, decades_of(rate), (double)textbook->bits / 8,
                 text_of("%s, %s", format_rate(rate).s, format_size((double)textbook->bytes).s).s);
}

static double rate_with_hashes(const struct textbook *textbook, double hashes)
{
    return classic_rate((double)textbook->items, (double)textbook->bits, hashes);
}

static double decades_with_hashes(double hashes, const void *textbook)
{
    return decades_of(rate_with_hashes(textbook, hashes));
}

static void draw_hashes(struct region region, const struct textbook *textbook)
{
    const unsigned best = classic_best_hashes((double)textbook->items, (double)textbook->bits);
    const double lowest = rate_with_hashes(textbook, best);
    const double wanted = fmax(3 * best, textbook->hashes);
    const double reach = fmin(wanted <= 10 ? 10 : doubled_to_hold(25, wanted), MAX_HASHES);
    const double depth = ceil(decades_of(lowest) * 0.97);
    const struct plot plot = plot_open(region, (struct axis){ AXIS_COUNT, reach },
                                       (struct axis){ AXIS_DECADES_DOWN, fmax(depth, 1) });

    plot_curve(&plot, decades_with_hashes, textbook);
    const unsigned stride = (unsigned)ceil(plot.x_per_column * 1.9);
    for (unsigned hashes = stride; hashes <= reach; hashes += stride)
        plot_point(&plot, hashes, decades_with_hashes(hashes, textbook), U'○', STYLE_ACCENT);
    plot_point(&plot, best, decades_of(lowest), U'◆', STYLE_GOOD);
    plot_present(&plot, textbook->hashes, decades_of(textbook->rate),
                 text_of("k = %u%s: %s", textbook->hashes,
                         best == textbook->hashes ? ", the best" : "",
                         format_rate(textbook->rate).s)
                     .s);
    if (best != textbook->hashes)
        plot_label(&plot, best, decades_of(lowest),
                   text_of("best k = %u: %s", best, format_rate(lowest).s).s);
}

static double rate_at_load(double items, const void *context)
{
    const struct textbook *textbook = context;
    return classic_rate(items, (double)textbook->bits, textbook->hashes);
}

static double decades_at_load(double items, const void *context)
{
    return decades_of(rate_at_load(items, context));
}

static void draw_load(struct region region, const struct textbook *textbook)
{
    static const double overloads[] = { 1.5, 2, 3 };
    const double items = (double)textbook->items;
    const double target = textbook->request.target;
    const double capacity = fmax(items, (double)textbook->items_at_target);
    const double deepest = decades_of(target > 0 ? fmin(target, textbook->rate) : textbook->rate);
    const struct plot plot =
        plot_open(region, (struct axis){ AXIS_COUNT, LOAD_REACH * capacity },
                  (struct axis){ AXIS_DECADES_DOWN, fmin(doubled_to_hold(3, deepest + 0.5), 300) });
    plot_curve(&plot, decades_at_load, textbook);
    for (size_t i = 0; i < COUNT_OF(overloads); i++)
        plot_point(&plot, overloads[i] * items, decades_at_load(overloads[i] * items, textbook),
                   U'○', STYLE_ACCENT);
    plot_present(
        &plot, items, decades_of(textbook->rate),
        text_of("%s items: %s", format_count_short(items).s, format_rate(textbook->rate).s).s);
    for (size_t i = COUNT_OF(overloads); i-- > 0;) {
        const double rate = rate_at_load(overloads[i] * items, textbook);
        plot_label(&plot, overloads[i] * items, decades_of(rate),
                   text_of("%gx: %s", overloads[i], format_share(rate, rate < 0.1 ? 2 : 3).s).s);
    }
    if (target > 0)
        plot_level(&plot, decades_of(target), text_of("target %s", format_rate(target).s).s);
}

static double decades_at_bytes(double bytes, const void *context)
{
    const struct textbook *textbook = context;
    const double items = (double)textbook->items;
    const unsigned pinned = textbook->request.hashes;
    return decades_of(
        classic_rate(items, 8 * bytes, pinned ? pinned : classic_auto_hashes(items, 8 * bytes)));
}

static void draw_budget(struct region region, const struct textbook *textbook)
{
    const double reach = decades_to_show(textbook->rate);
    const struct plot plot =
        plot_open(region, memory_axis(textbook, reach), (struct axis){ AXIS_DECADES_DOWN, reach });
    plot_curve(&plot, decades_at_bytes, textbook);
    plot_present(
        &plot, (double)textbook->bits / 8, decades_of(textbook->rate),
        text_of("%s, %s", format_size((double)textbook->bytes).s, format_rate(textbook->rate).s).s);
    if (textbook_has_budget(textbook))
        plot_level(&plot, decades_of(textbook->request.target),
                   text_of("target %s", format_rate(textbook->request.target).s).s);
}

static void draw_ladder(struct region region, const struct textbook *textbook)
{
    ladder_table_draw(region, textbook);
}

const struct chart charts[CHART_COUNT] = {
    [CHART_MEMORY] = { "memory", "Memory by target rate", draw_memory },
    [CHART_HASHES] = { "hashes", "Rate by number of hashes", draw_hashes },
    [CHART_LOAD] = { "load", "Rate by items inserted", draw_load },
    [CHART_BUDGET] = { "budget", "Rate by memory", draw_budget },
    [CHART_LADDER] = { "ladder", "Cost of each factor of ten", draw_ladder },
};
