#include "files/ones.h"

#include "host/resources.h"

#include <string.h>

#define BUFFER_BYTES ((size_t)128 << 10)
#define SHARED_FROM_BYTES (UINT64_C(4) << 20)
#define MOST_THREADS 4
#define GROUP 8 /* vectors whose bytes' counts can be added up before one overflows */

/* The compiler's vectors, which every 64-bit processor has, where not all have a count of bits. */
typedef uint32_t words __attribute__((vector_size(16)));
typedef int32_t signed_words __attribute__((vector_size(16)));
typedef float reals __attribute__((vector_size(16)));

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

static inline words ones_in_nibbles(words bits)
{
    bits -= bits >> 1 & 0x55555555;
    return (bits & 0x33333333) + (bits >> 2 & 0x33333333);
}

static inline words ones_in_bytes(words bits)
{
    const words nibbles = ones_in_nibbles(bits);
    return (nibbles + (nibbles >> 4)) & 0x0F0F0F0F;
}

static inline words bytes_summed(words counts)
{
    counts = (counts & 0x00FF00FF) + (counts >> 8 & 0x00FF00FF);
    return (counts & 0xFFFF) + (counts >> 16);
}

static uint64_t words_summed(words counts)
{
    return (uint64_t)counts[0] + counts[1] + counts[2] + counts[3];
}

static void sum_flat(const words *vectors, size_t count, struct sums *sums)
{
    words total = { 0 };
    for (size_t i = 0; i < count; i += GROUP) {
        words counts = { 0 };
        for (size_t j = 0; j < GROUP; j++)
            counts += ones_in_bytes(vectors[i + j]);
        total += bytes_summed(counts);
    }
    sums->ones += words_summed(total);
}

static inline words ones_in_words(words bits)
{
    words counts = ones_in_bytes(bits);
    counts += counts >> 8;
    return (counts + (counts >> 16)) & 0xFF;
}

static void sum_blocks(const words *vectors, size_t count, struct sums *sums)
{
    words total = { 0 };
    uint64_t products = 0;
    for (size_t i = 0; i < count; i += 2) {
        const words low = ones_in_words(vectors[i]);
        const words high = ones_in_words(vectors[i + 1]);
        /* Four counts of up to 32 multiply exactly in a float. */
        const reals pairs = __builtin_convertvector((signed_words)low, reals) *
                            __builtin_convertvector((signed_words)high, reals);
        total += low + high;
        products +=
            (uint64_t)(int32_t)(pairs[0] * pairs[1]) * (uint64_t)(int32_t)(pairs[2] * pairs[3]);
    }
    sums->ones += words_summed(total);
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
        const size_t padded = multiple_above(wanted, GROUP * sizeof(words));
        memset((uint8_t *)buffer + wanted, 0, padded - wanted);
        (counting->in_blocks ? sum_blocks : sum_flat)(buffer, padded / sizeof(words), &sums);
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

uint64_t count_ones_between(const uint8_t *bytes, uint64_t from, uint64_t to)
{
    uint64_t count = 0;
    for (uint64_t bit = from; bit < to; bit++)
        count += bytes[bit / 8] >> bit % 8 & 1;
    return count;
}
