#include "views/lab/measurement.h"

#include "draw/bars.h"
#include "views/lab/experiment.h"

#include <math.h>

#define LABEL_WIDTH 11
#define BAR_WIDTH 40

static void write_progress(struct pen *pen, const struct experiment *experiment)
{
    const struct measurement *result = &experiment->result;
    const int width = clamp_int(pen->region.width - LABEL_WIDTH - 6, 1, BAR_WIDTH);
    const char *stage = result->schedule.stages > 1 ? "Measuring"
                        : result->totals.probes     ? "Probing"
                                                    : "Inserting";
    pen_label(pen, STYLE_ACCENT, experiment->job ? stage : "Cancelled", LABEL_WIDTH);
    write_bar(pen, width, result->progress, STYLE_ACCENT);
    pen_line(pen, STYLE_PLAIN, "%.0f%%", floor(100 * result->progress));
}

static bool is_worse(const struct measurement *result)
{
    return result->rate > result->schedule.expected.rate;
}

static void write_rates(struct pen *pen, const struct measurement *result)
{
    pen_label(pen, STYLE_ACCENT, "Measured", LABEL_WIDTH);
    if (result->totals.probes == 0)
        pen_line(pen, STYLE_PLAIN, "nothing yet");
    else if (result->totals.false_positives == 0)
        pen_line(pen, STYLE_PLAIN, BOLD "below %s" PLAIN ", with 95%% confidence",
                 format_share(result->interval.high, 2).s);
    else
        pen_line(pen, STYLE_PLAIN, BOLD "%s" PLAIN ", 95%% interval %s to %s",
                 format_rate(result->rate).s, format_rate(result->interval.low).s,
                 format_rate(result->interval.high).s);
}

static void write_prediction(struct pen *pen, const struct experiment *experiment)
{
    const struct schedule *schedule = &experiment->result.schedule;
    const char *source =
        schedule->scale_raises_rate         ? "for the scale model, which is worse for being small"
        : experiment->leaves_out_collisions ? "without the collisions of the keys' own hash"
        : experiment->leaves_out_last       ? "for a full group; the mean has a short one too"
        : schedule->expected.estimated      ? "the estimate shown"
        : experiment->for_lesson            ? "by the formula"
                                            : "the rate shown";
    pen_label(pen, STYLE_ACCENT, "Predicted", LABEL_WIDTH);
    pen_line(pen, STYLE_PLAIN, "%s, %s", format_rate(schedule->expected.rate).s, source);
}

static void write_verdict(struct pen *pen, const struct measurement *result)
{
    const double expected = result->schedule.expected.rate;
    const struct text times =
        result->rate > 0
            ? format_real(result->rate / expected, 3)
            : text_of("under %.20s", format_real(result->interval.high / expected, 2).s);
    pen_label(pen, STYLE_ACCENT, "Verdict", LABEL_WIDTH);
    if (result->agreement == DISAGREES)
        pen_line(pen, STYLE_ALARM, "Disagrees: %s times the prediction.", times.s);
    else if (result->agreement == HASHING_DIFFERS)
        pen_line(pen, is_worse(result) ? STYLE_ALARM : STYLE_WARNING,
                 "Disagrees, because of the hashing: %s times the prediction.", times.s);
    else if (result->agreement == NEARLY_AGREES)
        pen_line(pen, STYLE_WARNING, "Just outside the interval, as 1 run in 20 is by chance.");
    else if (result->totals.false_positives == 0)
        pen_line(pen, STYLE_GOOD, "Agrees, but so few probes met no false positive: only a bound.");
    else if (result->agreement == WITHIN_ESTIMATE)
        pen_line(pen, STYLE_GOOD, "Agrees with the estimate, at %s times it.", times.s);
    else
        pen_line(pen, STYLE_GOOD, "Agrees: the prediction is inside the interval.");
}

static void write_built(struct pen *pen, const struct experiment *experiment)
{
    const struct schedule *schedule = &experiment->result.schedule;
    const struct stage *largest = &schedule->largest;
    pen_label(pen, STYLE_ACCENT, "Built", LABEL_WIDTH);
    if (schedule->chained) {
        pen_line(pen, STYLE_PLAIN, "%u sub-filters in turn, of %s items in %s bits",
                 schedule->stages, format_count(schedule->items).s, format_count(schedule->bits).s);
        return;
    }
    pen_line(pen, STYLE_PLAIN, "%s %s%s of %s item%s in %s bit%s, k = %u",
             format_count(largest->filters).s,
             experiment->measured.filter.parts.keys ? "full part" : "filter",
             plural(largest->filters), format_count(largest->items).s, plural(largest->items),
             format_count(largest->shape.bits).s, plural(largest->shape.bits),
             largest->shape.hashes);
    if (schedule->stages > 1) {
        pen_label(pen, STYLE_ACCENT, "", LABEL_WIDTH);
        pen_line(pen, STYLE_PLAIN, "and the last part, of %s in %s bits, for its share of the keys",
                 format_count(schedule->items - largest->items).s,
                 format_count(schedule->bits - largest->shape.bits).s);
    }
}

