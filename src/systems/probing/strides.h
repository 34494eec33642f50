/* What double hashing adds to the rate.  It puts probe i at a + i b, so that now and then a key
 * comes back to its own positions, or follows those of a stored key. */
#ifndef SYSTEMS_PROBING_STRIDES_H
#define SYSTEMS_PROBING_STRIDES_H

#include "systems/probing/probing.h"

/* weight (g / 3)^run_power (k / 16)^hashes_power t^twos_power: see struct strides. */
struct fitted_factor {
    double weight, run_power, hashes_power, twos_power;
};

/* How each term grows with n and m is derived, in doc/rates.md, and these constants are fitted.  A
 * term whose weight is 0 does not arise. */
struct stride_fit {
    struct fitted_factor stalls;    /* the stride is 0 but for the wraps */
    struct fitted_factor retraces;  /* a stored key has the same stride, from a nearby start */
    struct fitted_factor overlaps;  /* some of the probes repeat, or are a stored key's */
    double overlap_left;            /* the share of the probes that then remain to be met */
    double cycles;                  /* the stride comes back to its start */
    double shared_cycles;           /* a stored key goes round the same short cycle */
    double cycle_reach, cycle_edge; /* how long a cycle k probes fill, and how sharply that ends */
    struct fitted_factor repeats;   /* a factor of m makes two probes meet more often than chance */
    double most_repeats;            /* as a share of the probes */
    struct fitted_factor tiny;      /* the first three grow where k is not small beside m */
    /* A stored key has all, some or two of a probe's multiples: see alternating.c. */
    struct fitted_factor all_multiples, some_multiples, two_multiples;
    double multiples_left;
    struct fitted_factor tied_retraces; /* see rotated.c */
    double tie_power;
};

extern const struct stride_fit byte_and_bit_fit, straight_fit, cube_fit, wrapped_fit,
    second_apart_fit, second_apart_2_fit, square_fit, square_2_fit, mirrored_fit, mirrored_2_fit,
    alternating_fit, alternating_2_fit, alternating_odd_fit, four_words_fit, four_words_2_fit,
    rotated_fit, line_fit;

struct strides {
    const struct stride_fit *fit;
    uint64_t straight_part; /* the factor of m, modulo which no wrap disturbs the stride */
    double runs;            /* that share the stride */
    double bits, hashes, items;
    double fill, log_fill;
    double ideal; /* the rate under ideal hashing, with one correction for the spread of the fill */
    double floor; /* from keys that share all their hash bits */
    double stalled_hit; /* the chance that the bits of a stalled probe are set */
    double apart_hit;   /* and that of any probe that is no part of a run */
    /* g = 1 + 2f + 2f^2 + ... counts the ways to join a run of set bits some steps along, each by
     * the chance that the other bits are set too.  t goes from 1/2 to 1 with m's factors of 2. */
    double log_run, log_hashes, log_twos;
};

struct strides strides_of(const struct probing *probing, uint64_t bits, unsigned hashes,
                          double items);

double fitted_value(const struct fitted_factor *factor, const struct strides *s);

/* What the strides add to the ideal rate. */
double strides_excess(const struct strides *s);

/* The part of that from single pairs of probes. */
double strides_repeats(const struct strides *s);

/* The least that they add where a and b have only 32 bits, however large m is. */
double strides_excess_32(const struct strides *s);

/* `derived` plus `fitted`, and the floor.  It is an estimate if that is visibly above ideal. */
struct modelled_rate strides_rate(const struct strides *s, double derived, double fitted);

/* For hash values much wider than the array, and for 32-bit ones that wrap. */
rate_model wide_stride_rate, wrapped_32_rate;

#endif
