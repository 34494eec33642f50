/* Rates of filters that confine each key to one block.  Some blocks get more than their share of
 * keys, so the classic formula is too low for them. */
#ifndef MATHS_BLOCKS_H
#define MATHS_BLOCKS_H

#include <stdint.h>

#define CACHE_LINE_BITS 512U
#define CACHE_LINE_MAX_HASHES 32U
#define SPLIT_BLOCK_BITS 256U
#define SPLIT_BLOCK_HASHES 8U

/* k independent positions in one 512-bit block.  Keeps tables, so call it from one thread. */
double blocks_cache_line_rate(uint64_t items, uint64_t blocks, unsigned hashes);

/* The same, taking each block to be as full as its keys make it on average. */
double blocks_even_fill_rate(uint64_t items, uint64_t blocks, unsigned hashes);

/* One bit in each of `lanes` 32-bit words of one block. */
double blocks_split_rate(uint64_t items, uint64_t blocks, unsigned lanes);

#endif
