/* From the figures of a reply to the filter that they describe.  They hold no bits, so its fill and
 * rate are worked out from the counts. */
#ifndef FILES_REDIS_FIGURES_H
#define FILES_REDIS_FIGURES_H

#include "files/text_reader.h"

/* Each returns why the figures describe no filter, or NULL. */
const char *describe_bloom_info(const struct record *reply, struct whole_filter *whole);
const char *describe_cuckoo_info(const struct record *reply, struct whole_filter *whole);

/* One line of BF.DEBUG, which is the next sub-filter of the whole. */
const char *describe_debug_line(const struct record *line, struct whole_filter *whole);

#endif
