/* Answers to neighbouring questions agree with each other: seeded, for every system. */
#include "answer/curves.h"
#include "answer/more_files.h"
#include "maths/round_numbers.h"
#include "state/editing.h"
#include "support/questions.h"
#include "systems/list.h"
#include "views/plot/chart_traces.h"
#include "views/plot/charts.h"

#define QUESTIONS 60

static struct answer answer_for(struct sentence options)
{
    ck_assert_msg(try_options("%s", options.s), "%s was refused, after %s", options.s, asked.s);
    return app.inputs.answer;
}

static void add_memory(struct sentence *options, const char *option, struct memory memory)
{
    if (memory.bits)
        sentence_add(options, " %s %s", option, format_digits(memory.bits).s);
    else if (memory.per_item > 0)
        sentence_add(options, " %s %.17gbpk", option, memory.per_item);
}

/* What a user would type for the question; a load is left out. */
static struct sentence options_for(const struct question *question)
{
    struct sentence options = sentence_of("--library %s", question->system->id);
    if (question->files)
        sentence_add(&options, question->generations ? " --generations %s" : " --files %s",
                     format_digits(question->files).s);
    if (question->rows)
        sentence_add(&options, " --rows %s", format_digits(question->rows).s);
    if (question->group_rows)
        sentence_add(&options, " --group-rows %s", format_digits(question->group_rows).s);
    if (question->items)
        sentence_add(&options, " -n %s", format_digits(question->items).s);
    if (question->target > 0)
        sentence_add(&options, " -p %s", format_shortest(question->target).s);
    if (question->hash_bits)
        sentence_add(&options, " --hash-bits %u", question->hash_bits);
    if (question->entry_bytes)
        sentence_add(&options, " --entry-size %s", format_digits(question->entry_bytes).s);
    add_memory(&options, "-m", question->size);
    add_memory(&options, "--budget", question->budget);
    return options;
}

/* The question with the one change, as the user reads it off the screen. */
static struct question taking(const struct answer *answer, const struct alternative *alternative)
{
    struct question question = answer->question;
    question.items = alternative->items;
    question.system = alternative->setting.system;
    if (alternative->change == CHANGE_FILES)
        question = question_in_files(question, alternative->files);
    if (alternative->change == CHANGE_MEMORY) {
        question = question_without_memory(question);
        *(question.target > 0 ? &question.budget : &question.size) =
            (struct memory){ 8 * alternative->bytes, 0 };
    } else if (alternative->change == CHANGE_RATE) {
        question.items = answer->question.items;
        question.target = alternative->estimated
                              ? round_up_to_digits(alternative->rate, 2)
                              : strtod(text_of("%.3e", alternative->rate).s, NULL);
    }
    return question;
}

static void check_alternative(const struct answer *answer, const struct alternative *alternative)
{
    const struct question *question = &answer->question;
    const bool keeps_the_rest =
        alternative->items == answer->planned_items && alternative->change != CHANGE_FILES &&
        alternative->setting.system == question->system && alternative->change != CHANGE_LIMIT;
    const bool meets_the_limits =
        alternative->rate <= NEAR_MISS * question->target &&
        (!answer->budget_bytes || alternative->bytes <= answer->budget_bytes);
    promise(!(keeps_the_rest && meets_the_limits && answer->memory_role == MEMORY_IS_A_LIMIT));
    promise(answer_holds_nothing(answer) || alternative->items >= answer->planned_items / 10);
    promise(alternative->change != CHANGE_RATE ||
            (alternative->rate > question->target && alternative->rate <= 0.5));
    if (alternative->change == CHANGE_LIMIT)
        return; /* no option raises it */
    const struct question changed = taking(answer, alternative);
    const struct answer taken = answer_for(options_for(&changed));
    ck_assert_msg(answer_has_line(&taken), "%s offers %s, which misses", asked.s,
                  options_for(&changed).s);
}

START_TEST(an_alternative_is_met_and_the_question_was_not)
{
    uint64_t seed = seed_for_system(_i) + 1000;
    int offered = 0;
    for (int i = 0; i < 2 * QUESTIONS; i++) {
        if (!ask(&seed, systems[_i], (enum asking)(i % ASKINGS), false))
            continue;
        const struct inputs inputs = app.inputs;
        for (int at = 0; at < inputs.alternatives.count; at++, offered++)
            check_alternative(&inputs.answer, &inputs.alternatives.list[at]);
    }
    ck_assert_int_ge(offered, 10);
}
END_TEST

static uint64_t items_in(const struct system *system, double bytes, double target)
{
    asked = sentence_of("--library %s -m %.0fB -p %.2g", system->id, bytes, target);
    return try_options("%s", asked.s) && !app.inputs.answer.trouble
               ? app.inputs.answer.planned_items
               : 0;
}

