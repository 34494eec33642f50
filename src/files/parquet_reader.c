/* Reads the footer of a Parquet file, and then only the filters that it points to. */
#include "files/found.h"
#include "files/ones.h"
#include "files/thrift.h"
#include "maths/blocks.h"
#include "systems/list.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define MAGIC_BYTES 4
#define TAIL_BYTES 8
#define MOST_FOOTER_BYTES (256U << 20)
#define LARGE_FOOTER_BYTES (1U << 20)
#define MOST_HEADER_BYTES 256
/* Of a file's end, where the footer and small filters mostly lie. */
#define HELD_BYTES (32U << 10)

/* Field ids, from Parquet's definition. */
enum { HEADER_BYTES = 1, HEADER_ALGORITHM = 2, HEADER_COMPRESSION = 4 };

struct filter_header {
    uint64_t length, bitset_bytes; /* no bytes if it is damaged */
    bool is_unknown_kind;
};

/* The algorithm, the hash and the compression must each be the first of their kind. */
static bool is_first_choice(struct thrift *thrift)
{
    bool first = false;
    for (struct thrift_field field = { 0 }; thrift_next_field(thrift, &field);)
        first |= field.id == 1;
    return first;
}

static struct filter_header read_header(struct source *source, uint64_t offset, uint64_t end)
{
    uint8_t start[MOST_HEADER_BYTES];
    struct thrift thrift = {
        start, start + source_read(source, offset, start, min_count(sizeof start, end - offset)),
        THRIFT_SOUND
    };
    int64_t bytes = 0;
    int choices = 0;
    for (struct thrift_field field = { 0 }; thrift_next_field(&thrift, &field);) {
        if (thrift_is(field, HEADER_BYTES, THRIFT_I32))
            bytes = thrift_integer(&thrift);
        else if (field.id >= HEADER_ALGORITHM && field.id <= HEADER_COMPRESSION &&
                 field.type == THRIFT_STRUCT)
            choices += is_first_choice(&thrift) ? 1 : -HEADER_COMPRESSION;
    }
    if (thrift.fault || choices != 3 || bytes < SPLIT_BLOCK_BYTES)
        return (struct filter_header){ .is_unknown_kind = !thrift.fault && choices < 0 };
    return (struct filter_header){ .length = (uint64_t)(thrift.next - start),
                                   .bitset_bytes = (uint64_t)bytes };
}

static bool read_blocks(struct source *source, uint64_t offset, const struct filter_header *header,
                        struct found_filter *filter)
{
    const uint64_t whole = header->bitset_bytes / SPLIT_BLOCK_BYTES * SPLIT_BLOCK_BYTES;
    struct ones ones;
    if (!count_ones(source, offset + header->length, whole, true, &ones))
        return false;
    filter->bits = 8 * whole;
    filter->bits_set = ones.count;
    filter->rate = ones.block_rate;
    return true;
}

/* `unread` is what the other filters leave of the file, which they cannot share. */
static bool read_filter(struct source *source, uint64_t data_end, uint64_t *unread,
                        struct found_filter *filter)
{
    const uint64_t offset = filter->bits_set;
    if (offset < MAGIC_BYTES || offset >= data_end)
        return source_refuse(source, "It is damaged: a filter lies outside the file.");
    const struct filter_header header = read_header(source, offset, data_end);
    if (header.is_unknown_kind)
        return source_refuse(source,
                             "A filter in it is compressed, or of a kind that we do not know.");
    if (!header.bitset_bytes ||
        header.bitset_bytes > min_count(data_end - offset - header.length, *unread))
        return source_refuse(source, "It is damaged: a filter's header does not fit the file.");
    *unread -= header.bitset_bytes;
    return read_blocks(source, offset, &header, filter);
}

