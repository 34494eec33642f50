/* Seeded questions of the kinds that exams set. */
#ifndef VIEWS_LEARN_QUIZ_H
#define VIEWS_LEARN_QUIZ_H

#include "draw/pen.h"
#include "views/lab/exercise.h"

enum answer_form { AS_CELLS, AS_MAYBE, AS_TRUTH, AS_BITS, AS_HASHES, AS_RATE };

struct quiz {
    struct sentence question;
    struct sentence command; /* that works it */
    enum answer_form form;
    struct text answer;
    double value;             /* of the answer; 1 for maybe and for true */
    const char *method;       /* NULL if the exercise is its working */
    struct sentence steps[2]; /* of the method */
};

enum mark { MARK_OPEN, MARK_RIGHT, MARK_WRONG, MARK_SHOWN };

/* A question on a filter by hand leaves that filter in the exercise, which the others then need. */
struct quiz quiz_make(uint64_t seed, int number, struct exercise *exercise);

/* MARK_OPEN, with a problem, for text that is no answer to such a question. */
enum mark quiz_mark(const struct quiz *quiz, const char *typed, struct sentence *problem);

void quiz_write_solution(struct pen *pen, const struct quiz *quiz, const struct exercise *exercise);

#endif
