/* The one answer to a question.  The screen, the text and the JSON all render this. */
#ifndef ANSWER_ANSWER_H
#define ANSWER_ANSWER_H

#include "answer/fit.h"
#include "answer/question.h"
#include "maths/textbook.h"

enum trouble {
    TROUBLE_NONE,
    TROUBLE_REFUSED,     /* the system builds no such filter */
    TROUBLE_REJECTS,     /* it turns items away */
    TROUBLE_RATE,        /* over the target by more than 5% */
    TROUBLE_SIZE,        /* over the budget */
    TROUBLE_UNSTEADY,    /* its size would be left to chance */
    TROUBLE_NO_CLEAR_BIT /* the bits set are as many as it has, which hides its load */
};

enum hashes_source {
    HASHES_PLANNED,  /* given, or chosen for the plan */
    HASHES_ASSUMED,  /* the best for the load, as nothing tells */
    HASHES_INFERRED, /* from the load and the fill together */
    HASHES_UNKNOWN
};

/* Counts and bytes are over all the files; an outcome is one file's. */
struct answer {
    struct question question;
    enum solved solved;

    uint64_t planned_items; /* 0 for a filter known only by its size and load */
    struct outcome planned;
    bool has_setting; /* as against a filter that is only described */

    bool loaded;
    wide_count items; /* that it holds */
    bool items_estimated;
    struct outcome now;
    enum hashes_source hashes_source;
    double fill;           /* negative if it has none */
    double collision_rate; /* from a narrow hash */
    double rate;           /* with the collisions */
    bool rate_estimated;
    uint64_t bytes, budget_bytes;

    enum trouble trouble;
    enum verdict verdict;
};

struct answer answer_to(const struct question *question);

/* Whether the figures are known, and whether there is a line that gives them. */
bool answer_has_size(const struct answer *answer);
bool answer_has_rate(const struct answer *answer);
bool answer_has_line(const struct answer *answer);

/* What one of the answer's filters has to do, holding `items` in all. */
struct need answer_need(const struct question *question, uint64_t items);

/* The items that it holds, brought within what a question may ask for. */
uint64_t answer_items_held(const struct answer *answer);

/* The plan's items and rate; with no plan, those of its load. */
uint64_t answer_nominal_items(const struct answer *answer);
double answer_nominal_rate(const struct answer *answer);

/* The items in one filter, as a count that the models take. */
uint64_t answer_items_each(const struct answer *answer);

/* The same filter with another load in each file. */
struct outcome answer_under_load(const struct answer *answer, uint64_t items_each);

/* Whether the system takes the question's memory as its setting, and not as a budget. */
bool question_sets_size(const struct question *question);

#endif