static void write_method(struct pen *pen, const struct experiment *experiment)
{
    const struct measurement *result = &experiment->result;
    const struct schedule *schedule = &result->schedule;
    const struct totals *totals = &result->totals;
    pen_label(pen, STYLE_ACCENT, "Counted", LABEL_WIDTH);
    pen_line(pen, STYLE_PLAIN, "%s false positive%s in %s absent key%s",
             format_count(totals->false_positives).s, plural(totals->false_positives),
             format_count(totals->probes).s, plural(totals->probes));
    pen_label(pen, STYLE_ACCENT, "", LABEL_WIDTH);
    pen_line(pen, STYLE_PLAIN, "%s false negative%s in %s inserted key%s",
             format_count(totals->false_negatives).s, plural(totals->false_negatives),
             format_count(totals->checked).s, plural(totals->checked));
    write_built(pen, experiment);
    if (schedule->scaling != FULL_SIZE) {
        pen_label(pen, STYLE_ACCENT, "Scaled", LABEL_WIDTH);
        pen_line(pen, STYLE_WARNING, "A scale model: the full size would take %s.",
                 schedule->scaling == SCALED_FOR_MEMORY ? "over a quarter of the free memory"
                                                        : "too long");
    }
    pen_label(pen, STYLE_ACCENT, "Hashing", LABEL_WIDTH);
    const char *rule = schedule->largest.shape.probing->name;
    const struct text seed = format_digits(schedule->seed);
    if (experiment->measured_scheme == HASH_OWN)
        pen_line(pen, STYLE_PLAIN, "%s's: %s; seed %s", experiment->measured.setting.system->id,
                 rule, seed.s);
    else
        pen_line(pen, STYLE_PLAIN, "%s%s, seed %s", rule,
                 schedule->hashing_swapped &&
                         experiment->measured.setting.system->kind != KIND_IDEAL
                     ? " over the whole array, in place of its own rule"
                     : "",
                 seed.s);
}

static const char *short_verdict(const struct measurement *result)
{
    if (result->agreement == HASHING_DIFFERS)
        return is_worse(result) ? "worse than predicted" : "better than predicted";
    return result->agreement == DISAGREES       ? "disagrees"
           : result->agreement == NEARLY_AGREES ? "nearly agrees"
                                                : "agrees";
}

/* The kinds of hashing that have been measured on this filter, once there are several. */
static void write_schemes(struct pen *pen, const struct experiment *experiment)
{
    struct bar bars[HASH_SCHEME_COUNT];
    int count = 0;
    for (int scheme = 0; scheme < HASH_SCHEME_COUNT; scheme++) {
        const struct measurement *result = &experiment->by_scheme[scheme];
        const struct text rate = result->rate > 0
                                     ? format_rate(result->rate)
                                     : text_of("<%.20s", format_share(result->interval.high, 2).s);
        if (result->finished)
            bars[count++] =
                (struct bar){ text_of("%-9s", hash_scheme_name((enum hash_scheme)scheme)),
                              result->rate, text_of("%-10.20s %s", rate.s, short_verdict(result)),
                              scheme == (int)experiment->measured_scheme };
    }
    if (count > 1) {
        write_bars(pen, bars, count);
        pen_end(pen);
    }
}

static void write_experiment(struct pen *pen, const struct experiment *experiment)
{
    const struct measurement *result = &experiment->result;
    write_schemes(pen, experiment);
    if (!result->finished)
        write_progress(pen, experiment);
    write_rates(pen, result);
    write_prediction(pen, experiment);
    if (result->finished)
        write_verdict(pen, result);
    if (pen->region.height > 10 && !experiment->for_lesson)
        pen_end(pen);
    write_method(pen, experiment);
}

void measurement_write(struct pen *pen, const struct app *app)
{
    if (app->experiment.refusal)
        pen_line(pen, STYLE_WARNING, "%s", experiment_refusal(app).s);
    else
        write_experiment(pen, &app->experiment);
}

void measurement_write_up_to(struct pen *pen, const struct experiment *experiment,
                             enum hash_scheme scheme)
{
    struct experiment then = *experiment;
    then.measured_scheme = scheme;
    then.result = then.by_scheme[scheme];
    for (int later = (int)scheme + 1; later < HASH_SCHEME_COUNT; later++)
        then.by_scheme[later].finished = false;
    if (then.result.finished)
        write_experiment(pen, &then);
    else
        write_progress(pen, experiment);
}
