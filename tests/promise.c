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

/* Builds what an answer or an alternative says to paste, and finds the figures that it gives. */
static void check_line(json_object *shown, double target)
{
    const struct system *system = system_named(json_text(shown, "/system"));
    const uint64_t files = (uint64_t)json_number(shown, "/files");
    const uint64_t items = divide_up((uint64_t)json_number(shown, "/items"), files);
    const struct outcome built = line_outcome(system, json_text(shown, "/setting"), items,
                                              app.inputs.answer.question.entry_bytes);
    const double rate = with_collisions(built.modelled.rate, items);
    const bool grows_by_chance = system == &redis_cuckoo_system && app.inputs.answer.loaded;
    promise(!built.filter.refusal && !built.rejects);
    promise((double)(built.total_bytes * files) == json_number(shown, "/bytes") || grows_by_chance);
    promise(fabs(rate / json_number(shown, "/rate") - 1) < 1e-12);
    promise(target == 0 || rate <= 1.05 * target * (1 + 1e-9));
}

/* A figure per item leaves each filter's padding aside, and its share of the items is rounded up.
 */
static double limit_in_bytes(struct memory memory)
{
    const struct answer *answer = &app.inputs.answer;
    const double items = (double)max_count(answer->planned_items, answer_items_held(answer));
    const double files = (double)question_files(&answer->question);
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
        check_line(answer, question->target);

    json_object *alternatives = json_at(answer, "/ways_out");
    for (size_t i = 0; i < json_object_array_length(alternatives); i++) {
        json_object *alternative = json_object_array_get_idx(alternatives, i);
        check_line(alternative,
                   strcmp(json_text(alternative, "/change"), "rate") == 0 ? 0 : question->target);
    }
}

/* The lowest rate of all the settings of two digits, or of whole bits per key, that fit. */
static struct outcome best_by_trying_all(uint64_t items, uint64_t room_bytes)
{
    const struct question *question = &app.inputs.answer.question;
    const struct system *system = question->system;
    struct setting base = requirement_for(question, items).setting;
    const uint64_t each = base.capacity;
    base.capacity = max_count(each, system->least_capacity);
    const struct candidates candidates = candidates_of(&base, 2, MIN_TARGET);
    struct outcome best = { .modelled.rate = HUGE_VAL };
    for (uint64_t at = candidates.first; at <= candidates.last; at += at > 900 ? 9 : 1) {
        const struct setting setting = candidate_at(&candidates, at);
        const struct built_filter filter = system->build(&setting);
        /* parquet-java has windows one byte wide in which the size falls back. */
        if (filter.refusal || filter.bytes > room_bytes || filter.unsteady || filter.capped ||
            (system->fixed_hashes && filter.bits < 2000))
            continue;
        struct outcome other = outcome_at(&setting, each);
        other.modelled.rate = with_collisions(other.modelled.rate, each);
        other.modelled.at_most = with_collisions(other.modelled.at_most, each);
        best = other.modelled.rate < best.modelled.rate ? other : best;
    }
    return best;
}

/* In a filter of a few words, each size and each k has a luck of its own.   */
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
    const uint64_t files = question_files(question);
    const bool counts_items = answer->solved == SOLVED_ITEMS;
    const uint64_t items = counts_items
                               ? answer->planned_items + answer->planned_items / 100 + files
                               : question->items;
    const struct outcome best = best_by_trying_all(items, room_for(question, items));
    const bool is_default =
        answer->now.setting.rate > 0 && answer->now.setting.rate == question->system->usual_rate;
    if (best.modelled.rate == HUGE_VAL || answer->trouble == TROUBLE_FLOOR)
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
