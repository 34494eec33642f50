/* The formats that are a header and then the bits, and the chains that are made of those. */
#include "files/found.h"

#include "files/ones.h"
#include "maths/classic.h"
#include "systems/list.h"
#include "systems/outcome.h"
#include "systems/sizing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LONGEST_HEADER 80
#define MOST_HASHES 255
#define TELLING_MAGIC_BYTES 8
#define PYBLOOM_BIASED_BELOW 32768 /* bits in a slice */
#define PYBLOOM_SPAN 65536
#define PYBLOOM_CHAIN_HEADER 32
#define HUDI_CHAIN_HEADER 25

struct number {
    uint8_t offset, width; /* no width for one that the format lacks */
};

enum size_unit { IN_BITS, IN_WORDS, IN_BITS_A_SLICE };

struct layout {
    const char *format;
    const struct system *system;
    const char *magic;
    size_t magic_bytes;
    unsigned header_bytes, word_bytes;
    bool big_endian;
    bool may_have_tail;
    struct number size, stored_bits, hashes, capacity, target;
    struct number count; /* once it has passed the capacity, keys are turned away */
    enum size_unit unit;
    const char *name_ending; /* of its files */
};

#define MAGIC(bytes) .magic = (bytes), .magic_bytes = sizeof(bytes) - 1

enum { PYBLOOM_ROW }; /* which its chains are made of */

/* In any order.  Most have little to know them by but a header that fits their length. */
static const struct layout layouts[] = {
    [PYBLOOM_ROW] = { "pybloom", &pybloom_system, MAGIC(""), 40, 1, .size = { 16, 8 },
                      .hashes = { 8, 8 }, .capacity = { 24, 8 }, .target = { 0, 8 },
                      .count = { 32, 8 }, .unit = IN_BITS_A_SLICE },
    { "cassandra", &cassandra_system, MAGIC(""), 8, 8, true, .size = { 4, 4 }, .hashes = { 0, 4 },
      .unit = IN_WORDS, .name_ending = "Filter.db" },
    { "go-bloom", &go_bloom_system, MAGIC(""), 24, 8, true, .size = { 0, 8 },
      .stored_bits = { 16, 8 }, .hashes = { 8, 8 } },
    { "guava", &guava_system, MAGIC("\0"), 6, 8, true, .size = { 2, 4 }, .hashes = { 1, 1 },
      .unit = IN_WORDS },
    { "guava", &guava_system, MAGIC("\1"), 6, 8, true, .size = { 2, 4 }, .hashes = { 1, 1 },
      .unit = IN_WORDS },
    { "libbloom-2", &libbloom_2_system, MAGIC("libbloom2\x40\0"), 75, 1, .may_have_tail = true,
      .size = { 19, 8 }, .hashes = { 35, 1 }, .capacity = { 11, 4 }, .target = { 43, 8 } },
    { "spark", &spark_3_5_system, MAGIC("\0\0\0\1"), 12, 8, true, .size = { 8, 4 },
      .hashes = { 4, 4 }, .unit = IN_WORDS },
    { "spark", &spark_system, MAGIC("\0\0\0\2"), 16, 8, true, .size = { 12, 4 }, .hashes = { 4, 4 },
      .unit = IN_WORDS },
};

static const struct layout hudi_layout = {
    "hudi", &ideal_system, MAGIC("\xff\xff\xff\xff"), 13,
    1,      true,          .size = { 9, 4 },          .hashes = { 4, 4 }
};

