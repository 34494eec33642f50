/* Times arrow keys, in a random order, through a pty, in turn with bitwise and htop so that noise
 * hits all alike. A key's time runs from its write to the last byte of the answer.  Usage: keys
 * PROGRAM */
#include "bench/samples.h"
#include "maths/random.h"
#include "support/child.h"
#include "systems/list.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define STARTS 9
#define RANDOM_QUESTIONS 300
#define LIMIT 20 /* times bitwise */
#define REACH 8  /* steps that the walk may stray to either side */

struct answer {
    double ms;
    size_t bytes;
};

struct subject {
    struct child child;
    struct samples ms, bytes;
    struct samples ms_at[2 * REACH + 1]; /* by the place that the key led to */
};

static struct answer await_answer(const struct child *child, double since, int wait_ms,
                                  int quiet_ms)
{
    static char buffer[1 << 16];
    struct answer answer = { 0, 0 };
    for (size_t count;
         (count = child_read(child, buffer, sizeof buffer, answer.bytes ? quiet_ms : wait_ms));) {
        answer.bytes += count;
        answer.ms = now_ms() - since;
    }
    return answer;
}

static struct child start(const char *command, int columns, int rows, struct samples *start_ms)
{
    const double since = now_ms();
    const struct child child =
        child_start((struct child_setup){ .command = command, .columns = columns, .rows = rows });
    samples_add(start_ms, await_answer(&child, since, 2000, 120).ms);
    return child;
}

static void press_in_turn(struct subject *subjects, int count, int keys)
{
    for (int key = 0, place = REACH; key < keys; key++) {
        const bool right = place == 0 || (place < 2 * REACH && hash_remix(1, (uint64_t)key) % 2);
        place += right ? 1 : -1;
        for (struct subject *subject = subjects; subject < subjects + count; subject++) {
            const double since = now_ms();
            child_send(&subject->child, right ? "\033OC" : "\033OD");
            const struct answer answer = await_answer(&subject->child, since, 50, 6);
            if (answer.bytes) {
                samples_add(&subject->ms, answer.ms);
                samples_add(&subject->ms_at[place], answer.ms);
                samples_add(&subject->bytes, (double)answer.bytes);
            }
        }
    }
}

static void compare_plot(const char *program, int columns, int rows)
{
    char ours[512];
    snprintf(ours, sizeof ours, "%s -p 0.002%%", program);
    const char *const commands[] = { ours, "bitwise", "htop -d 100" };
    static struct subject subjects[3];
    struct samples start_ms[3] = { { .count = 0 } };
    for (int round = 0; round < STARTS; round++) {
        for (int i = 0; i < 3; i++) {
            if (round > 0)
                child_stop(&subjects[i].child);
            subjects[i] =
                (struct subject){ .child = start(commands[i], columns, rows, &start_ms[i]) };
        }
    }
    press_in_turn(subjects, 3, 240);

    printf("\nPlot at %dx%d   key ms  x bitwise  bytes  start ms  peak KiB  idle bytes  wake-ups\n",
           columns, rows);
    for (int i = 0; i < 3; i++) {
        struct child *child = &subjects[i].child;
        const long switches = child_status_field(child, "voluntary_ctxt_switches:");
        const size_t idle_bytes = await_answer(child, 0, 1000, 0).bytes;
        printf("%-14s %7.3f %10.2f %6.0f %9.2f %9ld %11zu %9ld\n", i ? commands[i] : "bloomscope",
               samples_at(&subjects[i].ms, 0.5),
               samples_at(&subjects[i].ms, 0.5) / samples_at(&subjects[1].ms, 0.5),
               samples_at(&subjects[i].bytes, 0.5), samples_at(&start_ms[i], 0.5),
               child_status_field(child, "VmHWM:"), idle_bytes,
               child_status_field(child, "voluntary_ctxt_switches:") - switches);
        child_stop(child);
    }
}

/* The median at each place sheds the machine's hiccups, which rule a plain percentile. */
static double slowest_key_ms(struct subject *subject)
{
    double slowest = 0;
    for (int place = 0; place <= 2 * REACH; place++) {
        if (subject->ms_at[place].count >= 3)
            slowest = fmax(slowest, samples_at(&subject->ms_at[place], 0.5));
    }
    return slowest;
}

/* Fills the two subjects with the times of the command and of bitwise. */
static void time_beside_bitwise(struct subject *subjects, const char *command, const char *field,
                                int keys, int columns, int rows)
{
    struct samples start_ms = { .count = 0 };
    subjects[0] = (struct subject){ .child = start(command, columns, rows, &start_ms) };
    subjects[1] = (struct subject){ .child = start("bitwise", columns, rows, &start_ms) };
    child_send(&subjects[0].child, field);
    await_answer(&subjects[0].child, 0, 50, 6);
    press_in_turn(subjects, 2, keys);
    child_stop(&subjects[0].child);
    child_stop(&subjects[1].child);
}

