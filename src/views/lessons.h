/* The pages of Learn.  Each fits an 80x24 screen, and takes its figures from the plan. */
#ifndef VIEWS_LESSONS_H
#define VIEWS_LESSONS_H

#include "draw/pen.h"
#include "views/charts.h"

#define LESSON_COUNT 10
#define EXAMPLES_LESSON 7
#define EXAMPLE_COUNT 4
#define FIRST_EXAMPLE_KEY 'e'

struct lesson {
    const char *title;
    void (*write)(struct pen *pen, const struct textbook *textbook);
    enum chart_id chart; /* shown beside the text, or CHART_COUNT */
};

extern const struct lesson lessons[LESSON_COUNT];

/* What the key FIRST_EXAMPLE_KEY + index loads. */
struct request lesson_example(int index);

#endif