struct header {
    const struct layout *layout;
    uint64_t bits, bytes, capacity, count;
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
    if (hashes < 1 || hashes > MOST_HASHES || size < 1 || size > MAX_BITS / unit)
        return false;
    const uint64_t stored = layout->stored_bits.width
                                ? number_in(bytes, layout->stored_bits, layout->big_endian)
                                : size * unit;
    *header = (struct header){ .layout = layout,
                               .bits = size * unit,
                               .bytes = multiple_above(divide_up(stored, 8), layout->word_bytes),
                               .capacity = number_in(bytes, layout->capacity, false),
                               .count = number_in(bytes, layout->count, false),
                               .hashes = (unsigned)hashes,
                               .target = real_in(bytes, layout->target) };
    return stored >= header->bits && (!layout->target.width || is_share(header->target));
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
        uint64_t hits = 0;
        for (uint64_t i = 0; i < slice; i++) {
            if (bytes[(first + i) / 8] >> (first + i) % 8 & 1)
                hits += PYBLOOM_SPAN / slice + (i < PYBLOOM_SPAN % slice);
        }
        rate *= (double)hits / PYBLOOM_SPAN;
    }
    return rate;
}

/* Adds the filter whose header is at `start` to the whole. */
static bool read_bits(struct source *source, uint64_t start, const struct header *header,
                      struct whole_filter *whole)
{
    const struct system *system = header->layout->system;
    const uint64_t offset = start + header->layout->header_bytes;
    struct ones ones;
    if (!count_ones(source, offset, header->bytes, false, &ones))
        return false;
    if (ones.count > header->bits)
        return source_refuse(source, "It is damaged: more bits are set than the filter has.");
    struct sub_filter part = {
        .bits = header->bits,
        .bits_set = ones.count,
        .bytes = header->bytes,
        .hashes = header->hashes,
        .allowed_rate = header->target,
        .items = items_from_bits_set(header->bits, ones.count, header->hashes),
        .rate = classic_rate_from_fill((double)ones.count / (double)header->bits, header->hashes),
    };
    /* The fill gives the rate outright, unless the system's way of placing bits adds to it. */
    const struct built_filter array = built_of(header->bits, header->hashes);
    if (header->layout->unit == IN_BITS_A_SLICE &&
        header->bits / header->hashes < PYBLOOM_BIASED_BELOW) {
        const double biased = biased_rate_of(source, offset, header);
        part.rate = isnan(biased) ? part.rate : biased;
    } else if (system != &ideal_system && !isnan(part.items)) {
        part.rate = fmax(part.rate, found_modelled_rate(system, &array, part.items));
    }
    whole_filter_extend(whole, part);
    return true;
}

static bool read_single(struct source *source, const struct header *header,
                        struct findings *findings)
{
    const struct layout *layout = header->layout;
    struct whole_filter whole = { .origin = { .format = layout->format,
                                              .system = layout->system,
                                              .capacity = header->capacity,
                                              .target = header->target,
                                              .full = header->count > header->capacity } };
    return read_bits(source, 0, header, &whole) &&
           (layout->may_have_tail || ends_at(source, length_of(header))) &&
           findings_add_whole(findings, source, &whole);
}

/* Whole filters of one layout, from `start` to the end. */
static bool read_chain(struct source *source, uint64_t start, uint64_t count,
                       const struct layout *layout, struct whole_filter *whole)
{
    if (count > MAX_SUB_FILTERS)
        return source_refuse(source, TOO_MANY_SUB_FILTERS);
    for (uint64_t i = 0; i < count; i++) {
        uint8_t bytes[LONGEST_HEADER];
        struct header header;
        if (!read_header(layout, bytes, source_read(source, start, bytes, layout->header_bytes),
                         &header))
            return source_refuse(source, "It is a %s filter that is cut short or damaged.",
                                 layout->format);
        if (!read_bits(source, start, &header, whole))
            return false;
        start += length_of(&header);
    }
    return ends_at(source, start);
}

