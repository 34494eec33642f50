#include "systems/probing/uneven.h"

#include "maths/classic.h"

#include <float.h>
#include <math.h>

#define SPAN_32 0x1p32
#define EVEN_SHARE (1.0 / 256) /* of the span; a smaller array is as good as even */
#define LOW_BANDS 4            /* below 2^32, where the first probe falls */
#define HIGH_BANDS 10
#define BANDS (LOW_BANDS + HIGH_BANDS)
#define UNEVEN_LAPS 4 /* of the array, after which the sums are as good as even */
#define STARTS LOW_BANDS
#define STRIDES 8
#define STEPS_AN_OCTAVE 6.0
#define REMEMBERED_POINTS 16381

/* The favoured cells, then the others. */
struct bias {
    double share[2];  /* of the hash values */
    double chance[2]; /* of one cell */
};

static struct bias bias_of(double span, double cells)
{
    const double light = floor(span / cells) / span;
    const double heavy = light + 1 / span;
    const double share = fmod(span, cells) * heavy;
    return (struct bias){ { share, 1 - share }, { heavy, light } };
}

static double mean_fill(const struct bias *bias, double favoured, double other)
{
    return bias->share[0] * favoured + bias->share[1] * other;
}

double biased_hit(double span, double cells, double writes)
{
    const struct bias bias = bias_of(span, cells);
    return mean_fill(&bias, at_least_once(fmin(bias.chance[0], 1), writes),
                     at_least_once(bias.chance[1], writes));
}

/* Most strides meet both kinds of cell in proportion.  But the favoured cells lie together, and a
 * short stride that starts among them stays there, or leaves for only its last probe. */
double biased_stride_rate(double span, const struct built_filter *filter, uint64_t items)
{
    if ((double)filter->bits < span * EVEN_SHARE)
        return 0;
    const double hashes = filter->hashes;
    const struct bias bias = bias_of(span, (double)filter->bits);
    const double favoured = at_least_once(bias.chance[0], (double)items * hashes);
    const double other = at_least_once(bias.chance[1], (double)items * hashes);
    const double independent = pow(mean_fill(&bias, favoured, other), hashes);
    if (other == 0)
        return independent;
    const double stays =
        bias.share[0] * bias.share[0] * (1 + other / favoured) * (hashes - 1) / (hashes * hashes);
    const double in_proportion = exp(hashes * mean_fill(&bias, log(favoured), log(other)));
    return fmax(independent, (1 - stays) * in_proportion + stays * pow(favoured, hashes));
}

/* While a alone spans the array, only the first probe is uneven enough to tell. */
static double biased_first_rate(const struct built_filter *filter, uint64_t items)
{
    const double bits = fmin((double)filter->bits, SPAN_32);
    const struct bias bias = bias_of(SPAN_32, bits);
    const double later = (filter->hashes - 1) / bits;
    const double favoured = -expm1(-(double)items * (bias.chance[0] + later));
    const double other = -expm1(-(double)items * (bias.chance[1] + later));
    const double favoured_share = fmod(SPAN_32, bits) / bits;
    return mean_fill(&bias, favoured, other) *
           pow(other + favoured_share * (favoured - other), filter->hashes - 1);
}

/* From here on, lengths are in units of 2^32, so that a and b lie in 0..1. */

/* The density of the probes 1 to k - 1 runs straight from one whole x to the next.  At x = j it is
 * 1/j + ... + 1/(k - 1). */
struct probe_density {
    unsigned hashes;
    double at[MAX_HASHES + 1], below[MAX_HASHES + 1];
};

static void find_density(struct probe_density *density, unsigned hashes)
{
    density->hashes = hashes;
    density->at[hashes] = 0;
    for (unsigned j = hashes - 1; j > 0; j--)
        density->at[j] = density->at[j + 1] + 1.0 / j;
    density->at[0] = density->below[0] = 0;
    for (unsigned j = 0; j < hashes; j++)
        density->below[j + 1] = density->below[j] + (density->at[j] + density->at[j + 1]) / 2;
}

/* How many of a key's k probes fall below x, on average. */
static double probes_below(const struct probe_density *density, double x)
{
    if (x >= density->hashes)
        return density->hashes;
    const int j = (int)x;
    const double part = x - j;
    const double slope = density->at[j + 1] - density->at[j];
    return (j ? 1 : part) + density->below[j] + part * (density->at[j] + part * slope / 2);
}

/* The array in bands, which are narrow at the low end, where the fill changes most. */
struct fill_profile {
    double length;
    double edge[BANDS + 1];
    double log_fill[BANDS];
    double sum_below[BANDS + 1]; /* the integral of log_fill */
};

