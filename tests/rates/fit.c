/* Fits the constants of the stride models to the table that tests/rates/sample.c prints, and writes
 * src/systems/probing/stride_fits.c.  Usage: fit TABLE */
#include "rates/subjects.h"
#include "systems/probing/strides.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MOST_ROWS 4000
#define ROUNDS 150
#define POWER_STIFFNESS 6 /* powers start from theory, and should stay near it */
#define LEAST_SEEN_RATE 5e-8

/* The errors that cost as much as each other: a rate shown too low is the worse. */
#define TOO_LOW 0.025
#define TOO_HIGH 0.12
#define USUAL_HASHES 55 /* with more, it matters less that a rate is shown too high */

enum kind { FACTOR, WEIGHT, SHARE };

/* A factor is its weight, and the three powers that follow it in struct fitted_factor. */
#define MEMBER(name) #name, offsetof(struct stride_fit, name)
static const struct member {
    const char *name;
    size_t offset;
    enum term term;
    enum kind kind;
    double start[4];
} members[] = {
    { MEMBER(stalls), STALLS, FACTOR, { 0.2, 1.5, -1, 0 } },
    { MEMBER(retraces), RETRACES, FACTOR, { 1, 1.5, -1, 0 } },
    { MEMBER(overlaps), OVERLAPS, FACTOR, { 3, 0, 1, 0 } },
    { MEMBER(overlap_left), OVERLAPS, SHARE, { 0.5 } },
    { MEMBER(cycles), CYCLES, WEIGHT, { 1 } },
    { MEMBER(shared_cycles), CYCLES, WEIGHT, { 1 } },
    { MEMBER(cycle_reach), CYCLES, WEIGHT, { 1 } },
    { MEMBER(cycle_edge), CYCLES, WEIGHT, { 2 } },
    { MEMBER(repeats), REPEATS, FACTOR, { 30, 0, 2, 2 } },
    { MEMBER(most_repeats), REPEATS, SHARE, { 0.2 } },
    { MEMBER(tiny), OVERLAPS, FACTOR, { 2, 0, 1, 0 } },
    { MEMBER(all_multiples), MULTIPLES, FACTOR, { 0.1, 1, -2, 0 } },
    { MEMBER(some_multiples), MULTIPLES, FACTOR, { 0.5, 0, 0, 0 } },
    { MEMBER(two_multiples), MULTIPLES, FACTOR, { 1, 0, 0, 0 } },
    { MEMBER(multiples_left), MULTIPLES, SHARE, { 0.5 } },
    { MEMBER(tied_retraces), TIES, FACTOR, { 0.1, 1, -1.5, 0 } },
    { MEMBER(tie_power), TIES, SHARE, { 0.8 } },
};

enum { CONSTANTS = sizeof(struct stride_fit) / sizeof(double) };

struct row {
    struct built_filter filter;
    uint64_t items;
    double rate, deviation;
};

struct problem {
    const struct subject *subject;
    size_t count;
    struct row rows[MOST_ROWS];
};

/* How far each constant is from its start, on a scale without bounds. */
struct point {
    double of[CONSTANTS];
};

static double value_at(const struct point *point, const struct member *member, size_t part)
{
    const double moved = point->of[member->offset / sizeof(double) + part];
    const double start = member->start[part];
    if (part > 0)
        return start + moved / POWER_STIFFNESS;
    const double grown = start * exp(moved);
    return member->kind == SHARE ? grown / (grown + 1 - start) : grown;
}

static double modelled(const struct subject *subject, const struct stride_fit *fit,
                       const struct row *row)
{
    /* The largest filters were counted without the terms in 1 / m: see multiples.h. */
    const struct stride_fit multiples = { .all_multiples = fit->all_multiples,
                                          .some_multiples = fit->some_multiples,
                                          .two_multiples = fit->two_multiples,
                                          .multiples_left = fit->multiples_left };
    if (row->filter.bits > UINT32_MAX)
        fit = &multiples;
    struct probing probing = *subject->probing;
    probing.fit = probing.odd_fit = fit;
    probing.power_of_two_fit = probing.power_of_two_fit ? fit : NULL;
    return probing.rate(&probing, &row->filter, row->items).rate;
}

