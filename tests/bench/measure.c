/* Wall-clock time of --measure, process start included, in turn with libbloom doing the same
 * work in this process; then of the other command-line forms.  Given the program of boost.cc, it
 * times each rule beside that instead.  Usage: measure PROGRAM [BOOST] */
#include "bench/samples.h"
#include "bench/timing.h"
#include "support/child.h"

#include <bloom.h>
#include <stdint.h>
#include <stdio.h>

#define PROBES 10000000

static double time_libbloom(int items)
{
    const double since = now_ms();
    struct bloom filter;
    if (bloom_init(&filter, items, 0.01) != 0)
        exit(EXIT_FAILURE);
    for (uint64_t i = 0; i < (uint64_t)items + PROBES; i++) {
        const uint64_t key = i * UINT64_C(0x9E3779B97F4A7C15);
        if (i < (uint64_t)items)
            bloom_add(&filter, &key, sizeof key);
        else
            bloom_check(&filter, &key, sizeof key);
    }
    bloom_free(&filter);
    return now_ms() - since;
}

static void compare_measuring(const char *program, int items, int rounds)
{
    char arguments[128];
    snprintf(arguments, sizeof arguments, "-n %d -p 1%% --measure --probes %d --json", items,
             PROBES);
    struct samples ms[3] = { { .count = 0 } };
    for (int round = 0; round < rounds; round++) {
        samples_add(&ms[0], time_libbloom(items));
        samples_add(&ms[1], time_command("%s %s --threads 1", program, arguments));
        samples_add(&ms[2], time_command("%s %s --threads 2", program, arguments));
    }
    const double theirs = samples_at(&ms[0], 0.5);
    printf("%9d %12.0f %9.0f %5.1fx %10.0f %5.1fx\n", items, theirs, samples_at(&ms[1], 0.5),
           theirs / samples_at(&ms[1], 0.5), samples_at(&ms[2], 0.5),
           theirs / samples_at(&ms[2], 0.5));
    fflush(stdout);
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
        "parquet-java",
    };
    static const int sizes[][2] = { { 1000000, 15 }, { 10000000, 9 }, { 100000000, 1 } };
    puts("Times as fast as Boost.Bloom\nitems                     1e6    1e7    1e8");
    for (size_t i = 0; i < sizeof systems / sizeof systems[0]; i++) {
        printf("%-22s", systems[i]);
        for (size_t size = 0; size < sizeof sizes / sizeof sizes[0]; size++) {
            const int items = sizes[size][0];
            struct samples ratios = { .count = 0 };
            for (int round = 0; round < sizes[size][1]; round++) {
                const double theirs = time_command("%s %d %d", boost, items, PROBES);
                samples_add(
                    &ratios,
                    theirs /
                        time_command("%s -n %d -p 1%% --measure --probes %d --json --library %s",
                                     program, items, PROBES, systems[i]));
            }
            printf(" %6.2f", samples_at(&ratios, 0.5));
        }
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
    for (size_t i = 0; i < sizeof inputs / sizeof inputs[0]; i++) {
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
    if (argc == 3) {
        compare_rules(argv[1], argv[2]);
        return EXIT_SUCCESS;
    }
    if (argc != 2)
        return EXIT_FAILURE;
    printf("    items  libbloom ms  1 thread ms     2 threads ms   (libbloom %s)\n",
           bloom_version());
    compare_measuring(argv[1], 1000000, 21);
    compare_measuring(argv[1], 2300000, 7);
    compare_measuring(argv[1], 3000000, 7);
    compare_measuring(argv[1], 10000000, 5);
    compare_measuring(argv[1], 37000000, 3);
    compare_measuring(argv[1], 100000000, 3);

    puts("\nWorst of six inputs, over \"bitwise 42\"\nview        --print  --json");
    for (size_t i = 0; i < sizeof views / sizeof views[0]; i++)
        printf("%-11s %7.1f %7.1f\n", views[i],
               worst_ratio_to_start_up(argv[1], views[i], "--print"),
               worst_ratio_to_start_up(argv[1], views[i], "--json"));
    return EXIT_SUCCESS;
}