static double band_edge(double length, int band)
{
    const double high = (double)(band - LOW_BANDS) / HIGH_BANDS;
    return band <= LOW_BANDS ? (double)band / LOW_BANDS : 1 + (length - 1) * high * high;
}

static void find_profile(struct fill_profile *profile, unsigned hashes, double load)
{
    struct probe_density density;
    find_density(&density, hashes);
    const double length = profile->length;
    const double even = (hashes - probes_below(&density, UNEVEN_LAPS * length)) / length;
    double before = 0;
    profile->sum_below[0] = 0;
    for (int band = -1; band < BANDS; band++) {
        const double edge = band_edge(length, band + 1);
        double probes = even * edge;
        for (int lap = 0; lap < UNEVEN_LAPS; lap++)
            probes += probes_below(&density, lap * length + edge);
        profile->edge[band + 1] = edge;
        if (band >= 0) {
            const double width = edge - profile->edge[band];
            const double fill = classic_fill(load * length / hashes, width, probes - before);
            profile->log_fill[band] = log(fmax(fill, DBL_MIN));
            profile->sum_below[band + 1] =
                profile->sum_below[band] + width * profile->log_fill[band];
        }
        before = probes;
    }
}

static int band_at(const struct fill_profile *profile, double x)
{
    if (x < 1)
        return (int)(x * LOW_BANDS);
    return min_int(LOW_BANDS + (int)(HIGH_BANDS * sqrt((x - 1) / (profile->length - 1))),
                   BANDS - 1);
}

static double log_fill_below(const struct fill_profile *profile, double x)
{
    const int laps = (int)(x / profile->length);
    const double rest = fabs(x - laps * profile->length);
    const int band = band_at(profile, rest);
    return laps * profile->sum_below[BANDS] + profile->sum_below[band] +
           (rest - profile->edge[band]) * profile->log_fill[band];
}

/* The mean over a and b of the product of the fills along the way, where an integral stands for the
 * probes after the first.  Short strides get most points: they stay where the array is fullest. */
static double mean_over_strides(const struct fill_profile *profile, unsigned hashes)
{
    double sum = 0;
    for (int start = 0; start < STARTS; start++) {
        const double a = (start + 0.5) / STARTS;
        const double first = profile->log_fill[start];
        for (int stride = 0; stride < STRIDES; stride++) {
            const double root = (stride + 0.5) / STRIDES;
            const double b = root * root;
            const double way = log_fill_below(profile, a + (hashes - 0.5) * b) -
                               log_fill_below(profile, a + b / 2);
            sum += 2 * root * exp(first + way / b);
        }
    }
    return sum / (STARTS * STRIDES);
}

/* The logarithm of the rate over the standard one, at a point of a grid over length and load. */
static double log_excess_at(unsigned hashes, int length_step, int load_step)
{
    static struct known {
        unsigned hashes;
        int length_step, load_step;
        double log_excess;
    } table[REMEMBERED_POINTS];
    struct known *known =
        &table[(hashes * 389 + (unsigned)(length_step * 61 + load_step)) % REMEMBERED_POINTS];
    if (known->hashes != hashes || known->length_step != length_step ||
        known->load_step != load_step) {
        const double load = exp2(load_step / STEPS_AN_OCTAVE);
        struct fill_profile profile = { .length = exp2(length_step / STEPS_AN_OCTAVE) };
        double rate = 0;
        if (length_step > 0) {
            find_profile(&profile, hashes, load);
            rate = mean_over_strides(&profile, hashes);
        }
        *known = (struct known){ hashes, length_step, load_step,
                                 log(fmax(1, rate / classic_rate(load / hashes, 1, hashes))) };
    }
    return known->log_excess;
}

/* A search asks about thousands of neighbouring filters, so it is interpolated. */
double low_end_rate(const struct built_filter *filter, uint64_t items)
{
    const double bits = (double)filter->bits;
    const unsigned hashes = filter->hashes;
    if (bits < SPAN_32 * EVEN_SHARE || hashes > MAX_HASHES)
        return 0;
    if (bits <= SPAN_32 || hashes == 1)
        return biased_first_rate(filter, items);

    const double length = fmin(bits / SPAN_32, hashes);
    const double load = (double)items * hashes / (length * SPAN_32);
    const double x = STEPS_AN_OCTAVE * log2(length);
    const double y = STEPS_AN_OCTAVE * log2(load);
    double log_excess = 0;
    for (int corner = 0; corner < 4; corner++) {
        const int length_step = (int)floor(x) + corner % 2;
        const int load_step = (int)floor(y) + corner / 2;
        log_excess += (1 - fabs(x - length_step)) * (1 - fabs(y - load_step)) *
                      log_excess_at(hashes, length_step, load_step);
    }
    return exp(log_excess) * classic_rate(load / hashes, 1, hashes);
}
