/* All that differs between Linux, macOS and FreeBSD.  What one lacks, it does without. */
#ifndef HOST_PLATFORM_H
#define HOST_PLATFORM_H

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define HUGE_PAGE (UINT64_C(2) << 20)

/* On small pages nearly every random access to a large array would miss the TLB too. */
void platform_prefer_huge_pages(void *start, size_t bytes);

/* So that its writer and its reader wake each other less often. */
void platform_widen_pipe(int descriptor);

enum direction { FOR_READING, FOR_WRITING };

/* Whether standard input or output becomes ready within `wait_ms`, which is endless if negative.
 * A signal ends the wait too, and `mask`, unless it is NULL, says which are blocked meanwhile. */
bool platform_await_terminal(enum direction direction, int wait_ms, const sigset_t *mask);

/* The cores that this process may run on. */
unsigned platform_cores(void);

/* Memory that is free or could be freed at once.  Linux tells that in /proc, so there it is all
 * the memory. */
uint64_t platform_free_memory(void);

#endif
