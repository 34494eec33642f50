/* What a system does with the user's plan, what would mend a miss, and what fits a budget. */
#ifndef SYSTEMS_ADVICE_H
#define SYSTEMS_ADVICE_H

#include "maths/textbook.h"
#include "systems/deploy.h"

struct usage {
    const struct textbook *textbook;
    uint64_t inserted; /* 0 for the plan's items */
    uint64_t growth;   /* 0 for each system's default */
};

struct assessment {
    struct deployment deployment;
    enum verdict verdict; /* a refusal or an overflow counts as a miss */
    bool over_budget;
};

struct assessment advice_assess(const struct system *system, const struct usage *usage);

/* Finds a round setting that meets the aim: a tighter rate, or else a larger capacity. */
bool advice_mend(const struct system *system, const struct usage *usage, struct deployment *mended);

/* The most items that the system holds within the plan's memory at the plan's target. */
uint64_t advice_items_that_fit(const struct system *system, const struct textbook *textbook);

#endif
