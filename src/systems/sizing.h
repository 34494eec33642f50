/* Arithmetic that several systems' size rules share. */
#ifndef SYSTEMS_SIZING_H
#define SYSTEMS_SIZING_H

#include "systems/system.h"

/* libbloom and Redis spell these out to 15 digits, and the difference changes results. */
#define SHORT_LN2 0.693147180559945
#define SHORT_LN2_SQUARED 0.480453013918201

struct built_filter built_refused(const char *why);
struct built_filter built_too_small(void);
struct built_filter built_of(uint64_t bits, double hashes);

/* The system's array that is nearest to a size and a k that were read off a filter. */
struct built_filter built_as_described(const struct setting *setting);

/* Pads to the 64-bit words of a Java long[], whose length is an int. */
struct built_filter built_in_java_words(uint64_t bits, double hashes);

/* Guava's older rule, which Spark copies: those words, and the k for the bits before padding. */
size_rule build_with_k_from_bits;

/* (n * -ln p) / (ln 2)^2, not yet rounded. */
double formula_bits(uint64_t items, double rate);

/* (m / n) * ln 2, to the nearest whole number and at least 1. */
double nearest_hashes(double bits, uint64_t items);

/* log2(1/p), likewise. */
double hashes_for_rate(double rate);

#endif
