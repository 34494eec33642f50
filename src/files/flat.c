/* The formats that are a header and then the bits. */
#include "files/found.h"

#include "files/ones.h"
#include "systems/list.h"
#include "systems/outcome.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LONGEST_HEADER 80
#define MOST_HASHES 255
#define PYBLOOM_BIASED_BELOW 32768 /* bits in a slice */
#define PYBLOOM_SPAN 65536
#define CHAIN_HEADER 32

struct number {
    uint8_t offset, width; /* no width for one that the format lacks */
};

enum size_unit { IN_BITS, IN_WORDS, IN_BITS_A_SLICE };

#define MAGIC(bytes) .magic = (bytes), .magic_bytes = sizeof(bytes) - 1

/* The first that fits is taken.  The last four have little to know them by but their length. */
static const struct layout {
    const char *format;
    const struct system *system;
    const char *magic;
    size_t magic_bytes;
    unsigned header_bytes, word_bytes;
    bool big_endian;
    bool may_have_tail;
    struct number size, size_again, hashes, capacity, target;
    enum size_unit unit;
} layouts[] = {
    { "libbloom-2", &libbloom_2_system, MAGIC("libbloom2\x40\0"), 75, 1, .may_have_tail = true,
      .size = { 19, 8 }, .hashes = { 35, 1 }, .capacity = { 11, 4 }, .target = { 43, 8 } },
    { "go-bloom", &go_bloom_system, MAGIC(""), 24, 8, true, .size = { 0, 8 },
      .size_again = { 16, 8 }, .hashes = { 8, 8 } },
    { "pybloom", &pybloom_system, MAGIC(""), 40, 1, .size = { 16, 8 }, .hashes = { 8, 8 },
      .capacity = { 24, 8 }, .target = { 0, 8 }, .unit = IN_BITS_A_SLICE },
    { "guava", &guava_system, MAGIC("\0"), 6, 8, true, .size = { 2, 4 }, .hashes = { 1, 1 },
      .unit = IN_WORDS },
    { "guava", &guava_system, MAGIC("\1"), 6, 8, true, .size = { 2, 4 }, .hashes = { 1, 1 },
      .unit = IN_WORDS },
    { "spark", &spark_3_5_system, MAGIC("\0\0\0\1"), 12, 8, true, .size = { 8, 4 },
      .hashes = { 4, 4 }, .unit = IN_WORDS },
    { "spark", &spark_system, MAGIC("\0\0\0\2"), 16, 8, true, .size = { 12, 4 }, .hashes = { 4, 4 },
      .unit = IN_WORDS },
    { "cassandra", &cassandra_system, MAGIC(""), 8, 8, true, .size = { 4, 4 }, .hashes = { 0, 4 },
      .unit = IN_WORDS },
};

static const struct layout *const pybloom_layout = &layouts[2];
static const struct layout *const cassandra_layout = &layouts[COUNT_OF(layouts) - 1];

struct header {
    const struct layout *layout;
    uint64_t bits, bytes, capacity;
    unsigned hashes;
    double target;
};

static uint64_t number_in(const uint8_t *bytes, struct number number, bool big_endian)
{
    uint64_t value = 0;
    for (int i = 0; i < number.width; i++)
        value = value << 8 | bytes[number.offset + (big_endian ? i : number.width - 1 - i)];
    return value;
}

