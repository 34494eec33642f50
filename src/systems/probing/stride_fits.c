/* Written by make fit-rates, from simulated filters at loads from 8% to 330%.  Each range
 * is beyond noise and from 10 items, and its low end for k up to 55.  A name with _2 is for an
 * m that is a power of two. */
#include "systems/probing/strides.h"

/* 1000 filters for up to 1000 items, k to 100: they had 0.66 to 1.04 times the rate. */
const struct stride_fit straight_fit = {
    .retraces = { 0.317, 1.939, -0.497, -0.077 },
    .overlaps = { 2.21, 0.374, 1.245, -0.179 },
    .overlap_left = 0.239,
    .cycles = 1.17,
    .shared_cycles = 1.05,
    .cycle_reach = 1.3,
    .cycle_edge = 19.1,
    .tiny = { 0.225, -0.049, 1.041, 0.061 },
};

/* 1200 filters for up to 600 items, k to 100: they had 0.73 to 1.03 times the rate. */
const struct stride_fit wrapped_fit = {
    .stalls = { 0.399, 1.941, -0.792, 1.369 },
    .retraces = { 1.13, 0.551, -0.107, -0.540 },
    .overlaps = { 3.99, -0.033, 1.381, 0.708 },
    .overlap_left = 0.345,
    .cycles = 0.93,
    .shared_cycles = 0.447,
    .cycle_reach = 1.61,
    .cycle_edge = 6.54,
    .tiny = { 4.42, -0.483, 1.004, 1.450 },
};

/* 1000 filters for up to 400 items, k to 100: they had 0.68 to 1.04 times the rate. */
const struct stride_fit mirrored_fit = {
    .stalls = { 0.0276, 1.603, 0.112, 0.749 },
    .retraces = { 3.05, 1.406, -0.293, 0.357 },
    .overlaps = { 3.24, 0.292, 1.345, 1.758 },
    .overlap_left = 0.416,
    .cycles = 0.542,
    .shared_cycles = 0.864,
    .cycle_reach = 1.77,
    .cycle_edge = 3.85,
    .tiny = { 5.76, -0.110, 1.063, 2.877 },
};

/* 500 filters for up to 1000 items, k to 100: they had 0.91 to 1.01 times the rate. */
const struct stride_fit mirrored_2_fit = {
    .stalls = { 0.121, 1.213, -0.669, 0.001 },
    .retraces = { 0.289, 1.413, -0.987, 0.002 },
    .overlaps = { 2.28, 0.111, 1.090, 0.002 },
    .overlap_left = 0.371,
    .cycles = 0.955,
    .shared_cycles = 2.61,
    .cycle_reach = 0.626,
    .cycle_edge = 11.9,
    .tiny = { 7.06, -0.180, 1.320, -0.000 },
};

/* 1000 filters for up to 20000 items, k to 100: they had 0.79 to 1.02 times the rate. */
const struct stride_fit alternating_odd_fit = {
    .stalls = { 0.182, 0.841, -0.654, -0.019 },
    .retraces = { 0.553, 1.585, -0.560, 0.010 },
    .overlaps = { 0.651, -0.013, 1.364, 0.028 },
    .overlap_left = 0.251,
    .cycles = 1,
    .shared_cycles = 1,
    .cycle_reach = 1,
    .cycle_edge = 2,
    .tiny = { 1.09, -1.201, 0.544, 0.011 },
    .all_multiples = { 0.0641, 0.066, -1.091, -0.005 },
    .some_multiples = { 0.698, 0.036, 0.165, -0.013 },
    .two_multiples = { 0.996, 0.036, 0.625, -0.002 },
    .multiples_left = 0.172,
};

/* 1596 filters for up to 20000 items, k to 100: they had 0.63 to 1.05 times the rate. */
const struct stride_fit alternating_fit = {
    .stalls = { 0.914, 2.133, -0.805, 4.294 },
    .retraces = { 0.676, 1.643, -0.156, -1.259 },
    .overlaps = { 0.472, 0.125, 1.130, 0.115 },
    .overlap_left = 0.203,
    .cycles = 2.13,
    .shared_cycles = 0.453,
    .cycle_reach = 1.84,
    .cycle_edge = 5.55,
    .tiny = { 1.08, -1.927, 1.304, -0.210 },
    .all_multiples = { 0.123, 2.023, -1.198, -0.377 },
    .some_multiples = { 0.098, -1.027, -0.135, 0.271 },
    .two_multiples = { 1.76, -0.703, 0.933, 0.491 },
    .multiples_left = 0.0674,
};

/* 700 filters for up to 20000 items, k to 100: they had 0.46 to 1.10 times the rate. */
const struct stride_fit alternating_2_fit = {
    .stalls = { 0.241, 2.305, -0.380, 0.000 },
    .retraces = { 2.32, 0.591, -0.111, 0.006 },
    .overlaps = { 1.28, 0.008, 1.033, 0.000 },
    .overlap_left = 0.735,
    .cycles = 1.48,
    .shared_cycles = 0.848,
    .cycle_reach = 1.07,
    .cycle_edge = 115,
    .tiny = { 0.412, 0.074, 0.989, 0.000 },
    .all_multiples = { 3.99, 1.183, 0.353, 0.003 },
    .some_multiples = { 0.0351, 0.024, 0.089, 0.000 },
    .two_multiples = { 3.36, -0.577, 1.169, 0.000 },
    .multiples_left = 0.755,
};

