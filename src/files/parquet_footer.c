/* What a Parquet file's footer says of its columns and their filters. */
#include "files/found.h"
#include "files/thrift.h"
#include "systems/list.h"

#include <string.h>

/* Field ids, from Parquet's definition. */
enum { FOOTER_ROW_GROUPS = 4, FOOTER_PROPERTIES = 5, FOOTER_WRITER = 6 };
enum { PROPERTY_KEY = 1, PROPERTY_VALUE = 2 };
enum { GROUP_COLUMNS = 1, GROUP_ROWS = 3 };
enum { CHUNK_FILE = 1, CHUNK_METADATA = 3, CHUNK_CRYPTO = 8 };
enum { COLUMN_PATH = 3, COLUMN_VALUES = 5, COLUMN_STATISTICS = 12, COLUMN_FILTER_OFFSET = 14 };
enum { STATISTICS_NULLS = 3 };

struct span {
    const uint8_t *bytes;
    uint64_t length;
};

struct footer {
    struct thrift thrift;
    struct source *source;
    struct findings *findings;
    const struct origin *origin;
    uint32_t row_groups;
    uint64_t most_rows, least_rows;
    struct span writer, hudi_filter;
    bool refused, is_summary, is_iceberg, hudi_is_dynamic;
};

struct chunk {
    char name[MOST_NAME_BYTES];
    uint64_t values, nulls, filter_offset;
    bool has_filter, encrypted;
};

static struct span read_span(struct thrift *thrift)
{
    struct span span;
    span.length = thrift_binary(thrift, &span.bytes);
    return span;
}

static bool starts_with(struct span span, const char *text)
{
    return span.length >= strlen(text) && memcmp(span.bytes, text, strlen(text)) == 0;
}

static bool is(struct span span, const char *text)
{
    return span.length == strlen(text) && starts_with(span, text);
}

static uint64_t read_count(struct thrift *thrift)
{
    const int64_t count = thrift_integer(thrift);
    return count > 0 ? min_count((uint64_t)count, MAX_ITEMS) : 0;
}

static void read_path(struct thrift *thrift, char name[MOST_NAME_BYTES])
{
    size_t length = 0;
    for (uint64_t left = thrift_list(thrift, THRIFT_BINARY); left > 0; left--) {
        const struct span part = read_span(thrift);
        for (uint64_t i = 0; i < part.length && length + 1 < MOST_NAME_BYTES; i++)
            name[length++] = (char)(part.bytes[i] ? part.bytes[i] : 0xFF); /* no text either */
        if (left > 1 && length + 1 < MOST_NAME_BYTES)
            name[length++] = '.';
    }
    name[length] = '\0';
}

static void read_statistics(struct thrift *thrift, struct chunk *chunk)
{
    for (struct thrift_field field = { 0 }; thrift_next_field(thrift, &field);) {
        if (thrift_is(field, STATISTICS_NULLS, THRIFT_I64))
            chunk->nulls = read_count(thrift);
    }
}

static void read_metadata(struct thrift *thrift, struct chunk *chunk)
{
    for (struct thrift_field field = { 0 }; thrift_next_field(thrift, &field);) {
        if (thrift_is(field, COLUMN_PATH, THRIFT_LIST)) {
            read_path(thrift, chunk->name);
        } else if (thrift_is(field, COLUMN_VALUES, THRIFT_I64)) {
            chunk->values = read_count(thrift);
        } else if (thrift_is(field, COLUMN_STATISTICS, THRIFT_STRUCT)) {
            read_statistics(thrift, chunk);
        } else if (thrift_is(field, COLUMN_FILTER_OFFSET, THRIFT_I64)) {
            chunk->filter_offset = read_count(thrift);
            chunk->has_filter = true;
        }
    }
}

/* Each row group has the same columns in the same order.  One that does not only costs memory. */
static bool note_chunk(struct footer *footer, const struct chunk *chunk, size_t index)
{
    struct findings *findings = footer->findings;
    if (index >= findings->column_count ||
        strcmp(findings->columns[index].name, chunk->name) != 0) {
        index = findings->column_count;
        if (!findings_add_column(findings, footer->source, chunk->name))
            return false;
    }
    struct found_column *column = &findings->columns[index];
    column->most_values = max_count(column->most_values, chunk->values);
    column->encrypted |= chunk->encrypted;
    column->missing += !chunk->encrypted && !chunk->has_filter && chunk->nulls < chunk->values;
    return chunk->encrypted || !chunk->has_filter ||
           findings_add(findings, footer->source,
                        (struct found_filter){ .origin = footer->origin,
                                               .bits_set = chunk->filter_offset,
                                               .place = footer->row_groups,
                                               .group = (uint32_t)index });
}

static void read_chunk(struct footer *footer, size_t index)
{
    struct thrift *thrift = &footer->thrift;
    struct chunk chunk = { .values = 0 };
    for (struct thrift_field field = { 0 }; thrift_next_field(thrift, &field);) {
        chunk.encrypted |= field.id == CHUNK_CRYPTO;
        if (thrift_is(field, CHUNK_METADATA, THRIFT_STRUCT))
            read_metadata(thrift, &chunk);
        else if (thrift_is(field, CHUNK_FILE, THRIFT_BINARY))
            footer->is_summary |= read_span(thrift).length > 0;
    }
    const bool is_described = chunk.name[0] || chunk.has_filter;
    if (is_described && !thrift->fault && !footer->is_summary &&
        !note_chunk(footer, &chunk, index)) {
        footer->refused = true;
        thrift->next = thrift->end;
    }
}

