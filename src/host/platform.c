#include "host/platform.h"

#include "maths/numeric.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/select.h>
#include <unistd.h>

#if defined(HAVE_HOST_STATISTICS64)
#include <mach/mach.h>
#elif defined(HAVE_SYSCTLBYNAME)
#include <sys/sysctl.h>
#include <sys/types.h>
#endif

#define PIPE_BYTES (1 << 20)

void platform_prefer_huge_pages(void *start, size_t bytes)
{
#if HAVE_DECL_MADV_HUGEPAGE
    madvise(start, bytes, MADV_HUGEPAGE);
#else
    (void)start;
    (void)bytes;
#endif
}

void platform_widen_pipe(int descriptor)
{
#if HAVE_DECL_F_SETPIPE_SZ
    fcntl(descriptor, F_SETPIPE_SZ, PIPE_BYTES);
#else
    (void)descriptor;
#endif
}

/* Not poll, which on macOS fails on /dev/tty.  An error is left for the read or write to report. */
bool platform_await_terminal(enum direction direction, int wait_ms, const sigset_t *mask)
{

    const struct timespec wait = { wait_ms / 1000, wait_ms % 1000 * 1000000L };
    fd_set sets[2];
    FD_ZERO(&sets[FOR_READING]);
    FD_ZERO(&sets[FOR_WRITING]);
    if (direction == FOR_READING)
        FD_SET(STDIN_FILENO, &sets[FOR_READING]);
    else
        FD_SET(STDOUT_FILENO, &sets[FOR_WRITING]);
    const int ready = pselect(STDOUT_FILENO + 1, &sets[FOR_READING], &sets[FOR_WRITING], NULL,
                              wait_ms < 0 ? NULL : &wait, mask);
    return ready > 0 || (ready < 0 && errno != EINTR);
}

unsigned platform_cores(void)
{
#ifdef HAVE_CPU_SET_T
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (unsigned)CPU_COUNT(&allowed);
#endif
    return (unsigned)max_int(1, (int)sysconf(_SC_NPROCESSORS_ONLN));
}

static uint64_t free_pages(void)
{
#if defined(HAVE_HOST_STATISTICS64)
    vm_statistics64_data_t pages;
    mach_msg_type_number_t count = HOST_VM_INFO64_COUNT;
    if (host_statistics64(mach_host_self(), HOST_VM_INFO64, (host_info64_t)&pages, &count) ==
        KERN_SUCCESS)
        return (uint64_t)pages.free_count + pages.inactive_count;
#elif defined(HAVE_SYSCTLBYNAME)
    unsigned unused = 0;
    unsigned inactive = 0;
    if (sysctlbyname("vm.stats.vm.v_free_count", &unused, &(size_t){ sizeof unused }, NULL, 0) ==
            0 &&
        sysctlbyname("vm.stats.vm.v_inactive_count", &inactive, &(size_t){ sizeof inactive }, NULL,
                     0) == 0)
        return (uint64_t)unused + inactive;
#endif
    return (uint64_t)sysconf(_SC_PHYS_PAGES);
}

uint64_t platform_free_memory(void)
{
    return free_pages() * (uint64_t)sysconf(_SC_PAGESIZE);
}
