/* Go's bits-and-blooms/bloom. */
#include "systems/list.h"
#include "systems/probing/probing.h"
#include "systems/sizing.h"

#include <math.h>

static struct built_filter build(const struct setting *setting)
{
    const double bits = ceil(formula_bits(setting->capacity, setting->rate));
    struct built_filter filter =
        built_of((uint64_t)bits, ceil((LN2 * bits) / (double)setting->capacity));
    filter.bytes = multiple_above(filter.bytes, 8); /* padding that is not indexed */
    return filter;
}

const struct system go_bloom_system = {
    .id = "go-bloom",
    .aliases = "go golang bits-and-blooms",
    .version = "bits-and-blooms/bloom 3.7.1",
    .kind = KIND_LIBRARY,
    .counts = "items",
    .build = build,
    .probing = &four_words_probing,
    .padding_bytes = 7,
    .odd_below_bits = UINT64_C(1) << 16,
    .line = "bloom.NewWithEstimates({n}, {p})",
    .trap = "It rounds k up, which costs most at loose rates.",
};
