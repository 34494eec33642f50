/* Files that must pass through another program before we can read them. */
#ifndef FILES_FOREIGN_FORMAT_H
#define FILES_FOREIGN_FORMAT_H

#include "files/source.h"

/* Each refuses such a file, naming the cause and the pipe into `option` that gets round it. */
bool source_is_uncompressed(struct source *source, const char *option);
bool source_is_narrow_text(struct source *source, const char *option); /* not UTF-16 or UTF-32 */
bool source_has_line_feeds(struct source *source, const char *option); /* and no other line ends */

/* For text that is all one long line. */
bool source_refuse_one_line(struct source *source, const char *option);

#endif
