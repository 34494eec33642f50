/* The textbook's filter: any m and k, and hashing without a flaw. */
#include "maths/classic.h"
#include "maths/exact.h"
#include "systems/list.h"
#include "systems/probing/probing.h"
#include "systems/sizing.h"

static struct built_filter build(const struct setting *setting)
{
    return setting->bits ? built_of(setting->bits, setting->hashes) : built_too_small();
}

static void choose_size(struct setting *setting, double target, bool surely)
{
    if (surely) {
        const struct sizing least = exact_guarantee(setting->capacity, target, setting->hashes);
        setting->bits = least.size ? least.size : UINT64_MAX;
        setting->hashes = least.hashes;
        return;
    }
    setting->bits = classic_bits(setting->capacity, target, setting->hashes);
    if (!setting->hashes)
        setting->hashes = classic_auto_hashes((double)setting->capacity, (double)setting->bits);
}

const struct system ideal_system = {
    .id = "ideal",
    .aliases = "textbook",
    .version = "ideal standard filter",
    .kind = KIND_IDEAL,
    .counts = "items",
    .trap = "A theoretical filter: any size, and hashing without a flaw.",
    .takes = TAKES_SIZE,
    .takes_hashes = true,
    .build = build,
    .probing = &ideal_probing,
    .choose_size = choose_size,
    .line = "m={m} k={k}",
};
