#include "views/learn/quiz.h"

#include "maths/classic.h"
#include "maths/random.h"
#include "numbers/vocabulary.h"
#include "views/lab/board.h"
#include "views/lab/key_list.h"
#include "views/lab/story.h"
#include "views/learn/parts.h"

#include <math.h>
#include <string.h>

#define KEYS_BELOW 30U
#define MOST_TRIES 500U
#define BITS_TOLERANCE 0.01 /* allows 1.44 for 1 / ln 2 */
#define RATE_TOLERANCE 0.05 /* allows two digits */

struct dice {
    uint64_t seed;
    unsigned rolls;
};

static unsigned roll(struct dice *dice, unsigned least, unsigned most)
{
    return least + (unsigned)hash_position(dice->seed, dice->rolls++, most - least + 1);
}

static double roll_target(struct dice *dice)
{
    static const double targets[] = { 0.05, 0.02, 0.01, 0.005, 0.001, 0.0001 };
    return targets[roll(dice, 0, COUNT_OF(targets) - 1)];
}

static void settle_word(struct quiz *quiz, enum answer_form form, bool yes)
{
    quiz->form = form;
    quiz->value = yes;
    quiz->answer = text_of("%s", form == AS_MAYBE ? (yes ? "maybe" : "no")
                                 : yes            ? "true"
                                                  : "false");
}

static struct quiz ask_cells(struct dice *dice, struct exercise *exercise, const char *task)
{
    const unsigned bits = roll(dice, 0, 1) ? 11 : 13;
    const unsigned factor = roll(dice, 2, 7);
    const struct text h1 = text_of("(%ux+%u) mod %u", factor, roll(dice, 1, 9), bits);
    const struct text h2 = text_of("(x^2+%u) mod %u", roll(dice, 1, 9), bits);
    unsigned keys[3];
    for (unsigned i = 0; i < COUNT_OF(keys); i++)
        keys[i] = 5 * i + roll(dice, 1, 5);
    const struct text added = text_of("%u,%u,%u", keys[0], keys[1], keys[2]);
    exercise_set_up(exercise,
                    &(struct setup){ .bits = bits, .functions = { h1.s, h2.s }, .added = added.s });
    struct quiz quiz = {
        .question = sentence_of("The hashes are h1 = %s and h2 = %s, for a filter whose bits are "
                                "numbered 0 to %u. Add %u, %u and %u.%s",
                                h1.s, h2.s, bits - 1, keys[0], keys[1], keys[2], task),
        .command = sentence_of("bloomscope -m %u --hash-fn '%s' --hash-fn '%s' --add %s", bits,
                               h1.s, h2.s, added.s),
        .form = AS_CELLS,
    };
    for (unsigned cell = 0; cell < bits; cell++)
        quiz.answer.s[cell] = (char)('0' + exercise->filter.cells[cell]);
    return quiz;
}

/* Whether the key tests two bits, and no one key has set them both. */
static bool is_telling(const struct small_filter *filter, const char *key)
{
    const struct positions tested = small_filter_positions(filter, key);
    bool telling = tested.of[0] != tested.of[1];
    for (unsigned added = 0; added < filter->key_count; added++) {
        const struct positions set = positions_of(filter, added);
        telling &= !positions_include(&set, tested.of[0]) || !positions_include(&set, tested.of[1]);
    }
    return telling;
}

/* Half the time it looks for a false positive, as a key picked at random seldom is one. */
static struct quiz ask_query(struct dice *dice, struct exercise *exercise)
{
    const enum query_outcome wanted = roll(dice, 0, 1) ? FALSE_POSITIVE : TRUE_NEGATIVE;
    struct quiz quiz;
    struct text key;
    unsigned tries = 0;
    do {
        quiz = ask_cells(dice, exercise, "");
        key = format_digits(roll(dice, 1, KEYS_BELOW - 1));
    } while (++tries < MOST_TRIES && (small_filter_ask(&exercise->filter, key.s) != wanted ||
                                      !is_telling(&exercise->filter, key.s)));
    exercise_do(exercise, ACTION_QUERY, key.s, ',', &exercise->remark);
    sentence_add(&quiz.question, " Then query %s. Is the answer no, or maybe?", key.s);
    sentence_add(&quiz.command, " --query %s", key.s);
    settle_word(&quiz, AS_MAYBE,
                is_maybe(&exercise->filter.steps[exercise->filter.step_count - 1]));
    return quiz;
}

