/* Limits of the product, and the arithmetic that every formula shares. */
#ifndef MATHS_NUMERIC_H
#define MATHS_NUMERIC_H

#include "maths/precise.h"

#include <stddef.h>
#include <stdint.h>

#define MAX_ITEMS UINT64_C(1000000000000000)
#define MAX_BITS (UINT64_C(1) << 62)
#define MAX_HASHES 256U
#define MIN_TARGET 1e-30
#define RATE_FLOOR 1e-300 /* lower rates are reported as this */

#define LN2 0.6931471805599453

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* For products of two counts, such as items times key size. */
__extension__ typedef unsigned __int128 wide_count;

/* Searches call these in their inner loops, mostly with a constant to divide by. */
static inline uint64_t divide_up(uint64_t value, uint64_t divisor)
{
    return value / divisor + (value % divisor != 0);
}

static inline uint64_t multiple_above(uint64_t value, uint64_t step)
{
    return divide_up(value, step) * step;
}

uint64_t power_of_two_above(uint64_t value);

/* 1 - (1 - chance)^trials, without losing a tiny chance against the 1. */
double at_least_once(double chance, double trials);

/* The chance that either of two independent events happens. */
double either_chance(double first, double second);

static inline int min_int(int a, int b)
{
    return a < b ? a : b;
}

static inline int max_int(int a, int b)
{
    return a > b ? a : b;
}

/* `low` wins where the range is empty. */
static inline int clamp_int(int value, int low, int high)
{
    return max_int(low, min_int(value, high));
}

static inline uint64_t min_count(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static inline uint64_t max_count(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

#endif
