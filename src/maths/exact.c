/* If the number of throws were Poisson, with x throws a bit on average, bits would be independent
 * and the rate would be G(x) = sum over j of P(j distinct probes) (1 - e^-x)^j.  The rate for
 * exactly T = kn throws is then a Taylor coefficient, (T!/m^T) [x^T] e^(mx) G(x), which Cauchy's
 * integral gives from some twenty points on a circle.  On the circle through the saddle point
 * nothing cancels, whereas inclusion-exclusion loses every digit. */
#include "maths/exact.h"

#include "maths/classic.h"
#include "maths/numeric.h"

#include <complex.h>
#include <math.h>

#define REMEMBERED_RATES 509
#define BITS_BEYOND_DOUBLES 100000000

/* First guesses for the searches.  The exact rate costs some bits more than the standard one,
 * whatever n is, and its best k is about the standard one's for slightly more items. */
#define EXTRA_BITS_A_HASH 0.19
#define CROWDING_ITEMS 0.35

/* The law of j, the number of distinct positions among a query's k. */
struct distinct_law {
    unsigned most;
    double log_chance[MAX_HASHES + 1];
};

/* The terms of e^(mx) G(x) at one real x, read as a probability law on the number of throws. */
struct circle {
    double radius;                 /* x */
    double log_total;              /* ln G(x) */
    double weight[MAX_HASHES + 1]; /* each j's share of G(x) */
    double mean, variance;         /* of the number of throws */
};

/* Stirling's numbers: the ways to split k probes into j groups, over 4^k so that they fit. */
static const double *scaled_groupings(unsigned hashes)
{
    static double rows[MAX_HASHES + 1][MAX_HASHES + 1];
    static unsigned known;
    rows[0][0] = 1;
    for (; known < hashes; known++) {
        for (unsigned j = 1; j <= known + 1; j++)
            rows[known + 1][j] = (j * rows[known][j] + rows[known][j - 1]) / 4;
    }
    return rows[hashes];
}

/* The chance of j is S(k, j) m (m - 1) ... (m - j + 1) / m^k. */
static void find_distinct_law(struct distinct_law *law, double bits, unsigned hashes)
{
    const double *groupings = scaled_groupings(hashes);
    const double log_bits = log(bits);
    double all_differ = 1;
    law->most = (unsigned)fmin(hashes, bits);
    for (unsigned j = 1; j <= law->most; j++) {
        law->log_chance[j] =
            log(groupings[j] * all_differ) + hashes * 2 * LN2 - (hashes - j) * log_bits;
        all_differ *= (bits - j) / bits;
    }
}

static void place_circle(struct circle *circle, const struct distinct_law *law, double bits,
                         double radius)
{
    const double log_fill = log(-expm1(-radius));
    double peak = -INFINITY;
    for (unsigned j = 1; j <= law->most; j++) {
        const double log_term = law->log_chance[j] + j * log_fill;
        peak = log_term > peak ? log_term : peak;
    }

    double total = 0;
    double sum = 0;
    double sum_of_squares = 0;
    for (unsigned j = 1; j <= law->most; j++) {
        const double log_share = law->log_chance[j] + j * log_fill - peak;
        circle->weight[j] = log_share > -40 ? exp(log_share) : 0;
        total += circle->weight[j];
        sum += circle->weight[j] * j;
        sum_of_squares += circle->weight[j] * j * j;
    }
    for (unsigned j = 1; j <= law->most; j++)
        circle->weight[j] /= total;

    /* A bit known to be set holds `extra` more throws than an ordinary bit. */
    const double extra = radius / expm1(radius);
    const double distinct = sum / total;
    circle->radius = radius;
    circle->log_total = peak + log(total);
    circle->mean = bits * radius + distinct * extra;
    circle->variance = bits * radius + distinct * extra * (1 - radius - extra) +
                       (sum_of_squares / total - distinct * distinct) * extra * extra;
}