START_TEST(more_memory_never_holds_fewer_items)
{
    uint64_t seed = seed_for_system(_i) + 2000;
    for (int i = 0; i < QUESTIONS; i++) {
        const double target = random_scale(&seed, i % 4 ? 1e-4 : 1e-9, 0.3);
        const double bytes = floor(random_scale(&seed, 8, 1e11));
        const double more = ceil(bytes * (1 + random_scale(&seed, 1e-4, 1)));
        const uint64_t fewer = items_in(systems[_i], bytes, target);
        const uint64_t items = items_in(systems[_i], more, target);
        ck_assert_msg(items >= fewer, "%s holds %s, and %.0f bytes hold %s", asked.s,
                      format_digits(items).s, bytes, format_digits(fewer).s);
    }
}
END_TEST

START_TEST(far_more_than_the_most_items_do_not_fit)
{
    uint64_t seed = seed_for_system(_i) + 2500;
    for (int i = 0; i < QUESTIONS; i++) {
        const double target = random_scale(&seed, i % 4 ? 8e-5 : 1e-9, i % 2 ? 0.3 : 2e-4);
        const double bytes = floor(random_scale(&seed, 1e4, 1e10));
        const uint64_t most = items_in(systems[_i], bytes, target);
        const struct sentence solved = asked;
        asked = sentence_of("%.200s -n %s", solved.s, format_digits(2 * most + 1000).s);
        ck_assert_msg(!try_options("%s", asked.s) || app.inputs.answer.verdict != VERDICT_MET,
                      "%s is met, but the most items are %s", asked.s, format_digits(most).s);
    }
}
END_TEST

/* Where the keys alone fix the size, the settings that do well for a few of them lie scattered. */
START_TEST(a_target_that_some_setting_meets_is_not_missed)
{
    uint64_t seed = seed_for_system(_i) + 2700;
    for (int i = 0; i < QUESTIONS / 3 && systems[_i]->under_load == FOLLOWS_THE_KEYS; i++) {
        const double items = floor(random_scale(&seed, 1, 200));
        asked = sentence_of("--library %s -n %.0f", systems[_i]->id, items);
        const struct answer best = answer_for(sentence_of("%.200s -m 1MB", asked.s));
        sentence_add(&asked, " -p %.2g", fmax(MIN_TARGET, best.rate * random_scale(&seed, 1.1, 9)));
        const struct answer answer = answer_for(asked);
        /* A floor is that of a file with many keys, whatever padding does for a few. */
        promise(best.rate > 0.1 || answer_has_line(&answer) || answer.trouble == TROUBLE_FLOOR);
    }
}
END_TEST

START_TEST(the_memory_of_an_answer_gives_about_as_low_a_rate)
{
    uint64_t seed = seed_for_system(_i) + 2800;
    for (int i = 0; i < QUESTIONS; i++) {
        const struct sentence items =
            sentence_of("--library %s -n %.0f", systems[_i]->id, random_scale(&seed, 100, 1e7));
        asked = sentence_of("%.200s -p %.2g", items.s, random_scale(&seed, 1e-9, 0.1));
        const struct answer sized = answer_for(asked);
        /* Below the rates that it takes, BRIN needs smaller ranges, which only a target brings. */
        if (!answer_has_line(&sized) || sized.question.target < systems[_i]->accepted.least)
            continue;
        asked = sentence_of("%.200s -m %sB", items.s, format_digits(sized.bytes).s);
        /* The size may have been a lucky one, where the factors of m matter. */
        promise(answer_for(asked).rate <= (sized.rate_estimated ? 3 : 1.2) * sized.rate);
    }
}
END_TEST

static void check_point(const struct curve_kind *kind, const struct answer *answer, double x,
                        double expected)
{
    struct tracer tracer = tracer_of(answer);
    tracer.resolution = expected > 0 ? expected / 1000 : 0;
    const double drawn =
        answer_follows_formulas(answer) ? kind->textbook(&tracer, x) : kind->system(&tracer, x).y;
    /* Where the factors of m matter, the most items jump with each m that is tried. */
    const bool jumps = kind == &items_by_target &&
                       (expected < 3000 * tracer.files || app.inputs.answer.rate_estimated);
    /* A dot is about a fiftieth of a chart's height; counts of a few are drawn unrounded. */
    const double slack = answer_follows_formulas(answer)
                             ? 0.02 * expected + tracer.files
                             : (jumps ? 0.1 * expected + 8 * tracer.files : 0.01 * expected);
    ck_assert_msg(isnan(expected) ? isnan(drawn) || answer_follows_formulas(answer)
                                  : fabs(drawn - expected) <= slack,
                  "%s: at %g the chart has %g, not %g", asked.s, x, drawn, expected);
}

