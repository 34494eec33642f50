/* What a Parquet file's footer says of its columns and their filters. */
#ifndef FILES_PARQUET_FOOTER_H
#define FILES_PARQUET_FOOTER_H

#include "files/found.h"

/* Adds the columns, and a filter for each chunk that has one, with its offset in `bits_set`.  A
 * Hudi filter is added whole, and decoded in the footer's own bytes. */
enum reading_result read_parquet_footer(struct source *source, uint8_t *bytes, size_t count,
                                        struct origin *origin, struct findings *findings);

#endif
