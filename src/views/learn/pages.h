/* The pages of Learn.  Each fits an 80x24 screen, and takes its figures from the plan. */
#ifndef VIEWS_LEARN_PAGES_H
#define VIEWS_LEARN_PAGES_H

#include "draw/pen.h"
#include "maths/textbook.h"

#define LESSON_COUNT 13
#define BEST_HASHES_LESSON 3
#define EXAMPLES_LESSON 7
#define EXAMPLE_COUNT 4
#define FIRST_EXAMPLE_KEY 'e'

typedef void lesson_writer(struct pen *pen, const struct textbook *textbook);

lesson_writer write_idea, write_outcomes, write_rate, write_best_hashes, write_size, write_rounding,
    write_exact, write_examples, write_number_myths, write_usage_myths, write_uses, write_variants,
    write_birthday;

struct lesson {
    const char *title;
    lesson_writer *write;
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
