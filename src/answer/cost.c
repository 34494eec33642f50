#include "answer/cost.h"

#include <math.h>

static double wrong_share(double wrong, double right)
{
    return wrong > 0 ? wrong / (wrong + right) : 0;
}

double cost_wrong_maybes(double rate, double hit_share)
{
    return wrong_share((1 - hit_share) * rate, hit_share);
}

static uint64_t filters_asked(const struct answer *answer)
{
    const uint64_t all = answer->split.filters;
    if (answer->question.filters)
        return answer->question.filters;
    /* Fitted to RocksDB and LevelDB with 4 to 3,000 files of random keys: level 0 moves it by 1.5.
     */
    return answer->question.system->levels ? min_count(all, (uint64_t)round(2 + log10((double)all)))
                                           : all;
}

struct cost cost_of(const struct answer *answer)
{
    const struct question *question = &answer->question;
    const struct split *split = &answer->split;
    const uint64_t filters = filters_asked(answer);
    const double asked = (double)filters;
    const double rate = split_filter_rate(split, answer->rate);
    const double hits = question->hit_share;
    const double holders = fmin(split->holders, asked);
    /* Such a last level holds the key, if any does, and is read whether it does or not. */
    const bool skips_last =
        question->system->levels == LEVELS_BUT_THE_LAST && max_count(filters, split->filters) > 1;
    const double needless = skips_last ? asked - 1 : asked - hits * holders;
    const double wasted = needless * rate + (skips_last ? 1 - hits : 0);
    const double aim = question->target > 0 ? question->target : answer_nominal_rate(answer);
    return (struct cost){
        .filters = filters,
        .filter_rate = rate,
        .lookup_rate = skips_last ? 1 : at_least_once(rate, asked),
        .reads = wasted + hits * holders,
        .wasted_reads = wasted,
        .saved_reads = needless * (1 - rate),
        .reads_per_hit = holders + (asked - holders) * rate,
        .per_filter_target = at_least_once(aim, 1 / asked),
        .total_bytes =
            (wide_count)answer->bytes * (question->files || split->filters > 1 ? 1 : filters),
        .wrong_share_of_lookups = (1 - hits) * answer->rate,
        .wrong_share_of_maybes = wrong_share(wasted, hits * holders),
        .exact_set_bytes = answer->items * question->key_bytes,
    };
}

struct fill_reading fill_reading_at(const struct answer *answer, unsigned hashes)
{
    struct question question = answer->question;
    question.hashes = hashes;
    const struct answer known = answer_to(&question);
    return (struct fill_reading){ hashes, known.items, known.rate, known.rate_estimated };
}
