#include "support/questions.h"

struct sentence asked;

uint64_t seed_for_system(int number)
{
    return ((uint64_t)number << 40) + (seed_from_environment() << 20);
}

static void add_memory(uint64_t *seed, const char *option, double items, bool per_item)
{
    const double bits_each = random_scale(seed, 2, 50);
    if (per_item)
        sentence_add(&asked, " %s %.3gbpk", option, bits_each);
    else
        sentence_add(&asked, " %s %.0fB", option,
                     random_below(seed, 4) ? ceil(items * bits_each / 8) : exp2(ceil(log2(items))));
}

static void add_circumstances(uint64_t *seed, const struct system *system, double items,
                              bool in_use)
{
    if (random_below(seed, 5) == 0)
        add_memory(seed, "--budget", items, random_below(seed, 4) == 0);
    const uint64_t splitting = random_below(seed, 4);
    if (splitting == 0)
        sentence_add(&asked, " --files %.0f", random_scale(seed, system->grouping ? 1 : 2, 500));
    else if (splitting == 1 && system->grouping)
        sentence_add(&asked, " --group-rows %.0f", random_scale(seed, 500, 5e6));
    else if (splitting == 1 && !system->container)
        sentence_add(&asked, " --generations %.0f", random_scale(seed, 2, 100));
    if (system->grouping && random_below(seed, 3) == 0)
        sentence_add(&asked, " --rows %.0f", ceil(items * random_scale(seed, 1, 1000)));
    if (random_below(seed, 10) == 0)
        sentence_add(&asked, " --hash-bits 32");
    if (system->usual_entry_bytes && random_below(seed, 2))
        sentence_add(&asked, " --entry-size %.0f", random_scale(seed, 8, 3000));
    if (in_use)
        sentence_add(&asked, " --inserted %.0f", ceil(items * random_scale(seed, 0.2, 8)));
    if (in_use && system->takes_growth && random_below(seed, 2))
        sentence_add(&asked, " --growth %d", 1 + (int)random_below(seed, 4));
}

bool ask(uint64_t *seed, const struct system *system, enum asking asking, bool in_use)
{
    const double items = floor(random_scale(seed, 1, random_below(seed, 3) ? 3e7 : 1e11));
    asked = sentence_of("--library %s", system->id);
    if (asking != GIVEN_M_P)
        sentence_add(&asked, " -n %.0f", items);
    if (asking != GIVEN_N_M && (asking != GIVEN_PER_ITEM || random_below(seed, 2)))
        sentence_add(&asked, " -p %.2g",
                     random_scale(seed, random_below(seed, 4) ? 1e-4 : 1e-12, 0.6));
    if (asking != GIVEN_N_P)
        add_memory(seed, "-m", items, asking == GIVEN_PER_ITEM);
    add_circumstances(seed, system, items, in_use);
    return try_options("%s", asked.s);
}
