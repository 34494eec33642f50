#include "views/learn/practice.h"

#include "views/learn/parts.h"
#include "views/widgets.h"

#include <inttypes.h>

#define NUMBER_WIDTH 5

static int count_of(const struct practice *practice, enum mark mark)
{
    int count = 0;
    for (int i = 0; i < practice->count; i++)
        count += practice->marks[i] == mark;
    return count;
}

struct text practice_heading(const struct practice *practice)
{
    const int done = practice->count - count_of(practice, MARK_OPEN);
    return text_of("Question %d of %d%.30s", practice->at + 1, practice->count,
                   done ? text_of(": %d right out of %d", count_of(practice, MARK_RIGHT), done).s
                        : "");
}

static struct text answer_in_words(const struct quiz *quiz)
{
    return quiz->form == AS_BITS ? counted((uint64_t)quiz->value, "bit") : quiz->answer;
}

void practice_write(struct pen *pen, const struct practice *practice,
                    const struct exercise *exercise)
{
    const enum mark mark = practice->marks[practice->at];
    write_question(pen, practice->quiz.question.s);
    pen_end(pen);
    if (mark == MARK_OPEN) {
        pen_line(pen, STYLE_PLAIN,
                 "Work it out on paper. Enter takes your answer, and Down gives up.");
        return;
    }
    pen_write(pen, mark == MARK_RIGHT ? STYLE_ANSWER : STYLE_ALARM,
              mark == MARK_RIGHT   ? "Right. "
              : mark == MARK_WRONG ? "Not quite. "
                                   : "");
    pen_line(pen, STYLE_PLAIN, "The answer is " BOLD "%s" PLAIN ".",
             answer_in_words(&practice->quiz).s);
    pen_end(pen);
    quiz_write_solution(pen, &practice->quiz, exercise);
    if (practice->at < practice->count - 1)
        return;
    pen_end(pen);
    pen_line(pen, STYLE_GOOD,
             "That was the last question, and you got %d of %d. %sPgUp goes back over them, F6 "
             "opens the Lab, and q quits.",
             count_of(practice, MARK_RIGHT), practice->count,
             practice->count < MOST_QUESTIONS ? "Enter asks more, " : "");
}

void practice_print(struct pen *sheet, const struct practice *practice, struct exercise *exercise)
{
    for (int solved = 0; solved < 2; solved++) {
        const struct text title =
            text_of("%s, from --seed %" PRIu64, solved ? "Solutions" : "Questions", practice->seed);
        draw_rule(region_rows(sheet->region, sheet->row, 1), title.s);
        sheet->row += 2;
        for (int i = 0; i < practice->count; i++) {
            const struct quiz quiz = quiz_make(practice->seed, i, exercise);
            pen_label(sheet, STYLE_PLAIN, text_of("Q%d", i + 1).s, NUMBER_WIDTH);
            pen_line(sheet, STYLE_PLAIN, "%s", solved ? answer_in_words(&quiz).s : quiz.question.s);
            pen_end(sheet);
            if (solved) {
                quiz_write_solution(sheet, &quiz, exercise);
                pen_end(sheet);
            }
        }
    }
}

void practice_put_json(json_object *root, const struct practice *practice,
                       struct exercise *exercise)
{
    json_object *list = put_list(root, "practice");
    for (int i = 0; i < practice->count; i++) {
        const struct quiz quiz = quiz_make(practice->seed, i, exercise);
        json_object *object = append_object(list);
        put_text(object, "question", quiz.question.s);
        put_text(object, "answer", quiz.answer.s);
        put_text(object, "command", quiz.command.s);
    }
}
