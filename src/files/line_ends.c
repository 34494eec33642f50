#include "files/line_ends.h"

#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef char bytes __attribute__((vector_size(16)));

/* A bit for each of 16 bytes that is a line feed. */
static inline uint64_t line_feeds_in(const char *text)
{
    bytes found;
    memcpy(&found, text, sizeof found);
    found = (bytes)(found == '\n');
#ifdef __SSE2__
    return (uint64_t)_mm_movemask_epi8((__m128i)found);
#else
    uint64_t halves[2];
    found &= (bytes){ 1, 2, 4, 8, 16, 32, 64, (char)128, 1, 2, 4, 8, 16, 32, 64, (char)128 };
    memcpy(halves, &found, sizeof halves);
    return halves[0] * 0x0101010101010101 >> 56 | halves[1] * 0x0101010101010101 >> 56 << 8;
#endif
}

size_t find_line_ends(const char *text, size_t length, uint16_t *ends)
{
    size_t count = 0;
    for (size_t at = 0; at < length; at += LINE_ENDS_BLOCK) {
        uint64_t found = line_feeds_in(text + at) | line_feeds_in(text + at + 16) << 16 |
                         line_feeds_in(text + at + 32) << 32 | line_feeds_in(text + at + 48) << 48;
        /* Two at a time, there or not, as a branch for each would often be mispredicted. */
        do {
#pragma GCC unroll 2
            for (int i = 0; i < 2; i++) {
                ends[count] = (uint16_t)(at + (size_t)__builtin_ctzll(found | UINT64_C(1) << 63));
                count += found != 0;
                found &= found - 1;
            }
        } while (found);
    }
    while (count > 0 && ends[count - 1] >= length)
        count--;
    return count;
}
