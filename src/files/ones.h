/* Counts the bits that are set in a part of a file, without holding it in memory. */
#ifndef FILES_ONES_H
#define FILES_ONES_H

#include "files/source.h"

#define SPLIT_BLOCK_BYTES 32

struct ones {
    uint64_t count;
    double block_rate; /* the mean, over split blocks, of the product of their words' fills */
};

/* The rate is found only `in_blocks`, which must then be whole.  A cut file is refused. */
bool count_ones(struct source *source, uint64_t offset, uint64_t bytes, bool in_blocks,
                struct ones *ones);

#endif
