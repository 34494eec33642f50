#include "views/learn/pages.h"

#include "views/learn/scenes.h"

const struct lesson lessons[LESSON_COUNT] = {
    { "idea", "Have we seen it before?", .write = write_problem, .scene = &idea_scene },
    { "by-hand", "A filter by hand", .scene = &by_hand_scene },
    { "uses", "Why a maybe is enough", .write = write_uses },
    { "rate", "How often is it wrong?", .write = write_rate, .follows_inputs = true },
    { "best-k", "How many hashes?", .write = write_best_hashes, .follows_inputs = true },
    { "half", "How full should it be?", .write = write_half, .follows_inputs = true },
    { "size", "How many bits?", .write = write_size, .follows_inputs = true },
    { "examples", "Worked examples", .write = write_examples, .follows_inputs = true },
    { "deleting", "Deleting", .scene = &deleting_scene },
    { "two-filters", "Two filters", .scene = &two_filters_scene },
    { "poor-hashing", "Poor hashing", .scene = &poor_hashing_scene },
    { "measuring", "Does the formula hold?", .write = write_measuring },
    { "hash-width", "How wide a hash must be", .write = write_hash_width, .follows_inputs = true },
    { "myths", "True or false?", .write = write_myths },
    { "summary", "What to take away", .write = write_summary },
};
