#include "views/plot/chart_traces.h"

#include "maths/classic.h"

#include <math.h>

#define STRETCHES 12 /* a real system's curve may have narrow steps */
#define SMOOTH_STRETCHES 3
#define PARTS_OF_A_ROW 8 /* half a dot each */
#define STRAIGHT 0.003
#define GREAT_RISE 6     /* dots */
#define COLUMNS_A_HASH 3 /* at least, between the k that are worked out */
#define ROWS_APART 0.5   /* at which two curves look like two */

void chart_begin(struct chart *chart, const struct curve_kind *kind, const struct answer *answer,
                 const struct answer *pinned, struct mark (*mark_of)(const struct answer *answer))
{
    chart->kind = kind;
    chart->ceiling = HUGE_VAL;
    chart->furthest_x = chart->furthest_y = 0;
    chart->count = pinned && answer_has_rate(pinned) ? 2 : 1;
    for (int i = 0; i < chart->count; i++) {
        struct trace *trace = &chart->traces[i];
        trace->answer = i && pinned ? pinned : answer;
        trace->tracer = tracer_of(trace->answer);
        trace->is_real = !answer_follows_formulas(trace->answer);
        trace->mark = answer_has_rate(trace->answer) ? mark_of(trace->answer)
                                                     : (struct mark){ NAN, NAN, { "" } };
        chart->furthest_x = fmax(chart->furthest_x, trace->mark.x);
        chart->furthest_y = fmax(chart->furthest_y, trace->mark.y);
    }
}

static void take_sample(const struct chart *chart, struct trace *trace, int at)
{
    const struct sample found =
        chart->kind->system(&trace->tracer, plot_sample_x(&chart->plot, at));
    trace->system.y[at] = found.y;
    trace->system.failing[at] = found.failing;
}

/* The curve between two samples: a straight line, or one `bent` as the textbook's is. */
static double between(const struct trace *trace, int from, int to, int at, bool bent)
{
    const double *y = trace->system.y;
    const double *usual = trace->textbook.y;
    const double share = (double)(at - from) / (to - from);
    return bent ? usual[at] * (y[from] / usual[from] * (1 - share) + y[to] / usual[to] * share)
                : y[from] + (y[to] - y[from]) * share;
}

static void fill_in(struct trace *trace, int from, int to, bool bent)
{
    for (int at = from + 1; at < to; at++) {
        trace->system.y[at] = between(trace, from, to, at, bent);
        trace->system.failing[at] = trace->system.failing[from];
    }
}

/* Fills in between two samples, and returns 0; or else returns a sample at which to divide. */
static int trace_stretch(const struct chart *chart, struct trace *trace, int from, int to,
                         bool is_whole)
{
    const double *y = trace->system.y;
    const double unseen = fmax(STRAIGHT * fmin(y[from], y[to]), 2 * trace->tracer.resolution);
    const bool is_alike = trace->system.failing[from] == trace->system.failing[to];
    const bool is_level = fabs(y[to] - y[from]) <= unseen ||
                          fmin(y[from], y[to]) > chart->ceiling ||
                          (isnan(y[from]) && isnan(y[to]) && !is_whole);
    if (to - from < 2 || (is_alike && is_level)) {
        fill_in(trace, from, to, false);
        return 0;
    }
    /* Off centre, as the middle of an even number of steps lies on the line. */
    const int middle = from + ((to - from) * 3 + 3) / 7;
    take_sample(chart, trace, middle);
    /* A search is only as exact as the resolution.  One point is no proof for a great rise. */
    const double rise = fabs(y[to] - y[from]);
    const double miss =
        (chart->kind == &items_by_target ? unseen / 2 : unseen / 8) + rise / (to - from) / 4;
    for (int bent = 0; bent < 2 && is_alike && !(is_whole && rise > GREAT_RISE * unseen); bent++) {
        if (fabs(y[middle] - between(trace, from, to, middle, bent)) <= miss) {
            fill_in(trace, from, middle, bent);
            fill_in(trace, middle, to, bent);
            return 0;
        }
    }
    return middle;
}

/* A system's answer is dear, so a stretch is divided only while it bends or has a step in it. */
static void trace_system(const struct chart *chart, struct trace *trace)
{
    const int stretches =
        question_names_a_system(&trace->answer->question) ? STRETCHES : SMOOTH_STRETCHES;
    const int stretch = chart->plot.samples / stretches + 1;
    take_sample(chart, trace, chart->plot.samples - 1);
    bool taken[PLOT_MOST_SAMPLES] = { false };
    for (int to = chart->plot.samples - 1; to > 0;) {
        int from = to - 1;
        while (!taken[from] && from > max_int(to - stretch, 0))
            from--;
        /* No looser target holds fewer items. */
        if (!taken[from] && chart->kind == &items_by_target && trace->system.y[to] > chart->ceiling)
            trace->system.y[from] = trace->system.y[to];
        else if (!taken[from])
            take_sample(chart, trace, from);
        const int middle = trace_stretch(chart, trace, from, to, !taken[from]);
        taken[from] = true;
        if (middle)
            taken[middle] = true;
        else
            to = from;
    }
}

