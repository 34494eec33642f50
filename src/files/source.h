/* A file or a pipe that is only read, and of which nothing is trusted. */
#ifndef FILES_SOURCE_H
#define FILES_SOURCE_H

#include "host/job.h"
#include "text/format.h"

#include <stdatomic.h>

#define UNKNOWN_LENGTH UINT64_MAX

/* What the thread that waits can show. */
struct progress {
    atomic_uint_fast64_t bytes;
    atomic_uint files, filters;
    atomic_bool from_terminal; /* the user is typing it */
};

struct source {
    struct job *job;
    struct progress *progress;
    bool in_folder; /* it was not asked for by name, so it may well be no filter */
    int descriptor;
    bool seekable;   /* then any part can be read, by several threads at once */
    uint64_t start;  /* where standard input stood */
    uint64_t length; /* of a pipe, unknown until its end */
    uint8_t *head;   /* its first bytes; past them, a pipe can be read only onward */
    size_t head_bytes;
    uint8_t *window; /* another part of a file, which source_hold has read */
    uint64_t window_offset;
    size_t window_bytes;
    uint64_t consumed;  /* of a pipe */
    atomic_int error;   /* the errno of a failed read */
    atomic_bool shrank; /* it ended before the length that it had when it was opened */
    struct sentence problem;
};

/* "-" is standard input.  Up to `pipe_head` bytes of a pipe are kept, and a few KiB of a file.
 * An empty file and a folder are refused.  It must be closed even if this fails. */
bool source_open(struct source *source, const char *path, size_t pipe_head);
void source_close(struct source *source);

/* Returns fewer than `count` only at the end, on an error, or once the job is cancelled. */
size_t source_read(struct source *source, uint64_t offset, void *into, size_t count);

/* Reads up to `count` bytes of a file at once, so that many small reads within them are cheap. */
void source_hold(struct source *source, uint64_t offset, size_t count);

/* Sets the problem and returns false.  A failed read or an early end is the cause, if there was
 * one. */
PRINTF_LIKE(2) bool source_refuse(struct source *source, const char *format, ...);

/* Whether the path ends with the text, in either case. */
bool path_ends_with(const char *path, const char *ending);

#endif
