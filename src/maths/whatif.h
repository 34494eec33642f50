/* A planned filter meets real use: more items, many filters, a narrow hash. */
#ifndef MATHS_WHATIF_H
#define MATHS_WHATIF_H

#include "maths/numeric.h"
#include "maths/textbook.h"

enum load_source { LOAD_AS_PLANNED, LOAD_INSERTED, LOAD_FILL, LOAD_BITS_SET };

struct scenario {
    enum load_source source;
    uint64_t inserted; /* for LOAD_INSERTED */
    double fill;       /* for LOAD_FILL */
    uint64_t bits_set; /* for LOAD_BITS_SET */
    uint64_t filters;
    double hit_share;
    unsigned hash_bits; /* 0: wide enough never to collide */
    uint64_t key_bytes; /* 0: unknown */
};

struct outcome {
    wide_count inserted;
    bool estimated; /* `inserted` was inferred from the set bits */
    double fill;
    double filter_rate; /* from the load alone */
    double collision_rate;
    double rate;            /* both together; the figures below build on it */
    unsigned better_hashes; /* a k that would suit this load clearly better, or 0 */
    double better_rate;
    double any_filter_rate;
    double per_filter_target; /* what each filter needs for all together to meet the aim */
    wide_count total_bytes;
    double wrong_share_of_lookups, wrong_share_of_maybes;
    wide_count exact_set_bytes;
};

/* False if the scenario leaves no bit clear, so that the load cannot be inferred. */
bool whatif_answer(const struct textbook *textbook, const struct scenario *scenario,
                   struct outcome *outcome);

/* The shares of all answers and of "maybe" answers that are wrong, when `hit_share` of the
 * lookups are for members. */
double whatif_wrong_lookups(double rate, double hit_share);
double whatif_wrong_maybes(double rate, double hit_share);

#endif
