#include "views/learn/pages.h"

const struct lesson lessons[LESSON_COUNT] = {
    { "What a Bloom filter is", write_idea },
    { "Four outcomes, three costs", write_outcomes },
    { "Deriving the rate", write_rate },
    [BEST_HASHES_LESSON] = { "The best k", write_best_hashes },
    { "Solving for m", write_size },
    { "Rounding k and m", write_rounding },
    { "The exact rate", write_exact },
    [EXAMPLES_LESSON] = { "Worked examples", write_examples },
    { "Myths about the numbers", write_number_myths },
    { "Myths about using it", write_usage_myths },
    { "Where they are used", write_uses },
    { "Counting, scalable and cuckoo", write_variants },
    { "How wide a hash must be", write_birthday },
};
