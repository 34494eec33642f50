#include "files/count_keys.h"

#include "files/distinct.h"
#include "files/foreign_format.h"
#include "host/resources.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define BUFFER_BYTES ((size_t)128 << 10) /* stays in the cache between the read and the hash */
#define STRETCH_BYTES (UINT64_C(4) << 20)
#define PIPE_HEAD 4096
#define BATCH_HASHES 4096
#define MOST_COUNTERS 4
#define LONGEST_LONE_KEY 4096
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* One thread's share of the count. */
struct counter {
    XXH3_state_t long_line; /* of a line that the buffer cannot hold */
    uint64_t long_bytes;
    struct distinct distinct;
    uint64_t lines, bytes; /* that are not yet in the reading's */
    uint64_t batch[BATCH_HASHES];
    char buffer[BUFFER_BYTES];
};

struct reading {
    struct source source;
    uint64_t first_byte; /* after any byte order mark */
    struct counter *counters[MOST_COUNTERS];
    atomic_uint next_counter;
    atomic_uint_fast64_t next_stretch;
    atomic_uint_fast64_t lines, bytes;
    atomic_bool has_nul;
};

/* Counts the lines that start before `last_start` and end before `end`.  Returns the rest. */
__attribute__((flatten)) static const char *count_whole_lines(struct counter *counter,
                                                              const char *line,
                                                              const char *last_start,
                                                              const char *end)
{
    for (const char *line_end = line; line_end && line < last_start;) {
        const uint64_t threshold = counter->distinct.threshold;
        uint64_t lines = 0;
        uint64_t bytes = 0;
        size_t batched = 0;
        while (batched < BATCH_HASHES && line < last_start &&
               (line_end = memchr(line, '\n', (size_t)(end - line)))) {
            const size_t length =
                (size_t)(line_end - line) - (line_end > line && line_end[-1] == '\r');
            if (length > 0) {
                const uint64_t hash = XXH3_64bits(line, length);
                lines++;
                bytes += length;
                counter->batch[batched] = hash;
                batched += hash <= threshold;
            }
            line = line_end + 1;
        }
        distinct_add(&counter->distinct, counter->batch, batched);
        counter->lines += lines;
        counter->bytes += bytes;
    }
    return line;
}

static void extend_long_line(struct counter *counter, const char *part, size_t length)
{
    if (counter->long_bytes == 0)
        XXH3_64bits_reset(&counter->long_line);
    XXH3_64bits_update(&counter->long_line, part, length);
    counter->long_bytes += length;
}

/* Returns what follows the line, or `line` if it does not end here. */
static const char *end_long_line(struct counter *counter, const char *line, const char *end)
{
    const char *line_end = memchr(line, '\n', (size_t)(end - line));
    if (!line_end)
        return line;
    extend_long_line(counter, line, (size_t)(line_end - line) - (line_end[-1] == '\r'));
    distinct_add(&counter->distinct, &(uint64_t){ XXH3_64bits_digest(&counter->long_line) }, 1);
    counter->lines++;
    counter->bytes += counter->long_bytes;
    counter->long_bytes = 0;
    return line_end + 1;
}

/* Counts each line that starts from `from` to just before `to`, however far on it ends. */
static void count_stretch(struct reading *reading, struct counter *counter, uint64_t from,
                          uint64_t to)
{
    char *const buffer = counter->buffer;
    bool in_other_line = from > reading->first_byte;
    uint64_t offset = from - in_other_line; /* of the buffer's first byte */
    size_t held = 0;
    for (bool ended = false; !ended && (offset < to || counter->long_bytes);) {
        const size_t room = BUFFER_BYTES - 1 - held;
        const size_t got = source_read(&reading->source, offset + held, buffer + held, room);
        if (memchr(buffer + held, '\0', got)) {
            reading->has_nul = true;
            return;
        }
        held += got;
        ended = got < room;
        if (ended)
            buffer[held++] = '\n';

        const char *const end = buffer + held;
        const char *rest = buffer;
        if (in_other_line) {
            rest = memchr(buffer, '\n', held);
            in_other_line = !rest;
            rest = rest ? rest + 1 : end;
        } else if (counter->long_bytes) {
            rest = end_long_line(counter, rest, end);
        }
        if (!counter->long_bytes && offset < to)
            rest = count_whole_lines(counter, rest, buffer + min_count(held, to - offset), end);
        if (rest == buffer && !ended) {
            /* The last byte waits, as it may be the CR of a line end. */
            extend_long_line(counter, buffer, held - 1);
            rest = end - 1;
        }
        offset += (uint64_t)(rest - buffer);
        held = (size_t)(end - rest);
        memmove(buffer, rest, held);
    }
}

