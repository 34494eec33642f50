#include "views/inspect/row_question.h"

#include "maths/round_numbers.h"
#include "state/editing.h"
#include "systems/list.h"
#include "views/inspect/inspect_state.h"

#include <math.h>

#define FILL_DIGITS 4
#define VISIBLE_LUCK 0.02
#define AGREEMENT 1.1 /* the most between the rate of a chain and that of the question about it */

static struct value value_of_items(double items)
{
    return value_of_count((uint64_t)fmax(1, fmin(round(items), MAX_ITEMS)));
}

static struct inputs inputs_of(const struct origin *origin, double target)
{
    struct inputs inputs = { .values[FIELD_SYSTEM] =
                                 value_of_count((uint64_t)system_number(origin->system)) };
    if (target >= MIN_TARGET)
        inputs.values[FIELD_RATE] = value_of_share(target);
    if (growth_to_keep(origin) && (double)origin->growth <= fields[FIELD_GROWTH].most)
        inputs.values[FIELD_GROWTH] = value_of_count(origin->growth);
    return inputs;
}

/* A chain is the call that made it and its load.  Any other filter is what is known of its size,
 * its k, and its fill, items or rate. */
static bool describe(const struct found_filter *filter, double target, struct inputs *inputs)
{
    const struct origin *origin = filter->origin;
    const double items = found_items(filter);
    const bool is_chain = origin->sub_filters > 1;
    struct value *values = inputs->values;
    /* A chain's p is the one that made it.  Where k is unknown, a p would be taken for its plan. */
    *inputs =
        inputs_of(origin, target > 0 && !is_chain && origin->hashes ? target : origin->target);
    if (origin->evidence == SHOWS_RATE) {
        if (filter->rate > 0)
            values[FIELD_RATE] = value_of_share(round_down_to_digits(filter->rate, 3));
        values[FIELD_OBSERVED] = value_of_share(filter->rate);
        values[FIELD_OBSERVED].trials = origin->lookups;
        return filter->rate < 1;
    }
    if (isnan(items) || filter->bits == 0 || origin->system->has_no_fill)
        return false;
    if (is_chain) {
        values[FIELD_ITEMS] = value_of_items((double)origin->capacity);
    } else {
        values[FIELD_MEMORY] = value_of_count(filter->bits);
        if (origin->hashes)
            values[FIELD_HASHES] = value_of_count(min_count(origin->hashes, MAX_HASHES));
    }
    if (!is_chain &&
        (origin->evidence <= SHOWS_BLOCKS || (origin->evidence == SHOWS_COUNTS && items < 1)))
        values[FIELD_BITS_SET] = value_of_count(filter->bits_set);
    else if (origin->full) /* its count passes its capacity by keys that it took for repeats */
        values[FIELD_FILL] = value_of_share(round_down_to_digits(found_fill(filter), FILL_DIGITS));
    else
        values[FIELD_INSERTED] = value_of_items(items);
    return true;
}

/* How a small filter's values fell into its blocks is luck, which the bits show and no model can.
 * The question then has the load at which the model gives the filter's true rate. */
static void match_true_rate(const struct found_filter *filter, struct inputs *inputs)
{
    struct question question = question_without_load(inputs->answer.question);
    question.observed = (struct observation){ .given = true, .rate = filter->rate };
    if (filter->origin->evidence != SHOWS_BLOCKS || filter->rate == 0 ||
        fabs(inputs->answer.rate / filter->rate - 1) <= VISIBLE_LUCK)
        return;
    const uint64_t items = answer_to(&question).diagnosis.items;
    struct sentence problem;
    if (items == 0)
        return;
    inputs->values[FIELD_BITS_SET] = (struct value){ .given = false };
    inputs->values[FIELD_INSERTED] = value_of_count(items);
    inputs_start(inputs, &problem);
}

static bool agrees(const struct found_filter *filter, const struct answer *answer)
{
    return filter->origin->sub_filters <= 1 ||
           (answer->now.sub_filters == filter->origin->sub_filters &&
            fmax(answer->rate, filter->rate) <= AGREEMENT * fmin(answer->rate, filter->rate));
}

/* Where the fields cannot describe the filter, they plan one for its items. */
static bool plan_anew(const struct found_filter *filter, const struct inspected *inspected,
                      double target, struct inputs *inputs)
{
    const double items = inspected->items ? (double)inspected->items : found_items(filter);
    struct sentence problem;
    *inputs = inputs_of(filter->origin, target > 0 ? target : filter->origin->target);
    inputs->inspected = *inspected;
    if (items >= 1)
        inputs->values[FIELD_ITEMS] = value_of_items(items);
    return inputs_start(inputs, &problem) && items >= 1;
}

static struct sentence limits_of(const struct origin *origin)
{
    if (origin->evidence == SHOWS_RATE)
        return sentence_of("The counters give only a rate. n is by default: type yours.");
    return sentence_of(
        "The rate is a best case: tablestats gives only the size and the partitions.");
}

static struct sentence old_figures_of(const struct found_filter *filter)
{
    const struct origin *origin = filter->origin;
    struct sentence text = sentence_of("This plans a new filter.");
    if (origin->evidence == SHOWS_SIZE && filter->bits)
        sentence_add(&text, " The old one's figures are a best case.");
    if (!isnan(filter->rate))
        sentence_add(&text, " The old one gives %s%s%s.", found_rate_text(origin, filter->rate).s,
                     filter->bits ? " in " : ". Type your n",
                     filter->bits ? format_size((double)found_bytes(filter)).s : "");
    return text;
}

void ask_about_filter(struct app *app, const struct found_filter *filter, const struct group *group)
{
    double target = inspect_state(app)->target;
    const struct origin *origin = filter->origin;
    /* Counters record no target, and a line for the rate that they show may repeat a fault. */
    if (origin->evidence == SHOWS_RATE && target == 0 && group_mark(group, DEFAULT_TARGET))
        target = DEFAULT_TARGET;
    struct cure cure = cure_for(group, target, inspect_state(app)->tables);
    if (filter->rate < group_rate(group) && !group->column.missing)
        cure.inspected.fault = NULL; /* it is the other filters' */
    struct inputs existing;
    struct sentence problem;
    bool is_described = describe(filter, target, &existing);
    existing.inspected = cure.inspected;
    is_described =
        is_described && inputs_start(&existing, &problem) && agrees(filter, &existing.answer);

    const bool keeps_target = target == 0 || existing.values[FIELD_RATE].real == target;

    view_open(app, VIEW_PLOT);
    app->field = FIELD_RATE;
    static unsigned own_pin; /* its revision, to tell it from one that the user has made */
    if (!app->is_pinned || app->pinned.revision == own_pin) {
        app->is_pinned = is_described && !keeps_target;
        app->pinned = existing;
        own_pin = existing.revision;
    }
    if (is_described && keeps_target) {
        match_true_rate(filter, &existing);
        app->inputs = existing;
        if (origin->evidence >= SHOWS_SIZE)
            app_say(app, limits_of(origin));
    } else if (!plan_anew(filter, &cure.inspected, target, &app->inputs)) {
        app->field = FIELD_ITEMS;
        app_complain(app,
                     sentence_of("%s Type n, or count it with --keys.",
                                 filter->rate >= 1 ? "It is saturated, so its count is unknown."
                                                   : "It tells no count."));
    } else {
        app_say(app, old_figures_of(filter));
    }
}