static void check_charts(uint64_t *seed, const struct answer *answer)
{
    const double decades = 1 + (double)random_below(seed, 6);
    struct question question = answer->question;
    question.target = decimal_value(1, -(int)decades);
    if (answer->solved == SOLVED_ITEMS) {
        if (try_options("%s", options_for(&question).s) && question.budget.per_item == 0)
            check_point(&items_by_target, answer, decades,
                        app.inputs.answer.trouble ? NAN : (double)app.inputs.answer.items);
        return;
    }
    question = question_without_memory(question);
    struct answer point = answer_for(options_for(&question));
    check_point(&bytes_by_target, answer, decades,
                answer_has_size(&point) ? answer_planned_bits(&point) / 8 : NAN);

    const double bytes = ceil((double)question.items * random_scale(seed, 0.5, 4));
    question.target = 0;
    question.size.bits = 8 * (uint64_t)bytes;
    point = answer_for(options_for(&question));
    check_point(&rate_by_bytes, answer, bytes, point.trouble ? NAN : decades_of(point.rate));

    const double load =
        (double)split_step(&question) *
        ceil((double)answer->items / (double)split_step(&question) * random_scale(seed, 0.3, 4));
    if (answer->question.size.bits || !chart_applies(CHART_LOAD, answer) ||
        load > (double)split_most_items(&question))
        return; /* beside a load, that m would be a fact */
    point =
        answer_for(sentence_of("%.300s --inserted %.0f", options_for(&answer->question).s, load));
    const bool is_folded = question.system->under_load == OVERFILLS_OR_SHRINKS &&
                           point.now.total_bytes < answer->planned.total_bytes;
    check_point(&rate_by_load, answer, load,
                answer_has_size(&point) && !is_folded ? decades_of(point.rate) : NAN);
}

START_TEST(every_point_of_a_chart_is_the_answer_to_its_question)
{
    uint64_t seed = seed_for_system(_i) + 3000;
    for (int i = 0; i < QUESTIONS; i++) {
        if (ask(&seed, systems[_i], (enum asking)(i % ASKINGS), false) &&
            answer_has_rate(&app.inputs.answer)) {
            const struct answer answer = app.inputs.answer;
            check_charts(&seed, &answer);
        }
    }
}
END_TEST

static struct mark no_mark(const struct answer *answer)
{
    (void)answer;
    return (struct mark){ NAN, NAN, { "" } };
}

/* Only some points of a curve are worked out, and the rest are put on a line between them. */
START_TEST(the_points_that_a_curve_passes_over_lie_on_it)
{
    static struct chart chart;
    struct canvas canvas = { .cells = NULL };
    asked = sentence_of("--library %s -n 3M --hash-bits 64", systems[_i]->id);
    const struct answer answer = answer_for(asked);
    ck_assert(canvas_reset(&canvas, 80, 16));
    chart_begin(&chart, &bytes_by_target, &answer, NULL, no_mark);
    chart_sample(&chart, canvas_region(&canvas), (struct axis){ AXIS_DECADES, "", 0, 6 }, 0);
    for (int i = chart.plot.samples / 6; i < chart.plot.samples; i++) {
        const double y =
            bytes_by_target.system(&chart.traces[0].tracer, plot_sample_x(&chart.plot, i)).y;
        promise(isnan(y) ? isnan(chart.traces[0].system.y[i])
                         : fabs(chart.traces[0].system.y[i] - y) <
                               fmax(0.06 * y, chart_highest(&chart) / (4 * 14)));
    }
    canvas_free(&canvas);
}
END_TEST

START_TEST(every_point_of_the_chart_of_hashes_is_the_answer_at_that_k)
{
    uint64_t seed = seed_for_system(_i) + 4000;
    for (int i = 0; i < QUESTIONS / 4 && systems[_i]->takes_hashes; i++) {
        asked = sentence_of("--library %s -n %.0f -m %.0fB", systems[_i]->id,
                            random_scale(&seed, 10, 1e3), random_scale(&seed, 50, 1e4));
        const struct answer answer = answer_for(asked);
        const unsigned hashes = 1 + (unsigned)random_below(&seed, 30);
        struct tracer tracer = tracer_of(&answer);
        const struct answer point = answer_for(sentence_of(
            "--library %s -m %s --inserted %s -k %u", systems[_i]->id,
            format_digits(answer.now.filter.bits).s, format_digits(answer.items).s, hashes));
        promise(!answer_has_rate(&answer) ||
                rate_by_hashes.system(&tracer, hashes).y == decades_of(point.rate));
    }
}
END_TEST

