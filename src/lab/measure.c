/* Keys are numbers: filter f holds the n keys from f * n on, and probes come after the last
 * filter's keys, so no probe was ever inserted. */
#include "lab/measure.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

#define SLICE_ACCESSES (UINT64_C(1) << 17) /* between looks at the cancel flag */
#define STACK_BYTES ((size_t)512 << 10)    /* the default would count against ulimit -v */

struct measure_job {
    struct schedule schedule;
    struct filter arrays[MAX_THREADS];
    pthread_t director;
    atomic_bool cancelled;
    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t ended;
    struct tally tally;
    bool finished;
};

/* Does units first..first+count-1 of a phase, with the worker's own array where it needs one. */
typedef struct tally task(struct measure_job *job, struct filter *own, uint64_t first,
                          uint64_t count);

struct phase {
    struct measure_job *job;
    task *run;
    uint64_t units, slice;
    atomic_uint_fast64_t next_unit;
    atomic_uint next_worker;
};

static bool start_thread(pthread_t *thread, void *(*run)(void *), void *argument)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);

    /* Signals are for the thread that owns the terminal; the new one inherits this mask. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const bool started = pthread_create(thread, &attributes, run, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return started;
}

static void *work(void *argument)
{
    struct phase *phase = argument;
    struct measure_job *job = phase->job;
    struct filter *own = &job->arrays[phase->next_worker++];
    while (!job->cancelled) {
        const uint64_t first = atomic_fetch_add(&phase->next_unit, phase->slice);
        if (first >= phase->units)
            break;
        const struct tally part =
            phase->run(job, own, first, min_count(phase->slice, phase->units - first));
        pthread_mutex_lock(&job->lock);
        tally_add(&job->tally, &part);
        pthread_mutex_unlock(&job->lock);
    }
    return NULL;
}

/* Workers take slices as they come free, so one that fails to start costs only time. */
static void run_phase(struct measure_job *job, task *run, uint64_t units, uint64_t unit_accesses,
                      unsigned workers)
{
    struct phase phase = {
        .job = job, .run = run, .units = units, .slice = divide_up(SLICE_ACCESSES, unit_accesses)
    };
    const uint64_t wanted = min_count(workers, divide_up(units, phase.slice));
    pthread_t helpers[MAX_THREADS];
    unsigned started = 0;
    while (started + 1 < wanted && start_thread(&helpers[started], work, &phase))
        started++;
    work(&phase);
    while (started > 0)
        pthread_join(helpers[--started], NULL);
}

static uint64_t first_probe_key(const struct schedule *schedule)
{
    return schedule->filters * schedule->items;
}

static struct tally insert_keys(struct measure_job *job, struct filter *own, uint64_t first,
                                uint64_t count)
{
    (void)job;
    filter_insert(own, first, count);
    return (struct tally){ .inserted = count };
}

static struct tally merge_words(struct measure_job *job, struct filter *own, uint64_t first,
                                uint64_t count)
{
    (void)own;
    for (unsigned i = 1; i < job->schedule.arrays; i++)
        filter_merge(&job->arrays[0], &job->arrays[i], first, count);
    return (struct tally){ 0 };
}

static struct tally check(const struct schedule *schedule, const struct filter *filter,
                          uint64_t first, uint64_t count)
{
    const uint64_t stride = schedule->items / schedule->checks;
    const uint64_t found = filter_count_maybes(filter, first * stride, stride, count);
    return (struct tally){ .checked = count, .false_negatives = count - found };
}

static struct tally check_keys(struct measure_job *job, struct filter *own, uint64_t first,
                               uint64_t count)
{
    (void)own;
    return check(&job->schedule, &job->arrays[0], first, count);
}

static struct tally probe_keys(struct measure_job *job, struct filter *own, uint64_t first,
                               uint64_t count)
{
    (void)own;
    const uint64_t key = first_probe_key(&job->schedule) + first;
    return (struct tally){ .probes = count,
                           .false_positives = filter_count_maybes(&job->arrays[0], key, 1, count) };
}

/* Each inserting thread fills an array of its own, as a locked write costs several plain ones.
 * The union of the arrays is the filter that one thread would have built. */
