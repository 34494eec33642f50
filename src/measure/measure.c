/* Keys are numbers: filter f holds the n keys from f * n on, and probes come after the last
 * filter's keys, so no probe was ever inserted. */
#include "measure/measure.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#define SLICE_ACCESSES (UINT64_C(1) << 17) /* between looks at whether it is cancelled */

struct measure_job {
    struct schedule schedule;
    struct stage stages[MAX_SUB_FILTERS]; /* worked out beforehand, as the models keep tables */
    struct filter arrays[MAX_THREADS];
    struct job *background; /* as the caller has it */
    struct job *running;    /* the same, as the task has it, which may be sooner */
    pthread_mutex_t lock;   /* guards the rest */
    struct stage stage;
    struct tally tally;   /* of that stage */
    struct totals totals; /* of those before it */
    unsigned stages_done;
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

static void work(struct job *background, void *context)
{
    struct phase *phase = context;
    struct measure_job *job = phase->job;
    struct filter *own = &job->arrays[phase->next_worker++];
    while (!job_cancelled(background)) {
        const uint64_t first = atomic_fetch_add(&phase->next_unit, phase->slice);
        if (first >= phase->units)
            break;
        const struct tally part =
            phase->run(job, own, first, min_count(phase->slice, phase->units - first));
        pthread_mutex_lock(&job->lock);
        tally_add(&job->tally, &part);
        pthread_mutex_unlock(&job->lock);
    }
}

static void run_phase(struct measure_job *job, task *run, uint64_t units, uint64_t unit_accesses,
                      unsigned workers)
{
    struct phase phase = {
        .job = job, .run = run, .units = units, .slice = divide_up(SLICE_ACCESSES, unit_accesses)
    };
    job_fan_out(job->running, (unsigned)min_count(workers, divide_up(units, phase.slice)), work,
                &phase);
}

static uint64_t first_probe_key(const struct stage *stage)
{
    return stage->filters * stage->items;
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
    for (unsigned i = 1; i < job->stage.copies; i++) {
        for (uint64_t word = first; word < first + count; word++)
            job->arrays[0].words[word] |= job->arrays[i].words[word];
    }
    return (struct tally){ 0 };
}

static struct tally check(const struct stage *stage, const struct filter *filter, uint64_t first,
                          uint64_t count)
{
    const uint64_t stride = stage->items / stage->checks;
    const uint64_t found = filter_count_maybes(filter, first * stride, stride, count);
    return (struct tally){ .checked = count, .false_negatives = count - found };
}

static struct tally check_keys(struct measure_job *job, struct filter *own, uint64_t first,
                               uint64_t count)
{
    (void)own;
    return check(&job->stage, &job->arrays[0], first, count);
}

static struct tally probe_keys(struct measure_job *job, struct filter *own, uint64_t first,
                               uint64_t count)
{
    (void)own;
    const uint64_t key = first_probe_key(&job->stage) + first;
    return (struct tally){ .probes = count,
                           .false_positives = filter_count_maybes(&job->arrays[0], key, 1, count) };
}

/* Each inserting thread fills an array of its own, as a locked write costs several plain ones.
 * The union of the arrays is the filter that one thread would have built. */
static void measure_one_filter(struct measure_job *job)
{
    const struct stage *stage = &job->stage;
    run_phase(job, insert_keys, stage->items, stage->shape.hashes, stage->copies);
    if (stage->copies > 1)
        run_phase(job, merge_words, filter_word_count(&job->arrays[0]), 1, job->schedule.threads);
    run_phase(job, check_keys, stage->checks, stage->shape.hashes, job->schedule.threads);
    run_phase(job, probe_keys, stage->probes, (uint64_t)stage->reads_per_probe,
              job->schedule.threads);
}

static uint64_t probes_before(const struct stage *stage, uint64_t filter)
{
    return (uint64_t)((wide_count)stage->probes * filter / stage->filters);
}

static void clear(struct measure_job *job, struct filter *array)
{
    const uint64_t words = filter_word_count(array);
    for (uint64_t at = 0; at < words && !job_cancelled(job->running); at += SLICE_ACCESSES)
        memset(array->words + at, 0, 8 * min_count(SLICE_ACCESSES, words - at));
}

/* False if it was cancelled on the way. */
static bool rebuild(struct measure_job *job, struct filter *own, uint64_t first_key)
{
    const uint64_t items = job->stage.items;
    const uint64_t keys = divide_up(SLICE_ACCESSES, own->shape.hashes);
    clear(job, own);
    for (uint64_t at = 0; at < items && !job_cancelled(job->running); at += keys)
        filter_insert(own, first_key + at, min_count(keys, items - at));
    return !job_cancelled(job->running);
}

static struct tally try_filters(struct measure_job *job, struct filter *own, uint64_t first,
                                uint64_t count)
{
    const struct stage *stage = &job->stage;
    const uint64_t slice = divide_up(SLICE_ACCESSES, (uint64_t)stage->reads_per_probe);
    const uint64_t check_slice = divide_up(SLICE_ACCESSES, own->shape.hashes);
    struct tally total = { 0 };
    for (uint64_t number = first;
         number < first + count && rebuild(job, own, number * stage->items); number++) {
        struct tally one = { .inserted = stage->items, .filters = 1 };
        for (uint64_t at = 0; number == 0 && at < stage->checks && !job_cancelled(job->running);
             at += check_slice) {
            const struct tally checked =
                check(stage, own, at, min_count(check_slice, stage->checks - at));
            tally_add(&one, &checked);
        }
        const uint64_t end = probes_before(stage, number + 1);
        for (uint64_t at = probes_before(stage, number); at < end && !job_cancelled(job->running);
             at += slice) {
            const uint64_t probes = min_count(slice, end - at);
            one.probes += probes;
            one.false_positives += filter_count_maybes(own, first_probe_key(stage) + at, 1, probes);
        }
        one.sum_of_squares = (wide_count)one.false_positives * one.false_positives;
        tally_add(&total, &one);
    }
    return total;
}

static void release_arrays(struct measure_job *job)
{
    for (unsigned i = 0; i < MAX_THREADS; i++)
        filter_destroy(&job->arrays[i]);
}

/* Every stage uses the largest one's memory. */
static void begin_stage(struct measure_job *job, unsigned index)
{
    struct stage stage = job->stages[index];
    stage.copies = (unsigned)min_count(stage.copies, job->schedule.largest.copies);
    if (job->schedule.chained)
        stage.probes -= job->totals.false_positives;
    for (unsigned i = 0; i < stage.copies; i++) {
        job->arrays[i].shape = stage.shape;
        if (index > 0)
            clear(job, &job->arrays[i]);
    }
    pthread_mutex_lock(&job->lock);
    job->stage = stage;
    pthread_mutex_unlock(&job->lock);
}

static void end_stage(struct measure_job *job)
{
    pthread_mutex_lock(&job->lock);
    totals_add(&job->totals, &job->schedule, &job->stage, &job->tally);
    job->stages_done += job->tally.probes == job->stage.probes;
    job->tally = (struct tally){ 0 };
    pthread_mutex_unlock(&job->lock);
}

static void direct(struct job *running, void *context)
{
    struct measure_job *job = context;
    const struct stage *stage = &job->stage;
    job->running = running;
    for (unsigned i = 0; i < job->schedule.stages && !job_cancelled(running); i++) {
        begin_stage(job, i);
        if (stage->filters == 1)
            measure_one_filter(job);
        else
            run_phase(job, try_filters, stage->filters,
                      stage->items * stage->shape.hashes + stage->probes / stage->filters,
                      stage->copies);
        end_stage(job);
    }
    release_arrays(job);
}

struct measure_job *measure_start(const struct specimen *specimen, const struct schedule *schedule)
{
    struct measure_job *job = calloc(1, sizeof *job);
    if (!job)
        return NULL;
    job->schedule = *schedule;
    for (unsigned i = 0; i < schedule->stages; i++)
        job->stages[i] = schedule_stage(schedule, specimen, i);
    pthread_mutex_init(&job->lock, NULL);

    bool ready = true;
    for (unsigned i = 0; ready && i < schedule->largest.copies; i++)
        ready = filter_create(&job->arrays[i], &schedule->largest.shape);
    if (ready && (job->background = job_start(direct, job)))
        return job;
    measure_end(job);
    return NULL;
}

bool measure_poll(struct measure_job *job, int wait_ms, struct measurement *result)
{
    const bool ended = job_await(job->background, wait_ms);
    pthread_mutex_lock(&job->lock);
    struct totals totals = job->totals;
    if (!ended)
        totals_add(&totals, &job->schedule, &job->stage, &job->tally);
    *result =
        totals_conclude(&job->schedule, &totals, ended && job->stages_done == job->schedule.stages);
    pthread_mutex_unlock(&job->lock);
    return ended;
}

void measure_end(struct measure_job *job)
{
    if (!job)
        return;
    job_end(job->background);
    release_arrays(job);
    pthread_mutex_destroy(&job->lock);
    free(job);
}
