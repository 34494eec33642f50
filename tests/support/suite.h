/* Each test file makes one test case; main.c runs them all. */
#ifndef SUPPORT_SUITE_H
#define SUPPORT_SUITE_H

#include "maths/random.h"

#include <check.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define PROGRAM BUILD_DIR "/bloomscope"

#define assert_close(actual, expected, tolerance)                                                  \
    ck_assert_msg(fabs((double)(actual) / (double)(expected)-1) <= (tolerance),                    \
                  "%s is %.17g, not %.17g", #actual, (double)(actual), (double)(expected))

#define assert_contains(text, part)                                                                \
    ck_assert_msg(strstr(text, part), "no \"%s\" in:\n%.7000s", part, text)
#define assert_lacks(text, part)                                                                   \
    ck_assert_msg(!strstr(text, part), "\"%s\" in:\n%.7000s", part, text)

#define ADD_FOR_EACH(tests, test, table) tcase_add_loop_test(tests, test, 0, COUNT_OF(table))

/* Seeded random numbers: the state is the seed, and counts up. */
static inline uint64_t random_below(uint64_t *state, uint64_t limit)
{
    return hash_reduce(hash_remix(12345, ++*state), limit);
}

/* RANDOM_SEED=N runs the longer property tests on other cases. */
static inline uint64_t seed_from_environment(void)
{
    const char *seed = getenv("RANDOM_SEED");
    return seed ? strtoull(seed, NULL, 10) : 1;
}

/* Evenly spread over the orders of magnitude from low to high. */
static inline double random_scale(uint64_t *state, double low, double high)
{
    return low * pow(high / low, (double)random_below(state, 1U << 30) / 0x1p30);
}

void add_classic_tests(TCase *tests);
void add_number_tests(TCase *tests);
void add_library_tests(TCase *tests);
void add_rate_model_tests(TCase *tests);
void add_answer_tests(TCase *tests);
void add_promise_tests(TCase *tests);
void add_consistency_tests(TCase *tests);
void add_key_tests(TCase *tests);
void add_inspect_tests(TCase *tests);
void add_report_tests(TCase *tests);
void add_audit_tests(TCase *tests);
void add_design_tests(TCase *tests);
void add_whatif_tests(TCase *tests);
void add_table_tests(TCase *tests);
void add_input_tests(TCase *tests);
void add_screen_tests(TCase *tests);
void add_view_tests(TCase *tests);
void add_lab_tests(TCase *tests);
void add_lesson_tests(TCase *tests);
void add_measure_tests(TCase *tests);
void add_decoder_tests(TCase *tests);
void add_command_tests(TCase *tests);
void add_terminal_tests(TCase *tests);
void add_abuse_tests(TCase *tests);
void add_manual_tests(TCase *tests);

#endif