static struct quiz sizing(uint64_t items, double target)
{
    const uint64_t bits = classic_bits(items, target, 0);
    return (struct quiz){
        .question = sentence_of("How many bits does a filter need to hold %s items at a "
                                "false-positive rate of %s, with the ideal k?",
                                format_count(items).s, format_rate(target).s),
        .command =
            sentence_of("bloomscope -n %s -p %s", format_digits(items).s, format_rate(target).s),
        .form = AS_BITS,
        .answer = format_digits(bits),
        .value = (double)bits,
        .method = "It needs m = -n ln p / (ln 2)^2, rounded up:",
        .steps = { bits_step(items, target) },
    };
}

/* A question on this filter, still to be asked. */
static struct quiz about(const struct textbook *filter)
{
    return (struct quiz){
        .question = sentence_of("A filter holds %s items in %s bits.",
                                format_count(filter->items).s, format_count(filter->bits).s),
        .command = sentence_of("bloomscope -n %s -m %s", format_digits(filter->items).s,
                               format_digits(filter->bits).s),
        .method = "The rate is (1 - e^(-kn/m))^k:",
        .steps = { rate_step(filter) },
    };
}

static struct quiz ask_hashes(struct dice *dice, uint64_t items)
{
    const struct textbook filter = textbook_of(items, items * 2 * roll(dice, 2, 12), 0, 0);
    struct quiz quiz = about(&filter);
    sentence_add(&quiz.question, " How many hashes should it use?");
    quiz.form = AS_HASHES;
    quiz.answer = format_digits(filter.hashes);
    quiz.value = filter.hashes;
    quiz.method = "The best k is (m/n) ln 2, to the nearest whole number:";
    quiz.steps[0] = hashes_step(&filter);
    return quiz;
}

static struct quiz ask_rate(struct dice *dice, uint64_t items)
{
    const uint64_t bits = items * roll(dice, 4, 16);
    const struct textbook filter = textbook_of(items, bits, roll(dice, 2, 8), 0);
    struct quiz quiz = about(&filter);
    sentence_add(&quiz.question, " With k = %u, what is its false-positive rate, as a percentage?",
                 filter.hashes);
    sentence_add(&quiz.command, " -k %u", filter.hashes);
    quiz.form = AS_RATE;
    quiz.answer = format_rate(filter.rate);
    quiz.value = filter.rate;
    return quiz;
}

/* The first k is half the best or else the best, so that doubling it plainly helps or harms. */
static struct quiz claim_on_hashes(struct dice *dice, uint64_t items)
{
    const struct textbook best = textbook_of(items, items * roll(dice, 6, 16), 0, 0);
    const struct textbook few = textbook_of(items, best.bits, best.hashes / roll(dice, 1, 2), 0);
    const struct textbook many = textbook_of(items, best.bits, 2 * few.hashes, 0);
    struct quiz quiz = about(&few);
    sentence_add(&quiz.question,
                 " True or false: its false-positive rate is lower with k = %u than with k = %u.",
                 many.hashes, few.hashes);
    sentence_add(&quiz.command, " -k %u --versus '-k %u'", many.hashes, few.hashes);
    quiz.steps[1] = rate_step(&many);
    settle_word(&quiz, AS_TRUTH, many.rate < few.rate);
    return quiz;
}

static struct quiz claim_on_size(struct dice *dice, uint64_t items)
{
    const double target = roll_target(dice);
    const uint64_t bits =
        items * (uint64_t)round(classic_bits_per_item(target) * (roll(dice, 0, 1) ? 1.2 : 0.8));
    struct quiz quiz = sizing(items, target);
    quiz.question = sentence_of(
        "True or false: %s bits are enough to hold %s items at a false-positive rate of %s.",
        format_count(bits).s, format_count(items).s, format_rate(target).s);
    sentence_add(&quiz.command, " -m %s", format_digits(bits).s);
    settle_word(&quiz, AS_TRUTH, (double)bits >= quiz.value);
    return quiz;
}

struct quiz quiz_make(uint64_t seed, int number, struct exercise *exercise)
{
    enum { ASK_ARRAY, ASK_BITS, ASK_QUERY, ASK_HASHES, ASK_CLAIM, ASK_RATE, KIND_COUNT };
    struct dice dice = { hash_remix(seed, (uint64_t)number + 1), 0 };
    /* Enough that the formula and the exact rate agree to the digits that are asked for. */
    const uint64_t items = 100000 * (uint64_t)roll(&dice, 1, 50);
    switch (number % KIND_COUNT) {
    case ASK_ARRAY:
        return ask_cells(&dice, exercise, " Write out the bits, as 0s and 1s.");
    case ASK_BITS:
        return sizing(items, roll_target(&dice));
    case ASK_QUERY:
        return ask_query(&dice, exercise);
    case ASK_HASHES:
        return ask_hashes(&dice, items);
    case ASK_CLAIM:
        return (roll(&dice, 0, 1) ? claim_on_hashes : claim_on_size)(&dice, items);
    default:
        return ask_rate(&dice, items);
    }
}

