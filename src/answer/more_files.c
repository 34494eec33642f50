#include "answer/more_files.h"

#include "answer/answer.h"
#include "answer/requirement.h"

#define FEWEST_ITEMS_A_FILE 1000
#define FILES_PRECISION 256
#define CLEARLY_MORE 1.25    /* times the bytes */
#define NEGLIGIBLE_RATE 1e-6 /* not worth more files to lower */

struct question question_in_files(struct question question, uint64_t files)
{
    question.files = files;
    question.generations = question.generations ? files : 0;
    question.group_rows = 0;
    question.is_one_group = false;
    return question;
}

static bool are_enough_files(uint64_t files, const struct question *question)
{
    struct question spread = question_in_files(*question, files);
    if (spread.target > 0 && question_memory_role(&spread) == MEMORY_IS_A_LIMIT)
        spread = question_without_memory(spread);
    const struct answer answer = answer_to(&spread);
    if (!answer_has_line(&answer) || answer.now.filter.fallback)
        return false;
    if (spread.target > 0) {
        const struct requirement required = requirement_for(&spread, spread.items);
        /* They are not made fewer by spending the 5% that a rate may be over. */
        return answer.memory_role != MEMORY_IS_A_LIMIT || !fit_any(&required).filter.refusal;
    }
    if (answer.rate < NEGLIGIBLE_RATE)
        return true;
    /* With no target, they are enough once they can use the memory. */
    spread.files *= 2;
    const struct answer more = answer_to(&spread);
    return !answer_has_line(&more) || (double)more.bytes < CLEARLY_MORE * (double)answer.bytes;
}

uint64_t files_needed_for(const struct question *question)
{
    const struct split split = requirement_for(question, question->items).split;
    struct question spread = question_in_files(*question, 0);
    uint64_t few = split.filters;
    const uint64_t most = max_count(question->items, split.rows) / FEWEST_ITEMS_A_FILE;
    if (split.kind == SPLIT_WINDOW)
        return few == GOOD_GENERATIONS ? 0 : GOOD_GENERATIONS;
    if ((split.kind == SPLIT_TOKENS && split.rows) || few >= most ||
        are_enough_files(few, question))
        return 0;
    /* Too many files can fail as well as too few, so look upward in powers of four. */
    for (spread.files = few + 1; !are_enough_files(spread.files, question);
         spread.files = min_count(4 * few, most)) {
        few = spread.files;
        if (few == most)
            return 0;
    }
    /* A great many need not be counted to the last one. */
    while (spread.files - few > 1 + spread.files / FILES_PRECISION) {
        const uint64_t middle = few + (spread.files - few) / 2;
        if (are_enough_files(middle, question))
            spread.files = middle;
        else
            few = middle;
    }
    /* Where sizes double, more filters of the same size may use what is left of the memory. */
    const uint64_t bytes_each = question->target == 0 ? answer_to(&spread).now.total_bytes : 0;
    if (bytes_each == 0 || !question->system->fixed_hashes)
        return spread.files;
    const uint64_t room = memory_bits(question->size, question->items) / 8;
    return max_count(spread.files, min_count(room / bytes_each, most));
}
