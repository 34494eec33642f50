#include "cli/unused_options.h"

#include "views/plot/charts.h"

enum cause {
    CAUSE_NONE,
    CAUSE_OUTPUT,
    CAUSE_INSPECTING,
    CAUSE_NOT_MEASURING,
    CAUSE_OTHER_VIEW,
    CAUSE_COUNT
};

/* The JSON of a chart or an exercise is written whatever the view, but only the ladder has any. */
static bool is_out_of_view(const struct app *app, int id, enum output output)
{
    const struct view *open = views[app->view];
    const struct option_row *row = &option_rows[id];
    if (id == OPTION_ORDER)
        return !open->order_by;
    if (id == FIELD_KEY_SIZE || (id >= FIELD_COUNT && output == OUTPUT_PRINT))
        return row->view && row->view != open;
    return id == OPTION_INSPECT && row->view != open;
}

static enum cause why_unused(const struct app *app, const struct invocation *invocation, int id)
{
    const struct option_row *row = &option_rows[id];
    const enum output output =
        invocation->output == OUTPUT_EXPLORER ? OUTPUT_PRINT : invocation->output;
    const bool is_question = (id < FIELD_COUNT && id != FIELD_RATE) || id == OPTION_KEYS ||
                             id == OPTION_VERSUS || row->group == GROUP_MEASURING;
    if (row->ignored_by & output ||
        (id == OPTION_CHART && output == OUTPUT_JSON && plot_chart(app) != CHART_LADDER))
        return CAUSE_OUTPUT;
    if (is_question && app->view == VIEW_INSPECT)
        return CAUSE_INSPECTING;
    const bool seeds_practice = id == FIELD_SEED && invocation->given[OPTION_PRACTICE];
    if (row->group == GROUP_MEASURING && !invocation->given[OPTION_MEASURE] && !seeds_practice)
        return CAUSE_NOT_MEASURING;
    return is_out_of_view(app, id, output) ? CAUSE_OTHER_VIEW : CAUSE_NONE;
}

void remark_on_unused_options(struct app *app, const struct invocation *invocation)
{
    const struct text causes[CAUSE_COUNT] = {
        [CAUSE_OUTPUT] =
            text_of("under %s", invocation->output == OUTPUT_JSON ? "--json" : "--setting"),
        [CAUSE_INSPECTING] = text_of("on --inspect"),
        [CAUSE_NOT_MEASURING] = text_of("without --measure"),
        [CAUSE_OTHER_VIEW] = text_of("in the view %s", views[app->view]->name),
    };
    for (enum cause cause = CAUSE_OUTPUT; cause < CAUSE_COUNT; cause++) {
        int count = 0;
        for (int id = 0; id < OPTION_COUNT; id++) {
            if (invocation->given[id] && why_unused(app, invocation, id) == cause)
                sentence_add(&app->remark, "%s%s",
                             count++            ? ", "
                             : app->remark.s[0] ? " "
                                                : "",
                             option_name(id).s);
        }
        if (count)
            sentence_add(&app->remark, " %s no effect %s.", count > 1 ? "have" : "has",
                         causes[cause].s);
    }
}
