/* The line to paste is true, or there is none: over seeded questions, for every system. */
#include "answer/candidates.h"
#include "support/driver.h"
#include "support/line.h"
#include "systems/list.h"
#include "systems/outcome.h"

#include <stdlib.h>

#define QUESTIONS 120

enum solving { GIVEN_N_P, GIVEN_M_P, GIVEN_N_M, GIVEN_N_P_M, GIVEN_PER_ITEM, SOLVINGS };

static struct sentence asked;

#define promise(holds) ck_assert_msg(holds, "%s: not %s", asked.s, #holds)

static bool ask(uint64_t *seed, const struct system *system, enum solving solving, bool in_use)
{
    const double items = floor(random_scale(seed, 1, random_below(seed, 3) ? 3e7 : 1e11));
    const double bits_each = random_scale(seed, 2, 50);
    asked = sentence_of("--library %s", system->id);
    if (solving != GIVEN_M_P)
        sentence_add(&asked, " -n %.0f", items);
    if (solving == GIVEN_N_P || solving == GIVEN_M_P || solving == GIVEN_N_P_M)
        sentence_add(&asked, " -p %.2g",
                     random_scale(seed, random_below(seed, 4) ? 1e-4 : 1e-12, 0.6));
    if (solving == GIVEN_PER_ITEM)
        sentence_add(&asked, " -m %.3gbpk", bits_each);
    else if (solving != GIVEN_N_P)
        sentence_add(&asked, " -m %.0fB",
                     random_below(seed, 4) ? ceil(items * bits_each / 8) : exp2(ceil(log2(items))));
    if (random_below(seed, 4) == 0)
        sentence_add(&asked, " --files %.0f", random_scale(seed, 2, 500));
    if (system->usual_entry_bytes && random_below(seed, 2))
        sentence_add(&asked, " --entry-size %.0f", random_scale(seed, 8, 3000));
    if (in_use)
        sentence_add(&asked, " --inserted %.0f", ceil(items * random_scale(seed, 0.2, 8)));
    if (in_use && system->takes_growth && random_below(seed, 2))
        sentence_add(&asked, " --growth %d", 1 + (int)random_below(seed, 4));
    return try_options("%s", asked.s);
}

/* Builds what an answer or a way out says to paste, and finds the figures that it gives. */
static void check_line(json_object *shown, double target, double budget)
{
    const struct system *system = system_named(json_text(shown, "/system"));
    const uint64_t files = (uint64_t)json_number(shown, "/files");
    const uint64_t items = divide_up((uint64_t)json_number(shown, "/items"), files);
    const struct outcome built = line_outcome(system, json_text(shown, "/setting"), items,
                                              app.inputs.answer.question.entry_bytes);
    const double bytes = json_number(shown, "/bytes");
    const bool grows_by_chance = system == &redis_cuckoo_system && app.inputs.answer.loaded;
    promise(!built.filter.refusal && !built.rejects);
    promise((double)(built.total_bytes * files) == bytes || grows_by_chance);
    promise(fabs(built.modelled.rate / json_number(shown, "/rate") - 1) < 1e-12);
    promise(target == 0 || built.modelled.rate <= 1.05 * target);
    promise(budget == 0 || bytes <= budget);
}

