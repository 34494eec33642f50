/* A set of questions: one at a time on the screen, as a sheet, or as JSON. */
#ifndef VIEWS_LEARN_PRACTICE_H
#define VIEWS_LEARN_PRACTICE_H

#include "text/json.h"
#include "views/learn/quiz.h"

#define MOST_QUESTIONS 100

struct practice {
    int count; /* 0 while the course is shown */
    int at;
    uint64_t seed;
    enum mark marks[MOST_QUESTIONS];
    struct quiz quiz; /* the one at hand */
};

struct text practice_heading(const struct practice *practice);
void practice_write(struct pen *pen, const struct practice *practice,
                    const struct exercise *exercise);

/* These use the exercise to work in. */
void practice_print(struct pen *sheet, const struct practice *practice, struct exercise *exercise);
void practice_put_json(json_object *root, const struct practice *practice,
                       struct exercise *exercise);

#endif
