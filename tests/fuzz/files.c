/* Any bytes are refused with a reason, or give filters that make sense; and they count as keys. */
#include "files/count_keys.h"
#include "files/inspect.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static void require(bool holds)
{
    if (!holds)
        abort();
}

static void check_problem(const struct problem *problem)
{
    require(problem->cause[0]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const int descriptor = memfd_create("input", 0);
    require(write(descriptor, data, size) == (ssize_t)size);
    const struct text path = text_of("/proc/self/fd/%d", descriptor);

    struct inspection inspection = { (const char *[]){ path.s }, 1, check_problem, .files = NULL };
    inspect_files(NULL, &inspection);
    const struct findings *findings = inspection.files;
    require(!inspection.out_of_memory && (findings->count || inspection.failures));
    for (size_t i = 0; i < findings->count; i++) {
        const struct found_filter *filter = &findings->filters[i];
        require(filter->bits_set <= filter->bits && !(found_items(filter) < 0));
        require(!(filter->rate < 0 || filter->rate > 1) && !isinf(found_items(filter)));
    }
    for (size_t i = 0; i < inspection.groups.count; i++)
        require(group_mark(inspection.groups.list[i], 0) < MARK_COUNT);
    inspection_free(&inspection);

    /* Counting clears a large table, so it takes only a share of the inputs. */
    if (size % 64 == 0) {
        struct counting counting = { (const char *[]){ path.s }, 1, .failed_path = NULL };
        count_keys(NULL, &counting);
        require(counting.failed_path || counting.count.distinct <= counting.count.lines);
    }
    close(descriptor);
    return 0;
}
