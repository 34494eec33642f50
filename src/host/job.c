#include "host/job.h"

#include "host/platform.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

#define STACK_BYTES ((size_t)512 << 10) /* the default would count against ulimit -v */

struct call {
    struct job *job;
    job_task *task;
    void *context;
};

struct job {
    struct call call;
    pthread_t thread;
    bool in_foreground;
    atomic_bool cancelled;
    pthread_mutex_t lock; /* guards `ended` */
    pthread_cond_t has_ended;
    bool ended;
};

static bool yields_to_keys;

void job_yield_to_keys(void)
{
    yields_to_keys = true;
}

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

static void *make_call(void *argument)
{
    const struct call *call = argument;
    call->task(call->job, call->context);
    return NULL;
}

static void *run_to_the_end(void *argument)
{
    struct job *job = argument;
    make_call(&job->call);
    pthread_mutex_lock(&job->lock);
    job->ended = true;
    pthread_cond_signal(&job->has_ended);
    pthread_mutex_unlock(&job->lock);
    return NULL;
}

struct job *job_start(job_task *task, void *context)
{
    struct job *job = calloc(1, sizeof *job);
    if (!job)
        return NULL;
    job->call = (struct call){ job, task, context };
    pthread_mutex_init(&job->lock, NULL);
    pthread_cond_init(&job->has_ended, NULL);
    if (!start_thread(&job->thread, run_to_the_end, job)) {
        job->in_foreground = true;
        run_to_the_end(job);
    }
    return job;
}

bool job_await(struct job *job, int wait_ms)
{
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    const long nanoseconds = deadline.tv_nsec + wait_ms * 1000000L;
    deadline.tv_sec += nanoseconds / 1000000000;
    deadline.tv_nsec = nanoseconds % 1000000000;

    pthread_mutex_lock(&job->lock);
    if (wait_ms > 0 && !job->ended)
        pthread_cond_timedwait(&job->has_ended, &job->lock, &deadline);
    const bool ended = job->ended;
    pthread_mutex_unlock(&job->lock);
    return ended;
}

void job_end(struct job *job)
{
    if (!job)
        return;
    job->cancelled = true;
    if (!job->in_foreground)
        pthread_join(job->thread, NULL);
    pthread_cond_destroy(&job->has_ended);
    pthread_mutex_destroy(&job->lock);
    free(job);
}

bool job_cancelled(struct job *job)
{
    if (job && job->in_foreground && yields_to_keys &&
        platform_await_terminal(FOR_READING, 0, NULL))
        job->cancelled = true;
    return job && job->cancelled;
}

void job_fan_out(struct job *job, unsigned threads, job_task *task, void *context)
{
    struct call call = { job, task, context };
    pthread_t helpers[MAX_THREADS];
    unsigned started = 0;
    while (started + 1 < threads && started < MAX_THREADS &&
           start_thread(&helpers[started], make_call, &call))
        started++;
    make_call(&call);
    while (started > 0)
        pthread_join(helpers[--started], NULL);
}