/* There is no rate between whole numbers of hashes, so those are joined by straight lines. */
static void trace_hashes(const struct chart *chart, struct trace *trace)
{
    const double stride = ceil(chart->plot.x_per_column * COLUMNS_A_HASH);
    double hashes = 1;
    double before = NAN;
    double after = chart->kind->system(&trace->tracer, hashes).y;
    for (int at = 0; at < chart->plot.samples; at++) {
        const double x = plot_sample_x(&chart->plot, at);
        if (x > hashes) {
            hashes += stride;
            before = after;
            after = hashes > MAX_HASHES ? NAN : chart->kind->system(&trace->tracer, hashes).y;
        }
        trace->system.y[at] = after + (before - after) * (hashes - x) / stride;
        if (isnan(trace->system.y[at]))
            trace->textbook.y[at] = NAN;
    }
}

void chart_sample(struct chart *chart, struct region region, struct axis x, double least_top)
{
    chart->plot = plot_open(region, x);
    for (struct trace *trace = chart->traces; trace < chart->traces + chart->count; trace++) {
        trace->tracer.resolution =
            fmax(least_top, chart->furthest_y) / (max_int(region.height, 1) * PARTS_OF_A_ROW);
        for (int i = 0; i < chart->plot.samples; i++) {
            trace->textbook.y[i] =
                chart->kind->textbook(&trace->tracer, plot_sample_x(&chart->plot, i));
            trace->system.y[i] = trace->textbook.y[i];
            trace->system.failing[i] = false;
        }
        if (trace->is_real && chart->plot.samples)
            (chart->kind == &rate_by_hashes ? trace_hashes : trace_system)(chart, trace);
    }
}

double chart_highest(const struct chart *chart)
{
    double most = 0;
    for (const struct trace *trace = chart->traces; trace < chart->traces + chart->count; trace++) {
        for (int i = 0; i < chart->plot.samples; i++)
            most = fmax(most, trace->system.y[i]);
    }
    return most;
}

/* Where it would only peep out from under the system's curve, the textbook's is noise. */
static void draw_departures(const struct plot *plot, struct trace *trace)
{
    double *usual = trace->textbook.y;
    for (int from = 0, to = 0; from < plot->samples; from = ++to) {
        while (to < plot->samples &&
               !(fabs((trace->system.y[to] - usual[to]) / plot->y_per_row) < ROWS_APART))
            to++;
        for (int at = to - from < plot->samples / STRETCHES ? from : to;
             at <= to && at < plot->samples; at++)
            usual[at] = NAN;
    }
    plot_curve(plot, &trace->textbook, STYLE_QUIET);
}

void chart_draw_curves(struct chart *chart, struct axis y)
{
    plot_draw_axes(&chart->plot, y);
    if (chart->traces[0].is_real)
        draw_departures(&chart->plot, chart->traces);
    for (int i = chart->count - 1; i >= 0; i--)
        plot_curve(&chart->plot, &chart->traces[i].system, i ? STYLE_WARNING : STYLE_ACCENT);
    for (int i = chart->count - 1; i >= 0; i--) {
        const struct mark *mark = &chart->traces[i].mark;
        if (!isnan(mark->x))
            plot_point(&chart->plot, mark->x, mark->y, i ? U'◆' : U'●',
                       i ? STYLE_WARNING : STYLE_DOT);
    }
}

static bool label_mark(const struct chart *chart, int index, enum reach reach, const char *before)
{
    const struct mark *mark = &chart->traces[index].mark;
    return isnan(mark->x) || plot_label(&chart->plot, mark->x, mark->y, reach,
                                        text_of("%.10s%.60s", before, mark->label.s).s,
                                        index ? STYLE_WARNING : STYLE_PLAIN);
}

void chart_label(const struct chart *chart)
{
    const struct plot *plot = &chart->plot;
    const bool is_beside = label_mark(chart, 0, NEARBY, "");
    if (chart->count > 1)
        label_mark(chart, 1, ANYWHERE, "pinned: ");
    if (!is_beside)
        label_mark(chart, 0, ANYWHERE, "dot: ");

    for (int i = 0; i < chart->count; i++) {
        const struct trace *trace = &chart->traces[i];
        const char *id = trace->answer->question.system->id;
        plot_name(plot, &trace->system, text_of("%s%s", i ? "pinned " : "", id).s,
                  i ? STYLE_WARNING : STYLE_ACCENT);
        if (chart->kind->failure)
            plot_name(plot, &trace->system, chart->kind->failure, STYLE_DOT);
    }
    const struct trace *own = chart->traces;
    const char *usual = question_names_a_system(&own->answer->question) ? "textbook" : "formula";
    if (own->is_real && !plot_name(plot, &own->textbook, usual, STYLE_QUIET))
        plot_erase(plot, STYLE_QUIET);
}
