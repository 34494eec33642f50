/* An endless supply of distinct, readable words. */
#ifndef VIEWS_LAB_SAMPLES_H
#define VIEWS_LAB_SAMPLES_H

#include <stdint.h>

#define SAMPLE_BYTES 32

/* "ant", "red-bee", "big-cat" and the like, and then those with a number. */
void sample_write(char word[SAMPLE_BYTES], uint32_t number);

#endif
