#include "views/lab/measurement.h"

#include "draw/bars.h"
#include "views/lab/experiment.h"
#include "views/widgets.h"

#include <math.h>

#define LABEL_WIDTH 11
#define BAR_WIDTH 40

static void write_progress(struct pen *pen, const struct experiment *experiment)
{
    const struct measurement *result = &experiment->result;
    const int width = clamp_int(pen->region.width - LABEL_WIDTH - 6, 1, BAR_WIDTH);
    const char *stage = result->tally.probes ? "Probing" : "Inserting";
    pen_label(pen, STYLE_ACCENT, experiment->job ? stage : "Cancelled", LABEL_WIDTH);
    if (pen->row >= 0) {
        const struct region bar = region_part(pen->region, LABEL_WIDTH, pen->row, width, 1);
        region_repeat(bar, 0, 0, width, U'·', STYLE_QUIET);
        draw_bar(bar, result->progress, STYLE_ACCENT);
    }
    pen->column += width + 1;
    pen_line(pen, STYLE_PLAIN, "%.0f%%", floor(100 * result->progress));
}

static void write_rates(struct pen *pen, const struct measurement *result)
{
    pen_label(pen, STYLE_ACCENT, "Measured", LABEL_WIDTH);
    if (result->tally.probes == 0)
        pen_line(pen, STYLE_PLAIN, "nothing yet");
    else if (result->tally.false_positives == 0)
        pen_line(pen, STYLE_PLAIN, BOLD "below %s" PLAIN ", with 95%% confidence",
                 format_share(result->interval.high, 2).s);
    else
        pen_line(pen, STYLE_PLAIN, BOLD "%s" PLAIN ", 95%% interval %s to %s",
                 format_rate(result->rate).s, format_rate(result->interval.low).s,
                 format_rate(result->interval.high).s);
    pen_label(pen, STYLE_ACCENT, "Predicted", LABEL_WIDTH);
    pen_line(pen, STYLE_PLAIN, "%s exact, %s standard", format_rate(result->schedule.exact_rate).s,
             format_rate(result->schedule.standard_rate).s);
}

static void write_verdict(struct pen *pen, const struct measurement *result)
{
    pen_label(pen, STYLE_ACCENT, "Verdict", LABEL_WIDTH);
    if (result->agreement == DISAGREES)
        pen_line(pen, STYLE_ALARM, "Disagrees: %s times the exact rate.",
                 format_real(result->rate / result->schedule.exact_rate, 3).s);
    else if (result->agreement == HASHING_IS_WORSE)
        pen_line(pen, STYLE_ALARM, "Disagrees, because of the hashing: %s times the exact rate.",
                 format_real(result->rate / result->schedule.exact_rate, 3).s);
    else if (result->agreement == NEARLY_AGREES)
        pen_line(pen, STYLE_WARNING, "Just outside the interval, as 1 run in 20 is by chance.");
    else if (result->tally.false_positives == 0)
        pen_line(pen, STYLE_GOOD, "Agrees, but the rate is too small to measure: only a bound.");
    else
        pen_line(pen, STYLE_GOOD, "Agrees: the exact rate is inside the interval.");
}

static void write_method(struct pen *pen, const struct measurement *result)
{
    const struct schedule *schedule = &result->schedule;
    const struct tally *tally = &result->tally;
    pen_label(pen, STYLE_ACCENT, "Counted", LABEL_WIDTH);
    pen_line(pen, STYLE_PLAIN, "%s false positive%s in %s absent key%s",
             format_count(tally->false_positives).s, plural(tally->false_positives),
             format_count(tally->probes).s, plural(tally->probes));
    pen_label(pen, STYLE_ACCENT, "", LABEL_WIDTH);
    pen_line(pen, STYLE_PLAIN, "%s false negative%s in %s inserted key%s",
             format_count(tally->false_negatives).s, plural(tally->false_negatives),
             format_count(tally->checked).s, plural(tally->checked));
    pen_label(pen, STYLE_ACCENT, "Built", LABEL_WIDTH);
    pen_line(pen, STYLE_PLAIN, "%s filter%s of %s item%s in %s bit%s, k = %u",
             format_count(schedule->filters).s, plural(schedule->filters),
             format_count(schedule->items).s, plural(schedule->items),
             format_count(schedule->shape.bits).s, plural(schedule->shape.bits),
             schedule->shape.hashes);
    if (schedule->scaling != FULL_SIZE) {
        pen_label(pen, STYLE_ACCENT, "Scaled", LABEL_WIDTH);
        pen_line(pen, STYLE_WARNING, "A scale model: the full size would take %s.",
                 schedule->scaling == SCALED_FOR_MEMORY ? "over a quarter of the free memory"
                                                        : "too long");
    }
    pen_label(pen, STYLE_ACCENT, "Hashing", LABEL_WIDTH);
    pen_line(pen, STYLE_PLAIN, "%s, seed %s", hash_scheme_names[schedule->shape.scheme],
             format_digits(schedule->seed).s);
}

/* The kinds of hashing that have been measured on this filter, once there are several. */
static void write_schemes(struct pen *pen, const struct experiment *experiment)
{
    static const char *const verdicts[] = { [AGREES] = "agrees",
                                            [NEARLY_AGREES] = "nearly agrees",
                                            [HASHING_IS_WORSE] = "worse: the hashing",
                                            [DISAGREES] = "disagrees" };
    struct bar bars[HASH_SCHEME_COUNT];
    int count = 0;
    for (int scheme = 0; scheme < HASH_SCHEME_COUNT; scheme++) {
        const struct measurement *result = &experiment->by_scheme[scheme];
        const struct text rate = result->rate > 0
                                     ? format_rate(result->rate)
                                     : text_of("<%.20s", format_share(result->interval.high, 2).s);
        if (result->finished)
            bars[count++] =
                (struct bar){ text_of("%-9s", hash_scheme_names[scheme]), result->rate,
                              text_of("%-10.20s %s", rate.s, verdicts[result->agreement]),
                              scheme == (int)experiment->scheme };
    }
    if (count > 1) {
        write_bars(pen, bars, count, 0);
        pen_end(pen);
    }
}

void measurement_write(struct pen *pen, const struct app *app)
{
    const struct measurement *result = &app->experiment.result;
    write_schemes(pen, &app->experiment);
    if (!result->finished)
        write_progress(pen, &app->experiment);
    write_rates(pen, result);
    if (result->finished)
        write_verdict(pen, result);
    if (pen->region.height > 10)
        pen_end(pen);
    write_method(pen, result);
}