/* 1200 filters for up to 456 items, k to 30: they had 0.63 to 1.04 times the rate. */
const struct stride_fit rotated_fit = {
    .stalls = { 0.474, 1.642, -0.926, 0.491 },
    .retraces = { 0.0401, 1.384, -0.708, -0.002 },
    .overlaps = { 2.79, 0.344, 1.418, -0.526 },
    .overlap_left = 0.29,
    .cycles = 0.703,
    .shared_cycles = 0.437,
    .cycle_reach = 1.65,
    .cycle_edge = 4.62,
    .tiny = { 3.62, -1.071, 1.691, 0.668 },
    .tied_retraces = { 0.0578, 0.701, -1.556, -0.367 },
    .tie_power = 0.854,
};

/* 500 filters for up to 20000 items, k to 30: they had 0.93 to 1.01 times the rate. */
const struct stride_fit line_fit = {
    .retraces = { 2.14, 1.611, -0.706, -0.000 },
    .overlaps = { 1.57, 0.014, 1.058, 0.000 },
    .overlap_left = 0.378,
    .cycles = 1.16,
    .shared_cycles = 0.674,
    .cycle_reach = 1.41,
    .cycle_edge = 10,
    .tiny = { 24.7, -0.064, 0.945, -0.000 },
};

/* 800 filters for up to 400 items, k to 100: they had 0.64 to 1.05 times the rate. */
const struct stride_fit second_apart_fit = {
    .stalls = { 0.555, 1.761, -1.027, 0.770 },
    .retraces = { 0.135, 1.503, -0.699, -1.556 },
    .overlaps = { 1.13, 0.561, 1.256, 1.075 },
    .overlap_left = 0.318,
    .cycles = 0.896,
    .shared_cycles = 0.137,
    .cycle_reach = 1.55,
    .cycle_edge = 4.19,
    .tiny = { 5.21, -0.415, 1.754, 2.340 },
};

/* 400 filters for up to 1000 items, k to 100: they had 0.75 to 1.02 times the rate. */
const struct stride_fit second_apart_2_fit = {
    .retraces = { 3.74, 1.455, 0.530, 0.003 },
    .overlaps = { 0.279, 0.057, 1.037, 0.001 },
    .overlap_left = 0.161,
    .cycles = 0.939,
    .shared_cycles = 0.209,
    .cycle_reach = 1.04,
    .cycle_edge = 105,
    .tiny = { 3.56, 0.158, 2.026, -0.000 },
};

/* 600 filters for up to 200 items, k to 100: they had 0.77 to 1.02 times the rate. */
const struct stride_fit square_fit = {
    .retraces = { 0.0924, 0.992, -2.006, 0.174 },
    .overlaps = { 0.783, -0.320, 0.983, -0.276 },
    .overlap_left = 0.448,
    .repeats = { 654, -1.055, 3.107, 3.077 },
    .most_repeats = 0.253,
    .tiny = { 20.2, 1.059, 0.460, 1.629 },
};

/* 400 filters for up to 500 items, k to 100: they had 0.76 to 1.03 times the rate. */
const struct stride_fit square_2_fit = {
    .retraces = { 5.88, 0.903, 0.090, 0.030 },
    .overlaps = { 8.72, 0.117, 1.424, 0.014 },
    .overlap_left = 0.474,
    .repeats = { 5.76, 0.044, 2.096, 2.001 },
    .most_repeats = 0.2,
    .tiny = { 4.51, -0.570, 0.997, 0.000 },
};

/* 600 filters for up to 300 items, k to 100: they had 0.63 to 1.04 times the rate. */
const struct stride_fit cube_fit = {
    .retraces = { 0.278, -1.057, 0.905, -0.052 },
    .overlaps = { 0.0861, -0.165, 0.572, -0.336 },
    .overlap_left = 0.102,
    .repeats = { 377, -0.900, 2.924, 2.012 },
    .most_repeats = 0.153,
    .tiny = { 0.0172, 0.059, 0.862, 0.026 },
};

/* 800 filters for up to 100 items, k to 100: they had 0.66 to 1.03 times the rate. */
const struct stride_fit four_words_fit = {
    .stalls = { 1.64, -0.133, -0.896, 2.167 },
    .retraces = { 0.0977, 1.496, -0.946, 0.026 },
    .overlaps = { 16.4, -0.130, 1.849, 2.804 },
    .overlap_left = 0.468,
    .cycles = 10.2,
    .shared_cycles = 1.87,
    .cycle_reach = 3.26,
    .cycle_edge = 4.71,
    .repeats = { 5.97, -0.032, 1.195, 2.107 },
    .most_repeats = 0.178,
    .tiny = { 1.46, -1.164, 2.626, 1.088 },
};

/* 500 filters for up to 200 items, k to 100: they had 0.78 to 1.02 times the rate. */
const struct stride_fit four_words_2_fit = {
    .stalls = { 0.0491, 1.479, -0.972, 0.000 },
    .retraces = { 12.2, 0.378, 0.233, 0.019 },
    .overlaps = { 0.133, -0.016, 0.672, 0.003 },
    .overlap_left = 0.0335,
    .cycles = 4.37,
    .shared_cycles = 0.0897,
    .cycle_reach = 6.61,
    .cycle_edge = 9.1,
    .repeats = { 62.2, -0.304, 3.494, 2.006 },
    .most_repeats = 0.25,
    .tiny = { 4.53, -0.273, 1.629, -0.001 },
};

/* 400 filters for up to 60 items, k to 30: they had 0.67 to 1.04 times the rate. */
const struct stride_fit byte_and_bit_fit = {
    .repeats = { 48.5, 0.432, 1.340, 2.140 },
    .most_repeats = 0.0909,
};