/* The sum of weight[j] ratio^j, by Horner's rule over the weights that are not zero. */
static double complex mixture_at(const struct circle *circle, const struct distinct_law *law,
                                 double complex ratio)
{
    unsigned j = law->most;
    while (j > 1 && circle->weight[j] == 0)
        j--;
    double complex sum = circle->weight[j];
    for (; j > 1 && circle->weight[j - 1] > 0; j--)
        sum = sum * ratio + circle->weight[j - 1];
    for (; j > 0; j /= 2, ratio *= ratio)
        sum *= j % 2 ? ratio : 1;
    return sum;
}

/* The chance of exactly `throws` under the circle's law: the trapezoid rule on its transform. */
static double chance_of_throws(const struct circle *circle, const struct distinct_law *law,
                               double bits, double throws)
{
    const double deviation = sqrt(circle->variance);
    const double points = 2 * ceil(5 * deviation + 16) + 1;
    const unsigned visible_points = (unsigned)fmin(points / 2, 16 + 220 / deviation);
    const double radius = circle->radius;
    const double fill = -expm1(-radius);

    double sum = 1;
    for (unsigned point = 1; point <= visible_points; point++) {
        const double angle = 2 * M_PI * point / points;
        const double sine = sin(angle);
        const double half_sine = sin(angle / 2);
        const double versine = 2 * half_sine * half_sine;

        /* 1 - e^-x as 2 e^(-x/2) sinh(x/2), which stays accurate for small x. */
        const double complex half = radius / 2 * __builtin_complex(1 - versine, sine);
        const double complex ratio = 2 * cexp(-half) * csinh(half) / fill;
        const double complex mixture = mixture_at(circle, law, ratio);

        const double phase = (bits * radius - throws) * sine + throws * (sine - angle);
        sum += 2 * creal(mixture * cexp(__builtin_complex(-bits * radius * versine, phase)));
    }
    return sum / points;
}

/* ln of the chance that a Poisson count equals its mean: T ln T - T - ln T!. */
static double log_poisson_peak(double throws)
{
    if (throws < 20)
        return log(pow(throws, throws) / tgamma(throws + 1) * exp(-throws));
    const double square = throws * throws;
    const double stirling =
        (1.0 / 12 - (1.0 / 360 - (1.0 / 1260 - 1 / (1680 * square)) / square) / square) / throws;
    return -log(2 * M_PI * throws) / 2 - stirling;
}

static double rate_by_contour(double throws, double bits, unsigned hashes)
{
    struct distinct_law law;
    find_distinct_law(&law, bits, hashes);

    /* Newton's method, until the mean is near T.  One past it, as T may be the least possible. */
    struct circle circle = { 0 };
    place_circle(&circle, &law, bits, throws / bits);
    while (fabs(circle.mean - (throws + 1)) > sqrt(circle.variance) / 2) {
        const double step = (throws + 1 - circle.mean) / circle.variance;
        place_circle(&circle, &law, bits, circle.radius * exp(fmax(-2, fmin(step, 2))));
    }

    const double shift = (bits * circle.radius - throws) / throws;
    return exp(circle.log_total + throws * (shift - log1p(shift)) - log_poisson_peak(throws)) *
           chance_of_throws(&circle, &law, bits, throws);
}

/* Searches come back to the same few filters again and again. */
static double remembered_rate(uint64_t items, uint64_t bits, unsigned hashes)
{
    static struct memory {
        uint64_t items, bits;
        unsigned hashes;
        double rate;
    } memories[REMEMBERED_RATES];
    struct memory *slot = &memories[(items * 101 + bits * 23 + hashes) % REMEMBERED_RATES];
    if (slot->items != items || slot->bits != bits || slot->hashes != hashes)
        *slot = (struct memory){ items, bits, hashes,
                                 rate_by_contour((double)items * hashes, (double)bits, hashes) };
    return slot->rate;
}

