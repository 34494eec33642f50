/* The line to paste is true, or there is none and none could be: over seeded questions, for every
 * system. */
#include "answer/candidates.h"
#include "answer/plan.h"
#include "maths/classic.h"
#include "support/line.h"
#include "support/questions.h"
#include "systems/list.h"
#include "systems/outcome.h"

#define QUESTIONS 150

static double with_collisions(double rate, uint64_t items)
{
    const unsigned bits = app.inputs.answer.question.hash_bits;
    return bits ? either_chance(rate, classic_collision_rate((double)items, bits)) : rate;
}

static void check_table(json_object *shown, bool is_a_target)
{
    const struct question *question = &app.inputs.answer.question;
    const struct line_table table =
        line_table(question, json_text(shown, "/setting"), (uint64_t)json_number(shown, "/items"));
    promise((double)table.groups == json_number(shown, "/files"));
    promise(table.bytes == json_number(shown, "/bytes"));
    /* A target is a full group's rate, which a short last group may put above the mean. */
    const double rate = is_a_target ? fmax(table.rate, table.full_rate) : table.rate;
    promise(question->hash_bits || fabs(rate / json_number(shown, "/rate") - 1) < 1e-6);
}

static void check_even_filters(json_object *shown, const struct split *split)
{
    const struct system *system = system_named(json_text(shown, "/system"));
    const uint64_t files = (uint64_t)json_number(shown, "/files");
    const bool is_window = split->kind == SPLIT_WINDOW;
    const uint64_t shares =
        split->kind == SPLIT_TOKENS && files == split->filters ? 1 : files - is_window;
    const uint64_t items = divide_up((uint64_t)json_number(shown, "/items"), shares);
    const struct outcome built = line_outcome(system, json_text(shown, "/setting"), items,
                                              app.inputs.answer.question.entry_bytes);
    const double rate =
        at_least_once(with_collisions(built.modelled.rate, items), is_window ? (double)files : 1);
    const bool grows_by_chance = system == &redis_cuckoo_system && app.inputs.answer.loaded;
    promise(!built.filter.refusal && !built.rejects);
    promise((double)(built.total_bytes * files) == json_number(shown, "/bytes") || grows_by_chance);
    promise(fabs(rate / json_number(shown, "/rate") - 1) < 1e-12);
}

/* Builds what an answer or an alternative says to paste, and finds the figures that it gives. */
static void check_line(json_object *shown, const char *change, double target)
{
    const struct answer *answer = &app.inputs.answer;
    const struct question *question = &answer->question;
    const enum grouping grouping = question->system->grouping;
    const bool is_in_files = *change && (question->files || strcmp(change, "files") == 0);
    const bool is_table = answer->split.kind == SPLIT_TABLE ||
                          (is_in_files && grouping != NO_GROUPS && grouping != GROUPS_OF_TOKENS);
    /* A load in so many files is in groups that the line did not make. */
    const bool fills_given_files = answer->loaded && question->files &&
                                   json_number(shown, "/files") == (double)answer->split.filters;
    if (!is_table)
        check_even_filters(shown, &answer->split);
    else if (!fills_given_files)
        check_table(shown, strcmp(change, "rate") == 0);
    promise(target == 0 || json_number(shown, "/rate") <= 1.05 * target * (1 + 1e-9));
}

/* A figure per item leaves each filter's padding aside, and its share of the items is rounded up.
 */
static double limit_in_bytes(struct memory memory)
{
    const struct answer *answer = &app.inputs.answer;
    const double items =
        (double)max_count(split_items_sized(&answer->planned_split, answer->planned_items),
                          split_items_sized(&answer->split, answer_items_held(answer)));
    const double files = (double)max_count(answer->split.filters, answer->planned_split.filters);
    if (memory.per_item == 0)
        return memory.bits ? (double)memory.bits / 8 : HUGE_VAL;
    return (items + files) * memory.per_item / 8 +
           files * (answer->question.system->padding_bytes + 1);
}

