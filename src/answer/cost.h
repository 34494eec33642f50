/* What an answer's rate costs in use. */
#ifndef ANSWER_COST_H
#define ANSWER_COST_H

#include "answer/answer.h"

struct cost {
    uint64_t filters; /* that a lookup asks; without them, it would read as many times */
    double filter_rate, lookup_rate; /* the shares of absent keys that pass one filter, and any */
    double reads, wasted_reads, saved_reads; /* in a lookup */
    double reads_per_hit;
    double per_filter_target; /* what each filter needs for all together to meet the target */
    wide_count total_bytes;   /* of the files, or else of the filters that a lookup asks */
    double wrong_share_of_lookups, wrong_share_of_maybes;
    wide_count exact_set_bytes;
};

struct cost cost_of(const struct answer *answer);

/* The share of one filter's maybes that are wrong, when `hit_share` of lookups are for members. */
double cost_wrong_maybes(double rate, double hit_share);

/* Where a fill comes with no k: what it means at each. */
#define LIKELY_HASHES 14

struct fill_reading {
    unsigned hashes;
    wide_count items;
    double rate;
    bool estimated;
};

struct fill_reading fill_reading_at(const struct answer *answer, unsigned hashes);

#endif