/* Types the options of the last question into their fields, in a random order. */
static void type_in_any_order(uint64_t *seed, const struct inputs *wanted)
{
    enum field_id order[FIELD_COUNT];
    for (enum field_id id = 0; id < FIELD_COUNT; id++) {
        const uint64_t place = random_below(seed, (uint64_t)id + 1);
        order[id] = place == id ? id : order[place];
        order[place] = id;
    }
    start("");
    for (int i = 0; i < FIELD_COUNT; i++) {
        const enum field_id id = order[i];
        if (!wanted->values[id].given)
            continue;
        if (id < MAIN_FIELD_COUNT)
            press(text_of("%c", fields[id].letter).s);
        else
            editing_begin(&app, id, false);
        press(text_of("%.60s{Enter}", field_argument(id, wanted->values[id]).s).s);
    }
}

static void assert_same_answer(const struct answer *expected)
{
    const struct answer *answer = &app.inputs.answer;
    promise(answer->solved == expected->solved && answer->verdict == expected->verdict);
    ck_assert_msg(answer->items == expected->items && answer->bytes == expected->bytes &&
                      answer->rate == expected->rate,
                  "%s: %g in %s bytes, not %g in %s", asked.s, answer->rate,
                  format_digits(answer->bytes).s, expected->rate, format_digits(expected->bytes).s);
}

START_TEST(any_order_of_keys_gives_the_answer_of_the_same_options)
{
    uint64_t seed = seed_for_system(_i) + 5000;
    for (int i = 0; i < QUESTIONS / 2; i++) {
        const enum asking asking = (enum asking)(i % ASKINGS);
        /* A memory that shows as the budget stays one when a load is typed after it. */
        const bool in_use = i % 3 == 0 && asking != GIVEN_N_P_M;
        if (!ask(&seed, systems[_i], asking, in_use) || inputs_uses(&app.inputs, FIELD_BUDGET))
            continue; /* the budget has no row of its own to type in */
        const struct inputs wanted = app.inputs;
        type_in_any_order(&seed, &wanted);
        assert_same_answer(&wanted.answer);
    }
}
END_TEST

START_TEST(the_command_left_on_quitting_brings_back_every_field)
{
    static const char *const keys[] = {
        "n",        "p",      "m",
        "k",        "s",      "a",
        "{Right}",  "{Left}", "{PgUp}",
        "{Del}",    "{Down}", "{Down}{Right}",
        "{F2}",     "{F3}",   "{F3}{Down}{Down}{Down}{Down}{Down}{Down}",
        "12{Enter}"
    };
    uint64_t seed = seed_for_system(_i) + 6000;
    for (int i = 0; i < QUESTIONS / 3; i++) {
        if (!ask(&seed, systems[_i], (enum asking)(i % ASKINGS), i % 3 == 0))
            continue;
        sentence_add(&asked, "%s", i % 2 ? " --probes 5k --seed 7 --threads 2" : "");
        start(asked.s);
        for (int count = 0; count < 12; count++) {
            const char *key = keys[random_below(&seed, COUNT_OF(keys))];
            press(key);
            press(app.edit.active ? "{Esc}" : "");
        }
        const struct inputs before = app.inputs;
        if (before.answer.trouble == TROUBLE_NO_CLEAR_BIT ||
            split_conflict(&before.answer.question))
            continue;
        asked = sentence_of("%s", command_line() + strlen("bloomscope "));
        with_options("%s", asked.s);
        assert_same_answer(&before.answer);
        for (enum field_id id = 0; id < FIELD_COUNT; id++) {
            promise(inputs_uses(&app.inputs, id) == inputs_uses(&before, id));
            promise(!inputs_uses(&before, id) || value_number(inputs_present(&app.inputs, id)) ==
                                                     value_number(inputs_present(&before, id)));
        }
    }
}
END_TEST

void add_consistency_tests(TCase *tests)
{
    const TTest *const for_each_system[] = {
        an_alternative_is_met_and_the_question_was_not,
        more_memory_never_holds_fewer_items,
        the_memory_of_an_answer_gives_about_as_low_a_rate,
        far_more_than_the_most_items_do_not_fit,
        a_target_that_some_setting_meets_is_not_missed,
        every_point_of_a_chart_is_the_answer_to_its_question,
        the_points_that_a_curve_passes_over_lie_on_it,
        every_point_of_the_chart_of_hashes_is_the_answer_at_that_k,
        any_order_of_keys_gives_the_answer_of_the_same_options,
        the_command_left_on_quitting_brings_back_every_field,
    };
    for (size_t i = 0; i < COUNT_OF(for_each_system); i++)
        tcase_add_loop_test(tests, for_each_system[i], 0, SYSTEM_COUNT);
}
