/* Any bytes are refused with a reason, or give filters that make sense; and they count as keys. */
#include "files/count_keys.h"
#include "files/inspect.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static void require(bool holds)
{
    if (!holds)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const int descriptor = memfd_create("input", 0);
    require(write(descriptor, data, size) == (ssize_t)size);
    const struct text path = text_of("/proc/self/fd/%d", descriptor);

    struct progress progress = { 0 };
    struct source source = { .progress = &progress };
    struct findings findings = { .count = 0 };
    if (!source_open(&source, path.s, 0) || !inspect_source(&source, path.s, &findings))
        require(source.problem.s[0] && findings.count == 0);
    for (size_t i = 0; i < findings.count; i++) {
        const struct found_filter *filter = &findings.filters[i];
        require(filter->bits_set <= filter->bits && !(filter->items < 0));
        require(filter->bits == 0 || (filter->rate >= 0 && filter->rate <= 1));
        (void)found_part(&findings, filter);
    }
    source_close(&source);
    findings_free(&findings);

    /* Counting clears a large table, so it takes only a share of the inputs. */
    if (size % 64 == 0) {
        struct counting counting = { (const char *[]){ path.s }, 1, .failed_path = NULL };
        count_keys(NULL, &counting);
        require(counting.failed_path || counting.count.distinct <= counting.count.lines);
    }
    close(descriptor);
    return 0;
}