static enum mark mark_cells(const struct quiz *quiz, const char *typed, struct sentence *problem)
{
    struct cells cells;
    const size_t count = strlen(quiz->answer.s);
    const bool read = cells_read(typed, &cells, problem) && cells.count == count;
    *problem = sentence_of("Type all %zu bits, as 0s and 1s, from position 0.", count);
    bool right = read;
    for (size_t cell = 0; right && cell < count; cell++)
        right = cells.of[cell] == quiz->answer.s[cell] - '0';
    return !read ? MARK_OPEN : right ? MARK_RIGHT : MARK_WRONG;
}

static enum mark mark_word(const struct quiz *quiz, const char *typed, struct sentence *problem)
{
    const bool is_claim = quiz->form == AS_TRUTH;
    const bool yes = comes_next(
        typed, is_claim ? "true t yes y" : "maybe m yes y probably possibly false~positive fp");
    *problem = sentence_of("Type %s.", is_claim ? "true or false" : "no or maybe");
    if (!yes && !comes_next(typed, is_claim ? "false f no n"
                                            : "no n not absent definitely~not true~negative"))
        return MARK_OPEN;
    return yes == (quiz->value > 0) ? MARK_RIGHT : MARK_WRONG;
}

static enum mark mark_number(enum measure measure, const char *typed, double value,
                             double tolerance, struct sentence *problem)
{
    struct quantity given;
    if (parse_quantity(measure, typed, &given, problem) != PARSED)
        return MARK_OPEN;
    return fabs(given.number.high / value - 1) <= tolerance ? MARK_RIGHT : MARK_WRONG;
}

enum mark quiz_mark(const struct quiz *quiz, const char *typed, struct sentence *problem)
{
    const char *equals = strrchr(typed, '='); /* as in k = 14 */
    typed = equals ? equals + 1 : typed;
    if (quiz->form == AS_CELLS)
        return mark_cells(quiz, typed, problem);
    if (quiz->form == AS_MAYBE || quiz->form == AS_TRUTH)
        return mark_word(quiz, typed, problem);
    if (quiz->form == AS_HASHES) {
        const enum mark mark = mark_number(MEASURE_WIDTH, typed, quiz->value, 0, problem);
        *problem = sentence_of("Hashes come whole: round to the nearest whole number.");
        return mark;
    }
    if (quiz->form == AS_BITS) {
        const enum mark mark =
            mark_number(MEASURE_BIT_COUNT, typed, quiz->value, BITS_TOLERANCE, problem);
        return mark != MARK_OPEN
                   ? mark
                   : mark_number(MEASURE_MEMORY, typed, quiz->value, BITS_TOLERANCE, problem);
    }
    /* The percent sign may have been left off. */
    const enum mark as_percent = mark_number(MEASURE_SHARE, sentence_of("%s%%", typed).s,
                                             quiz->value, RATE_TOLERANCE, problem);
    const enum mark as_typed =
        mark_number(MEASURE_SHARE, typed, quiz->value, RATE_TOLERANCE, problem);
    return as_percent == MARK_RIGHT || as_typed == MARK_OPEN ? as_percent : as_typed;
}

void quiz_write_solution(struct pen *pen, const struct quiz *quiz, const struct exercise *exercise)
{
    if (quiz->method) {
        pen_line(pen, STYLE_PLAIN, "%s", quiz->method);
        for (size_t i = 0; i < COUNT_OF(quiz->steps) && quiz->steps[i].s[0]; i++)
            write_step(pen, "%s", quiz->steps[i].s);
    } else {
        board_write(pen, &exercise->filter, BOARD_IN_FULL);
        pen_end(pen);
        story_write_all(pen, &exercise->filter);
    }
    pen_end(pen);
    /* The command of a filter by hand is too long for one line. */
    const char *command = quiz->command.s;
    const char *steps = strstr(command, " --add");
    if (steps)
        pen_line(pen, STYLE_ACCENT, "%.*s \\", (int)(steps - command), command);
    pen_line(pen, STYLE_ACCENT, "%s", steps ? steps : command);
}
