/* The one answer to a question.  The screen, the text and the JSON all render this. */
#ifndef ANSWER_ANSWER_H
#define ANSWER_ANSWER_H

#include "answer/split.h"
#include "maths/verdict.h"

enum trouble {
    TROUBLE_NONE,
    TROUBLE_QUESTION,    /* its figures describe no table or window of this system */
    TROUBLE_REFUSED,     /* the system builds no such filter */
    TROUBLE_FLOOR,       /* no setting of the system gets as low as the target */
    TROUBLE_REJECTS,     /* it turns items away */
    TROUBLE_RATE,        /* over the target by more than 5% */
    TROUBLE_OBSERVED,    /* the rate that was observed is, though the load should not make it so */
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

enum diagnosed_cause { AS_EXPECTED, OVERFULL, NARROW_HASH, UNEXPLAINED };

/* What a rate that was observed says of the filter. */
struct diagnosis {
    struct observation observed;
    enum diagnosed_cause cause;
    double expected_rate; /* at the load, or else as planned; 0 if nothing tells */
    uint64_t items;       /* the load that would explain it, or 0 */
    unsigned hash_bits;   /* a usual width of hash that would, or 0 */
    bool implies_load;    /* the answer is at that load */
    bool assumes_load;    /* none was given or is implied, so the answer is at the planned one */
    bool is_a_lookups;    /* it matches the rate of all the filters that a lookup asks */
};

/* Counts and bytes are over all the filters; an outcome is a full one's. */
struct answer {
    struct question question;
    enum solved solved;
    enum memory_role memory_role;

    uint64_t planned_items; /* 0 for a filter known only by its size and load */
    struct split planned_split;
    struct outcome planned;
    uint64_t planned_bytes;
    double planned_rate;
    bool has_setting; /* as against a filter that is only described */
    enum hashes_source hashes_source;

    bool loaded;
    wide_count items; /* that it holds */
    bool items_estimated;
    struct split split;
    struct outcome now;
    bool is_fixed;         /* at another load it would be the same array */
    double fill;           /* negative if it has none */
    double collision_rate; /* from a narrow hash */
    double rate;           /* with the collisions; the filters' mean, or a window's */
    bool rate_estimated;
    uint64_t bytes, budget_bytes;
    bool over_budget;

    struct diagnosis diagnosis;
    enum trouble trouble;
    enum verdict verdict;
};

/* For a completed question. */
struct answer answer_to(const struct question *question);

/* The same for a question with no observed rate, from what plan_for has made of it. */
struct answer answer_from_plan(struct answer answer);

/* Whether the figures are known, and whether there is a line that gives them. */
bool answer_knows_items(const struct answer *answer);
bool answer_has_size(const struct answer *answer);
bool answer_has_rate(const struct answer *answer);
bool answer_has_line(const struct answer *answer);

/* Whether items were solved, and there are none that the answer could stand for. */
bool answer_holds_nothing(const struct answer *answer);

/* Whether it rests on a size of an entry, or of a row, that the user did not give. */
bool answer_assumes_entry_size(const struct answer *answer);

/* Whether it is one array of bits, in which another k would be just another rate. */
bool answer_could_change_hashes(const struct answer *answer);

/* The items that it holds, brought within what a question may ask for. */
uint64_t answer_items_held(const struct answer *answer);

/* The plan's items and rate; with no plan, those of its load. */
uint64_t answer_nominal_items(const struct answer *answer);
double answer_nominal_rate(const struct answer *answer);

/* The rate that stands for filters of which this is a full one, a narrow hash's collisions too. */
double rate_of_all(const struct question *question, const struct split *split,
                   const struct outcome *full);

/* The size of all the filters of the plan, which for one array need not be whole bytes. */
double answer_planned_bits(const struct answer *answer);

/* All the bits of one filter; for one that comes in many arrays, its bytes as bits. */
double outcome_size_in_bits(const struct outcome *outcome);

#endif