static struct stride_fit fit_at(const struct subject *subject, const struct point *point)
{
    struct stride_fit fit = { .cycles = 0 };
    for (const struct member *member = members; member < members + COUNT_OF(members); member++) {
        const size_t parts = !(subject->terms & member->term) ? 0 : member->kind == FACTOR ? 4 : 1;
        for (size_t part = 0; part < parts; part++) {
            const double value = value_at(point, member, part);
            memcpy((char *)&fit + member->offset + part * sizeof value, &value, sizeof value);
        }
    }
    return fit;
}

/* The logarithm of the real rate over the model's, less `deviations` of noise. */
static double error_of(const struct row *row, double model, double deviations)
{
    const double noise = deviations * row->deviation;
    const double low = log(row->rate / model) - noise;
    const double high =
        log(fmax(row->rate, row->deviation < 0.3 ? 0 : LEAST_SEEN_RATE) / model) + noise;
    /* A handful of false positives can show that a model is too high, but not that it is too low.
     */
    return low > 0 && row->deviation < 0.3 ? low : fmin(high, 0);
}

/* Filters for under 10 items count for less, except in the fits for LevelDB's blocks, and
 * for a flaw that only they have.
 */
static bool is_tiny(const struct problem *problem, const struct row *row)
{
    const struct probing *probing = problem->subject->probing;
    return probing != &rotated_probing && probing != &double_probing &&
           probing != &byte_and_bit_probing &&
           (double)row->filter.bits * LN2 < 9.5 * row->filter.hashes;
}

/* Returns the sum of their squares.  Large errors count extra, as it is the worst that matters. */
static double find_residuals(const struct problem *problem, const struct point *point,
                             double *residuals)
{
    const struct stride_fit fit = fit_at(problem->subject, point);
    double sum = 0;
    for (size_t i = 0; i < problem->count; i++) {
        const struct row *row = &problem->rows[i];
        const double error = error_of(row, modelled(problem->subject, &fit, row), 1);
        const double too_high = row->filter.hashes > USUAL_HASHES ? 5 * TOO_HIGH : TOO_HIGH;
        const double scaled =
            error / (error > 0 ? TOO_LOW : too_high) / (is_tiny(problem, row) ? 3 : 1);
        residuals[i] = scaled * (1 + fabs(scaled) / 2);
        sum += residuals[i] * residuals[i];
    }
    /* A weak pull toward the start settles the constants that the table says little about. */
    for (size_t i = 0; i < CONSTANTS; i++)
        sum += point->of[i] * point->of[i];
    return sum;
}

/* By elimination.  The last column is the right-hand side, and ends as the solution. */
static void solve(double matrix[CONSTANTS][CONSTANTS + 1])
{
    for (size_t pivot = 0; pivot < CONSTANTS; pivot++) {
        for (size_t row = 0; row < CONSTANTS; row++) {
            const double share = row == pivot ? 0 : matrix[row][pivot] / matrix[pivot][pivot];
            for (size_t column = 0; column <= CONSTANTS; column++)
                matrix[row][column] -= share * matrix[pivot][column];
        }
    }
    for (size_t row = 0; row < CONSTANTS; row++)
        matrix[row][CONSTANTS] /= matrix[row][row];
}

/* One step of Levenberg's method. */
static struct point step_from(const struct problem *problem, struct point point, double damping)
{
    static double residuals[MOST_ROWS];
    static double slopes[CONSTANTS][MOST_ROWS];
    const double nudge = 1e-4;
    find_residuals(problem, &point, residuals);
    for (size_t i = 0; i < CONSTANTS; i++) {
        struct point nudged = point;
        nudged.of[i] += nudge;
        find_residuals(problem, &nudged, slopes[i]);
        for (size_t row = 0; row < problem->count; row++)
            slopes[i][row] = (slopes[i][row] - residuals[row]) / nudge;
    }

