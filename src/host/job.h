/* Long work in the background: measuring, counting keys and reading filters. */
#ifndef HOST_JOB_H
#define HOST_JOB_H

#include <stdbool.h>

#define MAX_THREADS 64U

struct job;

/* A task looks at job_cancelled every few milliseconds, and returns when it is set. */
typedef void job_task(struct job *job, void *context);

/* NULL if there is no memory.  With no thread to be had, the task runs before this returns. */
struct job *job_start(job_task *task, void *context);

/* Whether it has ended, after waiting up to `wait_ms` for that. */
bool job_await(struct job *job, int wait_ms);

/* Cancels it if it still runs, and frees it.  NULL is allowed. */
void job_end(struct job *job);

/* From now on, a key cancels a job that has no thread of its own. */
void job_yield_to_keys(void);

/* For the task.  NULL stands for work that cannot be cancelled, on the calling thread. */
bool job_cancelled(struct job *job);

/* Runs `task` here and on up to `threads` - 1 more, and waits for all.  They must share the work
 * out as they come free, as some may fail to start. */
void job_fan_out(struct job *job, unsigned threads, job_task *task, void *context);

#endif