/* 0 if the source is refused. */
static size_t footer_length(struct source *source)
{
    uint8_t tail[TAIL_BYTES] = { 0 };
    if (source->length != UNKNOWN_LENGTH && source->length >= MAGIC_BYTES + TAIL_BYTES) {
        source_hold(source, source->length - min_count(source->length, HELD_BYTES), HELD_BYTES);
        source_read(source, source->length - TAIL_BYTES, tail, TAIL_BYTES);
    }
    const size_t bytes = (size_t)(tail[0] | tail[1] << 8 | tail[2] << 16) | (size_t)tail[3] << 24;
    if (source->length == UNKNOWN_LENGTH)
        source_refuse(source, "A Parquet file over 32 MiB cannot come through a pipe, as its "
                              "footer is last. Give its name.");
    else if (memcmp(tail + 4, "PAR1", MAGIC_BYTES) != 0)
        source_refuse(
            source,
            "It is a Parquet file that is cut short, or still being written: it has no footer.");
    else if (bytes == 0 || bytes > source->length - MAGIC_BYTES - TAIL_BYTES)
        source_refuse(source, "It is damaged: its Parquet footer does not fit the file.");
    else if (bytes > MOST_FOOTER_BYTES)
        source_refuse(source, "Its Parquet footer is over the limit of 256 MiB.");
    else
        return bytes;
    return 0;
}

static enum reading_result read_footer(struct source *source, uint64_t offset, size_t count,
                                       struct origin *origin, struct findings *findings)
{
    /* However many threads read, only one holds a large footer. */
    static pthread_mutex_t one_at_a_time = PTHREAD_MUTEX_INITIALIZER;
    enum reading_result result = FILE_REFUSED;
    if (count > LARGE_FOOTER_BYTES)
        pthread_mutex_lock(&one_at_a_time);
    uint8_t *bytes = malloc(count);
    if (bytes)
        result = read_parquet_footer(source, bytes, source_read(source, offset, bytes, count),
                                     origin, findings);
    else
        source_refuse(source, "Out of memory.");
    free(bytes);
    if (count > LARGE_FOOTER_BYTES)
        pthread_mutex_unlock(&one_at_a_time);
    return result;
}

static struct origin *keep_origin(struct source *source, struct findings *findings)
{
    return findings_keep_origin(findings, source,
                                (struct origin){ .format = "parquet",
                                                 .system = &parquet_system,
                                                 .evidence = SHOWS_BLOCKS,
                                                 .hashes = SPLIT_BLOCK_HASHES,
                                                 .sub_filters = 1 });
}

enum reading_result read_parquet(struct source *source, struct findings *findings)
{
    if (source->head_bytes < MAGIC_BYTES || memcmp(source->head, "PAR", 3) != 0)
        return NOT_THIS_FORMAT;
    /* Text may start with PARENT, so the end must say it too. */
    char tail[] = "PARE";
    if (source->head[3] == 'E' && source->length != UNKNOWN_LENGTH)
        source_read(source, source->length - MAGIC_BYTES, tail, MAGIC_BYTES);
    if (source->head[3] == 'E' && memcmp(tail, source->head, MAGIC_BYTES) == 0) {
        source_refuse(source, "It is an encrypted Parquet file, whose filters need the key.");
        return FILE_REFUSED;
    }
    if (source->head[3] != '1')
        return NOT_THIS_FORMAT;
    const size_t footer_bytes = footer_length(source);
    struct origin *origin = keep_origin(source, findings);
    if (!origin || footer_bytes == 0)
        return FILE_REFUSED;
    const uint64_t data_end = source->length - TAIL_BYTES - footer_bytes;
    const enum reading_result result =
        read_footer(source, data_end, footer_bytes, origin, findings);
    if (result != FILTERS_READ)
        return result;

    uint64_t unread = data_end;
    for (size_t i = 0; i < findings->count; i++) {
        struct found_filter *filter = &findings->filters[i];
        if (filter->origin == origin && !read_filter(source, data_end, &unread, filter))
            return FILE_REFUSED;
    }
    const struct found_filter none = { origin, .rate = NAN, .place = NO_PLACE };
    return findings->count || findings_add(findings, source, none) ? FILTERS_READ : FILE_REFUSED;
}

enum reading_result read_bare_parquet_filter(struct source *source, struct findings *findings)
{
    const struct filter_header header = read_header(source, 0, source->head_bytes);
    if (!header.bitset_bytes || header.length + header.bitset_bytes != source->length)
        return NOT_THIS_FORMAT;
    struct found_filter filter = { keep_origin(source, findings), .place = NO_PLACE };
    return filter.origin && read_blocks(source, 0, &header, &filter) &&
                   findings_add(findings, source, filter)
               ? FILTERS_READ
               : FILE_REFUSED;
}
