/* Reads the footer of a Parquet file, and then only the filters that it points to. */
#include "files/found.h"

#include "files/ones.h"
#include "files/thrift.h"
#include "maths/blocks.h"
#include "systems/list.h"

#include <stdlib.h>
#include <string.h>

#define MAGIC_BYTES 4
#define TAIL_BYTES 8
#define MOST_FOOTER_BYTES (256U << 20)
#define MOST_HEADER_BYTES 256

/* Field ids, from Parquet's definition. */
enum { FOOTER_ROW_GROUPS = 4, FOOTER_WRITER = 6, FOOTER_ENCRYPTION = 8 };
enum { GROUP_COLUMNS = 1 };
enum { CHUNK_METADATA = 3, CHUNK_CRYPTO = 8 };
enum { COLUMN_PATH = 3, COLUMN_FILTER_OFFSET = 14 };
enum { HEADER_BYTES = 1, HEADER_ALGORITHM = 2, HEADER_COMPRESSION = 4 };

struct footer {
    struct thrift thrift;
    struct source *source;
    struct findings *findings;
    bool refused, encrypted;
    uint32_t row_group;
    size_t like; /* the filter at the same place in the last row group, whose name may serve */
};

static void read_path(struct footer *footer, char name[MOST_NAME_BYTES])
{
    size_t length = 0;
    for (uint64_t left = thrift_list(&footer->thrift, THRIFT_BINARY); left > 0; left--) {
        const uint8_t *bytes = NULL;
        const uint64_t count = thrift_binary(&footer->thrift, &bytes);
        for (uint64_t i = 0; i < count && length + 1 < MOST_NAME_BYTES; i++)
            name[length++] = (char)(bytes[i] ? bytes[i] : 0xFF); /* which is no text either */
        if (left > 1 && length + 1 < MOST_NAME_BYTES)
            name[length++] = '.';
    }
    name[length] = '\0';
}

/* Until the filter is read, `bits_set` holds its offset. */
static bool note_filter(struct footer *footer, const char *name, int64_t offset)
{
    struct findings *findings = footer->findings;
    struct found_filter filter = { .bits_set = (uint64_t)offset, .row_group = footer->row_group };
    if (footer->like < findings->count && findings->filters[footer->like].name &&
        strcmp(findings->names + findings->filters[footer->like].name, name) == 0)
        filter.name = findings->filters[footer->like].name;
    footer->like++;
    return (filter.name || findings_add_name(findings, footer->source, name, &filter.name)) &&
           findings_add(findings, footer->source, filter);
}

static void read_column(struct footer *footer)
{
    struct thrift *thrift = &footer->thrift;
    char name[MOST_NAME_BYTES];
    bool has_filter = false;
    int64_t offset = 0;
    name[0] = '\0';
    for (struct thrift_field field = { 0 }; thrift_next_field(thrift, &field);) {
        if (thrift_is(field, COLUMN_PATH, THRIFT_LIST)) {
            read_path(footer, name);
        } else if (thrift_is(field, COLUMN_FILTER_OFFSET, THRIFT_I64)) {
            offset = thrift_integer(thrift);
            has_filter = true;
        } else {
            thrift_skip(thrift, field);
        }
    }
    if (has_filter && !thrift->fault && !note_filter(footer, name, offset)) {
        footer->refused = true;
        thrift->next = thrift->end;
    }
}

static void read_row_group(struct footer *footer)
{
    struct thrift *thrift = &footer->thrift;
    const size_t first = footer->findings->count;
    for (struct thrift_field field = { 0 }; thrift_next_field(thrift, &field);) {
        if (!thrift_is(field, GROUP_COLUMNS, THRIFT_LIST)) {
            thrift_skip(thrift, field);
            continue;
        }
        for (uint64_t left = thrift_list(thrift, THRIFT_STRUCT); left > 0 && !thrift->fault;
             left--) {
            for (struct thrift_field part = { 0 }; thrift_next_field(thrift, &part);) {
                footer->encrypted |= part.id == CHUNK_CRYPTO;
                if (thrift_is(part, CHUNK_METADATA, THRIFT_STRUCT))
                    read_column(footer);
                else
                    thrift_skip(thrift, part);
            }
        }
    }
    footer->like = first;
    footer->row_group++;
}

static const struct system *system_of_writer(struct thrift *thrift)
{
    const uint8_t *name = NULL;
    const uint64_t length = thrift_binary(thrift, &name);
    if (length >= 6 && memcmp(name, "DuckDB", 6) == 0)
        return &duckdb_system;
    return length >= 10 && memcmp(name, "parquet-mr", 10) == 0 ? &parquet_java_system
                                                               : &parquet_system;
}

static bool read_footer(struct footer *footer)
{
    struct thrift *thrift = &footer->thrift;
    struct findings *findings = footer->findings;
    bool has_groups = false;
    for (struct thrift_field field = { 0 }; thrift_next_field(thrift, &field);) {
        footer->encrypted |= field.id == FOOTER_ENCRYPTION;
        if (thrift_is(field, FOOTER_ROW_GROUPS, THRIFT_LIST)) {
            has_groups = true;
            for (uint64_t left = thrift_list(thrift, THRIFT_STRUCT); left > 0 && !thrift->fault;
                 left--)
                read_row_group(footer);
        } else if (thrift_is(field, FOOTER_WRITER, THRIFT_BINARY)) {
            findings->origins[findings->origin_count - 1].system = system_of_writer(thrift);
        } else {
            thrift_skip(thrift, field);
        }
    }
    if (footer->refused)
        return false;
    if (thrift->fault == THRIFT_TOO_DEEP)
        return source_refuse(footer->source,
                             "Its Parquet footer nests deeper than the limit of 64.");
    if (thrift->fault || !has_groups)
        return source_refuse(footer->source, "Its Parquet footer is damaged.");
    return !footer->encrypted ||
           source_refuse(
               footer->source,
               "It is a Parquet file with encrypted columns, whose filters need the key.");
}