static void check_answer_and_alternatives(void)
{
    const struct question *question = &app.inputs.answer.question;
    json_object *answer = json_at(json(), "/answer");
    const char *verdict = json_text(answer, "/verdict");
    const bool fails = strcmp(verdict, "missed") == 0 || strcmp(verdict, "refused") == 0;
    const double bytes = json_number(answer, "/bytes");
    promise(fails || bytes <= limit_in_bytes(question->budget));
    promise(fails || question->size.per_item > 0 || bytes <= limit_in_bytes(question->size));
    promise(fails ? *json_text(answer, "/reason") && !json_at(answer, "/setting")
                  : (question->target > 0) == (*verdict != '\0'));
    if (question->inserted && question->size.bits && json_at(answer, "/bytes"))
        promise((double)question->size.bits / 8 - bytes < json_number(answer, "/files") &&
                bytes <= (double)question->size.bits / 8);
    else
        promise(fails || json_at(answer, "/setting"));
    if (json_at(answer, "/setting"))
        check_line(answer, "", question->target);

    json_object *alternatives = json_at(answer, "/ways_out");
    for (size_t i = 0; i < json_object_array_length(alternatives); i++) {
        json_object *alternative = json_object_array_get_idx(alternatives, i);
        const char *change = json_text(alternative, "/change");
        check_line(alternative, change, strcmp(change, "rate") == 0 ? 0 : question->target);
    }
}

/* The lowest rate of all the settings of two digits, or of whole bits per key, that fit. */
static struct outcome best_by_trying_all(uint64_t items)
{
    const struct question *question = &app.inputs.answer.question;
    const struct system *system = question->system;
    const struct requirement required = requirement_for(question, items);
    const struct split *split = &required.split;
    struct setting base = required.setting;
    const uint64_t each = base.capacity;
    base.capacity = max_count(each, system->least_capacity);
    const struct candidates candidates = candidates_of(&base, 2, MIN_TARGET);
    struct outcome best = { .modelled.rate = HUGE_VAL };
    for (uint64_t at = candidates.first; at <= candidates.last; at += at > 900 ? 9 : 1) {
        const struct setting setting = candidate_at(&candidates, at);
        const struct built_filter filter = system->build(&setting);
        /* parquet-java has windows one byte wide in which the size falls back. */
        if (filter.refusal || split_bytes(split, &setting, filter.bytes) > required.room_bytes ||
            filter.unsteady || filter.capped || (system->fixed_hashes && filter.bits < 2000))
            continue;
        struct outcome other = outcome_at(&setting, each);
        other.modelled.at_most = split_stated_rate(
            split, with_collisions(
                       fmax(other.modelled.at_most, split_mean_rate(split, &other).at_most), each));
        const double full = question->target > 0 ? with_collisions(other.modelled.rate, each) : 0;
        other.modelled.rate = fmax(full, rate_of_all(question, split, &other));
        best = other.modelled.rate < best.modelled.rate ? other : best;
    }
    return best;
}

/* In a filter of a few words, each size and each k has a luck of its own. */
static double luck_in(const struct outcome *outcome)
{
    const bool is_tiny = outcome->filter.bits < 2000;
    if (is_tiny && inputs_system(&app.inputs)->odd_below_bits)
        return 6; /* too small for a spare item to make m odd */
    return outcome->modelled.estimated || is_tiny ? 2 : 1.04;
}

static void check_no_better_setting(void)
{
    const struct answer *answer = &app.inputs.answer;
    const struct question *question = &answer->question;
    const uint64_t step = split_step(question);
    const bool counts_items = answer->solved == SOLVED_ITEMS;
    const uint64_t items =
        counts_items ? answer->planned_items + answer->planned_items / 100 + step : question->items;
    const struct outcome best = best_by_trying_all(items);
    const bool is_default =
        answer->now.setting.rate > 0 && answer->now.setting.rate == question->system->usual_rate;
    if (best.modelled.rate == HUGE_VAL || answer->trouble == TROUBLE_FLOOR ||
        answer->trouble == TROUBLE_QUESTION || items > split_most_items(question))
        return;
    if (counts_items)
        promise(answer->trouble || best.modelled.at_most * luck_in(&best) > question->target);
    else if (question->target > 0)
        promise(!answer->trouble || best.modelled.rate * luck_in(&best) > question->target);
    else
        promise(!answer->trouble &&
                (is_default || best.modelled.rate * luck_in(&best) >= answer->rate));
}

START_TEST(every_line_gives_what_is_shown_and_none_is_overlooked)
{
    const struct system *system = systems[_i];
    uint64_t seed = seed_for_system(_i);
    int lines = 0;
    for (int i = 0; i < QUESTIONS; i++) {
        const bool in_use = i % 3 == 0;
        if (!ask(&seed, system, (enum asking)(i % ASKINGS), in_use))
            continue;
        check_answer_and_alternatives();
        lines += answer_has_line(&app.inputs.answer);
        if (!in_use && system->takes != TAKES_SIZE &&
            app.inputs.answer.memory_role == MEMORY_IS_A_LIMIT)
            check_no_better_setting();
    }
    ck_assert_int_ge(lines, QUESTIONS / 10);
}
END_TEST

void add_promise_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_line_gives_what_is_shown_and_none_is_overlooked, 0,
                        SYSTEM_COUNT);
}
