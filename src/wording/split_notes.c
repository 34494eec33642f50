/* The notes on several filters: what a table or a window assumes, and whether the filters pay. */
#include "wording/notes.h"

#include "answer/comparison.h"
#include "answer/cost.h"
#include "answer/more_files.h"
#include "systems/outcome.h"

#define WORTH_SAVING 0.95 /* of the memory */
#define NEARLY_ALL 0.9    /* of the reads */
#define HARDLY_ANY 0.02

static void note_table(const struct answer *answer, struct notes *notes)
{
    const struct question *question = &answer->question;
    const struct system *system = question->system;
    const struct split *split = &answer->split;
    const struct group_size size = system->group_size(question->entry_bytes);
    const uint64_t group = setting_unusual_group(&answer->now.setting);
    if (group > size.usual && answer_has_line(answer))
        note_add(notes, NOTE_WARNING,
                 "A group of %s rows is larger than the usual %s. A lookup reads the whole of one, "
                 "so the filters skip less.",
                 format_count(group).s, format_count(size.usual).s);
    const bool is_rounded = question->group_rows
                                ? question->group_rows != split->group_rows
                                : question->files && question->files != split->filters;
    if (is_rounded && size.step > 1)
        note_add(notes, NOTE_BESIDE_LINE, "Groups come in steps of %s rows, so there are %s of %s.",
                 format_count(size.step).s, format_count(split->filters).s,
                 format_count(split->group_rows).s);
    if (split->group_rows && answer->fill >= 0 &&
        (double)answer->now.items > NEAR_MISS * (double)split->group_rows &&
        split->kind == SPLIT_TABLE && question_has_fill(question))
        note_add(notes, NOTE_WARNING,
                 "That fill means more values than a group has rows, so the filter was made with "
                 "another setting. Give its m and k.");
    if (split->kind != SPLIT_TABLE || split->filters == 1)
        return;
    if (split->holders > 1)
        note_add(notes, NOTE_BESIDE_LINE,
                 "The values are taken to be equally common, and in no order: %s to a %s.",
                 format_count(split->each).s, system->container);
    else if (!question->rows && !question->lines)
        note_add(notes, NOTE_REMARK,
                 "Each value is taken to be in one row. If they repeat, give --rows.");
    note_add(notes, NOTE_BACKGROUND,
             "A sorted column needs no filter: each %s's minimum and maximum serve it better.",
             system->container);
}

static void note_window(const struct answer *answer, struct notes *notes)
{
    const struct text count = format_count(answer->split.filters);
    const uint64_t each = answer->planned_split.each;
    if (answer_has_line(answer))
        note_add(
            notes, NOTE_BESIDE_LINE,
            "Make %s such filters. Add to the newest, ask them all, and replace the oldest with "
            "an empty one after every %s item%s.",
            count.s, format_count(each).s, plural(each));
    const struct setting *setting = &answer->now.setting;
    if (answer_has_line(answer) && setting->system->chain &&
        setting->system->chain->first_rate(setting) <= setting->rate / 2)
        note_add(notes, NOTE_BACKGROUND,
                 "The line asks for twice a filter's rate, as %s halves what it is given.",
                 setting->system->id);
    if (answer->solved != SOLVED_MEMORY || answer->loaded || answer->trouble)
        return;
    const struct question question = question_in_files(question_of_items(answer), GOOD_GENERATIONS);
    const struct answer good = answer_to(&question);
    if (answer_has_line(&good) && (double)good.bytes < WORTH_SAVING * (double)answer->bytes)
        note_add(notes, NOTE_REMARK,
                 "8 generations would take %s, near the least that any number does.",
                 format_size((double)good.bytes).s);
    else
        note_add(notes, NOTE_BACKGROUND,
                 "Whatever p is, 8 generations take near the least memory.");
}

void note_split(const struct answer *answer, struct notes *notes)
{
    const struct question *question = &answer->question;
    const struct split *split = &answer->split;
    if (!answer_has_rate(answer))
        return;
    if (question->system->grouping)
        note_table(answer, notes);
    else if (split->kind == SPLIT_WINDOW)
        note_window(answer, notes);
    else if (split->filters > 1 && !question->system->container && !question->filters)
        note_add(
            notes, NOTE_REMARK,
            "That is one filter's rate, so split the keys by hash, and ask one. For a window of "
            "time, where a lookup asks them all, use --generations.");
}

void note_reads(const struct answer *answer, struct notes *notes)
{
    const struct cost cost = cost_of(answer);
    const double filters = (double)cost.filters;
    if (!answer_has_line(answer) && !(answer->loaded && answer_has_rate(answer)))
        return;
    const double all = (double)answer->split.filters;
    if (all > 1 && filters > all)
        note_add(notes, NOTE_WARNING,
                 "A lookup is said to ask more filters than the %s that there are.",
                 format_count(answer->split.filters).s);
    if (all > 1 && answer->split.holders > NEARLY_ALL * all)
        note_add(notes, NOTE_WARNING,
                 "Each value is in %s %s, so the filters pay only in a search for a value that is "
                 "absent.",
                 answer->split.holders + 0.5 > all ? "every" : "nearly every",
                 answer->question.system->container);
    else if (answer->question.hit_share > NEARLY_ALL && cost.saved_reads < HARDLY_ANY * filters)
        note_add(
            notes, NOTE_WARNING,
            "Nearly all lookups are hits, so a filter can hardly pay: it saves %s of the reads.",
            format_share(cost.saved_reads / filters, 2).s);
}