static void survey(const char *program, const char *view, int columns, int rows)
{
    static const char *const inputs[] = {
        "-n 37M -p 0.03%",      "-n 1 -p 1e-30",           "-n 1e15 -p 1e-12",
        "-n 7 -p 1e-20 -k 256", "-n 1e12 -m 1MiB -p 0.1%", "-m 3GiB -p 1e-9",
    };
    double slowest = 0;
    double tails[2] = { 0, 0 };
    double bytes = 0;
    for (size_t i = 0; i < sizeof inputs / sizeof inputs[0]; i++) {
        char command[512];
        snprintf(command, sizeof command, "%s %s %s", program, view, inputs[i]);
        static struct subject subjects[2];
        /* With p in focus, memory stays a budget. */
        time_beside_bitwise(subjects, command, i < 4 ? "p" : "m", 80, columns, rows);

        const double unit = samples_at(&subjects[1].ms, 0.5);
        slowest = fmax(slowest, slowest_key_ms(&subjects[0]) / unit);
        bytes = fmax(bytes, samples_at(&subjects[0].bytes, 0.5));
        for (int side = 0; side < 2; side++)
            tails[side] = fmax(tails[side], samples_at(&subjects[side].ms, 0.99) / unit);
    }
    printf("%-30s %3dx%-3d %11.1f %6.1f %14.1f %6.0f\n", view, columns, rows, slowest, tails[0],
           tails[1], bytes);
    fflush(stdout);
}

/* Between the two, evenly on a log scale. */
static double draw(uint64_t *draws, double low, double high)
{
    return low * pow(high / low, (double)hash_remix(2, ++*draws) / 0x1p64);
}

/* Two or all three of n, p and m, for any system; every sixth is put to Libraries. */
static void write_question(char *command, size_t size, const char *program, int number)
{
    uint64_t draws = (uint64_t)number << 8;
    const double items = floor(draw(&draws, 1, 1e11));
    char given[3][40];
    snprintf(given[0], sizeof given[0], "-n %.0f", items);
    snprintf(given[1], sizeof given[1], "-p %.2g", draw(&draws, 1e-9, 0.3));
    snprintf(given[2], sizeof given[2], "-m %.0fB", ceil(items * draw(&draws, 0.5, 6)) + 8);
    const uint64_t left_out = hash_remix(3, draws) % 4;
    if (left_out < COUNT_OF(given))
        given[left_out][0] = '\0';
    snprintf(command, size, "%s %s %s %s --library %s --view %s", program, given[0], given[1],
             given[2], systems[hash_remix(4, draws) % SYSTEM_COUNT]->id,
             number % 6 ? "plot" : "libraries");
}

static void survey_at_random(const char *program, int columns, int rows)
{
    static struct subject subjects[2];
    struct samples ratios = { .count = 0 };
    for (int number = 0; number < RANDOM_QUESTIONS; number++) {
        char command[512];
        write_question(command, sizeof command, program, number);
        time_beside_bitwise(subjects, command, strstr(command, " -p ") ? "p" : "m", 16, columns,
                            rows);
        const double ratio = samples_at(&subjects[0].ms, 0.5) / samples_at(&subjects[1].ms, 0.5);
        if (ratio > LIMIT)
            printf("%5.1f  %s\n", ratio, command);
        samples_add(&ratios, ratio);
    }
    printf(
        "Random questions at %dx%d: median %.1f, 90%% within %.1f, 99%% within %.1f, worst %.1f\n",
        columns, rows, samples_at(&ratios, 0.5), samples_at(&ratios, 0.9),
        samples_at(&ratios, 0.99), samples_at(&ratios, 1));
    fflush(stdout);
}

int main(int argc, char *argv[])
{
    static const char *const views[] = {
        "--chart memory",
        "--chart hashes",
        "--chart load",
        "--chart budget",
        "--chart ladder",
        "--inserted 1e15",
        "--view libraries",
        "--view designs",
        "--view lab",
        "--view learn",
        "--library redis",
        "--library guava --chart budget",
        "--library parquet",
        "--library rocksdb",
        "--library leveldb",
        "--library libbloom-2",
        "--library clickhouse",
        "--library postgres-brin",
        "--library redis --generations 8",
        "--library guava --observed 30%",
    };
    if (argc != 2)
        return EXIT_FAILURE;
    compare_plot(argv[1], 80, 24);
    compare_plot(argv[1], 200, 60);
    puts("\nThe median key of each question, over bitwise's");
    survey_at_random(argv[1], 80, 24);
    survey_at_random(argv[1], 200, 60);
    puts("\nWorst of six inputs: times over bitwise's median, and median bytes");
    puts("view                              size slowest key    p99  bitwise's p99  bytes");
    for (size_t i = 0; i < sizeof views / sizeof views[0]; i++) {
        survey(argv[1], views[i], 80, 24);
        survey(argv[1], views[i], 200, 60);
    }
    return EXIT_SUCCESS;
}