/* Var(X) / E[X]^2 to first order in 1/m, at `load` throws a bit. */
static double fill_spread(double load, double bits)
{
    const double fill = -expm1(-load);
    const double collided = load < 1e-5 ? load * load / 2 : fill - load * exp(-load);
    return exp(-load) * collided / (bits * fill * fill);
}

/* In a large filter X hardly varies, and one correction for its variance is good to 11 digits.
 * With one hash there is no correction at all. */
static bool is_large(uint64_t items, uint64_t bits, unsigned hashes)
{
    const double crowding = (double)hashes * hashes / (double)bits;
    return hashes == 1 || (crowding < 2e-5 && items >= UINT64_C(10000) * hashes);
}

static double variance_correction(uint64_t items, uint64_t bits, unsigned hashes)
{
    const double pairs = hashes * (hashes - 1.0) / 2;
    return pairs * fill_spread((double)items * hashes / (double)bits, (double)bits);
}

double exact_rate(uint64_t items, uint64_t bits, unsigned hashes)
{
    if (bits == 1 || (double)items * hashes > 50 * (double)bits)
        return 1;
    const double rate = is_large(items, bits, hashes)
                            ? classic_finite_rate((double)items, (double)bits, hashes) *
                                  (1 + variance_correction(items, bits, hashes))
                            : remembered_rate(items, bits, hashes);
    return fmax(RATE_FLOOR, fmin(rate, 1));
}

double exact_rate_spread(uint64_t items, uint64_t bits, unsigned hashes)
{
    const double load = (double)items * hashes / (double)bits;
    return expm1(fmin((double)hashes * hashes * fill_spread(load, (double)bits), 100));
}

unsigned exact_best_hashes(uint64_t items, uint64_t bits)
{
    const struct filter_family family = { exact_rate, items, MAX_BITS, 1, MAX_HASHES };
    const unsigned guess = classic_auto_hashes((double)items + CROWDING_ITEMS, (double)bits);
    return family_best_hashes(&family, bits, guess);
}

struct goal {
    uint64_t items;
    unsigned hashes;
    struct precise target;
};

static bool large_filter_meets(uint64_t bits, const void *context)
{
    const struct goal *goal = context;
    const struct precise log_miss =
        precise_log1p(precise_over(precise_of(-1), precise_of_count(bits)));
    const struct precise minus_fill =
        precise_expm1(precise_times(precise_of_count(goal->items * goal->hashes), log_miss));
    const struct precise standard =
        precise_power(precise_minus(precise_of(0), minus_fill), (int)goal->hashes);
    const double correction = standard.high * variance_correction(goal->items, bits, goal->hashes);
    return precise_minus(standard, goal->target).high + correction <= goal->target.high * 1e-27;
}

struct sizing exact_guarantee(uint64_t items, double target, unsigned hashes)
{
    const struct filter_family family = { exact_rate, items, MAX_BITS, hashes ? hashes : 1,
                                          hashes ? hashes : MAX_HASHES };
    const unsigned usual = hashes ? hashes : classic_hashes_for_rate(target);
    const double bits =
        (double)items * classic_bits_per_item_at(target, usual) + EXTRA_BITS_A_HASH * usual + 1;
    const unsigned start =
        hashes ? hashes : classic_auto_hashes((double)items + CROWDING_ITEMS, bits);
    struct sizing least =
        search_smallest(&family, target, (uint64_t)fmin(bits, (double)MAX_BITS), start);

    /* Here one bit more changes the rate by little more than a double can tell. */
    if (least.size > BITS_BEYOND_DOUBLES && is_large(items, least.size, least.hashes)) {
        const struct goal goal = { items, least.hashes, precise_meant(target) };
        least.size = search_least(large_filter_meets, &goal, least.size / 2, least.size, MAX_BITS);
    }
    return least.size <= MAX_BITS ? least : (struct sizing){ 0 };
}
