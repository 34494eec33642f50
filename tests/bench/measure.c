/* Wall-clock time of --measure, process start included, in turn with the program of boost.cc; then
 * of the other command-line forms.  Usage: measure PROGRAM BOOST */
#include "bench/samples.h"
#include "bench/timing.h"
#include "maths/numeric.h"

#include <stdio.h>

#define PROBES 10000000

struct size {
    int items, rounds;
};

/* The median of Boost's time over ours. */
static double times_as_fast(const char *program, const char *options, const char *boost,
                            struct size size)
{
    struct samples ratios = { .count = 0 };
    for (int round = 0; round < size.rounds; round++) {
        const double theirs = time_command("%s %d %d", boost, size.items, PROBES);
        const double ours = time_command("%s %s -n %d -p 1%% --measure --probes %d --json", program,
                                         options, size.items, PROBES);
        samples_add(&ratios, theirs / ours);
    }
    return samples_at(&ratios, 0.5);
}

static void compare_sizes(const char *program, const char *boost)
{
    static const struct size sizes[] = { { 1000000, 21 }, { 2300000, 15 }, { 4000000, 15 },
                                         { 6000000, 15 }, { 10000000, 9 }, { 37000000, 3 },
                                         { 100000000, 3 } };
    puts("Times as fast as Boost.Bloom\n    items  1 thread  2 threads");
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        printf("%9d %9.2f", sizes[i].items, times_as_fast(program, "--threads 1", boost, sizes[i]));
        printf(" %10.2f\n", times_as_fast(program, "--threads 2", boost, sizes[i]));
        fflush(stdout);
    }
}

/* A system of each rule.  Those that build only small arrays are left out. */
static void compare_rules(const char *program, const char *boost)
{
    static const char *const systems[] = {
        "ideal",
        "ideal --hash double",
        "ideal --hash 32bit",
        "guava",
        "redis-nonscaling",
        "boost-bloom",
        "go-bloom",
        "libbloom",
        "libbloom-2",
        "npm",
        "pybloom",
        "redisson",
        "rust-bloomfilter",
        "fastbloom",
        "spark",
        "spark-3.5",
        "cassandra",
        "tokenbf",
        "rocksdb",
        "pebble",
        "parquet-java --files 1",
    };
    static const struct size sizes[] = { { 1000000, 9 }, { 5000000, 5 }, { 37000000, 1 } };
    puts("\nEach rule, on two threads\nitems                     1e6    5e6  3.7e7");
    for (size_t i = 0; i < COUNT_OF(systems); i++) {
        char options[64];
        snprintf(options, sizeof options, "--threads 2 --library %s", systems[i]);
        printf("%-22s", systems[i]);
        for (size_t size = 0; size < COUNT_OF(sizes); size++)
            printf(" %6.2f", times_as_fast(program, options, boost, sizes[size]));
        puts("");
        fflush(stdout);
    }
}

static double worst_ratio_to_start_up(const char *program, const char *view, const char *form)
{
    static const char *const inputs[] = { "-n 37M -p 0.03%",         "-n 1 -p 1e-30",
                                          "-n 1e15 -p 1e-12",        "-n 7 -p 1e-20 -k 256",
                                          "-n 1e12 -m 1MiB -p 0.1%", "-m 3GiB -p 1e-9" };
    char arguments[128];
    snprintf(arguments, sizeof arguments, "--view %s %s", view, form);
    double worst = 0;
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        struct samples ms[2] = { { .count = 0 } };
        for (int round = 0; round < 21; round++) {
            samples_add(&ms[0], time_command("bitwise 42"));
            samples_add(&ms[1], time_command("%s %s %s", program, arguments, inputs[i]));
        }
        const double ratio = samples_at(&ms[1], 0.5) / samples_at(&ms[0], 0.5);
        worst = ratio > worst ? ratio : worst;
    }
    return worst;
}

int main(int argc, char *argv[])
{
    static const char *const views[] = { "plot", "whatif", "libraries", "designs", "lab", "learn" };
    if (argc != 3)
        return EXIT_FAILURE;
    compare_sizes(argv[1], argv[2]);
    compare_rules(argv[1], argv[2]);

    puts("\nWorst of six inputs, over \"bitwise 42\"\nview        --print  --json");
    for (size_t i = 0; i < COUNT_OF(views); i++)
        printf("%-11s %7.1f %7.1f\n", views[i],
               worst_ratio_to_start_up(argv[1], views[i], "--print"),
               worst_ratio_to_start_up(argv[1], views[i], "--json"));
    return EXIT_SUCCESS;
}