static void measure_one_filter(struct measure_job *job)
{
    const struct schedule *schedule = &job->schedule;
    run_phase(job, insert_keys, schedule->items, schedule->shape.hashes, schedule->arrays);
    if (schedule->arrays > 1)
        run_phase(job, merge_words, filter_word_count(&job->arrays[0]), 1, schedule->threads);
    run_phase(job, check_keys, schedule->checks, schedule->shape.hashes, schedule->threads);
    run_phase(job, probe_keys, schedule->probes, (uint64_t)schedule->reads_per_probe,
              schedule->threads);
}

static uint64_t probes_before(const struct schedule *schedule, uint64_t filter)
{
    return (uint64_t)((wide_count)schedule->probes * filter / schedule->filters);
}

static struct tally try_filters(struct measure_job *job, struct filter *own, uint64_t first,
                                uint64_t count)
{
    const struct schedule *schedule = &job->schedule;
    struct tally total = { 0 };
    for (uint64_t number = first; number < first + count; number++) {
        filter_clear(own);
        filter_insert(own, number * schedule->items, schedule->items);
        struct tally one =
            number == 0 ? check(schedule, own, 0, schedule->checks) : (struct tally){ 0 };

        const uint64_t end = probes_before(schedule, number + 1);
        for (uint64_t at = probes_before(schedule, number); at < end && !job->cancelled;
             at += SLICE_ACCESSES) {
            const uint64_t probes = min_count(SLICE_ACCESSES, end - at);
            one.probes += probes;
            one.false_positives +=
                filter_count_maybes(own, first_probe_key(schedule) + at, 1, probes);
        }
        one.inserted = schedule->items;
        one.filters = 1;
        one.sum_of_squares = (wide_count)one.false_positives * one.false_positives;
        tally_add(&total, &one);
    }
    return total;
}

static void release_arrays(struct measure_job *job)
{
    for (unsigned i = 0; i < job->schedule.arrays; i++)
        filter_destroy(&job->arrays[i]);
}

static void *direct(void *argument)
{
    struct measure_job *job = argument;
    const struct schedule *schedule = &job->schedule;
    if (schedule->filters == 1)
        measure_one_filter(job);
    else
        run_phase(job, try_filters, schedule->filters,
                  schedule->items * schedule->shape.hashes + schedule->probes / schedule->filters,
                  schedule->arrays);
    release_arrays(job);

    pthread_mutex_lock(&job->lock);
    job->finished = true;
    pthread_cond_signal(&job->ended);
    pthread_mutex_unlock(&job->lock);
    return NULL;
}

static void release_job(struct measure_job *job)
{
    release_arrays(job);
    pthread_cond_destroy(&job->ended);
    pthread_mutex_destroy(&job->lock);
    free(job);
}

struct measure_job *measure_start(const struct schedule *schedule)
{
    struct measure_job *job = calloc(1, sizeof *job);
    if (!job)
        return NULL;
    job->schedule = *schedule;
    pthread_mutex_init(&job->lock, NULL);
    pthread_cond_init(&job->ended, NULL);

    bool ready = true;
    for (unsigned i = 0; ready && i < schedule->arrays; i++)
        ready = filter_create(&job->arrays[i], &schedule->shape);
    if (ready && start_thread(&job->director, direct, job))
        return job;
    release_job(job);
    return NULL;
}

struct measurement measure_poll(struct measure_job *job, int wait_ms)
{
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    const long nanoseconds = deadline.tv_nsec + wait_ms * 1000000L;
    deadline.tv_sec += nanoseconds / 1000000000;
    deadline.tv_nsec = nanoseconds % 1000000000;

    pthread_mutex_lock(&job->lock);
    if (wait_ms > 0 && !job->finished)
        pthread_cond_timedwait(&job->ended, &job->lock, &deadline);
    const struct measurement result = tally_conclude(&job->schedule, &job->tally, job->finished);
    pthread_mutex_unlock(&job->lock);
    return result;
}

void measure_end(struct measure_job *job)
{
    if (!job)
        return;
    job->cancelled = true;
    pthread_join(job->director, NULL);
    release_job(job);
}
