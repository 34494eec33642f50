/* The pages of Learn, in the order of the course.  Each fits an 80x24 screen. */
#ifndef VIEWS_LEARN_PAGES_H
#define VIEWS_LEARN_PAGES_H

#include "draw/pen.h"
#include "views/lab/exercise.h"

#define LESSON_COUNT 15
#define EXAMPLE_COUNT 4
#define FIRST_EXAMPLE_KEY 'e'

/* A page as it is being written. */
struct page {
    struct pen *pen;
    const struct textbook *textbook; /* the user's filter */
    const struct experiment *experiment;
    int width, end_row; /* of the panel, which may be wider than the text */
    bool printed;       /* so there are no keys to press */
    int reveals;        /* answers that may yet be shown */
    bool pending;       /* it stopped at a question */
};

typedef void lesson_writer(struct page *page);

lesson_writer write_problem, write_uses, write_rate, write_best_hashes, write_half, write_size,
    write_examples, write_measuring, write_hash_width, write_myths, write_summary;

struct lesson {
    const char *name, *title;
    lesson_writer *write;      /* may be NULL before a scene */
    const struct scene *scene; /* or NULL */
    bool follows_inputs;       /* or else it has a filter of its own, and the whole screen */
};

extern const struct lesson lessons[LESSON_COUNT];

/* What the key FIRST_EXAMPLE_KEY + index loads; 0 for what it leaves to be solved. */
struct example {
    uint64_t items, bits;
    unsigned hashes;
    double target;
};

struct example lesson_example(int index);

#endif
