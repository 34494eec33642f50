#include "answer/cost.h"

double cost_wrong_lookups(double rate, double hit_share)
{
    return (1 - hit_share) * rate;
}

double cost_wrong_maybes(double rate, double hit_share)
{
    const double wrong = cost_wrong_lookups(rate, hit_share);
    return wrong > 0 ? wrong / (wrong + hit_share) : 0;
}

struct cost cost_of(const struct answer *answer)
{
    const struct question *question = &answer->question;
    const uint64_t filters = question->filters ? question->filters : question_files(question);
    const double wasted = ((double)filters - question->hit_share) * answer->rate;
    const double planned = answer_nominal_rate(answer);
    return (struct cost){
        .filters = filters,
        .wasted_reads_per_lookup = wasted,
        .wasted_reads_per_second = wasted * (double)question->lookups,
        .any_filter_rate = at_least_once(answer->rate, (double)filters),
        .per_filter_target =
            at_least_once(question->target > 0 ? question->target : planned, 1 / (double)filters),
        .total_bytes = (wide_count)answer->bytes * (question->files ? 1 : filters),
        .wrong_share_of_lookups = cost_wrong_lookups(answer->rate, question->hit_share),
        .wrong_share_of_maybes = cost_wrong_maybes(answer->rate, question->hit_share),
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
