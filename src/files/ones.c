#include "files/ones.h"

#include "host/resources.h"

#include <string.h>

#define BUFFER_BYTES ((size_t)128 << 10)
#define SHARED_FROM_BYTES (UINT64_C(4) << 20)
#define MOST_THREADS 4

/* The compiler's vectors.  x86-64 may lack an instruction that counts bits, so __builtin_popcountll
 * is a call there, and a large file takes twice as long with it. */
typedef uint32_t words __attribute__((vector_size(SPLIT_BLOCK_BYTES / 2)));

struct sums {
    uint64_t ones, bytes;
    wide_count products;
};

struct counting_ones {
    struct source *source;
    uint64_t offset, bytes;
    bool in_blocks;
    atomic_uint_fast64_t next;
    atomic_uint next_thread;
    struct sums sums[MOST_THREADS];
};

static inline words ones_in_words(words bits)
{
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    bits = (bits + (bits >> 4)) & 0x0F0F0F0F;
    bits += bits >> 8;
    return (bits + (bits >> 16)) & 0xFF;
}

static void sum_blocks(const words *halves, size_t blocks, bool with_products, struct sums *sums)
{
    words total = { 0 };
    uint64_t products = 0;
    for (size_t i = 0; i < blocks; i++) {
        const words low = ones_in_words(halves[2 * i]);
        const words high = ones_in_words(halves[2 * i + 1]);
        total += low + high;
        if (with_products) {
            const words pairs = low * high;
            products += (uint64_t)pairs[0] * pairs[1] * pairs[2] * pairs[3];
        }
    }
    sums->ones += (uint64_t)total[0] + total[1] + total[2] + total[3];
    sums->products += products;
}

static void count_buffers(struct job *job, void *context)
{
    (void)job;
    struct counting_ones *counting = context;
    struct sums sums = { 0 };
    words buffer[BUFFER_BYTES / sizeof(words)];
    for (uint64_t at; (at = atomic_fetch_add(&counting->next, BUFFER_BYTES)) < counting->bytes;) {
        const size_t wanted = min_count(BUFFER_BYTES, counting->bytes - at);
        if (source_read(counting->source, counting->offset + at, buffer, wanted) < wanted)
            break;
        const size_t padded = multiple_above(wanted, SPLIT_BLOCK_BYTES);
        memset((uint8_t *)buffer + wanted, 0, padded - wanted);
        sum_blocks(buffer, padded / SPLIT_BLOCK_BYTES, counting->in_blocks, &sums);
        sums.bytes += wanted;
    }
    counting->sums[counting->next_thread++] = sums;
}

bool count_ones(struct source *source, uint64_t offset, uint64_t bytes, bool in_blocks,
                struct ones *ones)
{
    struct counting_ones counting = { source, offset, bytes, in_blocks, .next = 0 };
    const bool shared = source->seekable && bytes >= SHARED_FROM_BYTES;
    job_fan_out(source->job, shared ? (unsigned)min_count(host_cores(), MOST_THREADS) : 1,
                count_buffers, &counting);

    struct sums all = { 0 };
    for (const struct sums *sums = counting.sums; sums < counting.sums + MOST_THREADS; sums++)
        all = (struct sums){ all.ones + sums->ones, all.bytes + sums->bytes,
                             all.products + sums->products };
    *ones = (struct ones){ all.ones,
                           (double)all.products * 0x1p-40 * SPLIT_BLOCK_BYTES / (double)bytes };
    return all.bytes == bytes || source_refuse(source, "It is cut short: it ends within a filter.");
}
