/* Counts the bits that are set in a part of a file, without holding it in memory. */
#ifndef FILES_ONES_H
#define FILES_ONES_H

#include "files/source.h"

#define SPLIT_BLOCK_BYTES 32

struct ones {
    uint64_t count;
    double block_rate; /* the mean, over split blocks, of the product of their words' fills */
};

/* The rate is found only `in_blocks`, and the bytes are then whole blocks.  A cut file is refused.
 */
bool count_ones(struct source *source, uint64_t offset, uint64_t bytes, bool in_blocks,
                struct ones *ones);

/* Among the bits `from` to just before `to`, the lowest bit of a byte first. */
uint64_t count_ones_between(const uint8_t *bytes, uint64_t from, uint64_t to);

#endif