/* The algorithm, the hash and the compression must each be the first of their kind. */
static bool is_first_choice(struct thrift *thrift)
{
    bool first = false;
    for (struct thrift_field field = { 0 }; thrift_next_field(thrift, &field);
         thrift_skip(thrift, field))
        first |= field.id == 1;
    return first;
}

/* `unread` is what the other filters leave of the file, which they cannot share. */
static bool read_filter(struct source *source, uint64_t data_end, uint64_t *unread,
                        struct found_filter *filter)
{
    const uint64_t offset = filter->bits_set;
    if (offset < MAGIC_BYTES || offset >= data_end)
        return source_refuse(source, "It is damaged: a filter lies outside the file.");
    uint8_t header[MOST_HEADER_BYTES];
    struct thrift thrift = { header,
                             header + source_read(source, offset, header,
                                                  min_count(sizeof header, data_end - offset)),
                             THRIFT_SOUND };
    int64_t bytes = 0;
    int choices = 0;
    for (struct thrift_field field = { 0 }; thrift_next_field(&thrift, &field);) {
        if (thrift_is(field, HEADER_BYTES, THRIFT_I32))
            bytes = thrift_integer(&thrift);
        else if (field.id >= HEADER_ALGORITHM && field.id <= HEADER_COMPRESSION &&
                 field.type == THRIFT_STRUCT)
            choices += is_first_choice(&thrift) ? 1 : -HEADER_COMPRESSION;
        else
            thrift_skip(&thrift, field);
    }
    const uint64_t start = offset + (uint64_t)(thrift.next - header);
    if (!thrift.fault && choices < 0)
        return source_refuse(source,
                             "A filter in it is compressed, or of a kind that we do not know.");
    if (thrift.fault || choices != 3 || bytes < SPLIT_BLOCK_BYTES ||
        (uint64_t)bytes > min_count(data_end - start, *unread))
        return source_refuse(source, "It is damaged: a filter's header does not fit the file.");
    *unread -= (uint64_t)bytes;

    const uint64_t whole = (uint64_t)bytes / SPLIT_BLOCK_BYTES * SPLIT_BLOCK_BYTES;
    struct ones ones;
    if (!count_ones(source, start, whole, true, &ones))
        return false;
    const struct found_filter flat = found_by_fill(8 * whole, ones.count, SPLIT_BLOCK_HASHES);
    *filter =
        (struct found_filter){ flat.bits,      flat.bits_set,     flat.items,  ones.block_rate,
                               filter->origin, filter->row_group, filter->name };
    return true;
}

static bool read_file(struct source *source, const char *path, struct findings *findings)
{
    uint8_t tail[TAIL_BYTES];
    if (source->length == UNKNOWN_LENGTH)
        return source_refuse(source, "A Parquet file over 32 MiB cannot come through a pipe, as "
                                     "its footer is last. Give its name.");
    if (source->length < MAGIC_BYTES + TAIL_BYTES ||
        source_read(source, source->length - TAIL_BYTES, tail, TAIL_BYTES) < TAIL_BYTES ||
        memcmp(tail + 4, "PAR1", MAGIC_BYTES) != 0)
        return source_refuse(
            source,
            "It is a Parquet file that is cut short, or still being written: it has no footer.");
    const uint64_t footer_bytes =
        (uint64_t)(tail[0] | tail[1] << 8 | tail[2] << 16) | (uint64_t)tail[3] << 24;
    if (footer_bytes == 0 || footer_bytes > source->length - MAGIC_BYTES - TAIL_BYTES)
        return source_refuse(source, "It is damaged: its Parquet footer does not fit the file.");
    if (footer_bytes > MOST_FOOTER_BYTES)
        return source_refuse(source, "Its Parquet footer is over the limit of 256 MiB.");

    const uint64_t data_end = source->length - TAIL_BYTES - footer_bytes;
    const size_t first = findings->count;
    const struct origin origin = { path, "parquet",        &parquet_system, SPLIT_BLOCK_HASHES,
                                   1,    .bits_seen = true };
    uint8_t *bytes = malloc(footer_bytes);
    if (!bytes)
        return source_refuse(source, "Out of memory.");
    struct footer footer = { { bytes, bytes + source_read(source, data_end, bytes, footer_bytes),
                               THRIFT_SOUND },
                             source,
                             findings,
                             .like = first };
    /* Files of one table have the same columns. */
    while (footer.like > 0 &&
           findings->filters[footer.like - 1].origin == findings->filters[first - 1].origin &&
           findings->filters[footer.like - 1].row_group == findings->filters[first - 1].row_group)
        footer.like--;
    bool read = findings_add_origin(findings, source, origin) && read_footer(&footer);
    free(bytes);

    uint64_t unread = data_end;
    for (size_t i = first; read && i < findings->count; i++)
        read = read_filter(source, data_end, &unread, &findings->filters[i]);
    return read &&
           (findings->count > first ||
            findings_add(findings, source, (struct found_filter){ .row_group = NO_ROW_GROUP }));
}

enum reading_result read_parquet(struct source *source, const char *path, struct findings *findings)
{
    if (source->head_bytes < MAGIC_BYTES || memcmp(source->head, "PAR", 3) != 0)
        return NOT_THIS_FORMAT;
    if (source->head[3] == 'E') {
        source_refuse(source, "It is an encrypted Parquet file, whose filters need the key.");
        return FILE_REFUSED;
    }
    if (source->head[3] != '1')
        return NOT_THIS_FORMAT;
    return read_file(source, path, findings) ? FILTERS_READ : FILE_REFUSED;
}
