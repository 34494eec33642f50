/* Searches over whole numbers, for the sizes that have no closed form. */
#ifndef MATHS_SEARCH_H
#define MATHS_SEARCH_H

#include <stdbool.h>
#include <stdint.h>

typedef bool search_test(uint64_t candidate, const void *context);

/* The least number in low..high that passes, or high + 1.  Every number above one that passes
 * must pass too.  The cost grows with the logarithm of the distance from `guess`. */
uint64_t search_least(search_test *passes, const void *context, uint64_t low, uint64_t guess,
                      uint64_t high);

/* That search a step at a time, for a caller that may stop early.  It is over when low is end. */
struct bracket {
    uint64_t low, end; /* the answer lies in low..end */
    uint64_t probe, stride;
    bool has_passed, has_failed;
};

struct bracket bracket_of(uint64_t low, uint64_t guess, uint64_t high, uint64_t first_stride);
void bracket_narrow(struct bracket *bracket, bool probe_passes);

/* The k in least..most with the lowest rate, which must fall and then rise. */
unsigned search_best_hashes(double (*rate)(unsigned hashes, const void *context),
                            const void *context, unsigned least, unsigned guess, unsigned most);

/* Filters for a fixed number of items, whose rate falls with size and is U-shaped in k. */
struct filter_family {
    double (*rate)(uint64_t items, uint64_t size, unsigned hashes);
    uint64_t items;
    uint64_t max_size;
    unsigned min_hashes, max_hashes;
};

struct sizing {
    uint64_t size; /* 0 if no size within the limit will do */
    unsigned hashes;
    double rate;
};

/* The k with the lowest rate at this size. */
unsigned family_best_hashes(const struct filter_family *family, uint64_t size, unsigned guess);

/* The least size at which some k meets the target, with the best k there. */
struct sizing search_smallest(const struct filter_family *family, double target,
                              uint64_t size_guess, unsigned hashes_guess);

#endif