static void read_row_group(struct footer *footer)
{
    struct thrift *thrift = &footer->thrift;
    for (struct thrift_field field = { 0 }; thrift_next_field(thrift, &field);) {
        if (thrift_is(field, GROUP_COLUMNS, THRIFT_LIST)) {
            const uint64_t count = thrift_list(thrift, THRIFT_STRUCT);
            for (size_t i = 0; i < count && !thrift->fault; i++)
                read_chunk(footer, i);
        } else if (thrift_is(field, GROUP_ROWS, THRIFT_I64)) {
            const uint64_t rows = read_count(thrift);
            footer->most_rows = max_count(footer->most_rows, rows);
            footer->least_rows = min_count(footer->least_rows, rows);
        }
    }
    footer->row_groups++;
}

static void read_property(struct footer *footer)
{
    struct thrift *thrift = &footer->thrift;
    struct span key = { NULL, 0 };
    struct span value = { NULL, 0 };
    for (struct thrift_field field = { 0 }; thrift_next_field(thrift, &field);) {
        if (thrift_is(field, PROPERTY_KEY, THRIFT_BINARY))
            key = read_span(thrift);
        else if (thrift_is(field, PROPERTY_VALUE, THRIFT_BINARY))
            value = read_span(thrift);
    }
    if (is(key, "org.apache.hudi.bloomfilter") || is(key, "com.uber.hoodie.bloomfilter"))
        footer->hudi_filter = value;
    footer->hudi_is_dynamic |= is(key, "hoodie_bloom_filter_type_code") && is(value, "DYNAMIC_V0");
    footer->is_iceberg |= is(key, "iceberg.schema");
}

/* In place.  Returns the bytes, which end at the padding or at anything else that is no digit. */
static size_t decode_base64(uint8_t *text, size_t length)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t value_after[256] = { 0 }; /* one more than the digit's value */
    for (uint8_t i = 0; digits[i]; i++)
        value_after[(uint8_t)digits[i]] = (uint8_t)(i + 1);
    size_t count = 0;
    uint32_t bits = 0;
    for (size_t i = 0; i < length && value_after[text[i]]; i++) {
        bits = bits << 6 | (value_after[text[i]] - 1U);
        if (i % 4)
            text[count++] = (uint8_t)(bits >> (6 - 2 * (i % 4)));
    }
    return count;
}

static bool read_hudi(const struct footer *footer, uint8_t *text)
{
    const size_t length = decode_base64(text, footer->hudi_filter.length);
    struct source decoded = {
        .progress = footer->source->progress, .head = text, .head_bytes = length, .length = length
    };
    return read_hudi_filter(&decoded, footer->hudi_is_dynamic, footer->findings) ||
           source_refuse(footer->source, "Its Hudi filter cannot be read. %s", decoded.problem.s);
}

static const struct system *system_of_writer(const struct footer *footer)
{
    if (starts_with(footer->writer, "DuckDB"))
        return &duckdb_system;
    if (!starts_with(footer->writer, "parquet-mr"))
        return &parquet_system;
    return footer->is_iceberg ? &iceberg_system : &parquet_java_system;
}

enum reading_result read_parquet_footer(struct source *source, uint8_t *bytes, size_t count,
                                        struct origin *origin, struct findings *findings)
{
    struct footer footer = {
        { bytes, bytes + count, THRIFT_SOUND }, source, findings, origin, .least_rows = MAX_ITEMS
    };
    struct thrift *thrift = &footer.thrift;
    bool has_groups = false;
    for (struct thrift_field field = { 0 }; thrift_next_field(thrift, &field);) {
        const bool are_groups = thrift_is(field, FOOTER_ROW_GROUPS, THRIFT_LIST);
        has_groups |= are_groups;
        if (are_groups || thrift_is(field, FOOTER_PROPERTIES, THRIFT_LIST)) {
            for (uint64_t left = thrift_list(thrift, THRIFT_STRUCT); left > 0 && !thrift->fault;
                 left--)
                (are_groups ? read_row_group : read_property)(&footer);
        } else if (thrift_is(field, FOOTER_WRITER, THRIFT_BINARY)) {
            footer.writer = read_span(thrift);
        }
    }
    if (footer.refused)
        return FILE_REFUSED;
    if (thrift->fault || !has_groups) {
        source_refuse(source, "Its Parquet footer %s.",
                      thrift->fault == THRIFT_TOO_DEEP ? "nests deeper than the limit of 64"
                                                       : "is damaged");
        return FILE_REFUSED;
    }
    if (footer.is_summary || (footer.row_groups == 0 && source->in_folder)) {
        source_refuse(source, "It is a summary of other Parquet files. Inspect their folder.");
        return SUMMARY_FILE;
    }
    origin->system = system_of_writer(&footer);
    const uint64_t cut = footer.row_groups > 1 ? footer.most_rows : 0;
    for (size_t i = 0; i < findings->column_count; i++) {
        findings->columns[i].most_rows = footer.most_rows;
        findings->columns[i].least_rows = footer.least_rows;
        findings->columns[i].least_cut = findings->columns[i].most_cut = cut;
    }
    return !footer.hudi_filter.bytes ||
                   read_hudi(&footer, bytes + (footer.hudi_filter.bytes - bytes))
               ? FILTERS_READ
               : FILE_REFUSED;
}