/* A header, the lengths of its sub-filters, and the sub-filters. */
static enum reading_result read_scalable_pybloom(struct source *source, struct findings *findings)
{
    const uint8_t *head = source->head;
    if (source->head_bytes < PYBLOOM_CHAIN_HEADER)
        return NOT_THIS_FORMAT;
    struct whole_filter whole = { .origin = {
                                      .format = "pybloom",
                                      .system = &pybloom_scalable_system,
                                      .capacity = number_in(head, (struct number){ 12, 8 }, false),
                                      .growth = number_in(head, (struct number){ 0, 4 }, false),
                                      .target = real_in(head, (struct number){ 20, 8 }) } };
    const uint64_t count = number_in(head, (struct number){ 28, 4 }, false);
    const uint64_t start = PYBLOOM_CHAIN_HEADER + 8 * count;
    if (!is_share(real_in(head, (struct number){ 4, 8 })) || !is_share(whole.origin.target) ||
        count > MAX_SUB_FILTERS)
        return NOT_THIS_FORMAT;
    const struct layout *layout = &layouts[PYBLOOM_ROW];
    uint8_t first[LONGEST_HEADER];
    const size_t got = source_read(source, start, first, layout->header_bytes);
    if (count ? !read_header(layout, first, got, &(struct header){ .layout = NULL }) : got > 0)
        return NOT_THIS_FORMAT;
    return read_chain(source, start, count, layout, &whole) &&
                   findings_add_whole(findings, source, &whole)
               ? FILTERS_READ
               : FILE_REFUSED;
}

bool read_hudi_filter(struct source *source, bool is_dynamic, struct findings *findings)
{
    struct whole_filter whole = { .origin = { .format = "hudi", .system = &ideal_system } };
    struct origin *origin = &whole.origin;
    struct header header;
    uint64_t count = 1;
    if (source->head_bytes < (is_dynamic ? HUDI_CHAIN_HEADER : 0) ||
        !read_header(&hudi_layout, source->head, source->head_bytes, &header))
        return source_refuse(source, "Its header is damaged.");
    if (is_dynamic) {
        origin->capacity = number_in(source->head, (struct number){ 13, 4 }, true);
        count = number_in(source->head, (struct number){ 21, 4 }, true);
    }
    if (!read_chain(source, is_dynamic ? HUDI_CHAIN_HEADER : 0, count, &hudi_layout, &whole))
        return false;
    if (origin->capacity > 0) {
        const double rate =
            classic_rate((double)origin->capacity, (double)header.bits, header.hashes);
        origin->target = strtod(text_of("%.2g", fmin(rate, 0.5)).s, NULL);
        origin->allowed_rate = at_least_once(rate, (double)count);
    }
    return findings_add_whole(findings, source, &whole);
}

static bool is_named_for(const struct layout *layout, const char *path)
{
    return layout->name_ending && path_ends_with(path, layout->name_ending);
}

/* Of two that both fit, the one that the file is named for, or else that had more to check. */
static bool is_likelier(const struct layout *layout, const struct layout *other, const char *path)
{
    return !other || is_named_for(layout, path) ||
           (!is_named_for(other, path) && layout->header_bytes > other->header_bytes);
}

enum reading_result read_flat_filter(struct source *source, struct findings *findings)
{
    struct header whole = { .layout = NULL };
    struct header cut = { .layout = NULL };
    for (const struct layout *layout = layouts; layout < layouts + COUNT_OF(layouts); layout++) {
        struct header header;
        if (!read_header(layout, source->head, source->head_bytes, &header))
            continue;
        const bool fits = has_length(source, length_of(&header), layout->may_have_tail);
        struct header *best = fits ? &whole : &cut;
        if ((fits || length_of(&header) > source->length) &&
            is_likelier(layout, best->layout, findings->path))
            *best = header;
    }
    if (whole.layout)
        return read_single(source, &whole, findings) ? FILTERS_READ : FILE_REFUSED;
    const enum reading_result chain = read_scalable_pybloom(source, findings);
    if (chain != NOT_THIS_FORMAT || !cut.layout)
        return chain;

    const bool is_sure =
        cut.layout->magic_bytes >= TELLING_MAGIC_BYTES || is_named_for(cut.layout, findings->path);
    source_refuse(source,
                  "It %s a %s filter that is cut short: its header calls for %s, and it has %s.",
                  is_sure ? "is" : "is no filter that we know, or else", cut.layout->format,
                  format_bytes(length_of(&cut)).s, format_count(source->length).s);
    return is_sure ? FILE_REFUSED : NO_FILTER_FILE;
}
