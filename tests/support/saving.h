/* Small files for a test to read. */
#ifndef SUPPORT_SAVING_H
#define SUPPORT_SAVING_H

#include "support/suite.h"

#include <stdio.h>

#define BYTES(text) text, sizeof(text) - 1

static inline void save(const char *name, const void *bytes, size_t length)
{
    FILE *file = fopen(name, "wb");
    ck_assert(file && fwrite(bytes, 1, length, file) == length && fclose(file) == 0);
}

static inline void save_text(const char *name, const char *text)
{
    save(name, text, strlen(text));
}

#endif