static bool is_spoilt(const struct reading *reading)
{
    return reading->source.error || reading->source.shrank || reading->has_nul;
}

static void count_stretches(struct job *job, void *context)
{
    struct reading *reading = context;
    struct counter *counter = reading->counters[reading->next_counter++];
    const uint64_t stretch = reading->source.seekable ? STRETCH_BYTES : UNKNOWN_LENGTH / 2;
    while (!job_cancelled(job) && !is_spoilt(reading)) {
        const uint64_t from =
            reading->first_byte + atomic_fetch_add(&reading->next_stretch, stretch);
        if (from >= reading->source.length)
            break;
        count_stretch(reading, counter, from, from + stretch);
    }
    reading->lines += counter->lines;
    reading->bytes += counter->bytes;
    counter->lines = counter->bytes = 0;
}

static struct counter *new_counter(void)
{
    struct counter *counter = aligned_alloc(_Alignof(struct counter), sizeof *counter);
    if (!counter)
        return NULL;
    memset(counter, 0, sizeof *counter);
    if (distinct_create(&counter->distinct))
        return counter;
    free(counter);
    return NULL;
}

/* A file that is refused only for being empty is `blank`. */
static bool count_file(struct reading *reading, const char *path, bool *blank)
{
    struct source *source = &reading->source;
    if (!source_open(source, path, PIPE_HEAD)) {
        *blank = source->head && !is_spoilt(reading);
        return false;
    }
    if (source->head_bytes > 4 && memcmp(source->head, "PAR1\x15", 5) == 0)
        return source_refuse(
            source, "It is a Parquet file, not lines of text. --inspect reads its filters.");
    if (!source_is_uncompressed(source, "--keys") || !source_is_narrow_text(source, "--keys") ||
        !source_has_line_feeds(source, "--keys"))
        return false;

    const bool large = source->seekable && source->length > STRETCH_BYTES;
    const unsigned wanted = large ? (unsigned)min_count(host_cores(), MOST_COUNTERS) : 1;
    unsigned threads = 0;
    while (threads < wanted &&
           (reading->counters[threads] || (reading->counters[threads] = new_counter())))
        threads++;
    if (threads == 0)
        return source_refuse(source, "Out of memory.");

    const size_t mark = strlen(BYTE_ORDER_MARK);
    const uint64_t lines_before = reading->lines;
    const uint64_t bytes_before = reading->bytes;
    reading->first_byte =
        source->head_bytes >= mark && memcmp(source->head, BYTE_ORDER_MARK, mark) == 0 ? mark : 0;
    reading->next_counter = 0;
    reading->next_stretch = 0;
    job_fan_out(source->job, threads, count_stretches, reading);
    if (is_spoilt(reading))
        return source_refuse(source, "It has a NUL byte, so it is binary, and not lines of text.");

    if (reading->lines == lines_before + 1 && reading->bytes - bytes_before > LONGEST_LONE_KEY)
        return source_refuse_one_line(source, "--keys");
    *blank = reading->lines == lines_before;
    return !*blank || source_refuse(source, "It is empty but for blank lines.");
}

static struct key_count sum_up(const struct reading *reading)
{
    struct distinct *distinct = &reading->counters[0]->distinct;
    const uint64_t lines = reading->lines;
    for (int i = 1; i < MOST_COUNTERS && reading->counters[i]; i++)
        distinct_merge(distinct, &reading->counters[i]->distinct);
    /* An estimate keeps four digits, one more than it can vouch for. */
    const double count = distinct_count(distinct);
    const double unit = distinct_is_exact(distinct) ? 1 : decimal_value(1, (int)log10(count) - 3);
    return (struct key_count){
        lines, max_count(1, min_count((uint64_t)(round(count / unit) * unit), lines)),
        distinct_is_exact(distinct), (double)reading->bytes / (double)lines
    };
}

void count_keys(struct job *job, void *context)
{
    struct counting *counting = context;
    struct reading reading = { .counters = { NULL } };
    for (int i = 0; i < counting->path_count && !counting->failed_path;
         i++, counting->progress.files++) {
        reading.source = (struct source){ .job = job, .progress = &counting->progress };
        bool blank = false;
        const bool counted = count_file(&reading, counting->paths[i], &blank);
        const bool others_may_do = i + 1 < counting->path_count || reading.lines > 0;
        if (!counted && !(blank && others_may_do)) {
            counting->failed_path = counting->paths[i];
            counting->problem = reading.source.problem;
        }
        source_close(&reading.source);
    }
    if (!counting->failed_path && reading.counters[0])
        counting->count = sum_up(&reading);
    for (int i = 0; i < MOST_COUNTERS && reading.counters[i]; i++) {
        distinct_destroy(&reading.counters[i]->distinct);
        free(reading.counters[i]);
    }
}
