/* The textbook formulas for a standard Bloom filter: n items, m bits, k hashes, rate p. */
#ifndef MATHS_CLASSIC_H
#define MATHS_CLASSIC_H

#include <stdint.h>

/* The chance that a bit stays clear, (1 - 1/m)^(kn). */
double classic_finite_clear(double items, double bits, double hashes);

/* Expected share of bits set, 1 - e^(-kn/m). */
double classic_fill(double items, double bits, double hashes);

/* The standard rate, fill^k, no lower than RATE_FLOOR. */
double classic_rate(double items, double bits, double hashes);

/* The fill and the rate without the exponential approximation: 1 - (1 - 1/m)^(kn), and its k-th
 * power. */
double classic_finite_fill(double items, double bits, double hashes);
double classic_finite_rate(double items, double bits, double hashes);

/* The k that minimises the standard rate, (m/n) ln 2, and the whole k that we use for it. */
double classic_ideal_hashes(double items, double bits);
unsigned classic_auto_hashes(double items, double bits);

/* The rate at the ideal k, where half the bits are set: (1/2)^k = 0.6185^(m/n). */
double classic_ideal_rate(double items, double bits);

/* The whole k that needs the fewest bits per item for this rate. */
unsigned classic_hashes_for_rate(double rate);

/* Bits per item for a rate: -ln p / (ln 2)^2 at the ideal k, and -k / ln(1 - p^(1/k)) at any k. */
double classic_bits_per_item(double rate);
double classic_bits_per_item_at(double rate, unsigned hashes);

/* The bits for n items, and the items for m bits, rounded exactly; UINT64_MAX if they pass it.
 * No hashes stands for the ideal k. */
uint64_t classic_bits(uint64_t items, double rate, unsigned hashes);
uint64_t classic_capacity(uint64_t bits, double rate, unsigned hashes);

/* What no filter of any design can go below: n log2(1/p). */
uint64_t classic_least_bits(uint64_t items, double rate);

/* The distinct items that would set this share of the bits, -(m/k) ln(1 - fill). */
double classic_items_from_fill(double fill, double bits, double hashes);

/* The rate with this share of the bits set, fill^k: 0 only for an empty filter. */
double classic_rate_from_fill(double fill, double hashes);

/* The chance that an absent key has the whole hash of one of the items, 1 - e^(-n / 2^b).  No bits
 * stands for a hash so wide that it is 0. */
double classic_collision_rate(double items, unsigned hash_bits);

#endif
