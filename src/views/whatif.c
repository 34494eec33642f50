/* What if: the planned filter under real conditions. */
#include "state/editing.h"
#include "views/widgets.h"

#define FIRST_FIELD FIELD_INSERTED
#define FIELD_ROWS (FIELD_KEY_SIZE - FIRST_FIELD + 1)
#define VALUE_X 18
#define ANSWER_X 31
#define BESIDE_FROM_WIDTH 70

struct situation {
    const struct textbook *textbook;
    struct scenario scenario;
    struct outcome outcome;
};

static struct text percent(double share)
{
    return format_share(share, 3);
}

/* Everything that follows from a count of set bits is an estimate. */
static struct text rate_text(const struct situation *now, double rate)
{
    return now->outcome.estimated && rate > 0 ? text_of("about %s", percent(rate).s)
                                              : format_rate(rate);
}

static void answer_load(struct pen *pen, const struct situation *now)
{
    const struct outcome *outcome = &now->outcome;
    const double items = (double)outcome->inserted;
    const struct text times = format_real(items / (double)now->textbook->items, 3);
    struct sentence text =
        outcome->estimated
            ? sentence_of("%s set means about " BOLD "%s" PLAIN
                          " distinct items, %s times the plan",
                          percent(outcome->fill).s, format_count_words(items).s, times.s)
            : sentence_of("%s item%s, %s times the plan, set %s of the bits",
                          format_count_words(items).s, plural(outcome->inserted), times.s,
                          percent(outcome->fill).s);
    sentence_add(&text, ": the rate is " BOLD "%s" PLAIN ".", format_rate(outcome->filter_rate).s);
    if (outcome->better_hashes)
        sentence_add(&text, " k = %u would give %s.", outcome->better_hashes,
                     percent(outcome->better_rate).s);
    pen_line(pen, STYLE_PLAIN, "%s", text.s);
}

static void answer_hash(struct pen *pen, const struct situation *now)
{
    pen_line(pen, STYLE_PLAIN,
             "%s of lookups share a stored key's hash; no memory cures that. In all: " BOLD
             "%s" PLAIN ".",
             percent(now->outcome.collision_rate).s, rate_text(now, now->outcome.rate).s);
}

static void answer_filters(struct pen *pen, const struct situation *now)
{
    const struct outcome *outcome = &now->outcome;
    pen_line(pen, STYLE_PLAIN,
             BOLD "%s" PLAIN
                  " of reads get a false maybe, from %s of filters. For %s overall, each needs %s.",
             percent(outcome->any_filter_rate).s, format_size((double)outcome->total_bytes).s,
             percent(textbook_aim(now->textbook)).s, percent(outcome->per_filter_target).s);
}

static void answer_hits(struct pen *pen, const struct situation *now)
{
    pen_line(pen, STYLE_PLAIN,
             BOLD "%s" PLAIN " of all lookups are answered wrongly, and " BOLD "%s" PLAIN
                  " of the maybes are wrong.",
             percent(now->outcome.wrong_share_of_lookups).s,
             percent(now->outcome.wrong_share_of_maybes).s);
}

static void answer_keys(struct pen *pen, const struct situation *now)
{
    const double bytes = (double)now->outcome.exact_set_bytes;
    pen_line(pen, STYLE_PLAIN, "The keys alone take %s" BOLD "%s" PLAIN ", %s times the filter.",
             now->outcome.estimated ? "about " : "", format_size(bytes).s,
             format_real(bytes / (double)now->textbook->bytes, 3).s);
}

static const struct question {
    enum field_id first, last;
    const char *text;
    void (*answer)(struct pen *pen, const struct situation *now);
} questions[] = {
    { FIELD_INSERTED, FIELD_BITS_SET,
      "What if it holds more than I planned? Give the items, or how much of it is set.",
      answer_load },
    { FIELD_HASH_BITS, FIELD_HASH_BITS, "What if my hash has only 32 bits?", answer_hash },
    { FIELD_FILTERS, FIELD_FILTERS, "What if each read asks several filters?", answer_filters },
    { FIELD_HIT_SHARE, FIELD_HIT_SHARE, "What if most lookups are hits, or few are?", answer_hits },
    { FIELD_KEY_SIZE, FIELD_KEY_SIZE, "What would the keys themselves take?", answer_keys },
};

static enum field_id focused_field(const struct app *app)
{
    return (enum field_id)(FIRST_FIELD + app->selected[VIEW_WHATIF]);
}

static void write_answer(struct pen *pen, const struct app *app, const struct question *question)
{
    struct situation now = { .textbook = &app->inputs.textbook,
                             .scenario = inputs_scenario(&app->inputs) };
    bool asked = false;
    for (enum field_id id = question->first; id <= question->last; id++)
        asked |= app->inputs.values[id].given;
    if (!asked)
        pen_line(pen, STYLE_QUIET, "%s", question->text);
    else if (whatif_answer(now.textbook, &now.scenario, &now.outcome))
        question->answer(pen, &now);
    else
        pen_line(pen, STYLE_ALARM, "The bits set must be fewer than the filter's %s.",
                 format_count(now.textbook->bits).s);
}

/* Draws from row `top`, which may lie above the panel, and returns the row after. */
static int draw_question(struct region panel, int top, const struct app *app,
                         const struct question *question)
{
    const bool beside = panel.width >= BESIDE_FROM_WIDTH;
    int y = top;
    for (enum field_id id = question->first; id <= question->last; id++, y++) {
        if (y >= 0)
            draw_field(region_part(panel, 0, y, beside ? ANSWER_X - 1 : panel.width, 1), app, id,
                       fields[id].label, VALUE_X, app->in_panel && id == focused_field(app));
    }
    struct pen pen =
        pen_on(region_part(panel, beside ? ANSWER_X : 2, 0, PRINT_WIDTH, panel.height));
    pen.row = beside ? top : y;
    write_answer(&pen, app, question);
    const int roomy = app->printing || panel.height >= 20;
    return max_int(max_int(y, pen.row), top + 2) + roomy;
}

static void draw(struct region panel, const struct app *app)
{
    /* A first pass, which draws nothing, finds whether the question in focus must scroll up. */
    const struct region unseen = region_rows(panel, 0, 0);
    int height = 0;
    int focus_top = 0;
    for (size_t i = 0; i < COUNT_OF(questions); i++) {
        if (focused_field(app) >= questions[i].first)
            focus_top = height;
        height = draw_question(unseen, height, app, &questions[i]);
    }
    int y = height <= panel.height ? 0 : -min_int(focus_top, height + 2 - panel.height);
    for (size_t i = 0; i < COUNT_OF(questions); i++)
        y = draw_question(panel, y, app, &questions[i]);
}

static struct text heading(const struct app *app)
{
    struct situation now = { .textbook = &app->inputs.textbook,
                             .scenario = inputs_scenario(&app->inputs) };
    if (!whatif_answer(now.textbook, &now.scenario, &now.outcome))
        return text_of("What if");
    return text_of("Rate in use: %s", rate_text(&now, now.outcome.rate).s);
}

static void clear_field(struct app *app, uint32_t key)
{
    (void)key;
    if (app->in_panel)
        editing_set(app, focused_field(app), (struct value){ .given = false });
}

static const struct binding bindings[] = {
    { { EV_BACKSPACE, EV_DELETE }, "Delete", "clear the field", "Del clear", clear_field },
    { .name = NULL },
};

const struct view whatif_view = { .name = "whatif",
                                  .title = "What if",
                                  .heading = heading,
                                  .draw = draw,
                                  .bindings = bindings,
                                  .rows = FIELD_ROWS,
                                  .field = focused_field };
