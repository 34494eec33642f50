#include "rates/simulate.h"

#include "maths/random.h"

#include <math.h>
#include <stdlib.h>

double draw_share(uint64_t *seed)
{
    *seed += GOLDEN_STEP;
    return ldexp((double)(hash_remix(*seed, 0) >> 11), -53);
}

double draw_scale(uint64_t *seed, double least, double most)
{
    return least * pow(most / least, draw_share(seed));
}

uint64_t draw_factors(uint64_t *seed, double bits)
{
    static const uint64_t steps[] = { 1, 2, 4, 8, 8, 64, 64, 6, 24, 60, 120, 360, 840, 2040 };
    const double kind = draw_share(seed);
    if (kind < 0.15)
        return (uint64_t)bits | 1;
    if (kind < 0.45) {
        const double odd = kind < 0.25 ? 1 : 1 + 2 * floor(draw_scale(seed, 1, 24));
        return (uint64_t)(odd * exp2(fmax(0, round(log2(bits / odd)))));
    }
    const size_t count = COUNT_OF(steps);
    const uint64_t step = steps[(size_t)(draw_share(seed) * (double)count)];
    return multiple_above((uint64_t)bits, (double)step < bits ? step : 8);
}

struct measurement simulate(const struct specimen *specimen, uint64_t probes, uint64_t seed,
                            uint64_t budget_bytes)
{
    const struct measure_options options = { .probes = probes, .seed = seed, .threads = 1 };
    const struct host host = { .available_bytes = 4 * budget_bytes, .cores = 1 };
    const struct schedule schedule = schedule_measurement(specimen, &options, &host);
    struct measure_job *job = measure_start(specimen, &schedule);
    if (!job)
        abort();
    struct measurement result;
    while (!measure_poll(job, 1000, &result))
        continue;
    measure_end(job);
    return result;
}
