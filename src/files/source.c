#include "files/source.h"

#include "host/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#define FILE_HEAD 4096
#define PIPE_PATIENCE_MS 50 /* between looks at whether the job is cancelled */

bool source_refuse(struct source *source, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(source->problem.s, sizeof source->problem.s, format, arguments);
    va_end(arguments);
    if (source->error)
        source->problem = sentence_of("%s.", strerror(source->error));
    else if (source->shrank)
        source->problem = sentence_of("It ended early: it shrank while it was being read.");
    return false;
}

/* One read, from where a pipe stands.  0 at the end. */
static size_t read_some(struct source *source, uint64_t offset, uint8_t *into, size_t count)
{
    while (!job_cancelled(source->job)) {
        struct pollfd pipe = { .fd = source->descriptor, .events = POLLIN };
        if (!source->seekable && poll(&pipe, 1, PIPE_PATIENCE_MS) == 0)
            continue;
        const ssize_t got = source->seekable ? pread(source->descriptor, into, count,
                                                     (off_t)(source->start + offset))
                                             : read(source->descriptor, into, count);
        if (got < 0 && errno != EINTR && errno != EAGAIN) {
            source->error = errno;
            break;
        }
        if (got < 0)
            continue;
        source->progress->bytes += (uint64_t)got;
        if (!source->seekable)
            source->consumed += (uint64_t)got;
        if (!source->seekable && got == 0)
            source->length = source->consumed;
        if (source->seekable && got == 0)
            source->shrank = true;
        return (size_t)got;
    }
    return 0;
}

size_t source_read(struct source *source, uint64_t offset, void *into, size_t count)
{
    uint8_t *bytes = into;
    size_t done = 0;
    if (offset < source->head_bytes) {
        done = min_count(count, source->head_bytes - offset);
        memcpy(bytes, source->head + offset, done);
    } else if (offset - source->window_offset < source->window_bytes) {
        done = min_count(count, source->window_bytes - (offset - source->window_offset));
        memcpy(bytes, source->window + (offset - source->window_offset), done);
    }
    while (done < count && offset + done < source->length) {
        const uint64_t at = offset + done;
        if (!source->seekable && at < source->consumed)
            break;
        const uint64_t skipped = source->seekable ? 0 : at - source->consumed;
        const uint64_t wanted = min_count(count - done, skipped ? skipped : source->length - at);
        const size_t got = read_some(source, at, bytes + done, wanted);
        if (got == 0)
            break;
        done += skipped ? 0 : got;
    }
    return done;
}

void source_hold(struct source *source, uint64_t offset, size_t count)
{
    free(source->window);
    source->window_bytes = 0;
    source->window_offset = offset;
    source->window = source->seekable ? malloc(count) : NULL;
    if (source->window)
        source->window_bytes = source_read(source, offset, source->window, count);
}

bool source_open(struct source *source, const char *path, size_t pipe_head)
{
    struct stat status;
    source->descriptor =
        strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_NOCTTY);
    if (source->descriptor < 0 || fstat(source->descriptor, &status) != 0)
        return source_refuse(source, "%s.", strerror(errno));
    if (S_ISDIR(status.st_mode))
        return source_refuse(
            source,
            "It is a folder. Name the files in it, or pipe them in: cat FOLDER/* | bloomscope ...");

    /* The files of /proc say that they are empty, and are read as pipes are. */
    source->seekable = S_ISREG(status.st_mode) && status.st_size > 0;
    source->length = UNKNOWN_LENGTH;
    if (source->seekable) {
        source->start =
            min_count((uint64_t)lseek(source->descriptor, 0, SEEK_CUR), (uint64_t)status.st_size);
        source->length = (uint64_t)status.st_size - source->start;
    } else {
        platform_widen_pipe(source->descriptor);
        source->progress->from_terminal = isatty(source->descriptor);
    }
    const size_t room = source->seekable ? FILE_HEAD : pipe_head;
    source->head = malloc(room);
    if (!source->head)
        return source_refuse(source, "Out of memory.");
    source->head_bytes = source_read(source, 0, source->head, room);
    /* The files of /sys say that they fill a page. */
    if (source->shrank && source->length == (uint64_t)getpagesize()) {
        source->length = source->head_bytes;
        source->shrank = false;
    }
    return source->head_bytes > 0 ||
           source_refuse(source, "It is empty.%s",
                         S_ISFIFO(status.st_mode) ? " Did the command before the pipe fail?" : "");
}

void source_close(struct source *source)
{
    if (source->descriptor >= 0)
        close(source->descriptor);
    free(source->head);
    free(source->window);
    source->head = source->window = NULL;
}

bool path_ends_with(const char *path, const char *ending)
{
    const size_t length = strlen(path);
    return length >= strlen(ending) && strcasecmp(path + length - strlen(ending), ending) == 0;
}