    double matrix[CONSTANTS][CONSTANTS + 1] = { { 0 } };
    for (size_t i = 0; i < CONSTANTS; i++) {
        matrix[i][i] = 1 + damping;
        matrix[i][CONSTANTS] = point.of[i];
        for (size_t row = 0; row < problem->count; row++) {
            for (size_t j = 0; j < CONSTANTS; j++)
                matrix[i][j] += slopes[i][row] * slopes[j][row];
            matrix[i][CONSTANTS] += slopes[i][row] * residuals[row];
        }
    }
    solve(matrix);
    for (size_t i = 0; i < CONSTANTS; i++)
        point.of[i] -= matrix[i][CONSTANTS];
    return point;
}

static struct point best_point(const struct problem *problem)
{
    static double residuals[MOST_ROWS];
    struct point best = { { 0 } };
    double least = find_residuals(problem, &best, residuals);
    double damping = least;
    for (int round = 0; round < ROUNDS; round++) {
        const struct point next = step_from(problem, best, damping);
        const double cost = find_residuals(problem, &next, residuals);
        damping *= cost < least ? 0.4 : 4;
        if (cost < least) {
            best = next;
            least = cost;
        }
    }
    return best;
}

static void read_rows(FILE *table, struct problem *problem)
{
    const size_t length = strlen(problem->subject->name);
    char line[256];
    rewind(table);
    problem->count = 0;
    while (problem->count < MOST_ROWS && fgets(line, sizeof line, table)) {
        if (strncmp(line, problem->subject->name, length) != 0 || line[length] != '\t')
            continue;
        struct row *row = &problem->rows[problem->count++];
        char *rest = line + length;
        row->filter.bits = strtoull(rest, &rest, 10);
        row->filter.hashes = (unsigned)strtoul(rest, &rest, 10);
        row->items = strtoull(rest, &rest, 10);
        row->rate = strtod(rest, &rest);
        row->deviation = strtod(rest, &rest);
    }
}

static void print_fit(const struct problem *problem, const struct point *point)
{
    const struct subject *subject = problem->subject;
    const struct stride_fit fit = fit_at(subject, point);
    double lowest = 0;
    double highest = 0;
    for (size_t i = 0; i < problem->count; i++) {
        const struct row *row = &problem->rows[i];
        const double error = error_of(row, modelled(subject, &fit, row), 2);
        if (is_tiny(problem, row))
            continue;
        lowest = row->filter.hashes > USUAL_HASHES ? lowest : fmin(lowest, error);
        highest = fmax(highest, error);
    }
    printf("\n/* %zu filters for up to %.0f items, k to %.0f: they had %.2f to %.2f times the "
           "rate. */\n",
           problem->count, subject->most_items, subject->most_hashes, exp(lowest), exp(highest));
    printf("const struct stride_fit %s_fit = {\n", subject->name);
    for (const struct member *member = members; member < members + COUNT_OF(members); member++) {
        if (!(subject->terms & member->term))
            continue;
        if (member->kind == FACTOR)
            printf("    .%s = { %.3g, %.3f, %.3f, %.3f },\n", member->name,
                   value_at(point, member, 0), value_at(point, member, 1),
                   value_at(point, member, 2), value_at(point, member, 3));
        else
            printf("    .%s = %.3g,\n", member->name, value_at(point, member, 0));
    }
    puts("};");
}

int main(int argc, char *argv[])
{
    static struct problem problem;
    FILE *table = argc == 2 ? fopen(argv[1], "r") : NULL;
    if (!table)
        return EXIT_FAILURE;
    puts("/* Written by make fit-rates, from simulated filters at loads from 8% to 330%.  Each "
         "range\n"
         " * is beyond noise and from 10 items, and its low end for k up to 55.  A name with _2 is "
         "for an\n"
         " * m that is a power of two. */\n"
         "#include \"systems/probing/strides.h\"");
    for (size_t i = 0; i < COUNT_OF(subjects); i++) {
        problem.subject = &subjects[i];
        read_rows(table, &problem);
        const struct point best = best_point(&problem);
        print_fit(&problem, &best);
    }
    fclose(table);
    return EXIT_SUCCESS;
}