static void check_answer_and_ways_out(void)
{
    const struct question *question = &app.inputs.answer.question;
    json_object *answer = json_at(json(), "/answer");
    const char *verdict = json_text(answer, "/verdict");
    const double files = json_number(answer, "/files");
    /* A figure per item leaves each filter's padding aside, and its share of the items is rounded
     * up. */
    const double padding =
        question->size.per_item > 0
            ? files * (question->system->padding_bytes + 1 + question->size.per_item / 8)
            : 0;
    const double budget = json_number(answer, "/budget_bytes") > 0
                              ? json_number(answer, "/budget_bytes") + padding
                              : 0;
    promise(question->target > 0 || !*verdict || strcmp(verdict, "refused") == 0);
    if (json_at(answer, "/setting")) {
        promise(strcmp(verdict, "missed") != 0 && strcmp(verdict, "refused") != 0);
        check_line(answer, question->target, budget);
    } else {
        promise(*json_text(answer, "/reason") && strcmp(verdict, "met") != 0 &&
                strcmp(verdict, "near") != 0);
    }

    json_object *ways = json_at(answer, "/ways_out");
    for (size_t i = 0; i < json_object_array_length(ways); i++) {
        json_object *way = json_object_array_get_idx(ways, i);
        const char *change = json_text(way, "/change");
        const bool keeps_budget = strcmp(change, "memory") != 0 && strcmp(change, "resize") != 0 &&
                                  question->size.per_item == 0;
        check_line(way, strcmp(change, "rate") == 0 ? 0 : question->target,
                   keeps_budget ? budget : 0);
    }
}

static void check_one_more_item(void)
{
    struct question more = app.inputs.answer.question;
    if (more.system->takes == TAKES_SIZE) {
        /* The size is the user's, so it is the rate that one more would break. */
        const struct answer *answer = &app.inputs.answer;
        const struct built_filter *filter = &answer->now.filter;
        promise(more.system->rate(filter, answer_items_each(answer) + 1).at_most >
                more.target * (1 - 1e-12));
        return;
    }
    more.items = app.inputs.answer.planned_items + 1;
    const struct answer answer = answer_to(&more);
    promise(!answer_has_line(&answer));
}

/* Against every setting of two digits, or of whole bits per key. */
static void check_no_better_setting(void)
{
    const struct answer *answer = &app.inputs.answer;
    const struct system *system = answer->question.system;
    const struct need need = answer_need(&answer->question, answer->question.items);
    const struct scale scale = scale_of(system, 2, MIN_TARGET);
    if (answer->now.setting.rate == system->usual_rate && system->usual_rate > 0)
        return; /* the default stands for its size, and a note gives the lower rate */
    for (uint64_t position = scale.first; position <= scale.last;
         position += 1 + (position > 900 ? 8 : 0)) {
        struct setting setting = need.setting;
        setting.capacity = max_count(setting.capacity, system->least_capacity);
        scale_turn(&scale, position, &setting);
        const struct built_filter filter = system->build(&setting);
        if (filter.refusal || filter.bytes > need.room_bytes || filter.unsteady || filter.capped)
            continue;
        if (system->fixed_hashes && filter.bits < 2000)
            continue; /* parquet-java has windows one byte wide in which the size falls back */
        const struct outcome other = outcome_at(&setting, need.setting.capacity);
        /* In a filter of a few words, each size and each k has a luck of its own. */
        const double slack = other.modelled.estimated || filter.bits < 2000 ? 2 : 1.04;
        ck_assert_msg(answer_has_line(answer) && answer->rate <= slack * other.modelled.rate,
                      "%s: %g, but %s gives %g", asked.s, answer->rate, setting_line(&setting).s,
                      other.modelled.rate);
    }
}

START_TEST(every_line_gives_what_is_shown)
{
    const struct system *system = systems[_i];
    uint64_t seed = ((uint64_t)_i << 40) + (seed_from_environment() << 20);
    int lines = 0;
    for (int i = 0; i < QUESTIONS; i++) {
        const enum solving solving = (enum solving)(i % SOLVINGS);
        const bool in_use = i % 3 == 0;
        if (!ask(&seed, system, solving, in_use))
            continue;
        check_answer_and_ways_out();
        lines += answer_has_line(&app.inputs.answer);
        if (solving == GIVEN_M_P && !in_use && answer_has_line(&app.inputs.answer))
            check_one_more_item();
        if ((solving == GIVEN_N_M || solving == GIVEN_PER_ITEM) && !in_use &&
            !question_sets_size(&app.inputs.answer.question))
            check_no_better_setting();
    }
    ck_assert_int_ge(lines, QUESTIONS / 6);
}
END_TEST

void add_promise_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_line_gives_what_is_shown, 0, SYSTEM_COUNT);
}
