#include "answer/alternatives.h"

#include "answer/candidates.h"

#include <math.h>

#define LOOSEST_USEFUL_RATE 0.9
#define FEWEST_ITEMS_A_FILE 1000
#define FILES_PRECISION 256
#define OVERFULL 1.05

const char *const change_names[CHANGE_COUNT] = { "resize", "system", "memory",
                                                 "files",  "rate",   "items" };

static const struct memory no_memory = { 0, 0 };

static bool will_do(const struct answer *answer)
{
    return answer_has_line(answer) && !answer->now.filter.fallback;
}

static bool offer_answer(struct ways_out *ways, enum change change, const struct answer *answer)
{
    const struct question *question = &answer->question;
    if (!answer_has_line(answer) || (question->target == 0 && answer->rate > LOOSEST_USEFUL_RATE))
        return false;
    ways->list[ways->count++] = (struct way_out){ change,
                                                  answer->now.setting,
                                                  (uint64_t)answer->items,
                                                  answer->bytes,
                                                  question_files(question),
                                                  answer->rate,
                                                  answer->rate_estimated };
    return true;
}

static bool offer(struct ways_out *ways, enum change change, const struct question *question)
{
    const struct answer answer = answer_to(question);
    return offer_answer(ways, change, &answer);
}

static struct question without_memory(struct question question)
{
    question.size = question.budget = no_memory;
    return question;
}

/* All the memory that the question allows. */
static struct memory allowance(const struct question *question)
{
    if (memory_is_given(question->budget))
        return question->budget;
    return memory_is_given(question->size) ? question->size : (struct memory){ MAX_BITS, 0 };
}

static void offer_memory(struct ways_out *ways, const struct question *question)
{
    const struct question unlimited = without_memory(*question);
    if (question->target > 0 &&
        (memory_is_given(question->size) || memory_is_given(question->budget)))
        offer(ways, CHANGE_MEMORY, &unlimited);
}

static void offer_rate(struct ways_out *ways, const struct question *question)
{
    struct question looser = without_memory(*question);
    looser.target = 0;
    looser.size = allowance(question);
    /* A system that takes m as it is has no use for all the memory there is. */
    const bool boundless = question->system->takes == TAKES_SIZE && looser.size.bits == MAX_BITS;
    if (question->target > 0 && !boundless)
        offer(ways, CHANGE_RATE, &looser);
}

static void offer_items(struct ways_out *ways, const struct question *question)
{
    struct question fewer = without_memory(*question);
    const struct memory memory = allowance(question);
    if (question->target == 0 || memory.per_item > 0)
        return;
    fewer.items = 0;
    fewer.size = memory;
    const struct answer most = answer_to(&fewer);
    if (most.planned_items < question->items)
        offer_answer(ways, CHANGE_ITEMS, &most);
}

static bool enough_files(uint64_t files, const struct question *question)
{
    struct question spread = *question;
    spread.files = files;
    if (spread.target > 0 && !question_sets_size(&spread))
        spread = without_memory(spread);
    const struct answer answer = answer_to(&spread);
    return will_do(&answer);
}

static void offer_files(struct ways_out *ways, const struct question *question)
{
    const uint64_t least = question_files(question) + 1;
    const uint64_t most = question->items / FEWEST_ITEMS_A_FILE;
    if (least > most || enough_files(least - 1, question))
        return;
    /* Too many files can fail as well as too few, so look upward in powers of four. */
    uint64_t enough = least;
    bool found = enough_files(enough, question);
    while (enough < most && !found) {
        enough = min_count(4 * enough, most);
        found = enough_files(enough, question);
    }
    /* A great many need not be counted to the last one. */
    for (uint64_t few = max_count(least - 1, enough / 4);
         found && enough - few > 1 + enough / FILES_PRECISION;) {
        const uint64_t middle = few + (enough - few) / 2;
        if (enough_files(middle, question))
            enough = middle;
        else
            few = middle;
    }
    struct question spread = *question;
    spread.files = enough;
    offer(ways, CHANGE_FILES, &spread);
}

static void offer_variant(struct ways_out *ways, const struct question *question)
{
    struct question varied = *question;
    varied.system = question->system->variant;
    if (varied.system)
        offer(ways, CHANGE_SYSTEM, &varied);
}

/* The question that the load asks: a filter planned for it, with none in it yet. */
static struct question for_real_load(const struct answer *answer)
{
    struct question question = answer->question;
    const double items = (double)answer_items_held(answer);
    question.items =
        (uint64_t)(answer->items_estimated && items > 1000 ? cut_to_digits(items, 3, true) : items);
    question.inserted = 0;
    question.fill_source = FILL_UNKNOWN;
    if (!answer->has_setting || answer->hashes_source != HASHES_PLANNED || !answer->planned_items ||
        question_sets_size(&question))
        question.hashes = 0;
    return question;
}

/* Where a filter that is not in trouble is still worth rebuilding: the rate for that, or else 0. */
static double rebuilding_rate(const struct answer *answer)
{
    const struct question *question = &answer->question;
    if (!answer->loaded || !answer_has_rate(answer))
        return 0;
    if (question->target > 0)
        return answer->now.sub_filters > 1 || !answer->has_setting ? question->target : 0;

    /* With no target, the rate that it was planned for stands in, or the one that its k suits. */
    if (answer->planned_items) {
        const bool overfull = (double)answer->items > OVERFULL * (double)answer->planned_items &&
                              question->system->under_load != FOLLOWS_THE_KEYS;
        return overfull ? cut_to_digits(fmax(MIN_TARGET, fmin(answer->planned.modelled.rate, 0.5)),
                                        2, true)
                        : 0;
    }
    const double suited = question->system->fixed_hashes
                              ? 0.01
                              : fmax(MIN_TARGET, ldexp(1, -(int)answer->now.filter.hashes));
    return answer->fill > OVERFULL_FILL && answer->hashes_source != HASHES_ASSUMED
               ? cut_to_digits(suited, 1, true)
               : 0;
}

struct ways_out ways_out_of(const struct answer *answer)
{
    struct ways_out ways = { .count = 0 };
    struct question question = answer->question;
    if (answer->hashes_source == HASHES_UNKNOWN || answer->trouble == TROUBLE_NO_CLEAR_BIT ||
        answer->items == 0)
        return ways;
    const bool sound = !answer->trouble && !answer->now.filter.fallback;
    const double rate = rebuilding_rate(answer);
    if (sound && rate == 0)
        return ways;

    if (answer->loaded) {
        question = for_real_load(answer);
        question.target = question.target > 0 ? question.target : rate;
        struct question resized = question;
        resized.size = no_memory;
        if (question.target > 0 && offer(&ways, CHANGE_RESIZE, &resized))
            return ways;
    } else {
        question.items = answer->planned_items;
    }
    if (!answer->trouble) {
        offer_files(&ways, &question);
        return ways;
    }
    offer_variant(&ways, &question);
    offer_memory(&ways, &question);
    offer_files(&ways, &question);
    offer_rate(&ways, &question);
    offer_items(&ways, &question);
    return ways;
}
