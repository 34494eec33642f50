/* --keys and --inspect on cached files, in turn with wc -l and DuckDB.  It writes up to 1.3 GB in
 * the present folder.  Usage: files PROGRAM */
#include "bench/samples.h"
#include "bench/timing.h"
#include "maths/random.h"

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>

#define INPUT "bench-input"
#define LAKE "bench-lake"
#define ROUNDS 7
#define DUCKDB_COUNT(file)                                                                         \
    "duckdb -c \"select approx_count_distinct(column0) from read_csv(\\$\\$" file                  \
    "\\$\\$, header=false, sep=\\$\\$|\\$\\$)\""

static FILE *create_input(void)
{
    FILE *file = fopen(INPUT, "wb");
    if (!file)
        exit(EXIT_FAILURE);
    return file;
}

/* Half the lines are repeats.  A key's length varies, up to `longest`. */
static void write_keys(const char *start, int longest, uint64_t lines)
{
    FILE *file = create_input();
    for (uint64_t line = 0; line < lines; line++) {
        const uint64_t key = line * 7919 % (lines / 2);
        const int padding = (int)hash_reduce(hash_remix(1, key), (uint64_t)longest);
        fprintf(file, "%s%0*" PRIu64 "\n", start, padding, key);
    }
    fclose(file);
}

static void write_guava_filter(void)
{
    FILE *file = create_input();
    fwrite("\1\7\10\0\0\0", 1, 6, file);
    for (uint64_t word = 0; word < UINT64_C(1) << 27; word++)
        fwrite(&(uint64_t){ hash_remix(2, word) }, 8, 1, file);
    fclose(file);
}

static void compare(const char *name, const char *program, const char *option, bool piped)
{
    const char *feed = piped ? "cat " INPUT " |" : "";
    const char *path = piped ? "-" : INPUT;
    const bool counts = option[0] == 'k';
    struct samples ms[3] = { { .count = 0 } };
    for (int round = 0; round < ROUNDS; round++) {
        samples_add(&ms[0],
                    time_command("sh -c '%s %s --%s %s --json'", feed, program, option, path));
        samples_add(&ms[1], time_command("sh -c '%s wc -l %s'", feed, path));
        if (counts && round % 3 == 0)
            samples_add(&ms[2],
                        time_command("sh -c '%s %s'", feed,
                                     piped ? DUCKDB_COUNT("/dev/stdin") : DUCKDB_COUNT(INPUT)));
    }
    const double ours = samples_at(&ms[0], 0.5);
    printf("%-24s %-5s %6.0f %10.2f", name, piped ? "pipe" : "file", ours,
           ours / samples_at(&ms[1], 0.5));
    if (counts)
        printf(" %14.1f", samples_at(&ms[2], 0.5) / ours);
    putchar('\n');
    fflush(stdout);
}

static void compare_both_ways(const char *name, const char *program, const char *option)
{
    compare(name, program, option, false);
    compare(name, program, option, true);
}

/* Each file has two row groups of five columns, three of them with filters. */
static void compare_on_a_lake(const char *program)
{
    time_command("duckdb -c 'set threads = 1; copy (select i id, i * 7 %% 300 customer, "
                 "i %% 5 status, i %% 77 shop, i / 2 price from range(5000 * 4096) t(i)) "
                 "to $$" LAKE "$$ (format parquet, row_group_size 2048, row_groups_per_file 2)'");
    struct samples ms[3] = { { .count = 0 } };
    for (int round = 0; round < ROUNDS; round++) {
        samples_add(&ms[0], time_command("%s --inspect " LAKE " --print", program));
        samples_add(&ms[1], time_command("%s --inspect " LAKE " --json", program));
        samples_add(&ms[2], time_command("duckdb -c 'select count(*) from parquet_metadata($$" LAKE
                                         "/*.parquet$$)'"));
    }
    printf(
        "5,000 Parquet files: --print %.0f ms, --json %.0f ms, DuckDB's parquet_metadata %.0f ms\n",
        samples_at(&ms[0], 0.5), samples_at(&ms[1], 0.5), samples_at(&ms[2], 0.5));
    time_command("rm -r " LAKE);
}

int main(int argc, char *argv[])
{
    if (argc != 2)
        return EXIT_FAILURE;
    puts("input                    from      ms  over wc -l  DuckDB over us");
    write_keys("https://www.example.org/articles/", 40, 20000000);
    compare_both_ways("20 million URLs", argv[1], "keys");
    write_keys("", 1, 20000000);
    compare_both_ways("20 million short keys", argv[1], "keys");
    write_keys("", 1000, 2000000);
    compare_both_ways("2 million long keys", argv[1], "keys");
    write_guava_filter();
    compare_both_ways("a Guava filter of 1 GiB", argv[1], "inspect");
    compare_on_a_lake(argv[1]);
    return remove(INPUT) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
