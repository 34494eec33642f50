#include "views/plot/chart_traces.h"

#include <math.h>

#define SHORTEST_STRETCH 8 /* samples */
#define STRETCHES 14
#define SMOOTH_STRETCHES 3
#define PARTS_OF_A_ROW 16 /* a quarter of a dot each */
#define STRAIGHT 0.003

void chart_begin(struct chart *chart, const struct curve_kind *kind, const struct answer *answer,
                 const struct answer *pinned, struct mark (*mark_of)(const struct answer *answer))
{
    chart->kind = kind;
    chart->count = pinned && answer_has_rate(pinned) ? 2 : 1;
    for (int i = 0; i < chart->count; i++) {
        struct trace *trace = &chart->traces[i];
        trace->answer = i && pinned ? pinned : answer;
        trace->tracer = tracer_of(trace->answer);
        trace->is_real = !answer_follows_formulas(trace->answer);
        trace->mark = answer_has_rate(trace->answer) ? mark_of(trace->answer)
                                                     : (struct mark){ NAN, NAN, { "" } };
    }
}

double chart_furthest_x(const struct chart *chart)
{
    return fmax(fmax(0, chart->traces[0].mark.x), chart->traces[chart->count - 1].mark.x);
}

double chart_furthest_y(const struct chart *chart)
{
    return fmax(fmax(0, chart->traces[0].mark.y), chart->traces[chart->count - 1].mark.y);
}

static void take_sample(struct chart *chart, struct trace *trace, int at)
{
    const struct sample found =
        chart->kind->system(&trace->tracer, plot_sample_x(&chart->plot, at));
    trace->system.y[at] = found.y;
    trace->system.failing[at] = found.failing;
}

/* Whether the samples at both ends and between them lie on one line, to well within a dot. */
static bool is_straight(const struct trace *trace, int from, int middle, int to)
{
    const struct curve *curve = &trace->system;
    const double *y = curve->y;
    const double on_line = y[from] + (y[to] - y[from]) * (middle - from) / (to - from);
    if (isnan(y[from]) && isnan(y[middle]) && isnan(y[to]))
        return true;
    return curve->failing[from] == curve->failing[to] &&
           fabs(y[middle] - on_line) <=
               fmax(STRAIGHT * fabs(on_line), 2 * trace->tracer.resolution);
}

/* A system's answer is dear, so a stretch is divided only while it bends or has a step in it. */
static void trace_system(struct chart *chart, struct trace *trace)
{
    const int last = chart->plot.samples - 1;
    struct curve *curve = &trace->system;
    /* A real system's curve may have narrow steps. */
    const int stretch = max_int(
        SHORTEST_STRETCH,
        last / (question_names_a_system(&trace->answer->question) ? STRETCHES : SMOOTH_STRETCHES) /
            SHORTEST_STRETCH * SHORTEST_STRETCH);
    bool taken[PLOT_MOST_SAMPLES] = { false };
    for (int from = 0, to = 0; from < last;) {
        for (to = from + 1; to < min_int(from + stretch, last) && !taken[to];)
            to++;
        /* Off centre, as the middle of an even number of steps lies on the line. */
        const int points[] = { from, to, from + ((to - from) * 3 + 2) / 8 };
        for (size_t i = 0; i < COUNT_OF(points); taken[points[i++]] = true) {
            if (!taken[points[i]])
                take_sample(chart, trace, points[i]);
        }

        if (to - from > 2 && !is_straight(trace, from, points[2], to))
            continue;
        for (int at = from + 1; at < to && to - from > 2; at++) {
            curve->y[at] =
                curve->y[from] + (curve->y[to] - curve->y[from]) * (at - from) / (to - from);
            curve->failing[at] = curve->failing[from];
        }
        from = to;
    }
}

void chart_sample(struct chart *chart, struct region region, struct axis x, double least_top)
{
    chart->plot = plot_open(region, x);
    for (struct trace *trace = chart->traces; trace < chart->traces + chart->count; trace++) {
        trace->tracer.resolution =
            fmax(least_top, chart_furthest_y(chart)) / (max_int(region.height, 1) * PARTS_OF_A_ROW);
        for (int i = 0; i < chart->plot.samples; i++) {
            trace->textbook.y[i] =
                chart->kind->textbook(&trace->tracer, plot_sample_x(&chart->plot, i));
            trace->textbook.failing[i] = false;
        }
        if (trace->is_real && chart->kind != &rate_by_hashes)
            trace_system(chart, trace);
    }
}

double chart_highest(const struct chart *chart, int from)
{
    double most = 0;
    for (const struct trace *trace = chart->traces; trace < chart->traces + chart->count; trace++) {
        for (int i = from; i < chart->plot.samples; i++)
            most = fmax(most, (trace->is_real ? &trace->system : &trace->textbook)->y[i]);
    }
    return most;
}

void chart_draw_curves(struct chart *chart, struct axis y)
{
    plot_draw_axes(&chart->plot, y);
    if (chart->traces[0].is_real)
        plot_curve(&chart->plot, &chart->traces[0].textbook, STYLE_QUIET);
    for (int i = chart->count - 1; i >= 0; i--) {
        const struct trace *trace = &chart->traces[i];
        plot_curve(&chart->plot, trace->is_real ? &trace->system : &trace->textbook,
                   i ? STYLE_WARNING : STYLE_ACCENT);
    }
}

void chart_draw_marks(const struct chart *chart)
{
    for (int i = chart->count - 1; i >= 0; i--) {
        const struct mark *mark = &chart->traces[i].mark;
        if (!isnan(mark->x))
            plot_point(&chart->plot, mark->x, mark->y, i ? U'◆' : U'●',
                       i ? STYLE_WARNING : STYLE_DOT);
    }
    for (int i = 0; i < chart->count; i++) {
        const struct mark *mark = &chart->traces[i].mark;
        if (!isnan(mark->x))
            plot_label(&chart->plot, mark->x, mark->y,
                       text_of("%s%.70s", i ? "pinned: " : "", mark->label.s).s,
                       i ? STYLE_WARNING : STYLE_PLAIN);
    }
}

void chart_name_textbook(const struct chart *chart)
{
    const int at = chart->plot.samples * 3 / 4;
    if (chart->traces[0].is_real && chart->plot.area.height > 5)
        plot_label(&chart->plot, plot_sample_x(&chart->plot, at), chart->traces[0].textbook.y[at],
                   "textbook", STYLE_QUIET);
}