static double real_in(const uint8_t *bytes, struct number number)
{
    const uint64_t bits = number_in(bytes, number, false);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static bool is_share(double value)
{
    return value > RATE_FLOOR && value < 1;
}

/* Whether the bytes could start such a file, whatever its length. */
static bool read_header(const struct layout *layout, const uint8_t *bytes, size_t count,
                        struct header *header)
{
    if (count < layout->header_bytes || memcmp(bytes, layout->magic, layout->magic_bytes) != 0)
        return false;
    const uint64_t size = number_in(bytes, layout->size, layout->big_endian);
    const uint64_t hashes = number_in(bytes, layout->hashes, layout->big_endian);
    const uint64_t unit = layout->unit == IN_WORDS          ? 64
                          : layout->unit == IN_BITS_A_SLICE ? hashes
                                                            : 1;
    if (hashes < 1 || hashes > MOST_HASHES || size < 1 || size > MAX_BITS / unit ||
        (layout->size_again.width &&
         number_in(bytes, layout->size_again, layout->big_endian) != size))
        return false;
    *header = (struct header){ layout,
                               size * unit,
                               multiple_above(divide_up(size * unit, 8), layout->word_bytes),
                               number_in(bytes, layout->capacity, false),
                               (unsigned)hashes,
                               real_in(bytes, layout->target) };
    return !layout->target.width || is_share(header->target);
}

static uint64_t length_of(const struct header *header)
{
    return header->layout->header_bytes + header->bytes;
}

/* A long pipe is taken at its word here, and checked at its end. */
static bool has_length(const struct source *source, uint64_t length, bool may_have_tail)
{
    if (source->length == UNKNOWN_LENGTH)
        return length >= source->head_bytes || may_have_tail;
    return length == source->length || (may_have_tail && length < source->length);
}

static bool ends_at(struct source *source, uint64_t length)
{
    uint8_t byte = 0;
    return source_read(source, length, &byte, 1) == 0 ||
           source_refuse(source, "It is longer than its header says.");
}

/* pybloom's 16-bit hashes favour the start of each slice. */
static double biased_rate_of(struct source *source, uint64_t offset, const struct header *header)
{
    const uint64_t slice = header->bits / header->hashes;
    uint8_t bytes[PYBLOOM_BIASED_BELOW / 8 + 2];
    double rate = 1;
    for (uint64_t start = 0; start < header->bits; start += slice) {
        const uint64_t first = start % 8;
        const size_t wanted = divide_up(first + slice, 8);
        if (source_read(source, offset + start / 8, bytes, wanted) < wanted)
            return NAN;
        const uint64_t hits =
            count_ones_between(bytes, first, first + slice) * (PYBLOOM_SPAN / slice) +
            count_ones_between(bytes, first, first + PYBLOOM_SPAN % slice);
        rate *= (double)hits / PYBLOOM_SPAN;
    }
    return rate;
}

static bool read_bits(struct source *source, uint64_t start, const struct header *header,
                      struct found_filter *filter)
{
    const uint64_t offset = start + header->layout->header_bytes;
    struct ones ones;
    if (!count_ones(source, offset, header->bytes, false, &ones))
        return false;
    if (ones.count > header->bits)
        return source_refuse(source, "It is damaged: more bits are set than the filter has.");
    *filter = found_by_fill(header->bits, ones.count, header->hashes);
    if (header->layout->unit == IN_BITS_A_SLICE &&
        header->bits / header->hashes < PYBLOOM_BIASED_BELOW) {
        const double biased = biased_rate_of(source, offset, header);
        filter->rate = isnan(biased) ? filter->rate : biased;
    }
    return true;
}

static bool read_single(struct source *source, const char *path, const struct header *header,
                        struct findings *findings)
{
    const struct layout *layout = header->layout;
    const struct origin origin = { path,
                                   layout->format,
                                   layout->system,
                                   header->hashes,
                                   1,
                                   header->capacity,
                                   0,
                                   header->target,
                                   true };
    struct found_filter filter = { .bits = 0 };
    return read_bits(source, 0, header, &filter) &&
           (layout->may_have_tail || ends_at(source, length_of(header))) &&
           findings_add_origin(findings, source, origin) && findings_add(findings, source, filter);
}

/* pybloom's scalable kind: a header, the lengths of its sub-filters, and the sub-filters. */
static enum reading_result read_chain(struct source *source, const char *path,
                                      struct findings *findings)
{
    const uint8_t *head = source->head;
    if (source->head_bytes < CHAIN_HEADER)
        return NOT_THIS_FORMAT;
    struct origin origin = { path,
                             "pybloom",
                             &pybloom_scalable_system,
                             0,
                             (unsigned)number_in(head, (struct number){ 28, 4 }, false),
                             number_in(head, (struct number){ 12, 8 }, false),
                             number_in(head, (struct number){ 0, 4 }, false),
                             real_in(head, (struct number){ 20, 8 }),
                             true };
    if (!is_share(real_in(head, (struct number){ 4, 8 })) || !is_share(origin.target) ||
        origin.sub_filters < 1 || origin.sub_filters > MAX_SUB_FILTERS)
        return NOT_THIS_FORMAT;

    struct found_filter chain = { .bits = 0 };
    uint64_t start = CHAIN_HEADER + UINT64_C(8) * origin.sub_filters;
    for (unsigned i = 0; i < origin.sub_filters; i++) {
        uint8_t bytes[LONGEST_HEADER];
        struct header header;
        struct found_filter sub_filter;
        if (!read_header(pybloom_layout, bytes,
                         source_read(source, start, bytes, pybloom_layout->header_bytes),
                         &header)) {
            if (i == 0)
                return NOT_THIS_FORMAT;
            source_refuse(source, "It is a scalable pybloom filter that is cut short or damaged.");
            return FILE_REFUSED;
        }
        if (!read_bits(source, start, &header, &sub_filter))
            return FILE_REFUSED;
        found_add_sub_filter(&chain, sub_filter);
        origin.hashes = header.hashes;
        start += length_of(&header);
    }
    return ends_at(source, start) && findings_add_origin(findings, source, origin) &&
                   findings_add(findings, source, chain)
               ? FILTERS_READ
               : FILE_REFUSED;
}

static bool is_named_for_cassandra(const char *path)
{
    const size_t length = strlen(path);
    return length >= 9 && strcmp(path + length - 9, "Filter.db") == 0;
}

enum reading_result read_flat_filter(struct source *source, const char *path,
                                     struct findings *findings)
{
    struct header header;
    struct header cut = { .layout = NULL };
    /* A tiny Spark filter also fits Cassandra's header, so its name decides. */
    const bool cassandra_first = is_named_for_cassandra(path);
    for (size_t i = !cassandra_first; i <= COUNT_OF(layouts); i++) {
        const struct layout *layout = i == 0 ? cassandra_layout : &layouts[i - 1];
        if (!read_header(layout, source->head, source->head_bytes, &header))
            continue;
        if (has_length(source, length_of(&header), layout->may_have_tail))
            return read_single(source, path, &header, findings) ? FILTERS_READ : FILE_REFUSED;
        if (!cut.layout && length_of(&header) > source->length)
            cut = header;
    }
    const enum reading_result chain = read_chain(source, path, findings);
    if (chain != NOT_THIS_FORMAT || !cut.layout)
        return chain;
    source_refuse(
        source, "It may be a %s filter that is cut short: its header calls for %s, and it has %s.",
        cut.layout->format, format_bytes(length_of(&cut)).s, format_count(source->length).s);
    return FILE_REFUSED;
}
