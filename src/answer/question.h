/* All that the user knows of a filter, and what is therefore solved. */
#ifndef ANSWER_QUESTION_H
#define ANSWER_QUESTION_H

#include "systems/system.h"

#define DEFAULT_ITEMS 1000000
#define DEFAULT_TARGET 0.01
#define UNKNOWN_ROW_BYTES 1 /* so few that a line leaves the limit on a group's bytes alone */

enum solved { SOLVED_MEMORY, SOLVED_RATE, SOLVED_ITEMS, SOLVED_COUNT };

/* One of the two, or neither. */
struct memory {
    uint64_t bits;
    double per_item;
};

/* What the m of a question says. */
enum memory_role {
    MEMORY_IS_A_LIMIT,   /* the most to take, if it is given at all */
    MEMORY_IS_A_SETTING, /* the size to build */
    MEMORY_IS_A_FACT     /* the size of a filter that exists, and has a load */
};

enum fill_source { FILL_UNKNOWN, FILL_AS_SHARE, FILL_AS_COUNT };

/* The share of absent keys to which a filter really said maybe. */
struct observation {
    bool given;
    double rate;
    uint64_t trials; /* if it came as a quotient of two counts */
};

/* What --inspect knows of a filter, beyond what can be typed. */
struct inspected {
    const char *name;    /* for its line */
    uint64_t group_rows; /* of its row groups, which that line keeps */
    /* If it needs a cure: the items to plan for, and the fewest that it may really have. */
    uint64_t items, least_items;
    double target;         /* where the question has none */
    double loosest_target; /* past which its line would harm other filters; or 0 */
    struct kept_options kept;
    const char *fault;      /* its mark, if the rate does not show that; or NULL */
    const char *why, *next; /* to be said beside the cure; or NULL */
};

/* 0 stands for what was not given.  Items, memory and loads are totals over all the filters. */
struct question {
    const struct system *system;
    uint64_t items;
    double target;
    bool items_by_default, target_by_default;
    struct memory size, budget;
    unsigned hashes;
    bool limit_raised; /* the server's own, on the size of a filter */

    uint64_t files; /* in a window, its generations */
    uint64_t generations;
    uint64_t rows, group_rows;
    uint64_t lines;    /* that were counted, which stand in for the rows */
    bool is_one_group; /* of a table, as a load makes it unless the table is described */

    uint64_t inserted;
    enum fill_source fill_source;
    double fill;
    uint64_t bits_set;
    unsigned hash_bits;
    struct observation observed;

    uint64_t growth, entry_bytes, key_bytes;
    uint64_t filters; /* that a lookup asks */
    uint64_t lookups; /* in a second */
    double hit_share;

    struct inspected inspected;
};

/* Fills in the defaults, so that at least two of n, p and m are known, or else m and a load. */
struct question question_completed(struct question question);

/* These take a completed question. */
enum solved question_solves(const struct question *question);
enum memory_role question_memory_role(const struct question *question);

/* A fill counts if the system's filter could have one.  A load is that, items inserted, or a rate.
 */
bool question_has_fill(const struct question *question);
bool question_has_load(const struct question *question);

/* A figure per item is multiplied out and rounded up, which may pass MAX_BITS. */
uint64_t memory_bits(struct memory memory, uint64_t items);

static inline bool memory_is_given(struct memory memory)
{
    return memory.bits > 0 || memory.per_item > 0;
}

static inline struct question question_without_memory(struct question question)
{
    question.size = question.budget = (struct memory){ 0, 0 };
    return question;
}

static inline struct question question_without_load(struct question question)
{
    question.inserted = 0;
    question.fill_source = FILL_UNKNOWN;
    question.observed.given = false;
    return question;
}

/* As against the ideal filter, which is what a question is about when it names none. */
static inline bool question_names_a_system(const struct question *question)
{
    return question->system->kind != KIND_IDEAL;
}

#endif
